"""The product's own labels in every language that it ships, so that a sheet which uses them reads as in English."""

from collections.abc import Mapping
from functools import cache

from larp.consent.limits import ANSWERS, SIDES
from larp.foundation.languages import ENGLISH, in_language, translations_of
from larp.registration.models import Status


def in_every_language(label: str) -> list[str]:
    """Return the translations of a marked label, or of its English."""
    with in_language(ENGLISH):
        return translations_of(str(label))


def answers() -> dict[str, list[str]]:
    return {answer: in_every_language(label) for answer, label in ANSWERS.items()}


def words() -> dict[str, list[str]]:
    """Return more phrases for the lists of `words.yaml`, by their names."""
    labels = {"ticked": "Yes", "unticked": "No", **SIDES}
    return {name: in_every_language(label) for name, label in labels.items()}


@cache
def statuses() -> Mapping[str, str]:
    """Return each status in English, by its translations."""
    with in_language(ENGLISH):
        english = [str(each.label) for each in Status]
    return {translation: label for label in english for translation in translations_of(label)}
