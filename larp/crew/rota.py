"""An event's shifts and scenes as they stand: who is where, and whether that keeps to limits and flags."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property

import sqlalchemy as sa
from sqlalchemy.orm import selectinload

from larp.accounts.models import Actor
from larp.casting.content import is_within_limits
from larp.casting.models import Placement
from larp.consent.calibration import limits_of
from larp.consent.flags import kept_apart
from larp.crew.models import Duty, Shift
from larp.crew.times import Span, span_of
from larp.database import session
from larp.events.models import Event
from larp.foundation import clock
from larp.registration.lookup import confirmed
from larp.registration.models import Registration
from larp.story.models import Scene


class Rota:
    """Read afresh, in a few queries however many shifts there are. To change it, lock the event first."""

    def __init__(self, event: Event) -> None:
        self.event = event
        shifts = sa.select(Shift).filter_by(event_id=event.id).options(selectinload(Shift.duties))
        found = session.scalars(shifts.execution_options(populate_existing=True))
        self.shifts = sorted(found, key=lambda shift: (shift.slot.starts, shift.id))
        self._limits: dict[int, Mapping[str, int]] = {}
        self._own: dict[Actor, int | None] = {}
        self._spans: dict[tuple[int, int], Span] = {}

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(session.scalars(sa.select(Scene).filter_by(event_id=self.event.id).order_by(Scene.id)))

    @cached_property
    def people(self) -> dict[int, Registration]:
        """Everyone who is on a shift or in a scene, by registration id."""
        in_scenes = {*self._players.values(), *(each for scene in self.scenes for each in scene.crew_ids)}
        on_shifts = {duty.registration_id: duty.registration for shift in self.shifts for duty in shift.duties}
        others = session.scalars(confirmed(self.event).where(Registration.id.in_(in_scenes)))
        return on_shifts | {each.id: each for each in others}

    def registration_id_of(self, actor: Actor) -> int | None:
        if actor not in self._own:
            theirs = sa.select(Registration.id).filter_by(event_id=self.event.id, account_id=actor.id)
            self._own[actor] = session.scalar(theirs)
        return self._own[actor]

    def span(self, item: Shift | Scene) -> Span:
        slot = item.slot if isinstance(item, Shift) else item
        if (key := (slot.starts, slot.ends)) not in self._spans:
            self._spans[key] = span_of(self.event, slot)
        return self._spans[key]

    def cast_of(self, scene: Scene) -> set[int]:
        return {self._players[each] for each in scene.character_ids if each in self._players}

    def people_in(self, scene: Scene) -> set[int]:
        """Its cast's players and its own crew, without those who hold its parts."""
        return self.cast_of(scene) | (set(scene.crew_ids) & self.people.keys())

    def company_of(self, shift: Shift) -> set[int]:
        """Everyone whom a place on this shift brings together."""
        together = [each for each in self.shifts if each.scene is shift.scene] if shift.scene else [shift]
        holders = {duty.registration_id for each in together for duty in each.duties}
        return holders | (self.people_in(shift.scene) if shift.scene else set())

    def busy_during(self, shift: Shift) -> set[int]:
        """Those who are on another shift, or in a released scene, at that time."""
        span, busy = self.span(shift), set[int]()
        for other in self.shifts:
            if other is not shift and other.duties and span.overlaps(self.span(other)):
                busy.update(duty.registration_id for duty in other.duties)
        for scene in self.scenes:
            if scene.released and span.overlaps(self.span(scene)):
                # A scene's own crew are there anyway, and may take one of its parts.
                busy |= self.cast_of(scene) if scene is shift.scene else self.people_in(scene)
        return busy

    def is_busy(self, registration_id: int, shift: Shift) -> bool:
        return registration_id in self.busy_during(shift)

    def read_limits(self, registration_ids: Collection[int]) -> None:
        """Read many people's limits at once, ahead of ``is_past_limits``."""
        if unread := set(registration_ids) - self._limits.keys():
            self._limits |= {each: {} for each in unread} | limits_of(self.event, list(unread))

    def is_past_limits(self, registration_id: int, shift: Shift) -> bool:
        # Once limits are erased nobody would seem to fit.
        if not shift.all_content or self.event.calibration_kept_until <= clock.now():
            return False
        self.read_limits([registration_id])
        return not is_within_limits(shift.all_content, self._limits[registration_id])

    def flagged_with(self, registration_id: int, shift: Shift) -> set[int]:
        """Those at this shift from whom they are kept apart."""
        apart = self._apart.get(registration_id)
        return apart & self.company_of(shift) if apart else set()

    def allows(self, registration_id: int, shift: Shift) -> bool:
        return not self.is_past_limits(registration_id, shift) and not self.flagged_with(registration_id, shift)

    def is_shown(self, duty: Duty) -> bool:
        """Whether its holder may read its brief. A flag changes nothing here, or it would show that there is one."""
        return not duty.waits and not self.is_past_limits(duty.registration_id, duty.shift)

    @cached_property
    def _players(self) -> dict[int, int]:
        characters = {each for scene in self.scenes for each in scene.character_ids}
        cast = sa.select(Placement.character_id, Placement.registration_id).filter_by(event_id=self.event.id)
        return dict(session.execute(cast.where(Placement.character_id.in_(characters))).all())

    @cached_property
    def _apart(self) -> Mapping[int, set[int]]:
        apart = defaultdict(set)
        for one, other in kept_apart(self.event):
            apart[one].add(other)
            apart[other].add(one)
        return apart
