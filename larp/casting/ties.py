"""Ties between written roles."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.casting import content
from larp.casting.content import Content
from larp.casting.models import Placement, Role, Tie
from larp.casting.quotas import WRITERS
from larp.consent.calibration import limits_of
from larp.consent.flags import kept_apart
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation import audit
from larp.foundation.database import lock, session
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line

LONGEST_TEXT = 1_000


@dataclass(frozen=True)
class HeldTie:
    """A tie as one of its two players sees it."""

    text: str
    content: Content
    # The other player's, with its character loaded.
    other: Placement


def ties_of(event: Event, role_id: int | None = None) -> dict[int, list[HeldTie]]:
    """Each player's ties in the published cast, by registration id. One that breaks a limit or a flag is left out.

    With ``role_id``, only that role's ties are read.
    """
    which = Tie.event_id == event.id if role_id is None else (Tie.role_id == role_id) | (Tie.other_role_id == role_id)
    ties = session.scalars(sa.select(Tie).where(which).order_by(Tie.id)).all()
    if not ties:
        return {}
    tied = {role for tie in ties for role in (tie.role_id, tie.other_role_id)}
    placements = sa.select(Placement).where(Placement.role_id.in_(tied)).options(joinedload(Placement.character))
    holder = {placement.role_id: placement for placement in session.scalars(placements)}
    limits = limits_of(event, [placement.registration_id for placement in holder.values()])
    apart = {frozenset(pair) for pair in kept_apart(event)}
    held = defaultdict(list)
    for tie in ties:
        if (one := holder.get(tie.role_id)) and (other := holder.get(tie.other_role_id)):
            pair = frozenset((one.registration_id, other.registration_id))
            if pair not in apart and all(content.within(tie.content, limits.get(player, {})) for player in pair):
                held[one.registration_id].append(HeldTie(tie.text, tie.content, other))
                held[other.registration_id].append(HeldTie(tie.text, tie.content, one))
    return dict(held)


def ties_of_role(role_id: int) -> Sequence[Tie]:
    return session.scalars(sa.select(Tie).where((Tie.role_id == role_id) | (Tie.other_role_id == role_id))).all()


def told_ties(placement: Placement) -> list[HeldTie]:
    """The ties that the player has been told of.

    One that a new flag breaks stays until the recast: its vanishing would show both players the flag.
    """
    ties = {tie.other_than(placement.role_id): tie for tie in ties_of_role(placement.role_id)}
    if not ties:
        return []
    others = sa.select(Placement).where(Placement.role_id.in_(ties)).options(joinedload(Placement.character))
    limits = limits_of(placement.registration.event, [placement.registration_id])[placement.registration_id]
    return [
        HeldTie(tie.text, tie.content, other)
        for other in session.scalars(others.order_by(Placement.role_id))
        if f"{(tie := ties[other.role_id]).id}:{other.registration_id}" in placement.told_ties
        and content.within(tie.content, limits)
    ]


def save_tie(actor: Actor, event: Event, one: Role, other: Role, text: str, topics: Content) -> Tie:
    """Tie two roles, or rewrite their tie. Follow it with ``workflows.recast.recheck``."""
    require(actor, event, *WRITERS)
    if one.id == other.id or not all(role.written and role.event_id == event.id for role in (one, other)):
        raise Refused(_("A tie joins two different written roles of this event."), field="other")
    if len(text) > LONGEST_TEXT:
        raise Refused(_("Use up to %(most)s characters.", most=LONGEST_TEXT), field="text")
    topics = content.checked(event, topics, sides=False)
    lock(event)
    ends = {"role_id": min(one.id, other.id), "other_role_id": max(one.id, other.id)}
    tie = session.scalar(sa.select(Tie).filter_by(**ends)) or Tie(event_id=event.id, **ends)
    if topics != tie.content:
        audit.record("safety.tie_changed", actor.id, event_id=event.id, roles=sorted(ends.values()))
    tie.text, tie.content = one_line(text), topics
    session.add(tie)
    session.flush()
    return tie


def remove_tie(actor: Actor, event: Event, tie: Tie) -> None:
    require(actor, event, *WRITERS)
    lock(event)
    audit.record("safety.tie_changed", actor.id, event_id=event.id, roles=[tie.role_id, tie.other_role_id])
    session.delete(tie)
