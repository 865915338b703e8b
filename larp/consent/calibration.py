"""A player's limits: giving them, importing them, and reading them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.consent.limits import (
    ANSWERS,
    CONTACT_ANSWERS,
    CONTACTS,
    Answers,
    answer_to,
    limits_from,
    never_looser,
    side_keys,
    stricter_answers,
    topic_of,
    without_topics,
)
from larp.consent.models import Calibration
from larp.consent.self_only_checks import is_claimed, is_own, require_own
from larp.database import add, lock, session
from larp.events import rights
from larp.events.models import Event, Ingredient, Staff
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from larp.registration.history import log_act
from larp.registration.lookup import name_matches
from larp.registration.models import SIGNED_UP, Registration

CHANGED = "safety.calibration-changed"
IMPORTED = "safety.calibration-imported"
_THEIRS = (
    sa.select(Calibration)
    .filter_by(registration_id=sa.bindparam("registration"))
    .execution_options(populate_existing=True)
)


def version_of(saved: Calibration | None) -> str:
    """Return a digest of the saved answers, for a form to send back. It is empty while there are none."""
    return fingerprint([saved.answers, saved.contact])[:16] if saved and (saved.answers or saved.contact) else ""


def save_answers(
    actor: Actor,
    registration: Registration,
    answers: Answers,
    contact: Answers | None = None,
    *,
    drawn_from: str | None = None,
) -> bool:
    """Replace the answers on the topics given, and say whether all of them were taken.

    A form gives its ``version_of`` as ``drawn_from``. If the answers have changed since, it can only tighten them.
    ``recasting.consent_changes.calibrate`` also refits a suggested character.
    """
    require_own(actor, registration)
    _check(registration.event, [answers])
    if any(kind not in CONTACTS or answer not in CONTACT_ANSWERS for kind, answer in (contact or {}).items()):
        raise Refused(_("That is not one of the answers on physical contact."))
    row = _locked(registration)
    before, sent = row.answers, (dict(answers), dict(contact or {}))
    taken = sent
    if drawn_from not in (None, version_of(row)):
        taken = never_looser(before, sent[0]), never_looser(row.contact, sent[1])
    answers, contact = taken
    row.answers = without_topics(before, map(topic_of, answers)) | answers
    row.contact = row.contact | contact
    row.offered = without_topics(row.offered, map(topic_of, answers))
    row.checked_at = clock.now()
    if limits_from(before) != limits_from(row.answers):
        log_act(CHANGED, actor, registration)
    return taken == sent


def save_wishes(actor: Actor, registration: Registration, *, card: bool, keep_for_next: bool) -> None:
    require_own(actor, registration)
    row = _locked(registration)
    row.wants_card, row.keep_for_next = card, keep_for_next


def read(actor: Actor, registration: Registration) -> Calibration:
    """One person's answers, for themselves, or for casters and the safety team, whose reading is logged."""
    if not is_own(actor, registration):
        rights.open_answers(actor, registration.event, rights.Privacy.CALIBRATION, subject_id=registration.account_id)
    return _stored(registration) or _blank()


def people_at(event: Event, search: str) -> sa.Select[Registration]:
    """Those who have signed up, and whose limits therefore matter, by name."""
    query = sa.select(Registration).where(Registration.event_id == event.id, Registration.status.in_(SIGNED_UP))
    return query.where(name_matches(search)).order_by(Registration.folded_name, Registration.id)


def read_many(actor: Actor, event: Event, registrations: Iterable[Registration]) -> dict[int, Calibration]:
    """Several people's answers, by registration id. The reading is logged."""
    rights.open_answers(actor, event, rights.Privacy.CALIBRATION)
    blanks = {each.id: _blank() for each in registrations}
    stored = session.scalars(_at(event).where(Calibration.registration_id.in_(blanks)))
    return blanks | {row.registration_id: row for row in stored}


def answers_of(event: Event, registration_ids: Collection[int] | None = None) -> dict[int, dict[str, str]]:
    """Everyone's answers, by registration id. Before showing any, call ``rights.open_answers``."""
    query = (
        sa.select(Registration.id, Calibration.answers).outerjoin(Calibration).where(Registration.event_id == event.id)
    )
    if registration_ids is not None:
        query = query.where(Registration.id.in_(registration_ids))
    return {registration_id: answers or {} for registration_id, answers in session.execute(query)}


def limits_of(event: Event, registration_ids: Collection[int] | None = None) -> dict[int, dict[str, int]]:
    """Each registration's limits, by "topic" (its strictest side) and "topic:side". A missing limit is 0."""
    return {each: limits_from(answers) for each, answers in answers_of(event, registration_ids).items()}


def is_uncalibrated(event: Event) -> sa.ColumnElement[bool]:
    """Holds for a registration that has left one of the event's topics unanswered."""

    def has(key: str) -> sa.ColumnElement[bool]:
        answer: sa.ColumnElement[str] = Calibration.answers[key].as_string()
        return answer.is_not(None)

    answered = [has(each.topic) | sa.and_(*map(has, side_keys(each.topic))) for each in event.ingredients]
    if not answered:
        return sa.false()
    return ~sa.exists().where(Calibration.registration_id == Registration.id, *answered).correlate(Registration)


def unanswered(event: Event, answers: Answers) -> list[Ingredient]:
    return [each for each in event.ingredients if answer_to(answers, each.topic) is None]


def unavoidable_above(event: Event, answers: Answers) -> list[Ingredient]:
    """The topics that nobody can opt out of, and that are stronger than these answers allow."""
    limits = limits_from(answers)
    return [each for each in event.ingredients if not each.avoidable and limits.get(each.topic, 0) < each.strength]


@dataclass(frozen=True)
class CarriedOver:
    # None when they came from a sheet that the organiser imported.
    source: Event | None
    answers: dict[str, str]
    contact: dict[str, str]


def carried_over(actor: Actor, registration: Registration) -> CarriedOver | None:
    """Earlier answers to topics that are unanswered here. They count only once the player saves them."""
    require_own(actor, registration)
    here = _stored(registration) or _blank()
    open_topics = {each.topic for each in registration.event.ingredients} - set(map(topic_of, here.answers))
    if registration.account.proven_at and (offered := _on(here.offered, open_topics)):
        return CarriedOver(None, offered, {})
    latest = session.scalar(
        sa.select(Calibration)
        .join(Registration)
        .where(Registration.account_id == registration.account_id, Registration.id != registration.id)
        .order_by(Calibration.checked_at.desc().nulls_last(), Calibration.id.desc())
        .limit(1)
    )
    if latest is None or not (answers := _on(latest.answers, open_topics)):
        return None
    return CarriedOver(latest.registration.event, answers, without_topics(latest.contact, here.contact))


def merge_imported(
    actor: Actor,
    event: Event,
    answers: Mapping[int, Answers],
    unclear: Mapping[int, Collection[str]] | None = None,
) -> set[int]:
    """File imported answers, by registration id, and give the ids of those whose answers changed.

    The stricter limit wins and a blank changes nothing. An ``unclear`` topic may have been a refusal, so it takes
    back any consent. A claimed account's answers never change: it is offered the imported ones to confirm.
    """
    rights.require(actor, event, Staff.ORGANISER)
    _check(event, answers.values())
    theirs = Registration.id.in_({*answers, *(unclear or ())})
    stored = {row.registration_id: row for row in session.scalars(_at(event).where(theirs))}
    changed, new_rows = set(), []
    for registration_id, claimed in _claims(event, theirs).items():
        given, doubted = answers.get(registration_id, {}), (unclear or {}).get(registration_id, ())
        row = stored.get(registration_id)
        if row is None and given:
            new_rows.append({"registration_id": registration_id, "offered" if claimed else "answers": dict(given)})
        if claimed:
            if row and given:
                row.offered = stricter_answers(row.offered, without_topics(given, map(topic_of, row.answers)))
        elif row is None:
            changed.update([registration_id] if given else [])
        elif (merged := _doubting(stricter_answers(row.answers, given), doubted)) != row.answers:
            row.answers = merged
            changed.add(registration_id)
    if new_rows:
        session.execute(sa.insert(Calibration), [{"answers": {}, "offered": {}} | row for row in new_rows])
    if changed:
        audit.record(IMPORTED, actor.id, event_id=event.id)
    return changed


def restore_imported(actor: Actor, event: Event, earlier: Mapping[int, Answers]) -> None:
    """Undo an import: put back what ``answers_of`` gave before it, except for accounts that are claimed."""
    rights.require(actor, event, Staff.ORGANISER)
    claims = _claims(event)
    for row in session.scalars(_at(event)):
        if row.registration_id in earlier and not claims[row.registration_id]:
            row.answers = dict(earlier[row.registration_id])
    audit.record(IMPORTED, actor.id, event_id=event.id)


def forget_topics(event: Event, topics: Collection[str]) -> None:
    """Delete everyone's answers on these topics, so that no consent outlasts a topic's removal."""
    for row in session.scalars(_at(event)) if topics else ():
        row.answers, row.offered = without_topics(row.answers, topics), without_topics(row.offered, topics)


def _check(event: Event, answer_sets: Iterable[Answers]) -> None:
    keys = {key for each in event.ingredients for key in (each.topic, *side_keys(each.topic))}
    for answers in answer_sets:
        if strange := answers.keys() - keys:
            raise Refused(_("“%(topic)s” is not one of this event's topics.", topic=min(strange)))
        if not all(answer in ANSWERS for answer in answers.values()):
            raise Refused(_("An answer is one of these: %(answers)s.", answers=", ".join(ANSWERS)))


def _doubting(answers: Answers, topics: Collection[str]) -> dict[str, str]:
    return {key: answer for key, answer in answers.items() if answer == "no" or topic_of(key) not in topics}


def _on(answers: Answers, topics: Collection[str]) -> dict[str, str]:
    return {key: answer for key, answer in answers.items() if topic_of(key) in topics}


def _claims(event: Event, *conditions: sa.ColumnElement[bool]) -> dict[int, bool]:
    query = sa.select(Registration.id, is_claimed()).join(Registration.account).where(Registration.event_id == event.id)
    return dict(session.execute(query.where(*conditions)).all())


def _at(event: Event) -> sa.Select[Calibration]:
    return sa.select(Calibration).join(Registration).where(Registration.event_id == event.id)


def _blank() -> Calibration:
    return Calibration(answers={}, contact={}, offered={}, wants_card=False, keep_for_next=False)


def _stored(registration: Registration) -> Calibration | None:
    return session.scalar(_THEIRS, {"registration": registration.id})


def _locked(registration: Registration) -> Calibration:
    lock(registration)
    return _stored(registration) or add(Calibration(registration_id=registration.id))
