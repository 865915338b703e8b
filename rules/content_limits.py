"""Whether suggested content keeps within a player's limits."""

from collections.abc import Mapping

from rules.pack import GenrePack

Limits = Mapping[str, int] | None
"""The strongest that each topic may get, from 0 to 3. A missing topic is 0. None where no player is in mind."""

NEGOTIABLE = 2


def allows(limits: Limits, content: Mapping[str, int]) -> bool:
    return limits is None or all(strength <= limits.get(topic, 0) for topic, strength in content.items())


def barred_examples(pack: GenrePack, limits: Limits) -> set[str]:
    """The specializations, goals and other examples that touch a topic past the limits."""
    topics = (topic for topic in pack.sensitive if not allows(limits, {topic: NEGOTIABLE}))
    return {example for topic in topics for example in pack.sensitive[topic]}
