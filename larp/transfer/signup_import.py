"""Bringing a sheet's people into an event: all of them, or none.

SQLite has one writer at a time, so a long file is written in batches, and between them it lets in whoever is waiting,
such as the door. Nobody gets a place until everyone's limits and flags are in. An import that is then cut short is
listed as such: the same file finishes it, and undoing takes it back.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.audit.models import AuditEntry
from larp.database import add, commit_if_writer_waits, lock, session
from larp.events.models import EventState, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.recasting.consent_changes import import_flags
from larp.registration.form_models import Question
from larp.registration.models import Registration
from larp.registration.questions import sections_of
from larp.signup.giving_places import give_places
from larp.transfer import invitations, signup_saving
from larp.transfer.models import Import, ImportedPerson
from larp.transfer.sheets import ImportProblem
from larp.transfer.signup_changes import ImportOutcome, RegistrationChange
from larp.transfer.signup_fields import FLAGS
from larp.transfer.signup_plan import SignupImportPlan, in_order_of_seating, plan_changes, plan_import
from larp.transfer.signup_sheet import SignupSheet, add_questions, remember_corrections

AT_A_TIME = 500
Item = TypeVar("Item")


@dataclass(frozen=True)
class ImportResult:
    plan: SignupImportPlan
    record: Import | None
    """None when the file changed nothing."""


class ImportBlocked(Refused):
    """Problems in the file stop the import. The message names the first."""

    def __init__(self, problems: Sequence[ImportProblem], plan: SignupImportPlan) -> None:
        super().__init__(_("%(problem)s Nothing was imported.", problem=problems[0]))
        self.problems, self.plan = problems, plan


def check_ready(plan: SignupImportPlan, *, skip_bad_rows: bool = False) -> None:
    if blocking := [*plan.reading.lacks, *([] if skip_bad_rows else plan.bad_rows)]:
        raise ImportBlocked(blocking, plan)


def import_sheet(actor: Actor, sheet: SignupSheet, *, skip_bad_rows: bool = False, invite: bool = True) -> ImportResult:
    """Import the sheet's people. With ``invite``, each new one is mailed a link, if the event is open."""
    require(actor, sheet.event, Staff.ORGANISER)
    plan = plan_import(actor, sheet)
    check_ready(plan, skip_bad_rows=skip_bad_rows)
    event = lock(sheet.event)
    if event.state is EventState.ARCHIVED:
        raise Conflict(_("%(event)s is archived, so nobody can be imported into it.", event=event.name))
    record, questions = _begin(actor, sheet)
    ids: dict[str, int] = {}
    changes: list[RegistrationChange] = []
    for batch in _batches(record, [change.person for change in in_order_of_seating(plan.changes)]):
        # Planned again under the lock: someone may have signed up since.
        changes += (planned := plan_changes(actor, sheet, batch, questions))
        ids |= signup_saving.save_people(actor, record, planned)
    for flagging in _batches(record, [change for change in changes if change.person.flags]):
        _file_flags(actor, record, _with_registrations(flagging, ids))
    for seating in _batches(
        record, [each for each in changes if each.outcome is not ImportOutcome.KNOWN or each.person.paid]
    ):
        filed = _with_registrations(seating, ids)
        if seated := [registration for change, registration in filed if change.outcome is not ImportOutcome.KNOWN]:
            give_places(actor, event, seated)
        paid = signup_saving.record_payments(actor, record, filed)
        signup_saving.keep_record(actor, record, [(change, each) for change, each in filed if each.id in paid], {})
    if not (record.added or record.updated or record.flag_ids or questions):
        session.delete(record)
        return ImportResult(plan, None)
    record.note_effects(unfinished=False, logged_up_to=session.scalar(sa.select(sa.func.max(AuditEntry.id))))
    if invite and record.added and event.state is EventState.OPEN:
        invitations.invite(actor, record)
    return ImportResult(plan, record)


def _begin(actor: Actor, sheet: SignupSheet) -> tuple[Import, Mapping[str, Question]]:
    """The import's record, which is that of the last one if this file was cut short, and its new questions."""
    event, name = sheet.event, sheet.file_name[:200]
    record = session.scalar(sa.select(Import).filter_by(event_id=event.id).order_by(Import.id.desc()).limit(1))
    if not (record and record.is_unfinished and record.file_name == name):
        record = add(Import(event_id=event.id, actor_id=actor.id, file_name=name, added=0, updated=0))
    had_sections = bool(sections_of(event))
    questions = add_questions(actor, sheet)
    record.answers = (record.answers or {}) | sheet.answers.to_remember
    record.note_effects(
        unfinished=True,
        questions=[*record.effect("questions", []), *(each.id for each in questions.values())],
        sections=record.effect("sections", []) if had_sections else [each.id for each in sections_of(event)],
        corrections=remember_corrections(sheet, questions) | record.effect("corrections", {}),
    )
    return record, questions


def _batches(record: Import, items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Each with the event locked. A short file is one batch, and lets nobody in."""
    for start in range(0, len(items), AT_A_TIME):
        if len(items) > AT_A_TIME:
            commit_if_writer_waits()
            lock(record.event)
            if record.undone_at:
                raise Conflict(_("The import was undone while it ran."))
        yield items[start : start + AT_A_TIME]


def _with_registrations(changes: Sequence[RegistrationChange], ids: Mapping[str, int]) -> signup_saving.Filed:
    theirs = sa.select(Registration).where(Registration.id.in_([ids[each.person.email] for each in changes]))
    found = {each.id: each for each in session.scalars(theirs)}
    return [(each, found[ids[each.person.email]]) for each in changes if ids[each.person.email] in found]


def _file_flags(actor: Actor, record: Import, filed: signup_saving.Filed) -> None:
    typed = [
        (registration, FLAGS[kind], name)
        for change, registration in filed
        for kind, names in change.person.flags.items()
        for name in names
    ]
    added = sa.select(ImportedPerson.registration_id).filter_by(import_id=record.id, added=True)
    new = set(session.scalars(added.where(ImportedPerson.registration_id.in_([each.id for _change, each in filed]))))
    record.flag_ids = [*record.flag_ids, *import_flags(actor, record.event, typed, new=new)]
