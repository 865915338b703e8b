"""Bringing a sheet's people into an event: all of them, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.accounts.proof import withhold_event
from larp.casting.refitting import refit_characters
from larp.consent import calibration, flags
from larp.events.models import Event, EventState, Staff
from larp.events.rights import require
from larp.foundation import audit, clock
from larp.foundation.database import Json, add, insert, lock, session
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.models import AuditEntry
from larp.foundation.text import fold
from larp.registration import payments
from larp.registration.answers import file_answers
from larp.registration.models import Payment, Registration, Status
from larp.registration.questions import sections_of
from larp.transfer import invitations
from larp.transfer.changes import Change, Outcome
from larp.transfer.fields import FLAGS
from larp.transfer.mapping import Sheet, add_questions, remember_corrections
from larp.transfer.models import Import, ImportedPerson
from larp.transfer.planning import Plan, in_order_of_seating, plan_import
from larp.transfer.sheets import Problem
from larp.workflows.consent import import_flags
from larp.workflows.recast import recheck
from larp.workflows.signup import give_places

Filed = list[tuple[Change, Registration]]


@dataclass(frozen=True)
class Result:
    plan: Plan
    record: Import | None
    """None when the file changed nothing."""


class Blocked(Refused):
    """Problems in the file stop the import. The message names the first."""

    def __init__(self, problems: Sequence[Problem], plan: Plan) -> None:
        super().__init__(_("%(problem)s Nothing was imported.", problem=problems[0]))
        self.problems, self.plan = problems, plan


def check_ready(plan: Plan, *, skip_bad_rows: bool = False) -> None:
    if blocking := [*plan.reading.lacks, *([] if skip_bad_rows else plan.bad_rows)]:
        raise Blocked(blocking, plan)


def import_sheet(actor: Actor, sheet: Sheet, *, skip_bad_rows: bool = False, invite: bool = True) -> Result:
    """With ``invite``, each new person is mailed a link to claim their place, if the event is open."""
    require(actor, sheet.event, Staff.ORGANISER)
    event = lock(sheet.event)
    if event.state is EventState.ARCHIVED:
        raise Conflict(_("%(event)s is archived, so nobody can be imported into it.", event=event.name))
    had_sections = bool(sections_of(event))
    questions = add_questions(actor, sheet)
    plan = plan_import(actor, sheet, questions)
    check_ready(plan, skip_bad_rows=skip_bad_rows)
    side_effects = {
        "questions": [each.id for each in questions.values()],
        "sections": [] if had_sections else [each.id for each in sections_of(event)],
        "corrections": remember_corrections(sheet, questions),
        "statuses": {
            str(each.registration.id): each.registration.status
            for each in plan.changes
            if each.registration and each.outcome in (Outcome.CONFIRMED, Outcome.WAITING)
        },
    }
    record = add(Import(event_id=event.id, actor_id=actor.id, file_name=sheet.file_name[:200], added=0, updated=0))
    made_accounts = _register(event, [change for change in plan.changes if change.registration is None])
    everyone = (
        sa.select(Account.email, Registration).join(Registration.account).where(Registration.event_id == event.id)
    )
    by_address = dict(session.execute(everyone).all())
    filed = [(change, by_address[change.person.email]) for change in in_order_of_seating(plan.changes)]

    replaced = _file_answers(actor, event, filed)
    seated = [registration for change, registration in filed if change.outcome is not Outcome.KNOWN]
    if seated:
        give_places(actor, event, seated)
    _file_flags(actor, record, filed)
    if renamed := [each for change, each in filed if change.registration and "name" in change.columns]:
        flags.match_newcomers(event, renamed)
    touched = {*replaced, *(each.id for each in seated), *_record_payments(actor, record, filed)}
    if not touched and not record.flag_ids:
        session.delete(record)
        return Result(plan, None)
    # A tighter limit, a flag or a new name may break the published cast.
    recheck(event)
    _keep_record(actor, record, [pair for pair in filed if pair[1].id in touched], replaced, made_accounts)
    record.answers = sheet.answers.to_remember
    record.side_effects = side_effects | {"logged_up_to": session.scalar(sa.select(sa.func.max(AuditEntry.id)))}
    if invite and record.added and event.state is EventState.OPEN:
        invitations.invite(actor, record)
    return Result(plan, record)


def storable(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else value


def _register(event: Event, newcomers: Sequence[Change]) -> set[str]:
    """Give each a registration, and give the addresses that had no account."""
    if not newcomers:
        return set()
    names = {change.person.email: change.person.name for change in newcomers}
    theirs = Account.email.in_(names)
    unknown = names.keys() - set(session.scalars(sa.select(Account.email).where(theirs)))
    if unknown:
        session.execute(sa.insert(Account), [{"email": e, "name": name} for e, name in names.items() if e in unknown])
    withhold_event(event.id, sa.select(Account.id).where(theirs))
    account_ids = dict(session.execute(sa.select(Account.email, Account.id).where(theirs)).all())
    now = clock.now().replace(microsecond=0)
    rows = [
        change.columns
        | {
            "event_id": event.id,
            "account_id": account_ids[change.person.email],
            "ticket_type_id": change.ticket_type_id,
            "folded_name": fold(change.person.name),
            "submitted_at": change.person.submitted or now,
        }
        for change in newcomers
    ]
    session.execute(sa.insert(Registration).execution_options(render_nulls=True), rows)
    return unknown


def _file_answers(actor: Actor, event: Event, filed: Filed) -> dict[int, Json]:
    """For each registration that changed, what undoing it needs: values as pairs of before and after."""
    replaced: dict[int, Json] = {}
    for change, registration in filed:
        if change.registration and (change.columns or change.replies):
            replaced[registration.id] = {
                "columns": {
                    column: [storable(getattr(registration, column)), storable(value)]
                    for column, value in change.columns.items()
                },
                "replies": {str(question.id): change.earlier_replies.get(question.id) for question in change.replies},
            }
            for column, value in change.columns.items():
                setattr(registration, column, value)
    file_answers(actor, event, {registration: change.replies for change, registration in filed if change.replies})
    before = calibration.answers_of(event)
    comfort = {registration.id: change.person.comfort for change, registration in filed}
    unclear = {registration.id: change.person.unclear for change, registration in filed}
    changed = calibration.merge_imported(actor, event, comfort, unclear)
    refit_characters(event, changed)
    for registration_id in changed:
        replaced.setdefault(registration_id, {})["limits"] = before[registration_id]
    return replaced


def _file_flags(actor: Actor, record: Import, filed: Filed) -> None:
    typed = [
        (registration, FLAGS[kind], name)
        for change, registration in filed
        for kind, names in change.person.flags.items()
        for name in names
    ]
    new = {registration.id for change, registration in filed if change.registration is None}
    record.flag_ids = import_flags(actor, record.event, typed, new=new)


def _record_payments(actor: Actor, record: Import, filed: Filed) -> set[int]:
    """A shop's "paid" is the whole price, with a place or without, unless payments are already being recorded here."""
    paid = {each.id: each for change, each in filed if change.person.paid and each.status is not Status.CANCELLED}
    if not paid:
        return set()
    # One that an organiser has undone by hand is not brought back by the same file.
    standing = session.scalars(sa.select(Import).filter_by(event_id=record.event_id, undone_at=None))
    is_recorded = payments.stands() | Payment.key.in_([each.payment_key for each in standing])
    recorded = sa.exists().where(Payment.registration_id == Registration.id, is_recorded)
    prices = sa.select(Registration.id, payments.whole_price()).filter_by(event_id=record.event_id).where(~recorded)
    amounts = {each: price for each, price in session.execute(prices) if price and each in paid}
    note = _("Marked as paid in %(file)s", file=record.file_name)
    same = {"event_id": record.event_id, "note": note, "key": record.payment_key, "recorded_by_id": actor.id}
    insert(Payment, [{**same, "registration_id": each, "amount": amount} for each, amount in amounts.items()])
    for amount in set(amounts.values()):
        payers = [paid[each].account_id for each in amounts if amounts[each] == amount]
        audit.record_for_each("payment.recorded", actor.id, payers, event_id=record.event_id, amount=amount)
    return set(amounts)


def _keep_record(actor: Actor, record: Import, filed: Filed, replaced: dict[int, Json], made: set[str]) -> None:
    rows = [
        {
            "import_id": record.id,
            "registration_id": registration.id,
            "fingerprint": change.fingerprint,
            "submitted_at": change.person.submitted,
            "added": change.registration is None,
            "made_account": change.person.email in made,
            "replaced": replaced.get(registration.id) if change.registration else None,
        }
        for change, registration in filed
    ]
    if rows:
        session.execute(sa.insert(ImportedPerson).execution_options(render_nulls=True), rows)
    record.added = sum(change.registration is None for change, _registration in filed)
    record.updated = len(filed) - record.added
    for action, is_new in (("import.added", True), ("import.updated", False)):
        subjects = [each.account_id for change, each in filed if (change.registration is None) is is_new]
        audit.record_for_each(action, actor.id, subjects, event_id=record.event_id)
