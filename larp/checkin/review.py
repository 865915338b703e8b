"""What the door did, for the organiser: above all, what offline phones did that needs a second look."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.checkin import holds
from larp.checkin.models import Act, Deferral
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import audit, clock
from larp.foundation.database import fetch, session
from larp.registration.models import Registration


def history(actor: Actor, event: Event) -> sa.Select[Act]:
    require(actor, event, Staff.ORGANISER)
    acts = sa.select(Act).filter_by(event_id=event.id).options(joinedload(Act.registration), joinedload(Act.by))
    return acts.order_by(Act.id.desc())


def troubles(actor: Actor, event: Event) -> sa.Select[Act]:
    return history(actor, event).where(_open(event))


def count_troubles(event: Event) -> int:
    return session.scalars(sa.select(sa.func.count()).where(_open(event))).one()


def admissions_of(actor: Actor, event: Event, registration_ids: Collection[int | None]) -> dict[int | None, Act]:
    """The scan that last brought each in, which is the other side of a clash."""
    theirs = history(actor, event).where(Act.registration_id.in_(registration_ids), Act.brought_in)
    return {act.registration_id: act for act in reversed(session.scalars(theirs).all())}


def mark_reviewed(actor: Actor, event: Event, act_id: int) -> None:
    require(actor, event, Staff.ORGANISER)
    fetch(Act, act_id, event_id=event.id).reviewed_at = clock.now()
    audit.record("door.reviewed", actor.id, event_id=event.id, act=act_id)


def open_deferrals(actor: Actor, event: Event) -> Sequence[Deferral]:
    """Those whose signature or payment has still not come."""
    require(actor, event, Staff.ORGANISER)
    outstanding = sa.or_(*((Deferral.hold == hold) & holds.unsettled(event, hold) for hold in holds.DEFERRABLE))
    query = sa.select(Deferral).join(Deferral.registration).where(Registration.event_id == event.id, outstanding)
    loaded = query.options(joinedload(Deferral.registration), joinedload(Deferral.by))
    return session.scalars(loaded.order_by(Registration.folded_name, Deferral.id)).all()


def _open(event: Event) -> sa.ColumnElement[bool]:
    return (Act.event_id == event.id) & Act.trouble.is_not(None) & Act.reviewed_at.is_(None)
