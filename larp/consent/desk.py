"""The safety team's work on flags. Everything here is limited to what the member may see, and logged."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Account, Actor
from larp.consent import matching
from larp.consent.models import Basis, Case, CaseKind, Flag, FlagMatch
from larp.consent.names import directory, may_be_several
from larp.consent.sight import Sight, awaits_team, sight_of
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
RULED_OUT = (Basis.DISMISSED, Basis.NOT_MEANT)


@dataclass(frozen=True)
class Person:
    account_id: int
    name: str
    email: str
    # None for staff, and for those who came only to another event of the campaign.
    registration: Registration | None


@dataclass(frozen=True)
class FlagInFull:
    flag: Flag
    author: Person
    matches: list[tuple[Person, Basis]]
    suggestions: list[Person]


def waiting(sight: Sight) -> dict[str, int]:
    """How many flags and cases wait for this member."""
    flags = sa.select(sa.func.count(Flag.id)).where(sight.flags(), awaits_team(sight.event))
    cases = sa.select(sa.func.count(Case.id)).where(sight.cases(), Case.closed_at.is_(None))
    return {"flags": session.scalars(flags).one(), "cases": session.scalars(cases).one()}


def list_flags(sight: Sight, *, to_match: bool) -> sa.Select[Flag]:
    audit.record(READ, sight.account_id, event_id=sight.event.id)
    query = sa.select(Flag).where(sight.flags())
    return query.where(awaits_team(sight.event)).order_by(Flag.id) if to_match else query.order_by(Flag.id.desc())


def list_cases(sight: Sight, kinds: Collection[CaseKind], *, closed: bool) -> sa.Select[Case]:
    audit.record(READ, sight.account_id, event_id=sight.event.id)
    query = sa.select(Case).where(sight.cases(), Case.kind.in_(kinds))
    query = query.where(Case.closed_at.is_not(None) if closed else Case.closed_at.is_(None))
    # Not by id, which would place an anonymous report between two others whose times are known.
    return query.options(joinedload(Case.reporter)).order_by(Case.created_at.desc(), Case.key)


def read_flag(sight: Sight, key: str) -> Flag:
    flag = _flag(sight, key)
    audit.record(READ, sight.account_id, event_id=sight.event.id, flag=key)
    return flag


def in_full(event: Event, flags: Sequence[Flag], *, suggest: bool, search: str = "") -> list[FlagInFull]:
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
        full.append(FlagInFull(flag, people[flag.author_id], [(people[k], v) for k, v in bound.items()], others))
    return full


def people_by_id(event: Event, account_ids: Iterable[int]) -> dict[int, Person]:
    here = (Registration.account_id == Account.id) & (Registration.event_id == event.id)
    query = sa.select(Account, Registration).outerjoin(Registration, here).where(Account.id.in_(list(account_ids)))
    return {
        account.id: Person(account.id, (registration or account).name, account.email, registration)
        for account, registration in session.execute(query)
    }


def match(actor: Actor, event: Event, key: str, account_id: int) -> Flag:
    """Say whom a flag means. No staff can undo it.

    A flag that may list several people goes on waiting until it is marked as seen.
    """
    flag = _flag(sight_of(actor, lock(event)), key)
    if not (0 < account_id <= LARGEST_ID and directory(event.campaign_id, [account_id]).accounts):
        raise NotFound(_("That person has no part in this campaign."))
    if account_id == flag.author_id:
        raise Conflict(_("That is the person who raised the flag."))
    matching.bind([(flag, account_id)], Basis.BY_TEAM)
    if not may_be_several(flag.name):
        flag.seen_at = clock.now()
    audit.record(MATCHED, actor.id, event_id=event.id, flag=key)
    return flag


def dismiss_guess(actor: Actor, event: Event, key: str, account_id: int) -> None:
    """Say that a name only looks like this person's. The flag stays hidden from that person."""
    flag = _flag(sight_of(actor, lock(event)), key)
    matches = session.scalars(sa.select(FlagMatch).filter_by(flag_id=flag.id))
    if (
        guess := next((each for each in matches if each.account_id == account_id and each.basis.is_undecided), None)
    ) is None:
        raise Conflict(_("Only a similar name can be dismissed. A matched flag binds until its author withdraws it."))
    guess.basis = Basis.DISMISSED
    audit.record(DISMISSED, actor.id, event_id=event.id, flag=key)


def mark_seen(actor: Actor, event: Event, keys: Collection[str]) -> None:
    """These flags no longer hold up a cast. Each still applies to anyone who later signs up under its name."""
    unseen = sa.select(Flag).where(sight_of(actor, event).flags(), Flag.key.in_(keys), Flag.seen_at.is_(None))
    for flag in session.scalars(unseen).all():
        flag.seen_at = clock.now()
        audit.record(SEEN, actor.id, event_id=event.id, flag=flag.key)


def _flag(sight: Sight, key: str) -> Flag:
    if (flag := session.scalar(sa.select(Flag).where(sight.flags(), Flag.key == key))) is None:
        raise NotFound(_("There is no such flag. It may have been withdrawn."))
    return flag
