"""Whether a piece keeps to its players' limits and flags. It is worked out whenever it is read, never stored.

A writer learns only that something is not allowed. The safety team can read who tried what, and why it failed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.content import within
from larp.casting.models import Placement
from larp.consent.calibration import limits_of
from larp.consent.cases import log_refused_move
from larp.consent.flags import kept_apart
from larp.events.models import Event
from larp.foundation.database import session
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.lookups import rows
from larp.registration.lookup import confirmed
from larp.registration.models import Registration
from larp.story.models import Page, Piece, Scene

# Built once, because it runs in scans at the door.
_CAST = (
    sa.select(Placement.character_id, Registration.id, Registration.account_id)
    .join(Registration)
    .where(Placement.event_id == sa.bindparam("event"), Placement.character_id.in_(sa.bindparam("ids", expanding=True)))
)


class Vetting:
    """Judges the pieces that it was made with, in a few queries however many they are."""

    def __init__(self, event: Event, pieces: Collection[Piece]) -> None:
        self.event = event
        self._players: dict[int, int] = {}
        self._accounts: dict[int, int] = {}
        if characters := {each for piece in pieces for each in piece.character_ids}:
            for character, player, account in rows(_CAST, event=event.id, ids=[*characters]):
                self._players[character], self._accounts[player] = player, account
        if crew := {each for piece in pieces for each in _crew_ids(piece)}:
            present = confirmed(event).with_only_columns(Registration.id, Registration.account_id)
            self._accounts.update(session.execute(present.where(Registration.id.in_(crew))).all())

    def allows(self, piece: Piece) -> bool:
        return not self._past_limits(piece) and not self._kept_apart(piece)

    def is_cast(self, character_id: int) -> bool:
        return character_id in self._players

    def is_own(self, actor: Actor, piece: Piece) -> bool:
        """Whether a verdict could show the actor a flag on themselves."""
        return not isinstance(piece, Page) and any(self._accounts[each] == actor.id for each in self._people(piece))

    def refuse_own(self, actor: Actor, piece: Piece) -> None:
        if self.is_own(actor, piece):
            raise Refused(_("Nobody writes or releases a tie or a scene that they are in. Ask another writer."))

    def attempt(self, actor: Actor, piece: Piece, title: str) -> bool:
        """``allows``, for a writer's act. A no is logged, so the caller must not undo the transaction."""
        self.refuse_own(actor, piece)
        flagged = self._kept_apart(piece)
        if not (concerned := flagged | self._past_limits(piece)):
            return True
        names = session.scalars(sa.select(Registration.name).where(Registration.id.in_(concerned)))
        why = _("A flag refused it.") if flagged else _("A player's own limits refused it.")
        text = f"{title}: {', '.join(sorted(names))}. {why}"
        log_refused_move(actor, self.event, text, about=[self._accounts[each] for each in concerned])
        return False

    def _people(self, piece: Piece) -> set[int]:
        players = {self._players[each] for each in piece.character_ids if each in self._players}
        return players | {each for each in _crew_ids(piece) if each in self._accounts}

    def _past_limits(self, piece: Piece) -> set[int]:
        people = self._people(piece) if piece.content else ()
        return {each for each in people if not within(piece.content, self._limits.get(each, {}))}

    def _kept_apart(self, piece: Piece) -> set[int]:
        # Two who read one page need never meet.
        if isinstance(piece, Page) or len(people := self._people(piece)) < 2:
            return set()
        return {each for each in people if self._apart[each] & people}

    @cached_property
    def _limits(self) -> Mapping[int, Mapping[str, int]]:
        return limits_of(self.event, list(self._accounts))

    @cached_property
    def _apart(self) -> Mapping[int, set[int]]:
        apart = defaultdict(set)
        for one, other in kept_apart(self.event):
            apart[one].add(other)
            apart[other].add(one)
        return apart


def _crew_ids(piece: Piece) -> Iterable[int]:
    return piece.crew_ids if isinstance(piece, Scene) else ()
