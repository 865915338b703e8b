"""Letters and downtime actions, and the Director's answers."""

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.addresses import write_to
from larp.accounts.models import Actor
from larp.casting.publishing import placement_of
from larp.characters.access import DIRECTING
from larp.characters.models import Character
from larp.consent.ownership import require_own
from larp.database import add, count_rows, lock, session
from larp.events.models import Event, EventState
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.registration.models import Registration
from larp.story.bounds import LONGEST_NOTE, LONGEST_TITLE, check_text
from larp.story.models import Missive, MissiveKind

MOST_UNANSWERED = 5


def sender(registration: Registration) -> Character | None:
    """The character in whose name this player can write, before the event or after it."""
    placement = placement_of(registration)
    if placement is None or registration.event.state is EventState.ARCHIVED:
        return None
    character = placement.character
    return character if character.playable and character.player_id == registration.account_id else None


def send(actor: Actor, registration: Registration, kind: MissiveKind, title: str, body: str) -> Missive:
    """Sending the same one twice, as a phone with poor signal does, makes one."""
    require_own(actor, registration)
    check_text("title", title, LONGEST_TITLE, required=True)
    check_text("body", body, LONGEST_NOTE, required=True)
    if (character := sender(lock(registration))) is None:
        raise Conflict(_("Letters come from an active character in the published cast, until the event is archived."))
    waiting = {"event_id": registration.event_id, "author_id": registration.account_id, "answered_at": None}
    words = {"kind": kind, "title": one_line(title), "body": body}
    if twin := session.scalar(sa.select(Missive).filter_by(**waiting, **words)):
        return twin
    if count_rows(sa.select(Missive).filter_by(**waiting)) >= MOST_UNANSWERED:
        raise Refused(_("%(most)s of yours are waiting. Send more once one is answered.", most=MOST_UNANSWERED))
    return add(Missive(character=character, **waiting, **words))


def own_missives(actor: Actor, registration: Registration) -> sa.Select[Missive]:
    require_own(actor, registration)
    own = sa.select(Missive).filter_by(event_id=registration.event_id, author_id=registration.account_id)
    return own.order_by(Missive.id.desc())


def missives_of(actor: Actor, event: Event) -> sa.Select[Missive]:
    """The unanswered first, in the order that they came."""
    require(actor, event, *DIRECTING)
    query = sa.select(Missive).filter_by(event_id=event.id).options(joinedload(Missive.character))
    return query.order_by(Missive.answered_at.desc().nulls_first(), Missive.id)


def answer(actor: Actor, event: Event, missive: Missive, text: str) -> None:
    require(actor, event, *DIRECTING)
    check_text("answer", text, LONGEST_NOTE, required=True)
    if lock(missive).answered_at:
        if missive.answer == text:
            return
        raise Conflict(_("Someone answered while you wrote, and the player has that answer. Yours is not sent."))
    missive.answer, missive.answered_at = text, clock.now()
    link = event.url("/me/letters")
    subject = _("%(event)s: you have an answer", event=event.name)
    write_to(missive.author, subject, _("Read it here: %(link)s", link=link))
