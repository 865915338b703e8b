"""Giving pieces to their readers, and taking them back."""

import enum
from collections.abc import Collection, Mapping

from larp import audit
from larp.accounts.models import Actor
from larp.casting.content_requests import reads_limits
from larp.casting.models import ContentRequest
from larp.casting.quotas import WRITERS, mark_drafts_unproven
from larp.characters.access import DIRECTING
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.story import release_requests
from larp.story.models import Audience, Page, Piece
from larp.story.pages import tell_casting
from larp.story.safety_checks import SafetyCheck
from larp.ties.models import Tie


class ReleaseState(enum.StrEnum):
    DRAFT = "draft"
    WAITING = "waiting"
    RELEASED = "released"
    NOT_ALLOWED = "not-allowed"
    STAFF = "staff"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    ReleaseState.DRAFT: _l("Not released"),
    ReleaseState.WAITING: _l("Waits for a caster"),
    ReleaseState.RELEASED: _l("Released"),
    ReleaseState.NOT_ALLOWED: _l("Not allowed"),
    ReleaseState.STAFF: _l("Staff only"),
}


def states_of(actor: Actor, event: Event, pieces: Collection[Piece]) -> dict[Piece, ReleaseState]:
    """Return each piece's state as this writer may know it. Only readers of limits learn that one is not allowed."""
    require(actor, event, *WRITERS)
    vetting = SafetyCheck(event, pieces) if reads_limits(actor, event) else None
    requested = release_requests.find_requests(event, pieces)

    def state(piece: Piece) -> ReleaseState:
        if vetting and not vetting.is_own(actor, piece) and not vetting.allows(piece):
            return ReleaseState.NOT_ALLOWED
        if piece in requested:
            return ReleaseState.WAITING if requested[piece].sent else ReleaseState.DRAFT
        if is_for_staff(piece):
            return ReleaseState.STAFF
        return ReleaseState.RELEASED if piece.released else ReleaseState.DRAFT

    return {piece: state(piece) for piece in pieces}


def release(actor: Actor, event: Event, pieces: Collection[Piece]) -> list[Piece]:
    """Release the pieces, and return those that are not allowed. Raising would undo the safety team's record.

    For a writer who may not read limits there are none: whatever asks something of the cast waits for a caster.
    """
    _begin(actor, event, pieces)
    vetting, requested = SafetyCheck(event, pieces), release_requests.find_requests(event, pieces)
    if any(is_for_staff(piece) and piece not in requested for piece in pieces):
        raise Refused(_("A page for staff has nobody to be released to. Choose who reads it first."))
    refused, waiting = [], []
    if reads_limits(actor, event):
        refused = [piece for piece in pieces if not vetting.attempt(actor, piece, piece.title)]
    else:
        for piece in pieces:
            vetting.refuse_own(actor, piece)
        waiting = [
            piece for piece in pieces if not piece.released and release_requests.asks_of_the_cast(vetting, piece)
        ]
    for piece in waiting:
        release_requests.ask_for_release(event, piece, requested.get(piece))
    mark_released(actor, event, set(pieces).difference(refused, waiting), requested)
    return refused


def mark_released(
    actor: Actor, event: Event, pieces: Collection[Piece], requested: Mapping[Piece, ContentRequest]
) -> None:
    """Give vetted pieces to their readers, and have casting count all of their content."""
    for piece in pieces:
        piece.released = not is_for_staff(piece)
    if settled := [requested[piece] for piece in pieces if piece in requested]:
        for request in settled:
            session.delete(request)
        tell_casting(event)
        mark_drafts_unproven(event)
    audit.record("story.released", actor.id, event_id=event.id, pieces=len(pieces))


def take_back(actor: Actor, event: Event, pieces: Collection[Piece]) -> None:
    _begin(actor, event, pieces)
    mark_taken_back(actor, event, pieces)


def mark_taken_back(actor: Actor, event: Event, pieces: Collection[Piece]) -> None:
    """Make drafts of them, whether they were released or were waiting to be."""
    for piece in pieces:
        piece.released = False
    for request in release_requests.find_requests(event, pieces).values():
        request.sent = False
    audit.record("story.taken_back", actor.id, event_id=event.id, pieces=len(pieces))


def _begin(actor: Actor, event: Event, pieces: Collection[Piece]) -> None:
    # Casters write roles, and so their ties.
    require(actor, event, *(WRITERS if all(isinstance(piece, Tie) for piece in pieces) else DIRECTING))
    lock(event)
    for piece in pieces:
        session.refresh(piece)


def is_for_staff(piece: Piece) -> bool:
    return isinstance(piece, Page) and piece.audience is Audience.STAFF
