"""The organisers' own texts in the reader's language.

A translation is found by the whole of its original. So once an original changes, readers get the new original, and
never the old words.
"""

from collections.abc import Mapping

import sqlalchemy as sa

from larp.database import session
from larp.events.models import Event, EventFeature, Translation
from larp.foundation.languages import current_language, translate_stored


def own_words(event: Event, text: str) -> str:
    """Return the organisers' translation of a text, or else ours if it is a default, or else the text."""
    # A lazy label is ours, and is translated already.
    return translated_by(translations_at(event), str(text))


def translations_at(event: Event) -> Mapping[str, str]:
    """Return the event's translations into the current language, by original."""
    rows = event.translations if event.uses(EventFeature.LANGUAGES) else ()
    return next((each.texts for each in rows if each.language == current_language()), {})


def translations_of_club(club_id: int | None) -> Mapping[str, str]:
    query = sa.select(Translation.texts).filter_by(club_id=club_id, language=current_language())
    return (session.scalar(query) if club_id else None) or {}


def translated_by(translations: Mapping[str, str], text: str) -> str:
    return translations.get(text) or translate_stored(text)


def copy_translations(source: Event, target: Event) -> None:
    target.translations = [Translation(language=each.language, texts=dict(each.texts)) for each in source.translations]
