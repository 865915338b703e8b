"""The steps of one person's sign-up, and which of them are still to do."""

from dataclasses import dataclass

from larp.casting.preferences import has_teasers
from larp.consent import agreements
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.registration import answers, details
from larp.registration.form_models import Section
from larp.registration.models import SIGNED_UP, Registration, Status, Terms
from larp.registration.questions import questions_of, sections_of
from larp.registration.standard import role_question
from larp.registration.terms import is_upcoming, takes_sign_ups, terms_of
from larp.workflows import handover

AGREEMENT, ABOUT, WISHES, LIMITS, PEOPLE, REVIEW = "agreement", "about", "wishes", "limits", "people", "review"
ROLES = "roles"


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    done: bool
    section: Section | None = None


def section_key(section: Section) -> str:
    return f"section-{section.id}"


def steps_of(registration: Registration) -> list[Step]:
    """In order. Crew are not asked for casting wishes, and a section with nothing to ask is left out."""
    event, saved = registration.event, registration.steps_done
    # What the organiser changes later reopens a step only for those who have yet to ask for a place.
    signed_up = registration.status in SIGNED_UP
    terms = terms_of(event)
    about, wishes = details.asked_at(event, terms)
    lacking = {each.key for each in about + wishes if each.required and not getattr(registration, each.key)}
    if signed_up:
        lacking = set()
    elif not details.may_give_birth_date(registration):
        lacking.discard("born")
    offered = None if registration.status is Status.CONFIRMED else handover.incoming(registration)
    ticket = (offered.giver if offered else registration).ticket_type
    about_done = ABOUT in saved and (signed_up or ticket.on_sale) and lacking.isdisjoint(each.key for each in about)
    steps = [
        Step(AGREEMENT, _("The game"), AGREEMENT in saved and agreements.has_accepted(registration)),
        Step(ABOUT, _("About you"), about_done),
    ]
    if wishes and ticket.plays:
        steps.append(Step(WISHES, _("Casting"), WISHES in saved and lacking.isdisjoint(each.key for each in wishes)))
    steps.append(Step(LIMITS, _("Your limits"), LIMITS in saved))
    if ticket.plays and ranks_roles(event, terms):
        is_past = signed_up and has_checked(registration)
        steps.append(Step(ROLES, str(role_question(event, terms).title), ROLES in saved or is_past))
    steps.append(Step(PEOPLE, _("Other people"), PEOPLE in saved))
    steps += _section_steps(registration, signed_up=signed_up)
    return [*steps, Step(REVIEW, _("Review"), signed_up and has_checked(registration) and not offered)]


def ranks_roles(event: Event, terms: Terms | None = None) -> bool:
    """Whether sign-up has the step that ranks roles: the organiser asks for it, and there are teasers to rank."""
    return role_question(event, terms).asked and takes_sign_ups(event) and has_teasers(event)


def next_step(steps: list[Step]) -> Step:
    """The first that is still to do, or else the review."""
    return next((step for step in steps if not step.done), steps[-1])


def is_within_reach(registration: Registration, key: str) -> bool:
    """Nothing more is asked of a newcomer until they have accepted the agreement and given their age."""
    has_put_off_age = registration.old_enough is None and details.may_give_birth_date(registration)
    passed = set(registration.steps_done) - ({ABOUT} if has_put_off_age else set())
    gates = (gate for gate in (AGREEMENT, ABOUT) if gate == key or gate not in passed)
    return registration.status is not Status.DRAFT or next(gates, key) == key


def has_checked(registration: Registration) -> bool:
    """False for someone whom staff entered, until they have been through their own answers."""
    return REVIEW in registration.steps_done


def is_barred(registration: Registration) -> bool:
    """Whether only an organiser can let this person in again."""
    return registration.status is Status.TOO_YOUNG or (registration.status is Status.CANCELLED and registration.removed)


def may_edit(registration: Registration) -> bool:
    """Until the deadline. After it, only to check what staff entered or to take over a ticket."""
    if is_barred(registration) or not is_upcoming(registration.event):
        return False
    unchecked = registration.status in SIGNED_UP and not has_checked(registration)
    return takes_sign_ups(registration.event) or unchecked or handover.incoming(registration) is not None


def _section_steps(registration: Registration, *, signed_up: bool) -> list[Step]:
    event = registration.event
    if not (sections := sections_of(event)):
        return []
    questions, given = questions_of(event, retired=False), answers.own_answers(registration)
    asked = {each.section_id for each in answers.shown_questions(questions, given)}
    lacking = set() if signed_up else {each.section_id for each in answers.unanswered(event, questions, given)}
    return [
        Step(
            section_key(each), each.title, section_key(each) in registration.steps_done and each.id not in lacking, each
        )
        for each in sections
        if each.id in asked
    ]
