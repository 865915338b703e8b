"""A written character as its writers left it. That is what a new run or a clone starts from, whoever has played it."""

from larp.characters.models import Character
from larp.database import Json
from larp.foundation.text import fingerprint


def as_written(character: Character) -> Json:
    """Its ``name``, ``backstory`` and ``creation``, without its players' changes. The creation holds no name."""
    present, replaced = _present(character), character.replaced or {}
    # What a writer or a change of rules has touched since stands as it is.
    originals = {key: old for key, (old, theirs) in replaced.items() if theirs == fingerprint(present[key])}
    if originals.get("creation") and character.genre.judge_creation(originals["creation"] | {"name": ""}).problems:
        del originals["creation"]
    return present | originals


def keep_original(character: Character, original: Json) -> None:
    """Remember what a player's draft has just replaced. ``original`` is ``as_written`` from before it."""
    changed = {key: value for key, value in _present(character).items() if value != original[key]}
    character.replaced = {key: [original[key], fingerprint(value)] for key, value in changed.items()} or None


def _present(character: Character) -> Json:
    creation = character.creation and {key: value for key, value in character.creation.items() if key != "name"}
    return {"name": character.name, "backstory": character.backstory, "creation": creation}
