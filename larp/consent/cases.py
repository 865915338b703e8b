"""Bringing something to the safety team: a player's report, or a notice from another feature."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

import sqlalchemy as sa

from larp.accounts.addresses import LONGEST_NAME
from larp.accounts.models import Account, Actor
from larp.consent import alerts, mentions
from larp.consent.matching import WRITTEN_BY_PEOPLE, exclude, is_closed_to
from larp.consent.models import BINDING, Case, CaseKind, Exclusion, Flag, FlagKind, FlagMatch
from larp.consent.name_search import directory, split_names
from larp.consent.report_readers import Readers, check_readers, store_readers
from larp.database import add, session
from larp.events import rights
from larp.events.models import Event, StaffGrant
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.lookup import find_any_registration
from larp.registration.models import Registration

LONGEST_TEXT = 20_000
MOST_NAMES = 20


def accounts_not_to_tell(account_ids: Iterable[int]) -> set[int]:
    """Return who must not hear of a flag among these people: they themselves, and staff it is closed to."""
    accounts = set(account_ids)
    binds = sa.exists().where(
        FlagMatch.flag_id == Flag.id, FlagMatch.account_id.in_(accounts), FlagMatch.basis.in_(BINDING)
    )
    between = sa.select(Flag.id).where(Flag.author_id.in_(accounts), Flag.kind != FlagKind.PLAY_WITH, binds)
    if len(accounts) < 2 or not (flag_ids := session.scalars(between).all()):
        return accounts
    kept_out = sa.select(Exclusion.account_id).join(Case).where(Case.flag_id.in_(flag_ids))
    campaigns = sa.select(Flag.campaign_id).where(Flag.id.in_(flag_ids))
    desk = sa.select(StaffGrant.account_id).where(
        StaffGrant.campaign_id.in_(campaigns), StaffGrant.role.in_(rights.DESK)
    )
    these = sa.select(Flag.id).where(Flag.id.in_(flag_ids)).limit(1)
    closed = {each for each in set(session.scalars(desk)) if session.scalar(these.where(is_closed_to(each)))}
    return accounts | closed | set(session.scalars(kept_out))


def tell_safety_team(event: Event, text: str, *, about: Iterable[int] = (), by_mail: bool = True) -> Case:
    """Put a notice on the desk. ``about`` holds the ids of the accounts that must never see it, or hear of it.

    The mail says only that there is something to read. A notice that is still open is not repeated.
    """
    hidden_from = accounts_not_to_tell(about)
    same = sa.select(Case).filter_by(event_id=event.id, kind=CaseKind.NOTICE, text=text, closed_at=None)
    for case in session.scalars(same).all():
        if hidden_from == set(session.scalars(sa.select(Exclusion.account_id).filter_by(case_id=case.id))):
            return case
    case = add_case(event, CaseKind.NOTICE, hidden_from, text=text, mentions=mentions.find_names(event, text))
    if by_mail:
        alerts.announce(event, [case])
    return case


def log_refused_move(actor: Actor, event: Event, text: str, *, about: Iterable[int]) -> Case:
    """Note a placement that a caster tried and was refused. ``about`` is everyone whom the refusal concerns."""
    written = {"text": text, "mentions": mentions.find_names(event, text)}
    return add_case(
        event,
        CaseKind.REFUSED_MOVE,
        accounts_not_to_tell(about),
        reporter_id=actor.id,
        closed_at=clock.now(),
        **written,
    )


def require_participant(account: Account, event: Event) -> Registration | None:
    """Return the account's registration, or None for staff who have none. Refuse anyone else."""
    if (registration := find_any_registration(account, event)) is None and not rights.roles_given(account, event):
        raise Forbidden(_("This is for those who have signed up for this event, and its staff."))
    return registration


def report_incident(
    reporter: Account,
    event: Event,
    text: str,
    readers: Readers,
    *,
    names: Iterable[str] = (),
    anonymous: bool = False,
    urgent: bool = False,
) -> Case:
    """Store a report for these readers.

    An anonymous one has no account, time of day or log entry, and reaches them on the hour unless it is ``urgent``.
    """
    require_participant(reporter, event)
    if not text.strip():
        raise Refused(_("Say what happened."), field="text")
    lines = list(names)
    typed = list(dict.fromkeys(name for line in lines for name in split_names(line)))
    if len(typed) > MOST_NAMES or any(len(name) > LONGEST_NAME for name in typed):
        raise Refused(_("Give up to %(most)s names, one on each line.", most=MOST_NAMES), field="names")
    check_length(text)
    check_readers(event, readers, text, [*typed, *lines])
    people = directory(event.campaign_id)
    named = set[int]().union(*(people.exactly(fold(name)) for name in (*typed, *lines)))
    if anonymous:
        source = {"anonymous": True, "unannounced": True, "created_at": _start_of_day(event)}
        case = add_case(event, CaseKind.REPORT, named, text=text, names=typed, **source)
    else:
        case = add_case(event, CaseKind.REPORT, named - {reporter.id}, text=text, names=typed, reporter_id=reporter.id)
    store_readers(event, case, readers)
    if urgent or not anonymous:
        alerts.announce(event, [case])
    return case


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise Refused(_("Use up to %(most)s characters.", most=LONGEST_TEXT), field="text")


def own_reports(account: Account, event: Event) -> Sequence[Case]:
    query = sa.select(Case).filter_by(reporter_id=account.id, event_id=event.id, kind=CaseKind.REPORT)
    return session.scalars(query.order_by(Case.id.desc())).all()


def list_unread(event: Event, cases: Collection[Case]) -> list[Case]:
    """The open ones among these that nobody on this event's desk can read."""
    readable = {case_id for ids in alerts.cases_by_reader(event, cases).values() for case_id in ids}
    return [case for case in cases if case.closed_at is None and case.id not in readable]


def get_own_case(account: Account, event: Event, key: str) -> Case:
    """A report or a concern that this person wrote. Show them only what they typed."""
    query = sa.select(Case).filter_by(key=key, reporter_id=account.id, campaign_id=event.campaign_id)
    if (case := session.scalar(query.where(Case.kind.in_(WRITTEN_BY_PEOPLE)))) is None:
        raise NotFound(_("You have sent no such report."))
    return case


def choose_readers_again(account: Account, event: Event, key: str, readers: Readers) -> Case:
    """Give new readers to one's own report or concern, when it has none."""
    require_participant(account, event)
    case = get_own_case(account, event, key)
    if not list_unread(event, [case]):
        raise Conflict(_("This has reached its readers already."))
    check_readers(event, readers, case.text, case.names)
    store_readers(event, case, readers)
    alerts.announce(event, [case])
    return case


def add_case(event: Event, kind: CaseKind, hidden_from: Iterable[int], **columns: object) -> Case:
    case = add(Case(campaign_id=event.campaign_id, event_id=event.id, kind=kind, **columns))
    exclude(case, hidden_from)
    return case


def _start_of_day(event: Event) -> datetime:
    """Today's first moment, or the latest at which someone took a role on the desk, so that they count as earlier."""
    midnight = event.local(clock.now()).replace(hour=0, minute=0, second=0, microsecond=0)
    taken = sa.select(StaffGrant.created_at).where(
        rights.grants_over(event), StaffGrant.role.in_(rights.DESK), StaffGrant.granted_by_id == StaffGrant.account_id
    )
    return max([midnight, *session.scalars(taken)])
