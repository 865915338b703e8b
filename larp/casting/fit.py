"""Whether the published cast still fits the people in it."""

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.changes import changes_of
from larp.casting.content import within
from larp.casting.models import Placement, Publication
from larp.casting.parts import parts_of
from larp.casting.snapshot import Snapshot
from larp.casting.solver import Kind, Reason
from larp.consent.calibration import limits_of
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.database import session
from larp.foundation.lookups import exists
from larp.foundation.recall import remembered


def is_published(event: Event) -> bool:
    return exists(Publication, event_id=event.id)


def past_limits(snapshot: Snapshot) -> set[int]:
    """The registrations whose published role goes past one of their limits."""
    return {
        player
        for player, held in snapshot.published.items()
        if player in snapshot.entrants
        and any(reason.kind is Kind.LIMIT for reason in snapshot.misfits(player, held.role_id))
    }


def fits_limits(actor: Actor, event: Event) -> bool:
    """All that a Director learns of calibration. Flags play no part in it."""
    require(actor, event, Staff.DIRECTOR, Staff.CASTER, Staff.SAFETY)
    return _is_within_limits(event)


@remembered
def _is_within_limits(event: Event) -> bool:
    limits, parts = limits_of(event), parts_of(event)
    cast = session.execute(sa.select(Placement.registration_id, Placement.role_id).filter_by(event_id=event.id))
    return all(within(parts[role].content, limits[player]) for player, role in cast)


def tells_of_a_flag(fault: Reason) -> bool:
    """Of a published cast, which has no locks but those that the safety team's choices make."""
    return fault.involves_avoid or fault.kind is Kind.LOCK


def needs_recast(snapshot: Snapshot) -> bool:
    """Whether someone has no role, a rule is broken, or someone has yet to hear that a tie has changed."""
    cast = snapshot.published_cast
    return cast.keys() != snapshot.entrants.keys() or bool(snapshot.violations(cast) or changes_of(snapshot, cast))
