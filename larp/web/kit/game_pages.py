"""The pages that only some games have. In any other game no link leads to them, and they do not exist."""

from collections.abc import Callable
from operator import attrgetter

import rules
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _

_ABOUT_SHEETS = (
    *("characters", "spend", "direct", "genres", "genre_moves", "genre_steps", "skill_sheets", "skill_sheets"),
    *("consequences", "energy"),
    *("reference.show", "builder.export", "builder.import_file"),
    *("character.at_event", "character.details", "character.history", "character.reverse", "by_hand"),
)
# By endpoint, or by blueprint for all of its pages.
NEEDS: dict[str, Callable[[rules.Genre], object]] = {
    **dict.fromkeys(_ABOUT_SHEETS, attrgetter("has_sheets")),
    "character.rename": lambda genre: not genre.has_sheets,
    **dict.fromkeys(("character_sheets", "by_hand.new"), attrgetter("opener")),
    "review.index": attrgetter("builder"),
    "play.index": attrgetter("table"),
    "groups": attrgetter("own_groups"),
    "roles.edit_quotas": lambda genre: genre.factions or genre.archetypes,
}


def has_page(genre: rules.Genre, endpoint: str) -> bool:
    need = NEEDS.get(endpoint) or NEEDS.get(endpoint.partition(".")[0])
    return need is None or bool(need(genre))


def require_page(genre: rules.Genre, endpoint: str) -> None:
    if not has_page(genre, endpoint):
        raise NotFound(_("This game has no such page."))
