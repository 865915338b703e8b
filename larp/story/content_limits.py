"""Whether a piece's content is within a player's limits, or was when those were erased."""

from collections.abc import Collection, Mapping
from functools import cached_property

import sqlalchemy as sa

from larp.casting.content import is_within_limits
from larp.consent.calibration import limits_of
from larp.database import Json, session
from larp.events.models import Event
from larp.story.models import KeptStory, Piece


def key_of(piece: Piece) -> str:
    return f"{piece.__tablename__}:{piece.id}"


class ContentLimits:
    """Reads these players' limits once, and only if a piece has content."""

    def __init__(self, event: Event, registration_ids: Collection[int]) -> None:
        self._event, self._ids = event, registration_ids

    def fits(self, piece: Piece, registration_id: int) -> bool:
        if not piece.content:
            return True
        limits = self._limits.get(registration_id) or self._kept.get(registration_id, {}).get(key_of(piece), {})
        return is_within_limits(piece.content, limits)

    @cached_property
    def _limits(self) -> Mapping[int, Mapping[str, int]]:
        return limits_of(self._event, list(self._ids))

    @cached_property
    def _kept(self) -> Mapping[int, Json]:
        kept = sa.select(KeptStory.registration_id, KeptStory.pieces).where(KeptStory.registration_id.in_(self._ids))
        return dict(session.execute(kept).all())
