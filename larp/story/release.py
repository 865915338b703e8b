"""Giving pieces to their readers, and taking them back. Both go through ``workflows.writing``."""

import enum
from collections.abc import Collection

from larp.accounts.models import Actor
from larp.casting.models import Tie
from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation import audit
from larp.foundation.database import lock, session
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.story.models import Audience, Page, Piece
from larp.story.vetting import Vetting


class State(enum.StrEnum):
    DRAFT = "draft"
    RELEASED = "released"
    NOT_ALLOWED = "not-allowed"
    STAFF = "staff"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    State.DRAFT: _l("Not released"),
    State.RELEASED: _l("Released"),
    State.NOT_ALLOWED: _l("Not allowed"),
    State.STAFF: _l("Staff only"),
}


def states_of(actor: Actor, event: Event, pieces: Collection[Piece]) -> dict[Piece, State]:
    """As this writer may know them: no verdict is given on a tie or scene that they are in."""
    require(actor, event, *WRITERS)
    vetting = Vetting(event, pieces)

    def state(piece: Piece) -> State:
        if not vetting.is_own(actor, piece) and not vetting.allows(piece):
            return State.NOT_ALLOWED
        if _is_for_staff(piece):
            return State.STAFF
        return State.RELEASED if piece.released else State.DRAFT

    return {piece: state(piece) for piece in pieces}


def release(actor: Actor, event: Event, pieces: Collection[Piece]) -> list[Piece]:
    """Gives back those that are not allowed. Raising would undo the safety team's record of them."""
    _begin(actor, event, pieces)
    if any(map(_is_for_staff, pieces)):
        raise Refused(_("A page for staff has nobody to be released to. Choose who reads it first."))
    vetting = Vetting(event, pieces)
    refused = [piece for piece in pieces if not vetting.attempt(actor, piece, piece.title)]
    for piece in set(pieces).difference(refused):
        piece.released = True
    audit.record("story.released", actor.id, event_id=event.id, pieces=len(pieces) - len(refused))
    return refused


def take_back(actor: Actor, event: Event, pieces: Collection[Piece]) -> None:
    _begin(actor, event, pieces)
    for piece in pieces:
        piece.released = False
    audit.record("story.taken_back", actor.id, event_id=event.id, pieces=len(pieces))


def _begin(actor: Actor, event: Event, pieces: Collection[Piece]) -> None:
    # Casters write roles, and so their ties.
    require(actor, event, *(WRITERS if all(isinstance(piece, Tie) for piece in pieces) else DIRECTING))
    lock(event)
    for piece in pieces:
        session.refresh(piece)


def _is_for_staff(piece: Piece) -> bool:
    return isinstance(piece, Page) and piece.audience is Audience.STAFF
