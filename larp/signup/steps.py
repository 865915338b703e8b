"""The steps of one person's sign-up, and which of them are still to do."""

from dataclasses import dataclass

import sqlalchemy as sa

from larp.casting.preferences import has_teasers
from larp.consent.models import Acceptance, Agreement
from larp.database import session
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.registration import answers, standard_answers
from larp.registration.form_models import Section
from larp.registration.models import SIGNED_UP, Handover, Registration, SignupTerms, Status
from larp.registration.questions import questions_of, sections_of
from larp.registration.standard_form import role_question
from larp.registration.terms import is_upcoming, takes_sign_ups
from larp.runs.rankings import runs_to_rank
from larp.signup import handover

AGREEMENT, ABOUT, WISHES, LIMITS, PEOPLE, REVIEW = "agreement", "about", "wishes", "limits", "people", "review"
ROLES, RUNS = "roles", "runs"
# One query, built once: every request of a sign-up asks it.
_EVENT, _REGISTRATION = (sa.bindparam(name, type_=sa.Integer) for name in ("event", "registration"))
_NEWEST_AGREEMENT = sa.select(sa.func.max(Agreement.id)).where(Agreement.event_id == _EVENT).scalar_subquery()
_WHAT_STEPS_DEPEND_ON = sa.select(
    SignupTerms,
    sa.exists().where(Acceptance.registration_id == _REGISTRATION, Acceptance.agreement_id == _NEWEST_AGREEMENT),
    sa.exists().where(Handover.taker_id == _REGISTRATION),
    sa.exists().where(Section.event_id == _EVENT, Section.survey_id.is_(None)),
).where(SignupTerms.event_id == _EVENT)


@dataclass(frozen=True)
class SignupStep:
    key: str
    title: str
    done: bool
    section: Section | None = None


def section_key(section: Section) -> str:
    return f"section-{section.id}"


def steps_of(registration: Registration) -> list[SignupStep]:
    """List a person's steps in order. Crew get no casting wishes, and an empty section is left out."""
    event, saved = registration.event, registration.steps_done
    # What the organiser changes later reopens a step only for those who have yet to ask for a place.
    signed_up = registration.status in SIGNED_UP
    terms, has_accepted, is_taker, has_sections = session.execute(
        _WHAT_STEPS_DEPEND_ON, {"event": event.id, "registration": registration.id}
    ).one()
    about, wishes = standard_answers.asked_at(event, terms)
    lacking = {each.key for each in about + wishes if each.required and not getattr(registration, each.key)}
    if signed_up:
        lacking = set()
    elif not standard_answers.may_give_birth_date(registration):
        lacking.discard("born")
    offered = handover.incoming(registration) if is_taker else None
    ticket = (offered.giver if offered else registration).ticket_type
    about_done = ABOUT in saved and (signed_up or ticket.on_sale) and lacking.isdisjoint(each.key for each in about)
    steps = [
        SignupStep(AGREEMENT, _("The game"), AGREEMENT in saved and has_accepted),
        SignupStep(ABOUT, _("About you"), about_done),
    ]
    is_past = signed_up and has_checked(registration)
    if not offered and runs_to_rank(event):
        steps.append(SignupStep(RUNS, _("Runs"), RUNS in saved or is_past))
    if wishes and ticket.plays:
        steps.append(
            SignupStep(WISHES, _("Casting"), WISHES in saved and lacking.isdisjoint(each.key for each in wishes))
        )
    steps.append(SignupStep(LIMITS, _("Your limits"), LIMITS in saved))
    if ticket.plays and ranks_roles(event, terms):
        steps.append(SignupStep(ROLES, str(role_question(event, terms).title), ROLES in saved or is_past))
    steps.append(SignupStep(PEOPLE, _("Other people"), PEOPLE in saved))
    steps += _section_steps(registration, signed_up=signed_up) if has_sections else []
    return [*steps, SignupStep(REVIEW, _("Review"), signed_up and has_checked(registration) and not offered)]


def ranks_roles(event: Event, terms: SignupTerms | None = None) -> bool:
    """Whether sign-up has the step that ranks roles: the organiser asks for it, and there are teasers to rank."""
    return role_question(event, terms).asked and takes_sign_ups(event) and has_teasers(event)


def next_step(steps: list[SignupStep]) -> SignupStep:
    """The first that is still to do, or else the review."""
    return next((step for step in steps if not step.done), steps[-1])


def is_within_reach(registration: Registration, key: str) -> bool:
    """Whether this step may be opened. A newcomer must first accept the agreement and give their age."""
    has_put_off_age = registration.old_enough is None and standard_answers.may_give_birth_date(registration)
    passed = set(registration.steps_done) - ({ABOUT} if has_put_off_age else set())
    gates = (gate for gate in (AGREEMENT, ABOUT) if gate == key or gate not in passed)
    return registration.status is not Status.DRAFT or next(gates, key) == key


def has_checked(registration: Registration) -> bool:
    """Whether the person has been through their own answers. One whom staff entered has not, at first."""
    return REVIEW in registration.steps_done


def is_barred(registration: Registration) -> bool:
    """Whether only an organiser can let this person in again."""
    return registration.status is Status.TOO_YOUNG or (registration.status is Status.CANCELLED and registration.removed)


def may_edit(registration: Registration) -> bool:
    """Whether answers may be changed: until the deadline, then only to check staff's entry or take a ticket."""
    if is_barred(registration) or not is_upcoming(registration.event):
        return False
    unchecked = registration.status in SIGNED_UP and not has_checked(registration)
    return takes_sign_ups(registration.event) or unchecked or handover.incoming(registration) is not None


def _section_steps(registration: Registration, *, signed_up: bool) -> list[SignupStep]:
    event = registration.event
    questions, given = questions_of(event, retired=False), answers.own_answers(registration)
    asked = {each.section_id for each in answers.shown_questions(questions, given)}
    lacking = set() if signed_up else {each.section_id for each in answers.unanswered(event, questions, given)}
    return [
        SignupStep(
            section_key(each), each.title, section_key(each) in registration.steps_done and each.id not in lacking, each
        )
        for each in sections_of(event)
        if each.id in asked
    ]
