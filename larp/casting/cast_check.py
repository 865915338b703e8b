"""Checking the published cast: empty roles, broken limits, and whether it needs a recast."""

from collections.abc import Collection

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.cast_changes import changes_of
from larp.casting.content import is_within_limits
from larp.casting.models import Need, Placement, Publication, Role
from larp.casting.role_summaries import RoleSummary, summarise_roles
from larp.casting.snapshot import Snapshot
from larp.casting.solver import Reason, ReasonKind
from larp.consent.calibration import limits_of
from larp.database import has_rows, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock


def is_published(event: Event) -> bool:
    return has_rows(sa.select(Publication).filter_by(event_id=event.id))


def unplayed_roles(event: Event) -> list[RoleSummary]:
    """The essential roles that have no player in the published cast, then the wanted ones."""
    held = sa.exists().where(Placement.role_id == Role.id)
    empty = session.scalars(
        sa.select(Role.id).filter_by(event_id=event.id).where(Role.need != Need.OPTIONAL, ~held)
    ).all()
    parts = summarise_roles(event) if empty else {}
    return [parts[role] for need in (Need.ESSENTIAL, Need.WANTED) for role in sorted(empty) if parts[role].need is need]


def unplayed_ties(event: Event, registration_ids: Collection[int]) -> list[RoleSummary]:
    """The unplayed roles to which one of these players has a tie that their character knows of."""
    if not (empty := unplayed_roles(event)):
        return []
    cast = session.execute(sa.select(Placement.registration_id, Placement.role_id).filter_by(event_id=event.id))
    parts = summarise_roles(event)
    tied = {other for player, role in cast if player in registration_ids for other in parts[role].told_ties}
    return [part for part in empty if part.id in tied]


def past_limits(snapshot: Snapshot) -> set[int]:
    """The registrations whose published role goes past one of their limits."""
    return {
        player
        for player, held in snapshot.published.items()
        if player in snapshot.entrants
        and any(reason.kind is ReasonKind.LIMIT for reason in snapshot.misfits(player, held.role_id))
    }


def fits_limits(actor: Actor, event: Event) -> bool | None:
    """Whether every published role is within its player's limits. None once those have been erased."""
    require(actor, event, Staff.CASTER, Staff.SAFETY)
    if event.calibration_kept_until <= clock.now():
        return None
    limits, parts = limits_of(event), summarise_roles(event)
    cast = session.execute(sa.select(Placement.registration_id, Placement.role_id).filter_by(event_id=event.id))
    return all(is_within_limits(parts[role].content, limits[player]) for player, role in cast)


def tells_of_a_flag(fault: Reason) -> bool:
    """Whether this fault of a published cast would reveal a flag. Its only locks are the safety team's choices."""
    return fault.involves_avoid or fault.kind is ReasonKind.LOCK


def needs_recast(snapshot: Snapshot) -> bool:
    """Whether someone has no role, an essential role is empty, a rule is broken, or a changed tie is untold."""
    cast = snapshot.published_cast
    if any(part.need is Need.ESSENTIAL for part in snapshot.unplayed(cast)):
        return True
    return cast.keys() != snapshot.entrants.keys() or bool(snapshot.violations(cast) or changes_of(snapshot, cast))
