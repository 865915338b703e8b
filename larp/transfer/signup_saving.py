"""Writing a batch of an import's people: their registrations, answers and payments, and the record of it."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Account, Actor
from larp.accounts.unproven_addresses import withhold_event
from larp.casting.suggestion_limits import refit_characters
from larp.consent import calibration, flags
from larp.database import Json, insert, session
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration import payments
from larp.registration.answers import file_answers
from larp.registration.models import Payment, Registration, Status
from larp.registration.price_steps import today_at
from larp.registration.prices import whole_prices
from larp.transfer.models import Import, ImportedPerson
from larp.transfer.signup_changes import ImportOutcome, RegistrationChange

Filed = list[tuple[RegistrationChange, Registration]]


def save_people(actor: Actor, record: Import, changes: Sequence[RegistrationChange]) -> dict[str, int]:
    """Register the newcomers, as yet without a place, and file everyone's answers. Gives their ids, by address."""
    event = record.event
    made_accounts = _register(event, [change for change in changes if change.registration is None])
    theirs = sa.select(Account.email, Registration).join(Registration.account).where(Registration.event_id == event.id)
    by_address = dict(session.execute(theirs.where(Account.email.in_([each.person.email for each in changes]))).all())
    filed = [(change, by_address[change.person.email]) for change in changes]
    replaced = _file_answers(actor, event, filed)
    if renamed := [each for change, each in filed if change.registration and "name" in change.columns]:
        flags.match_newcomers(event, renamed)
    for change, registration in filed:
        if change.registration and change.outcome in (ImportOutcome.CONFIRMED, ImportOutcome.WAITING):
            statuses = {str(registration.id): registration.status} | record.effect("statuses", {})
            record.note_effects(statuses=statuses)
    touched = [
        (change, each) for change, each in filed if each.id in replaced or change.outcome is not ImportOutcome.KNOWN
    ]
    keep_record(actor, record, touched, replaced, made_accounts)
    return {address: each.id for address, each in by_address.items()}


def storable(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else value


def _register(event: Event, newcomers: Sequence[RegistrationChange]) -> set[str]:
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
    before = calibration.answers_of(event, [each.id for change, each in filed if change.registration])
    comfort = {registration.id: change.person.comfort for change, registration in filed}
    unclear = {registration.id: change.person.unclear for change, registration in filed}
    changed = calibration.merge_imported(actor, event, comfort, unclear)
    refit_characters(event, changed)
    for registration_id in changed:
        replaced.setdefault(registration_id, {})["limits"] = before.get(registration_id, {})
    return replaced


def record_payments(actor: Actor, record: Import, filed: Filed) -> set[int]:
    """Record a shop's "paid" as the whole price, with a place or without, unless payments are recorded here."""
    paid = {each.id: each for change, each in filed if change.person.paid and each.status is not Status.CANCELLED}
    if not paid:
        return set()
    # One that an organiser has undone by hand is not brought back by the same file.
    standing = session.scalars(sa.select(Import).filter_by(event_id=record.event_id, undone_at=None))
    is_recorded = payments.is_not_undone() | Payment.key.in_([each.payment_key for each in standing])
    recorded = sa.exists().where(Payment.registration_id == Registration.id, is_recorded)
    unpaid = (
        sa.select(Registration)
        .where(Registration.id.in_(paid), ~recorded)
        .options(joinedload(Registration.ticket_type))
    )
    amounts = {each: price for each, price in whole_prices(session.scalars(unpaid).all()).items() if price}
    note = _("Marked as paid in %(file)s", file=record.file_name)
    same: Json = {"event_id": record.event_id, "note": note, "key": record.payment_key, "recorded_by_id": actor.id}
    same["paid_on"] = today_at(record.event)
    insert(Payment, [{**same, "registration_id": each, "amount": amount} for each, amount in amounts.items()])
    for amount in set(amounts.values()):
        payers = [paid[each].account_id for each in amounts if amounts[each] == amount]
        audit.record_for_each("payment.recorded", actor.id, payers, event_id=record.event_id, amount=amount)
    return set(amounts)


def keep_record(
    actor: Actor, record: Import, filed: Filed, replaced: Mapping[int, Json], made: Collection[str] = ()
) -> None:
    """Note that the import has changed these people, once each."""
    noted = sa.select(ImportedPerson.registration_id).filter_by(import_id=record.id)
    known = set(session.scalars(noted.where(ImportedPerson.registration_id.in_([each.id for _change, each in filed]))))
    filed = [(change, each) for change, each in filed if each.id not in known]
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
    added = sum(change.registration is None for change, _registration in filed)
    record.added, record.updated = record.added + added, record.updated + len(filed) - added
    for action, is_new in (("import.added", True), ("import.updated", False)):
        subjects = [each.account_id for change, each in filed if (change.registration is None) is is_new]
        audit.record_for_each(action, actor.id, subjects, event_id=record.event_id)
