"""The agreement: its versions, and who has accepted which."""

from collections.abc import Callable, Sequence
from functools import partial

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Account, Actor
from larp.accounts.writing_to import writing_to
from larp.consent import calibration, default_texts
from larp.consent.models import Acceptance, Agreement, Calibration, PhotoConsent
from larp.consent.self_only_checks import require_own
from larp.database import LARGEST_ID, Json, add, has_rows, lock, session
from larp.events import rights
from larp.events.models import Event, EventState, Staff
from larp.events.own_words import own_words
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.languages import (
    ENGLISH,
    current_language,
    first_offered,
    in_language,
)
from larp.foundation.text import fingerprint
from larp.registration.history import log_act
from larp.registration.models import Registration, Status


def add_default_agreement(event: Event) -> Agreement:
    return _add_version(event, 1, default_texts.conduct(), default_texts.privacy())


def copy_agreement(source: Event, target: Event) -> Agreement:
    """Give a new event the texts of another, with its own rating and ingredients. No acceptance is copied."""
    original = current_agreement(source)
    session.execute(sa.delete(Agreement).filter_by(event_id=target.id))
    return _add_version(target, 1, original.conduct, original.privacy)


def current_agreement(event: Event) -> Agreement:
    latest = sa.select(Agreement).filter_by(event_id=event.id).order_by(Agreement.version.desc()).limit(1)
    return session.scalars(latest).one()


def version_of(event: Event, version: int) -> Agreement:
    agreement = session.scalar(_newest_first(event).filter_by(version=version)) if version <= LARGEST_ID else None
    if agreement is None:
        raise NotFound(_("The agreement has no version %(version)s.", version=version))
    return agreement


def wording_of(agreement: Agreement) -> Json:
    """Return the agreement's texts as a reader of the current language gets them."""
    event = session.get_one(Event, agreement.event_id)
    ingredients = [
        each | {key: own_words(event, each[key]) for key in ("name", "summary")} for each in agreement.ingredients
    ]
    texts = {"conduct": own_words(event, agreement.conduct), "privacy": own_words(event, agreement.privacy)}
    return texts | {"ingredients": ingredients}


def wording_digest(agreement: Agreement) -> str:
    return fingerprint(wording_of(agreement))[:16]


def changes_in(event: Event, agreement: Agreement) -> str:
    """Return what is new in this version: in the organiser's words, or else in the current language."""
    if agreement.version == 1 or has_own_note(event, agreement):
        return own_words(event, agreement.changes)
    return _describe_changes(version_of(event, agreement.version - 1), agreement, partial(own_words, event))


def has_own_note(event: Event, agreement: Agreement) -> bool:
    """Whether the organisers said themselves what is new in this version."""
    if agreement.version == 1:
        return False
    with in_language(ENGLISH):
        return agreement.changes != _describe_changes(version_of(event, agreement.version - 1), agreement)


def list_versions(actor: Actor, event: Event) -> list[tuple[Agreement, int]]:
    """Each version, newest first, with how many accepted it."""
    rights.require(actor, event, Staff.ORGANISER)
    count = sa.select(sa.func.count()).where(Acceptance.agreement_id == Agreement.id).scalar_subquery()
    return [(agreement, accepted) for agreement, accepted in session.execute(_newest_first(event).add_columns(count))]


def revise(actor: Actor, event: Event, conduct: str, privacy: str, changes: str = "") -> Agreement:
    """Publish new texts, which everyone is asked to accept. The same texts again change nothing."""
    rights.require(actor, event, Staff.ORGANISER)
    for field, text in (("conduct", conduct), ("privacy", privacy)):
        if not text.strip():
            raise Refused(_("The agreement needs both a code of conduct and a privacy notice."), field=field)
    return _supersede(actor, lock(event), conduct, privacy, changes)


def ingredients_changed(actor: Actor, event: Event) -> Agreement:
    """Return the agreement, as a new version to accept if the event's ingredients or rating have changed."""
    rights.require(actor, event, Staff.ORGANISER)
    latest = current_agreement(lock(event))
    return _supersede(actor, event, latest.conduct, latest.privacy, "")


def accept(
    actor: Actor,
    registration: Registration,
    version: int | None = None,
    *,
    shown_in: str | None = None,
    wording: str | None = None,
) -> Acceptance:
    """Accept the current agreement.

    ``version``, the language ``shown_in`` and the ``wording_digest`` say what the player was shown.
    """
    require_own(actor, registration)
    agreement = current_agreement(registration.event)
    language = first_offered(shown_in, current_language())
    with in_language(language):
        is_reworded = bool(wording) and wording != wording_digest(agreement)
    if version not in (None, agreement.version) or is_reworded:
        raise Conflict(_("The agreement changed while you were reading it. This is the new version."))
    return _record(actor, registration, agreement, language, on_paper=False)


def record_paper_signature(actor: Actor, registration: Registration) -> Acceptance:
    rights.require(actor, registration.event, Staff.DOOR, Staff.ORGANISER)
    event = registration.event
    return _record(actor, registration, current_agreement(event), first_offered(event.language), on_paper=True)


def latest_acceptance(registration: Registration) -> Acceptance | None:
    accepted = session.scalars(
        sa.select(Acceptance).filter_by(registration_id=registration.id).order_by(Acceptance.agreement_id)
    ).all()
    return accepted[-1] if accepted else None


def has_accepted(registration: Registration) -> bool:
    return not has_rows(
        sa.select(Registration).filter_by(id=registration.id).where(has_not_accepted(registration.event))
    )


def has_not_accepted(event: Event) -> sa.ColumnElement[bool]:
    """Holds for a registration that has not accepted the current version."""
    newest = sa.select(sa.func.max(Agreement.id)).filter_by(event_id=event.id).correlate(None).scalar_subquery()
    accepted = sa.exists().where(Acceptance.registration_id == Registration.id, Acceptance.agreement_id == newest)
    return ~accepted.correlate(Registration)


def set_photo_consent(actor: Actor, registration: Registration, given: bool) -> None:
    require_own(actor, registration)
    if given == has_photo_consent(lock(registration)):
        return
    if given:
        add(PhotoConsent(registration_id=registration.id))
    else:
        session.execute(sa.delete(PhotoConsent).filter_by(registration_id=registration.id))
    action = "agreement.photos-allowed" if given else "agreement.photos-withdrawn"
    log_act(action, actor, registration)


def has_photo_consent(registration: Registration) -> bool:
    return has_rows(sa.select(PhotoConsent).filter_by(registration_id=registration.id))


def allows_photos() -> sa.ColumnElement[bool]:
    """Holds for a registration whose player agrees to be photographed."""
    return sa.exists().where(PhotoConsent.registration_id == Registration.id).correlate(Registration)


def _record(
    actor: Actor, registration: Registration, agreement: Agreement, language: str, *, on_paper: bool
) -> Acceptance:
    which: Json = {"registration_id": lock(registration).id, "agreement_id": agreement.id}
    if earlier := session.scalar(sa.select(Acceptance).filter_by(**which)):
        return earlier
    log_act(
        "agreement.signed-on-paper" if on_paper else "agreement.accepted",
        actor,
        registration,
        version=agreement.version,
    )
    with in_language(language):
        shown = wording_of(agreement)
    original = {"conduct": agreement.conduct, "privacy": agreement.privacy, "ingredients": agreement.ingredients}
    words = None if shown == original else shown
    return add(
        Acceptance(
            **which, language=language, words=words, on_paper=on_paper, recorded_by_id=actor.id if on_paper else None
        )
    )


def _supersede(actor: Actor, event: Event, conduct: str, privacy: str, changes: str) -> Agreement:
    old, listed = current_agreement(event), _ingredients(event)
    if (old.conduct, old.privacy, old.rating, old.ingredients) == (conduct, privacy, event.rating, listed):
        return old
    before, after = ({each["topic"] for each in ingredients} for ingredients in (old.ingredients, listed))
    added = after - before
    calibration.forget_topics(event, before ^ after)
    accepted = session.scalar(sa.select(Acceptance.id).filter_by(agreement_id=old.id).limit(1))
    if event.state is EventState.DRAFT and not accepted:
        # No player can have seen it yet.
        old.conduct, old.privacy, old.rating, old.ingredients = conduct, privacy, event.rating, listed
        return old
    to_ask = _up_to_date(event, old, also_calibrated=bool(added))
    new = _add_version(event, old.version + 1, conduct, privacy)
    with in_language(ENGLISH):
        new.changes = changes or _describe_changes(old, new)
    audit.record("agreement.revised", actor.id, event_id=event.id, version=new.version)
    for account in to_ask if event.state is EventState.OPEN else ():
        _ask_again(account, event, new, new_topic=bool(added))
    return new


def _up_to_date(event: Event, old: Agreement, *, also_calibrated: bool) -> Sequence[Account]:
    """Those for whom a change is news. The others have been asked already, so a run of edits sends one mail."""
    news = ~has_not_accepted(event)
    if also_calibrated and old.ingredients:
        newest_topic = Calibration.answers[old.ingredients[-1]["topic"]].as_string()
        news |= Registration.id.in_(sa.select(Calibration.registration_id).where(newest_topic.is_not(None)))
    coming = Registration.status.not_in([Status.CANCELLED, Status.TOO_YOUNG])
    query = sa.select(Account).join(Registration, Registration.account_id == Account.id)
    return session.scalars(query.where(Registration.event_id == event.id, coming, news)).all()


def _ask_again(account: Account, event: Event, agreement: Agreement, *, new_topic: bool) -> None:
    with writing_to(account, event) as reader:
        paragraphs = [
            _("The agreement for %(event)s has a new version. Please read it and accept it.", event=event.name),
            changes_in(event, agreement),
            _("There is also a new topic to answer. Until you do, it counts as a no.") if new_topic else "",
            event.url("/me"),
        ]
        subject = _("%(event)s: please accept the new agreement", event=event.name)
        reader.send(subject, *paragraphs)


def _describe_changes(old: Agreement, new: Agreement, shown: Callable[[str], str] = str) -> str:
    before, after = ({each["topic"]: each for each in version.ingredients} for version in (old, new))
    added = [shown(each["name"]) for topic, each in after.items() if topic not in before]
    changed = [shown(each["name"]) for topic, each in after.items() if before.get(topic, each) != each]
    removed = [shown(each["name"]) for topic, each in before.items() if topic not in after]
    sentences = [
        (old.conduct != new.conduct, _("The code of conduct has changed.")),
        (old.privacy != new.privacy, _("The privacy notice has changed.")),
        (old.rating != new.rating, _("The rating is now %(rating)s.", rating=new.rating)),
        (added, _("New topics: %(names)s.", names=", ".join(added))),
        (changed, _("Changed topics: %(names)s.", names=", ".join(changed))),
        (removed, _("Removed topics: %(names)s.", names=", ".join(removed))),
    ]
    return " ".join(sentence for applies, sentence in sentences if applies)


def _add_version(event: Event, version: int, conduct: str, privacy: str) -> Agreement:
    texts = {"conduct": conduct, "privacy": privacy, "rating": event.rating, "ingredients": _ingredients(event)}
    return add(Agreement(event_id=event.id, version=version, **texts))


def _ingredients(event: Event) -> list[Json]:
    session.flush()
    session.expire(event, ["ingredients"])
    columns = ("topic", "name", "summary", "strength", "avoidable")
    return [{column: getattr(each, column) for column in columns} for each in event.ingredients]


def _newest_first(event: Event) -> sa.Select[Agreement]:
    return sa.select(Agreement).filter_by(event_id=event.id).order_by(Agreement.version.desc())
