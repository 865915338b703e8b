"""The code on a prop's label, and what each person learns from it. The door has never heard of it.

The printed format is version 1: a URL that ends in ``/p/1/`` and 32 hexadecimal digits.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Account, Actor
from larp.database import session
from larp.events.models import Event, EventFeature, EventState
from larp.events.rights import is_general_staff
from larp.events.runs import in_any_run, is_finished
from larp.foundation.settings import settings
from larp.props.inventory import begin_change
from larp.props.models import Prop, new_token
from larp.registration.lookup import confirmed
from larp.registration.models import Registration
from larp.story.content_limits import ContentLimits
from larp.story.models import Audience, Page
from larp.story.reading import own_story

PATH = "/p/1/"


@dataclass(frozen=True)
class ScannedProp:
    event: Event
    prop: Prop
    is_staff: bool
    # What this person may read as a player.
    page: Page | None


def url_of(prop: Prop) -> str:
    return f"{settings().base_url}{PATH}{prop.token}"


def scan(account: Account, token: str) -> ScannedProp | None:
    """Return the prop at the event that this person is at: the next that is not over, or else the latest."""
    query = sa.select(Prop, Event).join(Event, Event.id == Prop.event_id).where(Prop.token == token.lower())
    found = session.execute(query.order_by(Event.starts_at, Event.id)).all()
    ahead, past = ([row for row in found if is_finished(row[1]) == over] for over in (False, True))
    for prop, event in (*ahead, *reversed(past)):
        if event.uses(EventFeature.PROPS):
            is_staff, place = is_general_staff(account, event), _place_of(account, event)
            if is_staff or place:
                return ScannedProp(event, prop, is_staff, _page_for(account, place, prop) if place else None)
    return None


def replace_code(actor: Actor, event: Event, prop: Prop) -> None:
    """Revoke the code on the printed label, in every run."""
    begin_change(actor, event)
    token = new_token()
    for each in session.scalars(
        sa.select(Prop).filter_by(token=prop.token).where(in_any_run(Prop.event_id, event))
    ).all():
        each.token = token
    audit.record("prop.code_replaced", actor.id, event_id=event.id, prop=prop.id)


def _place_of(account: Account, event: Event) -> Registration | None:
    if event.id in account.closed_event_ids or event.state is EventState.DRAFT:
        return None
    return session.scalar(confirmed(event).where(Registration.account_id == account.id))


def _page_for(account: Account, place: Registration, prop: Prop) -> Page | None:
    page = session.get(Page, prop.page_id) if prop.page_id else None
    if page is None or not page.released:
        return None
    if page.audience is Audience.FINDER:
        return page if ContentLimits(place.event, [place.id]).fits(page, place.id) else None
    return page if page in own_story(account, place).pages else None
