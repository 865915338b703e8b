"""Spend windows. Spending is open, except from when the Director closes it before an event until that is played."""

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.characters import mails
from larp.characters.access import DIRECTING, log_permission, require_director
from larp.characters.models import Character, ClosedWindow
from larp.characters.rule_refusals import require_playable
from larp.database import add, lock, session
from larp.events.models import Event, EventState
from larp.events.rights import require
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _

TO_COME = (EventState.DRAFT, EventState.OPEN)


def closed_for(campaign_id: int) -> list[Event]:
    """The events for which the campaign's spending is closed. Empty while it is open."""
    closed = (
        sa.select(Event)
        .join(ClosedWindow)
        .where(Event.campaign_id == campaign_id, Event.state.in_(TO_COME))
        .order_by(Event.starts_at)
    )
    return list(session.scalars(closed))


def close_window(actor: Actor, event: Event) -> None:
    require(actor, event, *DIRECTING)
    if lock(event).state not in TO_COME:
        raise Conflict(_("%(event)s has been played. Close the window before the next event.", event=event.name))
    closed = closed_for(event.campaign_id)
    if event in closed:
        return
    if not closed:
        # Leave that went unused in an earlier window does not carry into this one.
        unused = sa.update(Character).filter_by(campaign_id=event.campaign_id, late_spend_allowed=True)
        session.execute(unused.values(late_spend_allowed=False))
    add(ClosedWindow(event_id=event.id))
    audit.record("window.close", actor.id, event_id=event.id)


def open_window(actor: Actor, event: Event) -> None:
    require(actor, event, *DIRECTING)
    session.execute(sa.delete(ClosedWindow).filter_by(event_id=event.id))
    audit.record("window.open", actor.id, event_id=event.id)


def allow_late_spend(actor: Actor, character: Character, allowed: bool = True) -> None:
    """Let one spend through a closed window. One that is refused, declined or withdrawn does not use it up."""
    require_director(actor, character)
    require_playable(lock(character))
    if allowed and not closed_for(character.campaign_id):
        raise Conflict(_("Spending is open, so no permission is needed."))
    if character.late_spend_allowed != allowed:
        character.late_spend_allowed = allowed
        log_permission("window.late", actor, character, allowed)
        mails.late_spend_allowed(character, allowed)
