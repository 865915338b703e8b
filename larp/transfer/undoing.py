"""An event's imports, and taking the latest one back."""

from collections.abc import Sequence
from datetime import date, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Account, Actor
from larp.audit.models import AuditEntry
from larp.casting.models import Placement
from larp.casting.suggestion_limits import refit_characters
from larp.characters.models import Character
from larp.checkin.models import Admission
from larp.consent import calibration, flags, mentions
from larp.consent.models import Flag
from larp.consent.self_only_checks import is_claimed
from larp.database import lock, session
from larp.events.models import Event, Staff, StaffGrant
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration import payments
from larp.registration.answer_checks import Reply
from larp.registration.answers import file_answers
from larp.registration.form_models import Answer, Question, Section
from larp.registration.history import log_act
from larp.registration.models import Payment, Registration, Status
from larp.registration.payment_mistakes import undo_by_key
from larp.registration.questions import is_answered, questions_of, remove_question
from larp.signup.cancelling import release_place
from larp.signup.giving_places import recheck_ages
from larp.signup.waiting_list import move_waiting_list
from larp.transfer.models import Import, ImportedPerson
from larp.transfer.sheets import store_corrections
from larp.transfer.signup_saving import storable

UNDO_WITHIN = timedelta(days=14)


def history(event: Event) -> sa.Select[Import]:
    return sa.select(Import).filter_by(event_id=event.id).order_by(Import.id.desc()).options(joinedload(Import.actor))


def undoable(event: Event) -> Import | None:
    """Return the import that can be undone: the latest, since each builds on those before it."""
    recent = Import.created_at > clock.now() - UNDO_WITHIN
    return session.scalar(history(event).where(Import.undone_at.is_(None), recent).limit(1))


def undo(actor: Actor, record: Import) -> list[Registration]:
    """Take back all that it did. Gives those who keep their place and answers, having made them their own since."""
    require(actor, record.event, Staff.ORGANISER)
    event = lock(record.event)
    if undoable(event) is not record:
        raise Conflict(_("Only the latest import can be undone, once, and for %(days)s days.", days=UNDO_WITHIN.days))
    theirs = sa.select(ImportedPerson).filter_by(import_id=record.id)
    people = session.scalars(theirs.options(joinedload(ImportedPerson.registration, Registration.account))).all()
    stays = _who_stays(record, people)
    left = [each.registration for each in people if each in stays]
    undone = [each for each in people if each not in stays]

    # Whoever stays keeps their protection too, and so does any claimed account that was here before.
    removed = [each.registration.account_id for each in undone if each.added]
    owners = sa.select(Account.id).where(is_claimed(), Account.id.not_in(removed))
    safe = sa.select(Flag.id).where(Flag.author_id.in_(owners) | Flag.author_id.in_([each.account_id for each in left]))
    flags.remove_imported(actor, event, set(record.flag_ids) - set(session.scalars(safe)))
    _restore(actor, event, [each for each in undone if not each.added and not each.registration.account.claimed])
    undo_by_key(
        actor, event, record.payment_key, [each.registration_id for each in people if each in stays or not each.added]
    )
    _restore_statuses(record, undone)
    store_corrections(event, record.effect("corrections", {}))
    session.execute(sa.delete(ImportedPerson).filter_by(import_id=record.id))
    _remove(event, [each for each in undone if each.added])
    _remove_questions(actor, record)
    record.undone_at, record.flag_ids, record.answers, record.side_effects = clock.now(), [], None, None
    audit.record("import.undone", actor.id, event_id=event.id, import_id=record.id)
    recheck_ages(event)
    move_waiting_list(event)
    return left


def _who_stays(record: Import, people: Sequence[ImportedPerson]) -> set[ImportedPerson]:
    """Those who have since claimed their account, done anything at the event, paid or checked in."""
    here = {"event_id": record.event_id}
    paid = sa.select(Payment.registration_id).where(
        Payment.key.is_distinct_from(record.payment_key), payments.is_not_undone()
    )
    admitted = sa.select(Admission.registration_id).filter_by(**here)
    rooted = {*session.scalars(paid.filter_by(**here)), *session.scalars(admitted)}
    own_acts = (
        sa.select(AuditEntry.actor_id)
        .filter_by(**here)
        .where(
            AuditEntry.actor_id == AuditEntry.subject_id,
            AuditEntry.created_at >= record.created_at,
            # An organiser may import themselves, and that is not their act as a player.
            AuditEntry.id > record.effect("logged_up_to", 0),
        )
    )
    own_flags = (
        sa.select(Flag.author_id)
        .filter_by(**here)
        .where(Flag.created_at >= record.created_at, Flag.id.not_in(record.flag_ids))
    )
    acted = {*session.scalars(own_acts), *session.scalars(own_flags)}
    seated = record.effect("statuses", {})

    def stays(person: ImportedPerson) -> bool:
        account = person.registration.account
        # A returning player had their account before, so that alone says nothing of this sign-up.
        is_claimed_since = account.claimed and (
            person.made_account or (account.proven_at or record.created_at) > record.created_at
        )
        got_a_place = person.added or str(person.registration_id) in seated
        return is_claimed_since or (got_a_place and (account.id in acted or person.registration_id in rooted))

    return set(filter(stays, people))


def _restore_statuses(record: Import, people: Sequence[ImportedPerson]) -> None:
    """Of those who were here without a place, such as with an unfinished sign-up."""
    earlier = record.effect("statuses", {})
    for registration in (each.registration for each in people):
        if (status := earlier.get(str(registration.id))) and registration.status is not Status.CANCELLED:
            release_place(registration, Status(status))
            registration.confirmed_at = None
            if registration.status is Status.DRAFT:
                registration.submitted_at = None


def _remove_questions(actor: Actor, record: Import) -> None:
    """Those that it added, unless they still have answers."""
    added = record.effect("questions", [])
    for question in questions_of(record.event):
        if question.id in added and not is_answered(question):
            remove_question(actor, record.event, question)
    session.flush()
    is_empty = ~sa.exists().where(Question.section_id == Section.id)
    session.execute(sa.delete(Section).where(Section.id.in_(record.effect("sections", [])), is_empty))


def forget_replaced_answers() -> None:
    """Delete the answers that imports replaced, once they cannot be put back. They may be about health."""
    old = sa.select(Import.id).where(Import.created_at <= clock.now() - UNDO_WITHIN)
    claimed = sa.select(Registration.id).join(Registration.account).where(is_claimed())
    useless = ImportedPerson.import_id.in_(old) | ImportedPerson.registration_id.in_(claimed)
    session.execute(
        sa.update(ImportedPerson).where(ImportedPerson.replaced.is_not(None), useless).values(replaced=None)
    )


def _restore(actor: Actor, event: Event, people: Sequence[ImportedPerson]) -> None:
    questions = {str(each.id): each for each in questions_of(event)}
    limits = {}
    for person in people:
        registration, replaced = person.registration, person.replaced or {}
        for column, (before, after) in replaced.get("columns", {}).items():
            # What an organiser has corrected since stays corrected.
            if storable(getattr(registration, column)) == after:
                setattr(registration, column, date.fromisoformat(before) if column == "born" and before else before)
        replies: dict[str, Reply | None] = replaced.get("replies", {})
        if blanks := [int(key) for key, reply in replies.items() if not reply]:
            answered = sa.delete(Answer).filter_by(registration_id=registration.id)
            session.execute(answered.where(Answer.question_id.in_(blanks)))
        if earlier := {questions[key]: reply for key, reply in replies.items() if reply and key in questions}:
            file_answers(actor, event, {registration: earlier})
        if "limits" in replaced:
            limits[registration.id] = replaced["limits"]
        log_act("import.undone", actor, registration)
    if limits:
        calibration.restore_imported(actor, event, limits)
        refit_characters(event, limits)


def _remove(event: Event, people: Sequence[ImportedPerson]) -> None:
    registrations = {each.registration_id: each.registration for each in people}
    made = [each.registration.account_id for each in people if each.made_account]
    cast = sa.select(Placement.registration_id).where(Placement.registration_id.in_(registrations))
    for registration_id in session.scalars(cast).all():
        release_place(registrations[registration_id], Status.CANCELLED)
    # No money is lost from the books: all that these people have standing is what the file said.
    session.execute(sa.delete(Payment).where(Payment.registration_id.in_(registrations)))
    session.execute(sa.delete(Registration).where(Registration.id.in_(registrations)))
    unused = [
        ~sa.exists().where(column == Account.id)
        for column in (Registration.account_id, StaffGrant.account_id, Character.player_id)
    ]
    deleted = sa.delete(Account).where(Account.id.in_(made), *unused).returning(Account.id)
    # Without an account, nobody could ask for their name to be erased.
    mentions.erase_names(event, session.scalars(deleted).all())
