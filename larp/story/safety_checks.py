"""Whether a piece keeps to its players' limits and flags. It is worked out whenever it is read, never stored.

Only those who may read limits learn that something is not allowed. The safety team can read who tried what, and why.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.consent.cases import log_refused_move
from larp.consent.flags import kept_apart
from larp.database import Base, session
from larp.events.models import Event, EventFeature
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration.lookup import confirmed
from larp.registration.models import Registration
from larp.story.content_limits import ContentLimits
from larp.story.models import Page, Piece, Scene


class Fault(NamedTuple):
    text: str
    account_ids: list[int]


class SafetyCheck:
    """Judges the pieces that it was made with, in a few queries however many they are.

    ``as_of`` leaves out the flags that came later.
    """

    def __init__(self, event: Event, pieces: Collection[Piece], *, as_of: datetime | None = None) -> None:
        self.event, self._as_of = event, as_of
        self._players: dict[int, int] = {}
        self._accounts: dict[int, int] = {}
        if characters := {each for piece in pieces for each in piece.character_ids}:
            cast = (
                sa.select(Placement.character_id, Registration.id, Registration.account_id)
                .join(Registration)
                .where(Placement.event_id == event.id, Placement.character_id.in_(characters))
            )
            for character, player, account in session.execute(cast):
                self._players[character], self._accounts[player] = player, account
        self._parts = _holders_of_parts(event, pieces)
        if crew := {each for piece in pieces for each in (*crew_ids(piece), *self._parts[piece])}:
            present = confirmed(event).with_only_columns(Registration.id, Registration.account_id)
            self._accounts.update(session.execute(present.where(Registration.id.in_(crew))).all())
        self._allowance = ContentLimits(event, self._accounts)

    def allows(self, piece: Piece) -> bool:
        return not self.past_limits(piece) and not self._kept_apart(piece)

    def is_cast(self, character_id: int) -> bool:
        return character_id in self._players

    def is_own(self, actor: Actor, piece: Piece) -> bool:
        """Whether a verdict could show the actor a flag on themselves."""
        return not isinstance(piece, Page) and any(self._accounts[each] == actor.id for each in self.company(piece))

    def refuse_own(self, actor: Actor, piece: Piece) -> None:
        if self.is_own(actor, piece):
            raise Refused(_("Nobody writes or releases a tie or a scene that they are in. Ask another writer."))

    def attempt(self, actor: Actor, piece: Piece, title: str) -> bool:
        """``allows``, for an act of someone who may read limits. A no is logged, so do not undo the transaction."""
        self.refuse_own(actor, piece)
        if fault := self.describe_fault(piece, title):
            log_refused_move(actor, self.event, fault.text, about=fault.account_ids)
        return fault is None

    def describe_fault(self, piece: Piece, title: str) -> Fault | None:
        """For the safety team: who a piece fails, and why."""
        flagged = self._kept_apart(piece)
        if not (concerned := flagged | self.past_limits(piece)):
            return None
        names = session.scalars(sa.select(Registration.name).where(Registration.id.in_(concerned)))
        why = _("A flag refused it.") if flagged else _("A player's own limits refused it.")
        return Fault(f"{title}: {', '.join(sorted(names))}. {why}", [self._accounts[each] for each in concerned])

    def people(self, piece: Piece) -> set[int]:
        """The registrations of the cast players and the crew whom it names."""
        players = {self._players[each] for each in piece.character_ids if each in self._players}
        return players | {each for each in crew_ids(piece) if each in self._accounts}

    def company(self, piece: Piece) -> set[int]:
        """``people``, and those who hold a scene's crew parts. A part is checked against its holder's limits itself."""
        return self.people(piece) | (self._parts[piece] & self._accounts.keys())

    def past_limits(self, piece: Piece) -> set[int]:
        return {each for each in self.people(piece) if not self._allowance.fits(piece, each)}

    def _kept_apart(self, piece: Piece) -> set[int]:
        # Two who read one page need never meet.
        if isinstance(piece, Page) or len(people := self.company(piece)) < 2:
            return set()
        return {each for each in people if self._apart[each] & people}

    @cached_property
    def _apart(self) -> Mapping[int, set[int]]:
        apart = defaultdict(set)
        for one, other in kept_apart(self.event, as_of=self._as_of):
            apart[one].add(other)
            apart[other].add(one)
        return apart


def crew_ids(piece: Piece) -> Iterable[int]:
    return piece.crew_ids if isinstance(piece, Scene) else ()


def _holders_of_parts(event: Event, pieces: Collection[Piece]) -> Mapping[Piece, set[int]]:
    """The registrations that have been given a crew part in each scene. Shifts lie in a layer above this one."""
    holders: dict[Piece, set[int]] = defaultdict(set)
    scenes = {piece.id: piece for piece in pieces if isinstance(piece, Scene)}
    if scenes and event.uses(EventFeature.SHIFTS):
        shift, duty = (Base.metadata.tables[name] for name in ("shift", "duty"))
        given = sa.select(shift.c.scene_id, duty.c.registration_id).join_from(shift, duty)
        for scene_id, holder in session.execute(
            given.where(shift.c.scene_id.in_(scenes), duty.c.checked_content.is_not(None))
        ):
            holders[scenes[scene_id]].add(holder)
    return holders
