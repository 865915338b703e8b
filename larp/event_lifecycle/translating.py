"""Translating an event's own texts, or with no event the club's public pages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.club.details import locked_club
from larp.club.owners import require_owner
from larp.consent.agreements import current_agreement, has_own_note
from larp.consent.models import Agreement
from larp.database import add, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, Staff, Translation
from larp.events.rights import require
from larp.events.runs import has_begun, runs_of
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.languages import ENGLISH, in_language, offered_languages, translate_stored
from larp.foundation.text import fingerprint
from larp.registration.form_models import Survey
from larp.registration.questions import questions_of, sections_of
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of
from larp.website.pages import all_pages
from larp.website.pictures import pictures_of
from larp.website.websites import website_of

# Enough of a long text to know it again after an edit.
_OPENING = 300


@dataclass(frozen=True)
class OwnText:
    group: str
    original: str
    translation: str
    # For one of our defaults: what readers get without the organisers' translation.
    ours: str
    # Where it has no translation: a like original that had one and is no longer used, and that translation.
    earlier: tuple[str, str] | None

    @property
    def key(self) -> str:
        return f"text-{fingerprint(self.original)[:16]}"

    @property
    def longest(self) -> int:
        return 2 * len(self.original) + 200

    @property
    def is_missing(self) -> bool:
        return not (self.translation or self.ours)


def list_texts(actor: Actor, event: Event | None, language: str) -> list[OwnText]:
    """List each text that players read once, with its translation."""
    _require_editor(actor, event)
    if language not in offered_languages():
        raise Refused(_("That language is not on offer. Choose another."))
    groups: dict[str, str] = {}
    for group, originals in _originals(event):
        groups |= {each: group for each in originals if each.strip() and each not in groups}
    row = session.scalar(_rows(event, language))
    stored: Mapping[str, str] = row.texts if row else {}
    unused = {original[:_OPENING]: (original, text) for original, text in stored.items() if original not in groups}

    def earlier(original: str) -> tuple[str, str] | None:
        like = () if original in stored else get_close_matches(original[:_OPENING], unused, 1)
        return unused[like[0]] if like else None

    return [
        OwnText(group, each, stored.get(each, ""), _ours(each, language), earlier(each))
        for each, group in groups.items()
    ]


def save_translations(actor: Actor, event: Event | None, language: str, typed: Mapping[str, str]) -> int:
    """Save translations by their originals, and count those that changed. A blank one is removed.

    The game's other runs get them too, unless they have begun.
    """
    _require_editor(actor, event and lock(event))
    club_id = None if event else locked_club().id
    changes = {}
    for text in list_texts(actor, event, language):
        if (new := typed.get(text.original, text.translation).strip()) != text.translation:
            if len(new) > text.longest:
                raise Refused(_("This may have up to %(most)s characters.", most=text.longest), field=text.key)
            changes[text.original] = new
    if not changes:
        return 0
    runs = [each for each in runs_of(event) if each is event or not has_begun(each)] if event else []
    owners: Sequence[Event | None] = runs if event else (None,)
    for run in owners:
        row = session.scalar(_rows(run, language)) or add(
            Translation(event_id=run.id if run else None, club_id=club_id, language=language, texts={})
        )
        # Those of earlier originals stay, for earlier versions of the agreement and of questions.
        row.texts = {original: text for original, text in (row.texts | changes).items() if text}
    session.flush()
    for run in runs:
        run.features = sorted({*run.features, EventFeature.LANGUAGES.value})
        session.expire(run, ["translations"])
    audit.record("translations.saved", actor.id, event_id=event.id if event else None, language=language)
    return len(changes)


def _require_editor(actor: Actor, event: Event | None) -> None:
    if event is None:
        require_owner(actor)
    else:
        require(actor, event, Staff.ORGANISER)
        require_turned_on(event, EventFeature.LANGUAGES)


def _rows(event: Event | None, language: str) -> sa.Select[Translation]:
    query = sa.select(Translation).filter_by(language=language).execution_options(populate_existing=True)
    return query.filter_by(event_id=event.id if event else None)


def _ours(original: str, language: str) -> str:
    """Our translation of a default text. In English that is the text itself."""
    for other in offered_languages() if language == ENGLISH else [language]:
        with in_language(other):
            if (translation := translate_stored(original)) != original:
                return original if language == ENGLISH else translation
    return ""


def _originals(event: Event | None) -> Iterator[tuple[str, Iterable[str]]]:
    if event:
        agreement = current_agreement(event)
        yield _("Agreement"), (agreement.conduct, agreement.privacy, *_note_of_changes(event, agreement))
        yield _("Topics"), (text for each in event.ingredients for text in (each.name, each.summary))
        yield _("Safety words"), (each["meaning"] for each in event.safety_words or ())
        yield _("Sign-up form"), _in_the_form(event)
        yield _("Surveys"), _in_surveys(event)
        yield _("Tickets"), (text for each in tickets_of(event) for text in (each.name, each.description))
    website = website_of(event)
    yield _("Website"), (website.tagline, event.description if event else website.pitch, website.safety_note)
    if website.id:
        yield _("Website"), (text for each in all_pages(website) for text in (each.title, each.text))
        yield _("Website"), (each.description for each in pictures_of(website).values())


def _note_of_changes(event: Event, agreement: Agreement) -> list[str]:
    """The organisers' own words on what is new. Ours are worded afresh for each reader."""
    return [agreement.changes] if has_own_note(event, agreement) else []


def _in_the_form(event: Event) -> Iterator[str]:
    for changes in terms_of(event).standard_questions.values():
        yield from (changes.get("title", ""), changes.get("hint", ""))
    yield from _in_questions(event, None)


def _in_surveys(event: Event) -> Iterator[str]:
    surveys = session.scalars(sa.select(Survey).filter_by(event_id=event.id).order_by(Survey.id)).all()
    for survey in surveys if event.uses(EventFeature.SURVEYS) else ():
        yield from (survey.title, survey.introduction, *_in_questions(event, survey.id))


def _in_questions(event: Event, survey_id: int | None) -> Iterator[str]:
    questions = questions_of(event, retired=False, survey_id=survey_id)
    for section in sections_of(event, survey_id):
        yield from (section.title, section.introduction)
        for question in (each for each in questions if each.section_id == section.id):
            yield from (question.title, question.hint, *(each.label for each in question.options if not each.retired))
