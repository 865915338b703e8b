"""What a game calls its kinds of role, for pages, files and refusals."""

from typing import NamedTuple

import rules
from larp.foundation.i18n import _


class KindWords(NamedTuple):
    """As a label, and within a sentence."""

    label: str
    labels: str
    one: str
    many: str


def kind_words(genre: rules.Genre) -> KindWords:
    match genre.archetype_word:
        case "archetype":
            return KindWords(_("Archetype"), _("Archetypes"), _("Archetype"), _("Archetypes"))
        case "class":
            return KindWords(_("Class"), _("Classes"), _("class"), _("classes"))
        case "kind":
            return KindWords(_("Kind of role"), _("Kinds of role"), _("kind of role"), _("kinds of role"))


def group_labels(genre: rules.Genre) -> dict[str, str]:
    """The labels of "faction" and "archetype", without one that the game has none of."""
    labels = {"archetype": genre.archetypes and kind_words(genre).label, "faction": genre.factions and _("Faction")}
    return {group: label for group, label in labels.items() if isinstance(label, str)}
