"""The games that there are, and making a Genre from a pack of any of them."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.core_rpg.genre import CoreGenre
from rules.errors import BadInput, quoted
from rules.genre import Genre
from rules.morra.genre import MorraGenre
from rules.no_rules import NoRulesGenre
from rules.optional_parts import PackSpreadsheet, Workshop
from rules.pack_library import builtin_pack, pack_ids, with_base
from rules.skill_list.genre import SkillListGenre

NO_RULES = "no-rules"
GAMES: dict[str, type[Genre]] = {
    "morra": MorraGenre,
    "core": CoreGenre,
    "skill-list": SkillListGenre,
    NO_RULES: NoRulesGenre,
}
"""By the id in a pack's ``game``. Each class is called with the whole pack, and checks it."""


@cache
def builtin_ids() -> tuple[str, ...]:
    """The playable built-in Genres. A game's base pack, named after the game, is only there to be extended."""
    return tuple(pack_id for pack_id in pack_ids() if pack_id not in GAMES)


@cache
def load_genre(genre_id: str) -> Genre:
    """A built-in Genre."""
    if genre_id not in builtin_ids():
        cause = "is a game, not a Genre" if genre_id in GAMES else "is not a built-in Genre"
        raise BadInput("genre", f"{quoted(genre_id)} {cause}. Choose from {', '.join(builtin_ids())}.")
    return genre_from_pack(builtin_pack(genre_id))


def genre_from_pack(pack: Mapping[str, Any]) -> Genre:
    """Check a pack and make its Genre. This takes some milliseconds, so keep the result."""
    whole = with_base(pack)
    if type(version := whole.get("format")) is int and version > 1:
        raise BadInput("format", "this pack is of a later version than 1. Upgrade Dramatis to read it.")
    game = whole.get("game")
    if not isinstance(game, str) or game not in GAMES:
        raise BadInput("game", f"must be one of {', '.join(GAMES)}")
    return GAMES[game](whole)


def workshops() -> dict[str, Workshop]:
    """By game id, for the games whose Genres can be edited in the browser."""
    return {game: genre.workshop for game, genre in GAMES.items() if genre.workshop}


def spreadsheet_game() -> tuple[Workshop, PackSpreadsheet]:
    """The game that a spreadsheet is read as."""
    return next((each, each.spreadsheet) for each in workshops().values() if each.spreadsheet)


def workshop_for(game: str) -> Workshop:
    if workshop := workshops().get(game):
        return workshop
    raise BadInput("game", f"the Genres of {quoted(game)} cannot be edited in the workshop")
