"""What follows a change: a tightened limit, a late flag, new content, a recast or a moved scene."""

from larp.casting.cast_changes import is_over
from larp.casting.mails import tell_casters
from larp.consent.cases import tell_safety_team
from larp.crew import mails
from larp.crew.models import Duty, Shift
from larp.crew.rota import Rota
from larp.crew.schedules import calls_of
from larp.database import lock, session
from larp.events.models import Event, EventFeature
from larp.foundation import clock
from larp.foundation.i18n import _en, _l
from larp.jobs import outbox
from larp.registration.models import Registration
from larp.story.models import Scene

CHECK_CREW = "crew.check"
OWN_PLACE_WAITS = _l("You can see who is on it, so your place waits for a caster or the safety team to release it.")


def queue_check(event: Event) -> None:
    outbox.enqueue_once(CHECK_CREW, event_id=event.id)


def check_crew(event: Event) -> None:
    """Report, once, each place that no longer fits, and each that new content has made wait for a caster."""
    if is_over(lock(event)) or not event.uses(EventFeature.SHIFTS):
        return
    rota = Rota(event)
    held = [duty for shift in rota.shifts for duty in shift.duties if duty.is_told]
    rota.read_limits([duty.registration_id for duty in held if duty.shift.all_content])
    needs_caster = False
    for duty in held:
        if rota.flagged_with(duty.registration_id, duty.shift):
            _tell_safety_team(rota, duty)
        if rota.is_shown(duty):
            duty.reported_at = None
        elif duty.reported_at is None:
            duty.reported_at, needs_caster = clock.now(), True
            if not duty.waits:
                _tell_safety_team(rota, duty)
    if needs_caster:
        tell_casters(event, _l("A crew part is on hold until you have looked at it."), path="/shifts")


def describe_fault(rota: Rota, shift: Shift, registration: Registration) -> tuple[str, list[int]]:
    """For the safety team: whom a place fails and why, and the accounts that must not hear of it."""
    flagged = rota.flagged_with(registration.id, shift)
    concerned = [registration, *(session.get_one(Registration, each) for each in flagged)]
    why = _en("A flag refused it.") if flagged else _en("A player's own limits refused it.")
    text = f"{shift.name}: {', '.join(sorted(each.name for each in concerned))}. {why}"
    return text, [each.account_id for each in concerned]


def tell_of_move(event: Event, scene: Scene) -> None:
    """Tell those who have the scene on their schedule, or hold one of its parts, where and when it now is."""
    rota = Rota(event)
    people = [rota.people[each] for each in sorted(rota.people_in(scene))]
    calls = calls_of(event, people)
    news: list[mails.News] = [
        (each, mails.MOVED, scene) for each in people if any(call.scene is scene for call in calls[each.id])
    ]
    for shift in rota.shifts if event.uses(EventFeature.SHIFTS) else ():
        if shift.scene is scene:
            news += [(duty.registration, mails.MOVED, shift) for duty in shift.duties if duty.is_told]
    mails.tell_people(event, news)


def _tell_safety_team(rota: Rota, duty: Duty) -> None:
    fault, about = describe_fault(rota, duty.shift, duty.registration)
    link = rota.event.url(f"/shifts/{duty.shift_id}")
    text = _en("%(fault)s They are on the shift already. Choose who comes off it: %(link)s", fault=fault, link=link)
    tell_safety_team(rota.event, text, about=about)
