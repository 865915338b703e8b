"""A person's events across campaigns: those that they have signed up for, staff, or could join."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Account
from larp.database import session
from larp.events.models import Campaign, Event, EventState, Staff, StaffGrant
from larp.foundation import clock
from larp.registration.models import Registration


@dataclass
class MyEvents:
    open_events: list[Event]
    registrations: list[Registration] = field(default_factory=list)
    staffed_events: dict[Event, list[Staff]] = field(default_factory=dict)
    staffed_campaigns: list[Campaign] = field(default_factory=list)
    # No campaign's page leads to these.
    archived_one_offs: list[Event] = field(default_factory=list)

    @property
    def only_games_without_rules(self) -> bool:
        own = [each.event for each in self.registrations]
        listed = [*self.open_events, *own, *self.staffed_events, *self.archived_one_offs]
        return bool(listed) and not any(each.genre.has_sheets for each in listed)


def list_my_events(account: Account | None) -> MyEvents:
    now = clock.now()
    current = session.scalars(sa.select(Event).where(Event.state != EventState.ARCHIVED).order_by(Event.starts_at))
    events = sorted(current, key=lambda event: event.ends_at < now)
    open_events = [event for event in events if event.state is EventState.OPEN and event.ends_at > now]
    if account is None:
        return MyEvents(open_events)
    mine = sa.select(Registration).filter_by(account_id=account.id).options(joinedload(Registration.event))
    registrations = sorted(session.scalars(mine), key=lambda each: (each.event.ends_at < now, each.event.starts_at))
    grants = session.scalars(sa.select(StaffGrant).filter_by(account_id=account.id)).all()
    whole_campaigns = [grant.campaign_id for grant in grants if grant.event_id is None]
    staffed = {event: roles for event in events if (roles := _roles_at(event, grants))}
    listed = {*staffed, *(each.event for each in registrations)}
    campaigns = session.scalars(sa.select(Campaign).where(Campaign.id.in_(whole_campaigns))).all()
    one_offs = [each.id for each in campaigns if each.one_off]
    archived = sa.select(Event).filter_by(state=EventState.ARCHIVED).where(Event.campaign_id.in_(one_offs))
    return MyEvents(
        open_events=[event for event in open_events if event not in listed],
        registrations=registrations,
        staffed_events=staffed,
        staffed_campaigns=[each for each in campaigns if not each.one_off],
        archived_one_offs=list(session.scalars(archived.order_by(Event.starts_at))) if one_offs else [],
    )


def _roles_at(event: Event, grants: Sequence[StaffGrant]) -> list[Staff]:
    held = {g.role for g in grants if g.campaign_id == event.campaign_id and g.event_id in (None, event.id)}
    return [role for role in Staff if role in held]
