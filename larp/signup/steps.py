"""The steps of one person's sign-up, and which of them are still to do."""

from dataclasses import dataclass

import sqlalchemy as sa

from larp.casting.preferences import has_teasers
from larp.consent.models import Acceptance, Agreement
from larp.database import session
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.registration import answers, details
from larp.registration.form_models import Section
from larp.registration.models import SIGNED_UP, Handover, Registration, Status, Terms
from larp.registration.questions import questions_of, sections_of
from larp.registration.standard import role_question
from larp.registration.terms import is_upcoming, takes_sign_ups
from larp.signup import handover

AGREEMENT, ABOUT, WISHES, LIMITS, PEOPLE, REVIEW = "agreement", "about", "wishes", "limits", "people", "review"
ROLES = "roles"
# One query, built once: every request of a sign-up asks it.
_EVENT, _REGISTRATION = (sa.bindparam(name, type_=sa.Integer) for name in ("event", "registration"))
_NEWEST_AGREEMENT = sa.select(sa.func.max(Agreement.id)).where(Agreement.event_id == _EVENT).scalar_subquery()
_WHAT_STEPS_DEPEND_ON = sa.select(
    Terms,
    sa.exists().where(Acceptance.registration_id == _REGISTRATION, Acceptance.agreement_id == _NEWEST_AGREEMENT),
    sa.exists().where(Handover.taker_id == _REGISTRATION),
    sa.exists().where(Section.event_id == _EVENT),
).where(Terms.event_id == _EVENT)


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
    terms, has_accepted, is_taker, has_sections = session.execute(
        _WHAT_STEPS_DEPEND_ON, {"event": event.id, "registration": registration.id}
    ).one()
    about, wishes = details.asked_at(event, terms)
    lacking = {each.key for each in about + wishes if each.required and not getattr(registration, each.key)}
    if signed_up:
        lacking = set()
    elif not details.may_give_birth_date(registration):
        lacking.discard("born")
    offered = handover.incoming(registration) if is_taker else None
    ticket = (offered.giver if offered else registration).ticket_type
    about_done = ABOUT in saved and (signed_up or ticket.on_sale) and lacking.isdisjoint(each.key for each in about)
    steps = [
        Step(AGREEMENT, _("The game"), AGREEMENT in saved and has_accepted),
        Step(ABOUT, _("About you"), about_done),
    ]
    if wishes and ticket.plays:
        steps.append(Step(WISHES, _("Casting"), WISHES in saved and lacking.isdisjoint(each.key for each in wishes)))
    steps.append(Step(LIMITS, _("Your limits"), LIMITS in saved))
    if ticket.plays and ranks_roles(event, terms):
        is_past = signed_up and has_checked(registration)
        steps.append(Step(ROLES, str(role_question(event, terms).title), ROLES in saved or is_past))
    steps.append(Step(PEOPLE, _("Other people"), PEOPLE in saved))
    steps += _section_steps(registration, signed_up=signed_up) if has_sections else []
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
    questions, given = questions_of(event, retired=False), answers.own_answers(registration)
    asked = {each.section_id for each in answers.shown_questions(questions, given)}
    lacking = set() if signed_up else {each.section_id for each in answers.unanswered(event, questions, given)}
    return [
        Step(
            section_key(each), each.title, section_key(each) in registration.steps_done and each.id not in lacking, each
        )
        for each in sections_of(event)
        if each.id in asked
    ]
