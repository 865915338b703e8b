"""What the door did, for the organiser: above all, what offline phones did that needs a second look."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Actor
from larp.checkin import holds, who_is_on_site
from larp.checkin.models import Deferral, DoorAct, DoorTrouble
from larp.database import fetch, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.registration.models import Registration


def list_acts(actor: Actor, event: Event) -> sa.Select[DoorAct]:
    require(actor, event, Staff.ORGANISER)
    people = joinedload(DoorAct.registration), joinedload(DoorAct.account), joinedload(DoorAct.by)
    acts = sa.select(DoorAct).filter_by(event_id=event.id).options(*people)
    return acts.order_by(DoorAct.id.desc())


def list_troubles(actor: Actor, event: Event) -> sa.Select[DoorAct]:
    return list_acts(actor, event).where(_open(event))


def count_troubles(event: Event) -> int:
    return session.scalars(sa.select(sa.func.count()).where(_open(event))).one()


def find_earlier_scans(actor: Actor, event: Event, clashes: Iterable[DoorAct]) -> dict[int, DoorAct]:
    """By the id of each clash, the scan that had let the person in already."""
    accounts = {act.account_id for act in clashes if act.trouble is DoorTrouble.CLASH}
    theirs = list_acts(actor, event).where(
        DoorAct.account_id.in_(accounts), DoorAct.movement.is_not(None), ~DoorAct.undone
    )
    by_account = defaultdict(list)
    for act in reversed(session.scalars(theirs).all()):
        by_account[act.account_id].append(act)
    stays = (stay for own in by_account.values() for stay in who_is_on_site.split_into_stays(own))
    admissions = ([act for act in stay if act.brought_in] for stay in stays)
    return {act.id: each[0] for each in admissions for act in each[1:]}


def mark_reviewed(actor: Actor, event: Event, act_id: int) -> None:
    require(actor, event, Staff.ORGANISER)
    fetch(DoorAct, act_id, event_id=event.id).reviewed_at = clock.now()
    audit.record("door.reviewed", actor.id, event_id=event.id, act=act_id)


def open_deferrals(actor: Actor, event: Event) -> Sequence[Deferral]:
    """Those whose signature or payment has still not come."""
    require(actor, event, Staff.ORGANISER)
    outstanding = sa.or_(*((Deferral.hold == hold) & holds.is_unsettled(event, hold) for hold in holds.DEFERRABLE))
    query = sa.select(Deferral).join(Deferral.registration).where(Registration.event_id == event.id, outstanding)
    loaded = query.options(joinedload(Deferral.registration), joinedload(Deferral.by))
    return session.scalars(loaded.order_by(Registration.folded_name, Deferral.id)).all()


def _open(event: Event) -> sa.ColumnElement[bool]:
    return (DoorAct.event_id == event.id) & DoorAct.trouble.is_not(None) & DoorAct.reviewed_at.is_(None)
