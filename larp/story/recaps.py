"""A player's letter on what their character did. It is a downtime message, one for each player at an event."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.casting.publishing import placement_of
from larp.characters.access import DIRECTING
from larp.characters.lifecycle import active_characters
from larp.characters.models import Character, Closing
from larp.consent.self_only_checks import require_own
from larp.database import add, has_rows, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, EventState
from larp.events.rights import roles_of
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration.models import Registration
from larp.story.models import DowntimeKind, DowntimeMessage
from larp.story.size_limits import LONGEST_NOTE, check_text

_RECAPS = sa.select(DowntimeMessage).filter_by(kind=DowntimeKind.RECAP)


def subject_of(registration: Registration) -> Character | None:
    """The character whom this player can write about, from the event's start until it is archived. It may have died."""
    event = registration.event
    if clock.now() < event.starts_at or event.state is EventState.ARCHIVED:
        return None
    if placement := placement_of(registration):
        return placement.character
    return active_characters(event.campaign, [registration.account_id]).get(registration.account_id)


def own_recap(actor: Actor, registration: Registration) -> DowntimeMessage | None:
    require_own(actor, registration)
    return session.scalar(_RECAPS.filter_by(event_id=registration.event_id, author_id=registration.account_id))


def write(actor: Actor, registration: Registration, body: str) -> DowntimeMessage:
    """Send the letter, or change it until a Director has answered it."""
    require_turned_on(registration.event, EventFeature.SURVEYS)
    recap = own_recap(actor, lock(registration))
    check_text("body", body, LONGEST_NOTE, required=True)
    if (character := subject_of(registration)) is None:
        raise Conflict(_("You can write about your character from the start of the event until it is archived."))
    if recap is None:
        author = {"event_id": registration.event_id, "author_id": registration.account_id}
        return add(DowntimeMessage(**author, character=character, kind=DowntimeKind.RECAP, title="", body=body))
    if lock(recap).answered_at and recap.body != body:
        raise Conflict(_("The Director has answered your letter, so it stays as it was."))
    recap.body = body
    return recap


def is_condition(event: Event) -> bool:
    """Whether the event's award waits for each player's letter."""
    return event.uses(EventFeature.SURVEYS) and has_rows(
        sa.select(Closing).filter_by(event_id=event.id, needs_recap=True)
    )


def ids_by_author(event: Event, account_ids: Collection[int]) -> dict[int, int]:
    theirs = _RECAPS.filter_by(event_id=event.id).where(DowntimeMessage.author_id.in_(account_ids))
    return dict(session.execute(theirs.with_only_columns(DowntimeMessage.author_id, DowntimeMessage.id)).all())


def about(actor: Actor, character: Character) -> Sequence[DowntimeMessage]:
    """The letters on a character, newest first, from the events that the actor directs."""
    query = _RECAPS.filter_by(character_id=character.id).options(joinedload(DowntimeMessage.event))
    return [
        each
        for each in session.scalars(query.order_by(DowntimeMessage.id.desc()))
        if each.event.uses(EventFeature.SURVEYS) and not roles_of(actor, each.event).isdisjoint(DIRECTING)
    ]
