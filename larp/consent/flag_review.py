"""The safety team's work on flags. Everything here is limited to what the member may see, and logged."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Account, Actor
from larp.consent import matching
from larp.consent.models import Case, CaseKind, Flag, FlagMatch, MatchBasis
from larp.consent.name_search import directory, may_be_several
from larp.consent.visibility import DeskView, awaits_team, desk_view_for
from larp.database import LARGEST_ID, lock, session
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.models import Registration

READ = "read.flags"
MATCHED = "safety.flag-matched"
DISMISSED = "safety.guess-dismissed"
SEEN = "safety.flag-seen"
RULED_OUT = (MatchBasis.DISMISSED, MatchBasis.NOT_MEANT)


@dataclass(frozen=True)
class FlaggedPerson:
    account_id: int
    name: str
    email: str
    # None for staff, and for those who came only to another event of the campaign.
    registration: Registration | None


@dataclass(frozen=True)
class FlagDetails:
    flag: Flag
    author: FlaggedPerson
    matches: list[tuple[FlaggedPerson, MatchBasis]]
    suggestions: list[FlaggedPerson]


def count_waiting(desk_view: DeskView) -> dict[str, int]:
    """How many flags and cases wait for this member."""
    flags = sa.select(sa.func.count(Flag.id)).where(desk_view.flags(), awaits_team(desk_view.event))
    cases = sa.select(sa.func.count(Case.id)).where(desk_view.cases(), Case.closed_at.is_(None))
    return {"flags": session.scalars(flags).one(), "cases": session.scalars(cases).one()}


def list_flags(desk_view: DeskView, *, to_match: bool) -> sa.Select[Flag]:
    audit.record(READ, desk_view.account_id, event_id=desk_view.event.id)
    query = sa.select(Flag).where(desk_view.flags())
    return query.where(awaits_team(desk_view.event)).order_by(Flag.id) if to_match else query.order_by(Flag.id.desc())


def list_cases(desk_view: DeskView, kinds: Collection[CaseKind], *, closed: bool) -> sa.Select[Case]:
    audit.record(READ, desk_view.account_id, event_id=desk_view.event.id)
    query = sa.select(Case).where(desk_view.cases(), Case.kind.in_(kinds))
    query = query.where(Case.closed_at.is_not(None) if closed else Case.closed_at.is_(None))
    # Not by id, which would place an anonymous report between two others whose times are known.
    return query.options(joinedload(Case.reporter)).order_by(Case.created_at.desc(), Case.key)


def read_flag(desk_view: DeskView, key: str) -> Flag:
    flag = _flag(desk_view, key)
    audit.record(READ, desk_view.account_id, event_id=desk_view.event.id, flag=key)
    return flag


def load_flag_details(event: Event, flags: Sequence[Flag], *, suggest: bool, search: str = "") -> list[FlagDetails]:
    """Flags with their people. Suggestions are for each flag's name, or for ``search`` in its place."""
    matches = session.scalars(
        sa.select(FlagMatch).where(FlagMatch.flag_id.in_([flag.id for flag in flags])).order_by(FlagMatch.id)
    ).all()
    everyone = directory(event.campaign_id) if suggest and flags else None
    likely = {flag.id: everyone.suggestions(fold(search) or flag.folded_name) if everyone else [] for flag in flags}
    ids = {flag.author_id for flag in flags}.union([each.account_id for each in matches], *likely.values())
    people, full = people_by_id(event, ids), []
    for flag in flags:
        bound = {m.account_id: m.basis for m in matches if m.flag_id == flag.id and m.basis not in RULED_OUT}
        others = [people[each] for each in likely[flag.id] if each not in bound and each != flag.author_id]
        full.append(FlagDetails(flag, people[flag.author_id], [(people[k], v) for k, v in bound.items()], others))
    return full


def people_by_id(event: Event, account_ids: Iterable[int]) -> dict[int, FlaggedPerson]:
    here = (Registration.account_id == Account.id) & (Registration.event_id == event.id)
    query = sa.select(Account, Registration).outerjoin(Registration, here).where(Account.id.in_(list(account_ids)))
    return {
        account.id: FlaggedPerson(account.id, (registration or account).name, account.email, registration)
        for account, registration in session.execute(query)
    }


def match(actor: Actor, event: Event, key: str, account_id: int) -> Flag:
    """Say whom a flag means. No staff can undo it.

    A flag that may list several people goes on waiting until it is marked as seen.
    """
    flag = _flag(desk_view_for(actor, lock(event)), key)
    if not (0 < account_id <= LARGEST_ID and directory(event.campaign_id, [account_id]).accounts):
        raise NotFound(_("That person has no part in these events."))
    if account_id == flag.author_id:
        raise Conflict(_("That is the person who raised the flag."))
    matching.match_flags([(flag, account_id)], MatchBasis.BY_TEAM)
    if not may_be_several(flag.name):
        flag.seen_at = clock.now()
    audit.record(MATCHED, actor.id, event_id=event.id, flag=key)
    return flag


def dismiss_guess(actor: Actor, event: Event, key: str, account_id: int) -> None:
    """Say that a name only looks like this person's. The flag stays hidden from that person."""
    flag = _flag(desk_view_for(actor, lock(event)), key)
    matches = session.scalars(sa.select(FlagMatch).filter_by(flag_id=flag.id))
    if (
        guess := next((each for each in matches if each.account_id == account_id and each.basis.is_undecided), None)
    ) is None:
        raise Conflict(_("Only a similar name can be dismissed. A matched flag binds until its author withdraws it."))
    guess.basis = MatchBasis.DISMISSED
    audit.record(DISMISSED, actor.id, event_id=event.id, flag=key)


def mark_seen(actor: Actor, event: Event, keys: Collection[str]) -> None:
    """Mark flags as seen, so that they hold up no cast. Each still applies to a later sign-up with its name."""
    unseen = sa.select(Flag).where(desk_view_for(actor, event).flags(), Flag.key.in_(keys), Flag.seen_at.is_(None))
    for flag in session.scalars(unseen).all():
        flag.seen_at = clock.now()
        audit.record(SEEN, actor.id, event_id=event.id, flag=flag.key)


def _flag(desk_view: DeskView, key: str) -> Flag:
    if (flag := session.scalar(sa.select(Flag).where(desk_view.flags(), Flag.key == key))) is None:
        raise NotFound(_("There is no such flag. It may have been withdrawn."))
    return flag
