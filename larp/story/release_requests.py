"""Pages, ties and scenes that wait for a caster. ``casting.content_requests`` says why they do."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.content import Content, is_within_limits
from larp.casting.content_requests import reads_limits, send_to_casters
from larp.casting.models import ContentRequest, Placement, Role
from larp.database import Json, session
from larp.events.models import Event
from larp.story.models import Audience, Page, Piece, Scene
from larp.story.safety_checks import SafetyCheck, crew_ids
from larp.ties.models import Tie

OWNER: dict[type[Piece], str] = {Page: "page_id", Tie: "tie_id", Scene: "scene_id"}


class Reach(NamedTuple):
    """What a piece asks, and of whom."""

    content: Content
    character_ids: list[int]
    crew_ids: list[int]
    faction: str

    def adds_to(self, earlier: "Reach") -> bool:
        same_people = {*self.character_ids} <= {*earlier.character_ids} and {*self.crew_ids} <= {*earlier.crew_ids}
        return not (
            same_people and self.faction in ("", earlier.faction) and is_within_limits(self.content, earlier.content)
        )


def reach_of(piece: Piece | None) -> Reach:
    if piece is None or piece.id is None:
        return Reach({}, [], [], "")
    faction = piece.faction if isinstance(piece, Page) else ""
    return Reach(dict(piece.content), list(piece.character_ids), list(crew_ids(piece)), faction)


def find_requests(event: Event, pieces: Collection[Piece]) -> dict[Piece, ContentRequest]:
    stored = session.scalars(sa.select(ContentRequest).filter_by(event_id=event.id, role_id=None)).all()
    by_owner = {(column, getattr(each, column)): each for each in stored for column in OWNER.values()}
    return {piece: by_owner[key] for piece in pieces if (key := (OWNER[type(piece)], piece.id)) in by_owner}


def vet_saved(actor: Actor, event: Event, piece: Piece, earlier: Reach) -> None:
    """Check a saved piece, and hold it for a caster if it must wait. ``earlier`` is its ``reach_of`` before.

    What a save adds reaches no player until it is known to fit, and a writer who may not read limits is not told.
    """
    vetting, adds = SafetyCheck(event, [piece]), reach_of(piece).adds_to(earlier)
    vetting.refuse_own(actor, piece)
    if reads_limits(actor, event):
        if not vetting.attempt(actor, piece, piece.title) and adds:
            piece.released = False
    elif adds and asks_of_the_cast(vetting, piece):
        request = find_requests(event, [piece]).get(piece) or _new_request(event, piece, earlier)
        # A page for staff is never released, and is played all the same.
        if piece.released or (isinstance(piece, Page) and piece.audience is Audience.STAFF):
            send_to_casters(event, request)
        piece.released = False


def ask_for_release(event: Event, piece: Piece, request: ContentRequest | None) -> None:
    send_to_casters(event, request or _new_request(event, piece, reach_of(piece)))


def asks_of_the_cast(vetting: SafetyCheck, piece: Piece) -> bool:
    """Whether it gives content to someone who is cast, or brings two people together. No limit or flag is looked at."""
    if is_for_everyone(piece):
        # It is left out of the packets of those whom it does not fit, so the list of reprints would name the rest.
        return bool(
            piece.content and session.scalar(sa.select(Placement.id).filter_by(event_id=piece.event_id).limit(1))
        )
    if isinstance(piece, Page):
        return bool(piece.content and (vetting.people(piece) or faction_players(piece)))
    return bool(piece.content and vetting.people(piece)) or len(vetting.company(piece)) >= 2


def is_for_everyone(piece: Piece | Role) -> bool:
    return isinstance(piece, Page) and piece.audience is Audience.EVERYONE


def faction_players(piece: Piece) -> list[int]:
    """The registrations that are cast in the faction which a page is for."""
    if not (isinstance(piece, Page) and piece.faction):
        return []
    cast = sa.select(Placement.registration_id).filter_by(event_id=piece.event_id).join(Role)
    return list(session.scalars(cast.where(Role.faction == piece.faction)))


def _new_request(event: Event, piece: Piece, counted: Reach) -> ContentRequest:
    is_new = counted == reach_of(None)
    details: Json = {} if is_new else counted._asdict()
    session.add(
        request := ContentRequest(event_id=event.id, details=details, sent=False, **{OWNER[type(piece)]: piece.id})
    )
    return request
