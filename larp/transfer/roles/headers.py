"""What a column of roles can hold, and what a title alone says of it."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import yaml

import rules
from larp.casting import content
from larp.casting.role_fields import fields_of
from larp.events.game_words import kind_words
from larp.events.models import Event
from larp.foundation.i18n import _l
from larp.transfer.signups.words import Options, Phrases, fold, vocabulary

PLAYER_FIELD, STAFF_FIELD, IGNORE, TOPIC = "player-field", "staff-field", "ignore", "topic:"
OWN_FIELDS = (PLAYER_FIELD, STAFF_FIELD)
TIE_FIELDS = ("ties", "tie-text", "tie-with")
NAME_FIELDS = ("first-name", "name", "last-name")
FIELDS = {
    "name": _l("Name"),
    "first-name": _l("First name"),
    "last-name": _l("Last name"),
    "faction": _l("Faction"),
    "house": _l("House"),
    "archetype": _l("Archetype"),
    "need": _l("Need"),
    "writer": _l("Writer"),
    "status": _l("Status"),
    "kind": _l("Written or open"),
    "seats": _l("Seats"),
    "teaser": _l("Teaser, which every player may read"),
    "backstory": _l("Backstory"),
    "secrets": _l("Secrets"),
    "ties": _l("Ties"),
    "tie-text": _l("The text of the tie to its left"),
    "tie-with": _l("A tie to the role in its header"),
    "content": _l("A list of topics"),
    PLAYER_FIELD: _l("Your own field, for the player"),
    STAFF_FIELD: _l("Your own field, for staff only"),
    IGNORE: _l("Do not import"),
}
# How a download says who reads one of the group's own fields.
MARKS = {PLAYER_FIELD: " (for the player)", STAFF_FIELD: " (staff only)"}
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\s\d{1,2}$")
_AROUND_A_TOPIC = re.compile(r"^(content|topic) | (level|strength|intensity|rating|0 3)$")


@cache
def phrases(group: str) -> Mapping[str, Phrases]:
    """One of the groups in `words.yaml`."""
    return {key: Phrases(listed) for key, listed in _words()[group].items()}


@cache
def _words() -> dict[str, dict[str, str]]:
    return dict(yaml.load(files(__package__).joinpath("words.yaml").read_text("utf-8"), yaml.BaseLoader))


def meaning_in(group: str, text: str) -> str | None:
    folded = fold(text)
    return next((key for key, each in phrases(group).items() if each.equal(folded)), None)


def is_word(word: str, text: str) -> bool:
    return phrases("words")[word].equal(fold(text))


def has_word(word: str, text: str) -> bool:
    return phrases("words")[word].within(fold(text))


def fields_in(genre: rules.Genre) -> dict[str, str]:
    """`FIELDS` in this game's words, without the groups that it cannot have."""
    has = {"faction": genre.factions, "archetype": genre.archetypes, "house": any(f.houses for f in genre.factions)}
    labels = FIELDS | {"archetype": kind_words(genre).label}
    return {
        key: str(label)
        for key, label in labels.items()
        if has.get(key, True) or key in genre.own_groups or not genre.own_groups
    }


def field_title(header: str) -> str:
    """The title of the own field that a column fills."""
    return header.removesuffix(MARKS[PLAYER_FIELD]).removesuffix(MARKS[STAFF_FIELD])


class Headers:
    """Reads titles for one event, which has its own topics and fields."""

    def __init__(self, event: Event) -> None:
        self.topic_names = content.topic_names(event)
        self.own_fields = {fold(each.title) or each.title: each for each in fields_of(event)}
        self._topics = Options(self.topic_names)
        # A document repeats the same few titles for every role.
        self.meaning = cache(self._meaning)

    def own_field(self, header: str) -> str | None:
        """Who reads the event's own field of this title, if it has one."""
        title = field_title(header)
        field = self.own_fields.get(fold(title) or title)
        return None if field is None else PLAYER_FIELD if field.for_player else STAFF_FIELD

    def topic(self, text: str) -> str | None:
        bare = _AROUND_A_TOPIC.sub("", fold(_REMARK.sub("", text)))
        translated = (
            key for key, words in vocabulary().topics.items() if key in self.topic_names and words.equal(bare)
        )
        return self._topics.one(text) or self._topics.one(bare) or next(translated, None)

    def _meaning(self, header: str) -> str | None:
        """One of `FIELDS` or a topic, or None for a title that says nothing certain."""
        if len(header) > 200:
            return None
        marked = next((readers for readers, mark in MARKS.items() if header.endswith(mark)), None)
        if known := self.own_field(header) or marked:
            return known
        plain = meaning_in("headers", _REMARK.sub("", header))
        is_private_teaser = plain == "teaser" and has_word("private", header)
        if is_private_teaser or has_word("kept-from-player", header):
            return STAFF_FIELD
        if has_word("staff", header) and plain != "writer":
            return STAFF_FIELD if plain or has_word("aside", header) or is_word("staff", header) else None
        if plain:
            return plain
        if topic := self.topic(header):
            return TOPIC + topic
        return PLAYER_FIELD if has_word("for-player", header) else None
