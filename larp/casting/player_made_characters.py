"""A player starts a character of their own, instead of waiting to be given one, and has it finished for them."""

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.characters import drafts, starting
from larp.characters.access import plays
from larp.characters.game_parts import builder_of
from larp.characters.models import Character
from larp.characters.spend_windows import TO_COME
from larp.consent.calibration import limits_of
from larp.database import lock, session
from larp.events.models import Event
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration.lookup import own_registration
from larp.registration.models import SIGNED_UP, Registration
from rules.content_limits import Limits


def may_start(registration: Registration) -> bool:
    event, plays_a_role = registration.event, registration.status in SIGNED_UP and registration.ticket_type.plays
    return plays_a_role and event.state in TO_COME and event.genre.builder is not None


def start(account: Account, event: Event) -> Character:
    builder_of(event.genre)
    if not may_start(lock(own_registration(account, event))):
        raise Conflict(_("To start a character, be signed up as a player for an event that is still to come."))
    return starting.start_lead(account, event)


def suggest(actor: Actor, character: Character, seed: str) -> None:
    """Finish the actor's draft, within the limits of whoever will play it."""
    drafts.suggest(actor, character, seed, _limits_for(actor, character))


def _limits_for(actor: Actor, character: Character) -> Limits:
    """The player's strictest at the campaign's coming events. Staff could work those out, so they get no content."""
    if not plays(actor, character):
        return {} if character.player_id or character.written else None
    coming = (
        sa.select(Registration).join(Event).where(Event.campaign_id == character.campaign_id, Event.state.in_(TO_COME))
    )
    own = session.scalars(coming.where(Registration.account_id == actor.id, Registration.status.in_(SIGNED_UP)))
    given = [limits_of(each.event, [each.id])[each.id] for each in own]
    return {topic: min(each.get(topic, 0) for each in given) for topic in next(iter(given), ())}
