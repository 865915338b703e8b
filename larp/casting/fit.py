"""Whether the published cast still fits the people in it."""

import sqlalchemy as sa

from larp.casting.models import Placement
from larp.casting.snapshot import Snapshot
from larp.casting.solver import Kind
from larp.events.models import Event
from larp.foundation.database import session


def is_published(event: Event) -> bool:
    return session.scalar(sa.select(Placement.id).filter_by(event_id=event.id).limit(1)) is not None


def past_limits(snapshot: Snapshot) -> set[int]:
    """The registrations whose published role goes past one of their limits."""
    return {
        player
        for player, held in snapshot.published.items()
        if player in snapshot.entrants
        and any(reason.kind is Kind.LIMIT for reason in snapshot.misfits(player, held.role_id))
    }


def broken(snapshot: Snapshot) -> set[int]:
    """The registrations whose published role breaks a limit or a flag, or who may no longer be cast at all."""
    cast = {player: held.role_id for player, held in snapshot.published.items()}
    flagged = {int(player) for reason in snapshot.violations(cast) if reason.involves_avoid for player in reason.players}
    return past_limits(snapshot) | flagged | (cast.keys() - snapshot.entrants.keys())


def broken_placements(event: Event) -> list[Placement]:
    """Never show which these are, or how many, to anyone but the safety team: a pair of them is a flag."""
    if not is_published(event):
        return []
    query = sa.select(Placement).where(Placement.registration_id.in_(broken(Snapshot(event))))
    return list(session.scalars(query.order_by(Placement.id)))
