"""Noticing that a role which is new in a file may be one of the event's, under another name."""

from collections.abc import Iterator, Mapping

from rapidfuzz import fuzz

from larp.casting.roles import RoleDetails
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.transfer.roles.questions import MOST_QUESTIONS, Questions

NEW = "new"
# Out of 100.
_SAME_STORY, _SAME_NAME = 85, 75
# Shorter texts, such as "To do", are alike by chance. Of longer ones, the start is enough.
_SHORTEST_STORY, _COMPARED = 30, 2_000
_MOST_OFFERED = 8


def find_renamed(
    new: Mapping[str, RoleDetails], missing: Mapping[str, RoleDetails], questions: Questions, *, is_whole_list: bool
) -> Iterator[tuple[str, str | None]]:
    """Ask which new roles are missing ones renamed. Gives each one's key and its former key, or None until answered.

    Where the story is the same, the question must be answered. Otherwise the role is new unless the writer says so.
    """
    stories = {key: _story_of(details) for key, details in missing.items()}
    for key, details in new.items():
        if len(questions.asked) >= MOST_QUESTIONS:
            return
        story = _story_of(details)
        alike = [old for old in missing if story and fuzz.ratio(story, stories[old], score_cutoff=_SAME_STORY)]
        by_name = sorted(missing, key=lambda old: -fuzz.token_set_ratio(key, old))
        others = [old for old in by_name if is_whole_list or fuzz.token_set_ratio(key, old) >= _SAME_NAME]
        if offered := list(dict.fromkeys([*alike, *others]))[:_MOST_OFFERED]:
            names = {old: missing[old].name for old in missing}
            if (answer := _ask(questions, details.name, names, offered, None if alike else NEW)) != NEW:
                yield key, answer and answer.removeprefix("was ")


def _ask(
    questions: Questions, name: str, names: Mapping[str, str], offered: list[str], likely: str | None
) -> str | None:
    def understand(answer: str) -> str | None:
        former = fold(answer.removeprefix("was "))
        return NEW if answer == NEW else f"was {former}" if former in names else None

    def options() -> dict[str, str]:
        renamed = {f"was {old}": _("%(name)s, renamed", name=names[old]) for old in offered}
        return {NEW: _("A new role")} | renamed

    question = _("Is this a new role, or one that has been renamed?")
    return questions.ask(name, question, options, understand, "renamed", likely)


def _story_of(details: RoleDetails) -> str:
    """Its words, without its own name."""
    own = set(fold(details.name).split())
    words = fold(" ".join([details.teaser, details.backstory, details.secrets])[:_COMPARED]).split()
    story = " ".join(word for word in words if word not in own)
    return story if len(story) >= _SHORTEST_STORY else ""
