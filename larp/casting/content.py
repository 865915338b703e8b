"""A role's or a tie's content: how strong each topic is."""

from collections.abc import Mapping

from larp.events.models import STRENGTHS, Event
from larp.events.own_words import own_words
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.foundation.languages import (
    translate_stored,
)

Content = Mapping[str, int]

SIDES = {"to-me": _l("done to the player"), "by-me": _l("done by the player"), "witnessed": _l("witnessed")}


def topic_names(event: Event, *, for_players: bool = False) -> dict[str, str]:
    """The name of every key that content may have: each topic, and each side of it.

    Staff and their files keep the names that the organisers gave, whatever translations there are.
    """
    names = {}
    for ingredient in event.ingredients:
        names[ingredient.topic] = name = (
            own_words(event, ingredient.name) if for_players else translate_stored(ingredient.name)
        )
        names |= {f"{ingredient.topic}:{side}": f"{name} ({label})" for side, label in SIDES.items()}
    return names


def check_content(event: Event, content: Content, *, sides: bool = True) -> dict[str, int]:
    """The content without its absent topics. Refuses a topic that players are not asked about."""
    known = topic_names(event)
    for key, strength in content.items():
        if key not in known:
            raise Refused(_("“%(topic)s” is not one of this event's content topics. Add it there first.", topic=key))
        if ":" in key and not sides:
            raise Refused(_("A tie's topics count for both players, so “%(topic)s” cannot name a side.", topic=key))
        if strength not in (0, *STRENGTHS):
            raise Refused(_("The strength of %(topic)s is from 0 to 3.", topic=known[key]))
    return {key: strength for key, strength in content.items() if strength}


def strongest_content(*contents: Content) -> dict[str, int]:
    """Merge contents, keeping each topic's greatest strength."""
    return {key: max(other.get(key, 0) for other in contents) for content in contents for key in content}


def is_within_limits(content: Content, limits: Content) -> bool:
    """Whether no topic of the content is above these limits. An unanswered topic has the limit 0."""
    return all(strength <= limits.get(key, 0) for key, strength in content.items())


def describe_content(content: Content, names: Mapping[str, str]) -> list[str]:
    """One phrase for each topic, the strongest first."""
    by_strength = sorted(content.items(), key=lambda topic: (-topic[1], topic[0]))
    return [f"{names.get(key, key)}: {str(STRENGTHS[strength]).lower()}" for key, strength in by_strength]
