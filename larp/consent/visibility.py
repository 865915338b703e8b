"""Which flags and cases each person on the safety desk may see. Every list, count, log and mail goes through this."""

from dataclasses import dataclass, replace
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp.accounts.models import Actor, Host
from larp.consent.matching import hide_from_named_staff, is_case_closed_to, is_chosen_for, is_closed_to
from larp.consent.models import Case, CaseKind, Flag, FlagKind, FlagMatch, MatchBasis
from larp.events import rights
from larp.events.models import Event, Staff, StaffGrant
from larp.registration.models import Registration, Status


def flags_at(event: Event) -> sa.ColumnElement[bool]:
    """The flags that were raised at this event, or by someone who is coming to it."""
    coming = sa.exists().where(
        Registration.event_id == event.id,
        Registration.account_id == Flag.author_id,
        Registration.status != Status.CANCELLED,
    )
    return (Flag.campaign_id == event.campaign_id) & (
        Flag.event_id.is_not_distinct_from(event.id) | coming.correlate(Flag)
    )


def awaits_match(event: Event) -> sa.ColumnElement[bool]:
    """Holds for a flag whose name is nobody's exactly, and which no reader has finished with."""
    namesake = aliased(Registration)
    has_namesake = sa.exists().where(
        namesake.event_id == event.id, namesake.folded_name == Flag.folded_name, namesake.account_id != Flag.author_id
    )
    return flags_at(event) & Flag.seen_at.is_(None) & ~_is_exact() & ~has_namesake.correlate(Flag)


def awaits_team(event: Event) -> sa.ColumnElement[bool]:
    """``awaits_match``, or a flag that came after the cast was published and that nobody has seen."""
    return awaits_match(event) | (flags_at(event) & Flag.late & Flag.seen_at.is_(None))


@dataclass(frozen=True)
class DeskView:
    event: Event
    # None for the host, from whom nothing can be hidden.
    account_id: int | None
    # When they gave themselves the role, if nobody else has given it to them.
    since: datetime | None = None
    whole_campaign: bool = True
    # For a second contact, the safety team. They see what is closed to one of it, or what none of it can see.
    team: tuple["DeskView", ...] | None = None

    def flags(self) -> sa.ColumnElement[bool]:
        if self.account_id is None:
            return flags_at(self.event)
        by_role: list[sa.ColumnElement[bool]] = []
        if self.since:
            # An earlier name that still needs matching is no case, and no cast can be published until someone sees it.
            is_plain = Flag.kind.in_([FlagKind.PLAY_WITH, FlagKind.KEEP_APART])
            by_role.append((Flag.created_at >= self.since) | (is_plain & ~_is_exact()))
        if self.team:
            about_team = (is_closed_to(each.account_id or 0) for each in self.team)
            by_role.append(sa.or_(*about_team, ~sa.or_(*(each.flags() for each in self.team))))
        allowed = flags_at(self.event) & ~is_closed_to(self.account_id)
        if not by_role:
            return allowed
        its_case = aliased(Case)
        chosen = sa.exists().where(its_case.flag_id == Flag.id, is_chosen_for(self.account_id, its_case))
        return allowed & (chosen.correlate(Flag) | sa.and_(*by_role))

    def cases(self) -> sa.ColumnElement[bool]:
        """The cases on their desk. An anonymous report comes with its mail, or its timing could point to its sender."""
        waits = Case.anonymous & Case.unannounced & Case.event_id.is_not(None)
        return self.cases_allowed() if self.account_id is None else self.cases_allowed() & ~waits

    def cases_allowed(self) -> sa.ColumnElement[bool]:
        """The cases that they may read, whether or not those have reached the desk."""
        here = (Case.event_id == self.event.id) | Case.flag_id.in_(sa.select(Flag.id).where(flags_at(self.event)))
        if self.whole_campaign:
            here |= Case.event_id.is_(None)
        here &= Case.campaign_id == self.event.campaign_id
        if self.account_id is None:
            return here
        by_role = [Case.created_at >= self.since] if self.since else []
        if self.team:
            about_team = (_is_hidden_from(each.account_id or 0) for each in self.team)
            # A null id makes a comparison null, which must count as "cannot see".
            seen = sa.func.coalesce(sa.or_(*(each.cases_allowed() for each in self.team)), False, type_=sa.Boolean)
            by_role.append(sa.or_(*about_team, ~seen))
        allowed = here & ~_is_hidden_from(self.account_id)
        return allowed & (is_chosen_for(self.account_id) | sa.and_(*by_role)) if by_role else allowed


def desk_view_for(actor: Actor, event: Event) -> DeskView:
    """Return what this person may see of the desk. Refuse anyone but the safety team and second contacts."""
    if isinstance(actor, Host):
        return DeskView(event, None)
    rights.require(actor, event, *rights.DESK)
    return all_desk_views(event)[actor.id]


def all_desk_views(event: Event) -> dict[int, DeskView]:
    """What each member of the safety team and each second contact may see, by account id."""
    hide_from_named_staff(event)
    held: dict[Staff, dict[int, list[StaffGrant]]] = {role: {} for role in rights.DESK}
    for grant in rights.grants_at(event):
        if grant.role in held:
            held[grant.role].setdefault(grant.account_id, []).append(grant)
    team, contacts = (
        {account_id: _desk_view(event, account_id, grants) for account_id, grants in held[role].items()}
        for role in (Staff.SAFETY, Staff.SECOND_CONTACT)
    )
    others = {
        each: replace(desk_view, team=tuple(team.values())) for each, desk_view in contacts.items() if each not in team
    }
    return team | others


def is_seen_by_anyone(event: Event) -> sa.ColumnElement[bool]:
    """Holds for a flag that someone on this event's desk may see."""
    return sa.or_(sa.false(), *(desk_view.flags() for desk_view in all_desk_views(event).values()))


def _desk_view(event: Event, account_id: int, grants: list[StaffGrant]) -> DeskView:
    self_given = all(grant.granted_by_id == account_id for grant in grants)
    since = min(grant.created_at for grant in grants) if self_given else None
    return DeskView(event, account_id, since, whole_campaign=any(grant.event_id is None for grant in grants))


def _is_exact() -> sa.ColumnElement[bool]:
    return sa.exists().where(FlagMatch.flag_id == Flag.id, FlagMatch.basis == MatchBasis.EXACT).correlate(Flag)


def _is_hidden_from(account_id: int) -> sa.ColumnElement[bool]:
    their_flag = (Case.kind != CaseKind.REPORT) & Case.reporter_id.is_not_distinct_from(account_id)
    return is_case_closed_to(account_id) | their_flag
