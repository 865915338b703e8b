"""Letters and downtime actions, and the Director's answers."""

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.accounts.writing_to import writing_to
from larp.casting.publishing import placement_of
from larp.characters.access import DIRECTING
from larp.characters.models import Character
from larp.consent.self_only_checks import require_own
from larp.database import add, count_rows, lock, session
from larp.events.models import Event, EventState
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.registration.models import Registration
from larp.story.models import DowntimeKind, DowntimeMessage
from larp.story.size_limits import LONGEST_NOTE, LONGEST_TITLE, check_text

MOST_UNANSWERED = 5
_WANTS_ANSWER = DowntimeMessage.kind != DowntimeKind.RECAP


def sender(registration: Registration) -> Character | None:
    """The character in whose name this player can write, before the event or after it."""
    placement = placement_of(registration)
    if placement is None or registration.event.state is EventState.ARCHIVED:
        return None
    character = placement.character
    return character if character.playable and character.player_id == registration.account_id else None


def send(actor: Actor, registration: Registration, kind: DowntimeKind, title: str, body: str) -> DowntimeMessage:
    """Send a letter or a downtime action to the Directors. Sending the same one twice makes one."""
    require_own(actor, registration)
    check_text("title", title, LONGEST_TITLE, required=True)
    check_text("body", body, LONGEST_NOTE, required=True)
    if (character := sender(lock(registration))) is None:
        raise Conflict(_("Letters come from an active character in the published cast, until the event is archived."))
    waiting = {"event_id": registration.event_id, "author_id": registration.account_id, "answered_at": None}
    words = {"kind": kind, "title": one_line(title), "body": body}
    if twin := session.scalar(sa.select(DowntimeMessage).filter_by(**waiting, **words)):
        return twin
    if count_rows(sa.select(DowntimeMessage).filter_by(**waiting).where(_WANTS_ANSWER)) >= MOST_UNANSWERED:
        raise Refused(_("%(most)s of yours are waiting. Send more once one is answered.", most=MOST_UNANSWERED))
    return add(DowntimeMessage(character=character, **waiting, **words))


def own_messages(actor: Actor, registration: Registration) -> sa.Select[DowntimeMessage]:
    require_own(actor, registration)
    own = sa.select(DowntimeMessage).filter_by(event_id=registration.event_id, author_id=registration.account_id)
    return own.order_by(DowntimeMessage.id.desc())


def messages_of(actor: Actor, event: Event) -> sa.Select[DowntimeMessage]:
    """Select the event's letters and downtime actions: the unanswered first, in the order that they came."""
    require(actor, event, *DIRECTING)
    query = sa.select(DowntimeMessage).filter_by(event_id=event.id).options(joinedload(DowntimeMessage.character))
    return query.order_by(DowntimeMessage.answered_at.desc().nulls_first(), _WANTS_ANSWER.desc(), DowntimeMessage.id)


def answer(actor: Actor, event: Event, message: DowntimeMessage, text: str) -> None:
    require(actor, event, *DIRECTING)
    check_text("answer", text, LONGEST_NOTE, required=True)
    if lock(message).answered_at:
        if message.answer == text:
            return
        raise Conflict(_("Someone answered while you wrote, and the player has that answer. Yours is not sent."))
    message.answer, message.answered_at = text, clock.now()
    link = event.url("/me/letters")
    with writing_to(message.author) as reader:
        subject = _("%(event)s: you have an answer", event=event.name)
        reader.send(subject, _("Read it here: %(link)s", link=link))
