"""Which flags and cases a member of the safety team may see. Every list, count, log and mail goes through this."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp.accounts.models import Actor, Host
from larp.consent.matching import is_closed_to, screen_team
from larp.consent.models import Basis, Case, CaseKind, Exclusion, Flag, FlagKind, FlagMatch
from larp.events import rights
from larp.events.models import Event, Staff, StaffGrant
from larp.foundation.database import session
from larp.registration.models import Registration, Status


def flags_at(event: Event) -> sa.ColumnElement[bool]:
    """The flags that were raised at this event, or by someone who is coming to it."""
    coming = sa.exists().where(
        Registration.event_id == event.id,
        Registration.account_id == Flag.author_id,
        Registration.status != Status.CANCELLED,
    )
    return (Flag.campaign_id == event.campaign_id) & ((Flag.event_id == event.id) | coming.correlate(Flag))


def awaits_team(event: Event) -> sa.ColumnElement[bool]:
    """Holds for a flag whose name is nobody's for certain, and which the safety team has not yet seen."""
    sure = sa.exists().where(FlagMatch.flag_id == Flag.id, FlagMatch.basis.in_([Basis.EXACT, Basis.BY_TEAM]))
    namesake = aliased(Registration)
    has_namesake = sa.exists().where(
        namesake.event_id == event.id, namesake.folded_name == Flag.folded_name, namesake.account_id != Flag.author_id
    )
    return flags_at(event) & Flag.seen_at.is_(None) & ~sure.correlate(Flag) & ~has_namesake.correlate(Flag)


@dataclass(frozen=True)
class Sight:
    event: Event
    # None for the host, from whom nothing can be hidden.
    account_id: int | None
    # When they gave themselves the role, if nobody else has given it to them.
    since: datetime | None = None
    whole_campaign: bool = True

    def flags(self) -> sa.ColumnElement[bool]:
        if self.account_id is None:
            return flags_at(self.event)
        allowed = flags_at(self.event) & ~is_closed_to(self.account_id)
        if self.since is None:
            return allowed
        # An earlier name that still needs matching is no case, and no cast can be published until someone sees it.
        exact = sa.exists().where(FlagMatch.flag_id == Flag.id, FlagMatch.basis == Basis.EXACT).correlate(Flag)
        is_plain = Flag.kind.in_([FlagKind.PLAY_WITH, FlagKind.KEEP_APART])
        return allowed & ((Flag.created_at >= self.since) | (is_plain & ~exact))

    def cases(self) -> sa.ColumnElement[bool]:
        here = (Case.event_id == self.event.id) | Case.flag_id.in_(sa.select(Flag.id).where(flags_at(self.event)))
        if self.whole_campaign:
            here |= Case.event_id.is_(None)
        here &= Case.campaign_id == self.event.campaign_id
        if self.account_id is None:
            return here
        excluded = sa.exists().where(Exclusion.case_id == Case.id, Exclusion.account_id == self.account_id)
        not_their_flag = (Case.kind == CaseKind.REPORT) | Case.reporter_id.is_distinct_from(self.account_id)
        recent = Case.created_at >= self.since if self.since else sa.true()
        return sa.and_(here, ~excluded.correlate(Case), not_their_flag, recent)


def sight_of(actor: Actor, event: Event) -> Sight:
    """Refuses anyone who is not on the safety team."""
    if isinstance(actor, Host):
        return Sight(event, None)
    rights.require(actor, event, Staff.SAFETY)
    return team_sights(event)[actor.id]


def team_sights(event: Event) -> dict[int, Sight]:
    """What each member may see, by account id."""
    screen_team(event)
    grants = session.scalars(sa.select(StaffGrant).where(rights.grants_over(event), StaffGrant.role == Staff.SAFETY))
    held: dict[int, list[StaffGrant]] = {}
    for grant in grants:
        held.setdefault(grant.account_id, []).append(grant)
    return {account_id: _sight(event, account_id, theirs) for account_id, theirs in held.items()}


def _sight(event: Event, account_id: int, grants: list[StaffGrant]) -> Sight:
    self_given = all(grant.granted_by_id == account_id for grant in grants)
    since = min(grant.created_at for grant in grants) if self_given else None
    return Sight(event, account_id, since, whole_campaign=any(grant.event_id is None for grant in grants))
