"""Finding, reading and merging packs.

A pack is a folder of YAML files, merged in name order and then laid over the pack that it ``extends``:

- mappings merge key by key, and ``null`` puts a field back to its default;
- lists of things with an ``id`` merge by id, and ``{id: x, remove: true}`` drops one;
- any other value, a plain list included, replaces the one before.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rules.errors import BadInput, quoted
from rules.ledger import Json
from rules.pack_file import MAX_PACK_BYTES, parse_pack

PACKS = Path(__file__).parent / "packs"


@cache
def pack_ids() -> tuple[str, ...]:
    """Every built-in pack, the games' base packs included."""
    return tuple(sorted({file.parent.name for file in PACKS.glob("*/*.yaml")}))


def builtin_pack(pack_id: str) -> Json:
    """A built-in pack with its base merged in: JSON-safe, and the caller's to keep or change."""
    if pack_id not in pack_ids():
        raise BadInput("genre", f"{quoted(pack_id)} is not a built-in pack. Choose from {', '.join(pack_ids())}.")
    pack: Json = json.loads(_builtin_json(pack_id))
    return pack


def base_pack(game: str) -> Json:
    """The built-in pack that a game's Genres extend. Empty if it has none."""
    return builtin_pack(game) if game in pack_ids() else {}


def with_base(pack: Mapping[str, Any]) -> Json:
    """The pack laid over the built-in one that it extends: the form in which to store it."""
    if not isinstance(pack, Mapping):
        raise BadInput("", "A pack must be an object with named fields.")
    own = dict(pack)
    base = own.pop("extends", None)
    if base is None:
        return own
    if base not in pack_ids():
        raise BadInput("extends", f"{quoted(base)} is not a built-in pack. Choose from {', '.join(pack_ids())}.")
    return merge_packs(builtin_pack(base), own)


def read_pack(path: Path) -> Json:
    """A pack from one YAML or JSON file, or from a folder of YAML files, with its base merged in."""
    pack: Json = {}
    for file in sorted(path.glob("*.yaml")) if path.is_dir() else [path]:
        try:
            with file.open("rb") as stream:
                part = parse_pack(stream.read(MAX_PACK_BYTES + 1))
        except OSError as error:
            raise BadInput(file.name, error.strerror or "cannot be read") from None
        except BadInput as error:
            raise BadInput(f"{file.name}, {error.place}" if error.place else file.name, error.cause) from None
        pack = _merge(pack, part, final=False)
    return with_base(pack)


def merge_packs(base: Json, changes: Json) -> Json:
    """``changes`` laid over ``base``: ``merge_packs(pack, {"switches": [{"id": "magic", "enabled": True}]})``."""
    merged: Json = _merge(base, changes, final=True)
    return merged


def _merge(old: Any, new: Any, *, final: bool) -> Any:
    """Until the ``final`` merge, removals are kept, as what they remove is in the base."""
    if isinstance(new, dict):
        old = old if isinstance(old, dict) else {}
        merged = old | {key: _merge(old.get(key), value, final=final) for key, value in new.items()}
        return {key: value for key, value in merged.items() if value is not None or not final}
    if new and _has_ids(new) and _has_ids(old):
        if len({item["id"] for item in new}) < len(new):
            return old + new  # the pack's own check then names the repeated id
        by_id = {item["id"]: item for item in old}
        by_id |= {item["id"]: _merge(by_id.get(item["id"]), item, final=final) for item in new}
        return [item for item in by_id.values() if not (final and item.get("remove"))]
    return new


def _has_ids(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) and isinstance(item.get("id"), str) for item in value)


@cache
def _builtin_json(pack_id: str) -> str:
    return json.dumps(read_pack(PACKS / pack_id))
