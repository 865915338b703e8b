"""Hints for suggesting characters from a pack that has none of its own.

A campaign keeps the pack that it stored, and its players' limits must hold all the same. So suggestions read what such
a pack leaves out from the nearest built-in one, by id. No rule, and nothing that a sheet shows, is taken over.
"""

from collections.abc import Mapping
from typing import Any

from rules.ledger import Json
from rules.pack_library import base_pack, builtin_pack, pack_ids

_WHOLE = ("sensitive", "special_items")
_LISTS = ("qualities", "calls", "quirks", "tropes", "archetypes", "factions", "houses")
_FIELDS = ("content", "used_with", "suggest_with")


def with_hints(pack: Mapping[str, Any]) -> Json:
    """The pack, with the nearest built-in one's content and hints wherever it gives none."""
    source = _nearest(pack)
    return {key: source[key] for key in _WHOLE if key in source} | _filled(pack, source)


def _nearest(pack: Mapping[str, Any]) -> Json:
    """The built-in Genre that shares the most Archetypes and factions with it, or else its game's base."""
    same_game = [each for each in map(builtin_pack, pack_ids()) if pack["game"] == each["game"] != each["id"]]
    best = max(same_game, key=lambda each: len(_groups(each) & _groups(pack)))
    return best if _groups(best) & _groups(pack) else base_pack(pack["game"]) or best


def _groups(pack: Mapping[str, Any]) -> set[str]:
    return {each["id"] for key in ("archetypes", "factions") for each in pack.get(key, ())}


def _filled(own: Mapping[str, Any], source: Json) -> Json:
    filled = dict(own)
    for key in (each for each in _LISTS if each in own and each in source):
        known = {item["id"]: item for item in source[key]}
        filled[key] = [_hinted(item, known.get(item["id"], {})) for item in own[key]]
    return filled


def _hinted(item: Json, source: Json) -> Json:
    hinted = {key: source[key] for key in _FIELDS if key in source} | _filled(item, source)
    if isinstance(theirs := source.get("suggest"), dict):
        hinted["suggest"] = theirs | item.get("suggest", {})
    return hinted
