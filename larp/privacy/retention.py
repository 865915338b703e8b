"""Erasing health answers and limits some time after an event, unless a player has asked to keep them."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp import audit
from larp.accounts.models import Actor
from larp.consent import calibration, own_data
from larp.consent.models import Calibration
from larp.consent.self_only_checks import require_own
from larp.database import lock, session
from larp.events.models import Event, Staff
from larp.events.rights import Privacy, require
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.jobs.models import Job, JobState
from larp.printing.files import delete_event_files
from larp.privacy import vacuum
from larp.registration.form_models import Answer, Question
from larp.registration.models import Registration
from larp.registration.note_models import Correction
from larp.story.reading import keep_stories
from larp.transfer.models import ImportedPerson

LONGEST_DAYS = 730


class KeptAnswers(NamedTuple):
    """What a player has asked to keep for the next event."""

    health: bool
    calibration: bool


def set_periods(actor: Actor, event: Event, *, health_days: int, calibration_days: int) -> None:
    require(actor, lock(event), Staff.ORGANISER)
    periods = {"health_days": health_days, "calibration_days": calibration_days}
    for field, days in periods.items():
        if not 1 <= days <= LONGEST_DAYS:
            raise Refused(_("A period is from 1 to %(most)s days.", most=LONGEST_DAYS), field=field)
    if (event.health_days, event.calibration_days) != (health_days, calibration_days):
        event.health_days, event.calibration_days = health_days, calibration_days
        audit.record("event.retention", actor.id, event_id=event.id, health=health_days, calibration=calibration_days)


def kept_by(actor: Actor, registration: Registration) -> KeptAnswers:
    require_own(actor, registration)
    return KeptAnswers(registration.keep_health, calibration.read(actor, registration).keep_for_next)


def set_kept_answers(actor: Actor, registration: Registration, kept: KeptAnswers) -> None:
    if kept_by(actor, lock(registration)).calibration != kept.calibration:
        card = calibration.read(actor, registration).wants_card
        calibration.save_wishes(actor, registration, card=card, keep_for_next=kept.calibration)
    registration.keep_health = kept.health


def forget_expired() -> None:
    """Erase the health answers and limits whose time is up. Safe to call at any time."""
    now, erased = clock.now(), False
    for event in session.scalars(sa.select(Event).where(Event.ends_at < now).order_by(Event.id)).all():
        due = {Privacy.HEALTH: event.health_kept_until, Privacy.CALIBRATION: event.calibration_kept_until}
        for kind, forget in ((Privacy.HEALTH, _forget_health), (Privacy.CALIBRATION, _forget_calibration)):
            if due[kind] <= now and forget(lock(event)) + _forget_imported_copies(event):
                audit.record("event.answers-expired", None, event_id=event.id, kind=kind)
                delete_event_files(event)
                erased = True
    if erased:
        vacuum.queue_vacuum()


def _forget_health(event: Event) -> int:
    """What is kept for the next event goes once they have signed up for it."""
    later, next_event = aliased(Registration), aliased(Event)
    moved_on = (
        sa.select(later.account_id)
        .join(next_event, later.event_id == next_event.id)
        .where(next_event.campaign_id == event.campaign_id, next_event.starts_at > event.starts_at)
        .where(later.submitted_at.is_not(None))
    )
    whose = (Registration.event_id == event.id) & (~Registration.keep_health | Registration.account_id.in_(moved_on))
    told = (Registration.health != "") | (Registration.emergency_contact != "")
    blanked = sa.update(Registration).where(whose, told).values(health="", emergency_contact="")
    return _count(blanked, Registration.id) + _forget_answers(event, Privacy.HEALTH, whose)


def _forget_calibration(event: Event) -> int:
    if expiring := own_data.list_expiring(event):
        keep_stories(event, expiring)
    erased = own_data.forget_calibration(event)
    # A refused solve says whose limits stood in its way.
    erased += _count(
        sa.update(Job).filter_by(event_id=event.id, state=JobState.FAILED).where(Job.note != "").values(note=""), Job.id
    )
    not_kept = Registration.id.not_in(sa.select(Calibration.registration_id))
    return erased + _forget_answers(event, Privacy.CALIBRATION, not_kept)


def _forget_answers(event: Event, kind: Privacy, whose: sa.ColumnElement[bool]) -> int:
    questions = sa.select(Question.id).filter_by(event_id=event.id, privacy=kind)
    # Someone who moved to another run has left their answers to this one's surveys behind.
    people = sa.select(Registration.id).where((Registration.event_id != event.id) | whose)
    # An answer may have been corrected before its question was restricted.
    session.execute(sa.delete(Correction).where(Correction.question_id.in_(questions)))
    return _count(
        sa.delete(Answer).where(Answer.question_id.in_(questions), Answer.registration_id.in_(people)), Answer.id
    )


def _forget_imported_copies(event: Event) -> int:
    """Undoing an import would otherwise bring the answers back."""
    here = ImportedPerson.registration_id.in_(sa.select(Registration.id).filter_by(event_id=event.id))
    copies = sa.update(ImportedPerson).where(here, ImportedPerson.replaced.is_not(None))
    return _count(copies.values(replaced=None), ImportedPerson.id)


def _count(change: sa.Update | sa.Delete, row_id: sa.SQLColumnExpression[Any]) -> int:
    return len(session.scalars(change.returning(row_id)).all())
