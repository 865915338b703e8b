"""The one thing with which a member of staff's dashboard leads."""

from collections.abc import Iterator
from dataclasses import dataclass

import sqlalchemy as sa

from larp.casting.models import Draft, Placement, Role
from larp.database import has_rows
from larp.event_lifecycle.stages import Stage
from larp.events.models import Event, EventState, Staff
from larp.events.rights import accounts_with_role
from larp.foundation.i18n import _
from larp.printing.models import PrintedCopy
from larp.registration.models import Registration, Status
from larp.web.kit.access import may_use, my_roles


@dataclass(frozen=True)
class NextStep:
    endpoint: str
    title: str
    note: str


def next_step(event: Event, stage: Stage) -> NextStep | None:
    """The first thing that is due and that the viewer may do."""
    return next((step for step in _steps(event, stage) if may_use(step.endpoint)), None)


def _steps(event: Event, stage: Stage) -> Iterator[NextStep]:
    if stage is Stage.SET_UP:
        yield NextStep("setup.checklist", _("Finish setting up"), _("Look through each step, then open sign-up."))
    elif stage is Stage.AFTER:
        yield from _afterwards(event)
    elif stage is Stage.PLAY:
        yield _scanning()
    else:
        yield from _filling_places(event, stage)
        if _has(event, Role) and not _has(event, Placement):
            yield from _casting(event)
        if stage is Stage.PREPARING and Staff.ORGANISER in my_roles():
            yield from _getting_ready(event)
    yield from _standing_work()


def _filling_places(event: Event, stage: Stage) -> Iterator[NextStep]:
    if Staff.ORGANISER in my_roles() and not _has(event, Registration):
        yield NextStep(
            "event.show", _("Share the event's page"), _("Nobody has signed up yet. Send people its address.")
        )
    if _has(event, Registration, status=Status.IN_LOTTERY):
        yield NextStep("places.index", _("Draw the lottery"), _("Do it once everyone has had time to enter."))
    if stage is Stage.SIGN_UP and not _has(event, Role):
        yield NextStep("roles.index", _("Add the roles"), _("Write or import them. A game without casting needs none."))


def _casting(event: Event) -> Iterator[NextStep]:
    if _has(event, Draft):
        yield NextStep("casting.index", _("Review and publish the cast"), _("Players see nothing until you publish."))
    elif _has(event, Registration, status=Status.CONFIRMED):
        yield NextStep("casting.index", _("Make a trial cast"), _("Try as often as you like. Players see none of it."))
    if not accounts_with_role(event, Staff.CASTER):
        note = _("Casting needs the Caster role. Take it, or give it to someone.")
        yield NextStep("staff.index", _("Choose a caster"), note)


def _getting_ready(event: Event) -> Iterator[NextStep]:
    if _has(event, Placement) and not _has(event, PrintedCopy):
        yield NextStep(
            "printing.index", _("Print the packets"), _("The cast is published, and nothing is printed yet.")
        )
    yield NextStep("door_desk.ready", _("Get the door ready"), _("Set up the phones, and mail any missing tickets."))


def _afterwards(event: Event) -> Iterator[NextStep]:
    if event.state is EventState.OPEN:
        note = _("Mark it as played, and give the awards.") if event.genre.has_sheets else _("Mark it as played.")
        yield NextStep("closing.show", _("Close the event"), note)
    yield NextStep("setup.checklist", _("Plan the next one"), _("Copy this event's set-up, or put it in the archive."))


def _standing_work() -> Iterator[NextStep]:
    """Where each role starts when nothing is due."""
    yield NextStep("places.index", _("Follow sign-up"), _("Free places, offers and the waiting list."))
    yield NextStep("cases.index", _("Look at the safety desk"), _("Flags, cases and reports."))
    yield NextStep("dashboard.medic", _("Read the medic's list"), _("Health and emergency contacts."))
    yield NextStep("dashboard.kitchen", _("Read the kitchen's list"), _("Diets and allergies."))
    yield _scanning()
    yield NextStep("casting.index", _("Look over the cast"), _("Make, adjust and publish the cast."))
    yield NextStep("writing.index", _("Write the story"), _("Pages, ties and scenes."))


def _scanning() -> NextStep:
    return NextStep("door.scan", _("Open the scanner"), _("Open it once with signal, and it works without."))


def _has(event: Event, table: type[Draft | Placement | PrintedCopy | Registration | Role], **where: object) -> bool:
    return has_rows(sa.select(table).filter_by(event_id=event.id, **where))
