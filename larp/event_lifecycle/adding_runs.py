"""Adding a run: another event that plays the same written game, with players and a cast of its own."""

from dataclasses import replace

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting.models import Quota, Role
from larp.casting.roles import columns_of
from larp.crew.shifts import copy_shifts
from larp.database import lock, session
from larp.event_lifecycle.creating import create_event
from larp.events.campaigns import EventDetails
from larp.events.models import Event, StaffGrant
from larp.events.own_words import copy_translations
from larp.events.runs import Twins, runs_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.lodging.rooms import copy_rooms
from larp.registration.copying import copy_surveys
from larp.registration.models import TicketType
from larp.registration.place_models import SharedCap
from larp.registration.places import shared_caps_of
from larp.runs.correction_triggers import forget_corrections, share_corrections
from larp.runs.corrections import copy_shared_rows

MOST_RUNS = 12


def add_run(actor: Actor, source: Event, details: EventDetails) -> Event:
    """Add a draft run. It shares the source's roles, story and form, and starts with its rooms, quotas and staff."""
    runs = runs_of(lock(source))
    share_corrections()
    run = create_event(actor, source.campaign, replace(details, description=source.description, rating=source.rating))
    if len(runs) >= MOST_RUNS:
        raise Conflict(_("A game has at most %(most)s runs.", most=MOST_RUNS))
    if fold(details.name) in {fold(each.name) for each in runs}:
        raise Refused(_("Players choose a run by its name, so give this one a name of its own."), field="name")
    run.health_days, run.calibration_days = source.health_days, source.calibration_days
    run.features = source.features
    run.ingredients.clear()
    for model in (Role, TicketType):
        session.execute(sa.delete(model).filter_by(event_id=run.id))
    run.series = source.series = source.series or source.id
    copy_shared_rows(source, run)
    copy_rooms(source, run)
    copy_surveys(source, run)
    copy_translations(source, run)
    copy_shifts(source, run)
    _copy_caps(source, run)
    for kind in (Quota, StaffGrant):
        for row in session.scalars(sa.select(kind).filter_by(event_id=source.id).order_by(kind.id)).all():
            session.add(kind(event_id=run.id, **columns_of(row, "event_id")))
    audit.record("event.run-added", actor.id, event_id=source.id, run=run.slug)
    forget_corrections()
    return run


def _copy_caps(source: Event, run: Event) -> None:
    theirs, own, table = Twins(source), Twins(run), TicketType.__tablename__
    for cap in shared_caps_of(source):
        tickets = [own.id_of(table, theirs.key_of(table, each)) for each in cap.ticket_type_ids]
        session.add(SharedCap(event_id=run.id, name=cap.name, capacity=cap.capacity, ticket_type_ids=tickets))
