"""Bringing something to the safety team: a player's report, or a notice from another feature."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

import sqlalchemy as sa

from larp.accounts.addresses import LONGEST_NAME
from larp.accounts.models import Account, Actor
from larp.consent.matching import exclude
from larp.consent.models import Case, CaseKind, Exclusion, Flag, FlagMatch
from larp.consent.names import directory
from larp.consent.sight import team_sights
from larp.events import rights
from larp.events.models import Event, Staff, StaffGrant
from larp.foundation import clock, mail
from larp.foundation.database import add, fetch, session
from larp.foundation.errors import Forbidden, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line
from larp.registration.lookup import find_registration
from larp.registration.models import Registration

LONGEST_TEXT = 20_000
MOST_NAMES = 20


def unaware(account_ids: Iterable[int]) -> set[int]:
    """Who must not hear of a flag among these people: they themselves, and staff who are kept out of its case."""
    accounts = set(account_ids)
    between = sa.select(Flag.id).join(FlagMatch).where(Flag.author_id.in_(accounts), FlagMatch.account_id.in_(accounts))
    kept_out = sa.select(Exclusion.account_id).join(Case).where(Case.flag_id.in_(between))
    return accounts | set(session.scalars(kept_out))


def tell_safety_team(event: Event, text: str, *, about: Iterable[int] = (), by_mail: bool = True) -> Case:
    """Put a notice on the desk. ``about`` holds the ids of the accounts that must never see it, or hear of it.

    The mail says only that there is something to read. A notice that is still open is not repeated.
    """
    hidden_from = unaware(about)
    same = sa.select(Case).filter_by(event_id=event.id, kind=CaseKind.NOTICE, text=text, closed_at=None)
    for case in session.scalars(same).all():
        if hidden_from == set(session.scalars(sa.select(Exclusion.account_id).filter_by(case_id=case.id))):
            return case
    case = _add(event, CaseKind.NOTICE, hidden_from, text=text)
    if by_mail:
        announce(event, [case])
    return case


def log_refused_move(actor: Actor, event: Event, text: str, *, about: Iterable[int]) -> Case:
    """Note a placement that a caster tried and was refused. ``about`` is everyone whom the refusal concerns."""
    return _add(event, CaseKind.REFUSED_MOVE, unaware(about), text=text, reporter_id=actor.id, closed_at=clock.now())


def require_part_in(account: Account, event: Event) -> Registration | None:
    """Refuse a stranger to the event. Staff may have no registration."""
    if (registration := find_registration(account, event)) is None and not rights.roles_given(account, event):
        raise Forbidden(_("This is for those who have signed up for this event, and its staff."))
    return registration


def report_incident(
    reporter: Account,
    event: Event,
    text: str,
    *,
    names: Iterable[str] = (),
    keep_out: Collection[int] = (),
    anonymous: bool = False,
) -> Case:
    """An anonymous report is stored with no account and no time of day, is not logged, and sends no mail now."""
    require_part_in(reporter, event)
    if not text.strip():
        raise Refused(_("Say what happened."), field="text")
    typed = list(dict.fromkeys(name for name in map(one_line, names) if fold(name)))
    if len(typed) > MOST_NAMES or any(len(name) > LONGEST_NAME for name in typed):
        raise Refused(_("Give up to %(most)s names, one on each line.", most=MOST_NAMES), field="names")
    people = directory(event.campaign_id)
    named = people.mentioned_in(text).union(*(people.exactly(fold(name)) for name in typed))
    if anonymous:
        source = {"anonymous": True, "unannounced": True, "created_at": _start_of_day(event)}
        return open_case(event, CaseKind.REPORT, text, typed, keep_out, named, **source)
    case = open_case(event, CaseKind.REPORT, text, typed, keep_out, named - {reporter.id}, reporter_id=reporter.id)
    announce(event, [case])
    return case


def open_case(
    event: Event,
    kind: CaseKind,
    text: str,
    names: list[str],
    keep_out: Collection[int],
    named: Iterable[int] = (),
    **columns: object,
) -> Case:
    check_statement(event, text, keep_out)
    return _add(event, kind, {*keep_out, *named}, text=text, names=names, **columns)


def check_statement(event: Event, text: str, keep_out: Collection[int]) -> None:
    if len(text) > LONGEST_TEXT:
        raise Refused(_("Use up to %(most)s characters.", most=LONGEST_TEXT), field="text")
    if keep_out and not {member.id for member in rights.holders(event, *Staff)}.issuperset(keep_out):
        raise Refused(_("Only someone on this event's staff can be kept out."), field="keep_out")


def own_reports(account: Account, event: Event) -> Sequence[Case]:
    query = sa.select(Case).filter_by(reporter_id=account.id, event_id=event.id, kind=CaseKind.REPORT)
    return session.scalars(query.order_by(Case.id.desc())).all()


def readers(event: Event, cases: Iterable[Case]) -> list[Account]:
    """The members of the safety team who may see any of these cases."""
    these = sa.select(Case.id).where(Case.id.in_([case.id for case in cases])).limit(1)
    sights = team_sights(event).items()
    return [fetch(Account, account_id) for account_id, sight in sights if session.scalar(these.where(sight.cases()))]


def announce(event: Event, cases: Collection[Case]) -> None:
    if not cases:
        return
    for case in cases:
        case.unannounced = False
    body = _(
        "There is something new on the safety desk of %(event)s:\n\n%(link)s\n\n"
        "Others on the team may not be allowed to see it. Check who can before you speak of it.",
        event=event.name,
        link=event.url("/safety"),
    )
    for member in readers(event, cases):
        # It names no event, or an organiser could tell from the event's mail log who was left out.
        mail.queue(member.id, member.email, _("Something new on the safety desk"), body)


def announce_waiting() -> None:
    """Run on the hour, so that the time of a mail says little of when an anonymous report was sent."""
    waiting: dict[int, list[Case]] = {}
    for case in session.scalars(sa.select(Case).filter_by(unannounced=True)).all():
        if case.event_id is not None:
            waiting.setdefault(case.event_id, []).append(case)
    for event_id, cases in waiting.items():
        announce(fetch(Event, event_id), cases)


def _add(event: Event, kind: CaseKind, hidden_from: Iterable[int], **columns: object) -> Case:
    case = add(Case(campaign_id=event.campaign_id, event_id=event.id, kind=kind, **columns))
    exclude(case, hidden_from)
    return case


def _start_of_day(event: Event) -> datetime:
    """Today's first moment, or the latest at which someone took the safety role, so that they count as earlier."""
    midnight = event.local(clock.now()).replace(hour=0, minute=0, second=0, microsecond=0)
    taken = sa.select(StaffGrant.created_at).where(
        rights.grants_over(event), StaffGrant.role == Staff.SAFETY, StaffGrant.granted_by_id == StaffGrant.account_id
    )
    return max([midnight, *session.scalars(taken)])
