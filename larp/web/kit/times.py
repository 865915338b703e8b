"""Days and times as the reader's clocks show them."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from flask import g

from larp.database import session
from larp.events.models import Campaign, Event, StaffGrant
from larp.foundation.dates import date_and_time, full_date
from larp.registration.models import Registration
from larp.web.kit.identity import viewer


def day(value: date) -> str:
    return full_date(value)


def moment(value: datetime, event: Event | None = None) -> str:
    """A time as clocks at the event show it. Away from an event's pages, it also names its zone."""
    event = event or g.get("event")
    local = event.local(value) if event else value.astimezone(_zone_of_page())
    text = date_and_time(local)
    return text if event else f"{text} {local.tzname()}"


def show_times_of(campaign: Campaign) -> None:
    """Show times in this campaign's zone, on a page that has no campaign in its address."""
    g.campaign_of_times = campaign


def _zone_of_page() -> ZoneInfo:
    """That of the campaign's latest event; else of the reader's own latest; else UTC."""
    if "zone" not in g:
        choices = []
        if campaign := g.get("campaign") or g.get("campaign_of_times"):
            choices.append(Event.campaign_id == campaign.id)
        if reader := viewer():
            attends = sa.select(Registration.event_id).filter_by(account_id=reader.id)
            helps = sa.select(StaffGrant.campaign_id).filter_by(account_id=reader.id)
            choices.append(Event.id.in_(attends) | Event.campaign_id.in_(helps))
        latest = sa.select(Event.time_zone).order_by(Event.starts_at.desc()).limit(1)
        g.zone = ZoneInfo(next(filter(None, (session.scalar(latest.where(each)) for each in choices)), "UTC"))
    zone: ZoneInfo = g.zone
    return zone
