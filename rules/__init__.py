"""The games' rules, as pure functions over packs of data.

>>> genre = load_genre("mystical-rome")
>>> creation = genre.new_creation({"archetype": "gladiator", "faction": "liberti"}, seed=1)
>>> sheet = genre.replay(creation, [Entry(EntryKind.AWARD, 12)])
>>> genre.judge_spend(sheet, [{"quality": "literacy", "label": "Greek"}]).to_json()
{'outcome': 'applied', 'cost': 5}
"""

from rules.errors import BadInput
from rules.files import MAX_FILE_BYTES, Report, character_file, check_file, read_character
from rules.games import builtin_ids, genre_from_pack, load_genre
from rules.genre import MAX_BASKET, Genre, check_basket_size
from rules.library import builtin_pack, merge_packs, read_pack, with_base
from rules.optional_parts import Feature
from rules.pack_file import parse_pack
from rules.verdicts import (
    Basket,
    Code,
    Creation,
    CreationVerdict,
    Entry,
    EntryKind,
    Json,
    Outcome,
    Pool,
    Price,
    Problem,
    Purchase,
    Sheet,
    SpendVerdict,
    codes,
)
from rules.views import Answers, CharacterKind, Field, Offer, ReferenceSection, SheetView, Step

__all__ = [
    "MAX_BASKET",
    "MAX_FILE_BYTES",
    "Answers",
    "BadInput",
    "Basket",
    "CharacterKind",
    "Code",
    "Creation",
    "CreationVerdict",
    "Entry",
    "EntryKind",
    "Feature",
    "Field",
    "Genre",
    "Json",
    "Offer",
    "Outcome",
    "Pool",
    "Price",
    "Problem",
    "Purchase",
    "ReferenceSection",
    "Report",
    "Sheet",
    "SheetView",
    "SpendVerdict",
    "Step",
    "builtin_ids",
    "builtin_pack",
    "character_file",
    "check_basket_size",
    "check_file",
    "codes",
    "genre_from_pack",
    "load_genre",
    "merge_packs",
    "parse_pack",
    "read_character",
    "read_pack",
    "with_base",
]
