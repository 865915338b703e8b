"""The games' rules, as pure functions over packs of data.

>>> genre = load_genre("mystical-rome")
>>> creation = genre.new_creation({"archetype": "gladiator", "faction": "liberti"}, seed=1)
>>> sheet = genre.replay(creation, [Entry(EntryKind.AWARD, 12)])
>>> genre.judge_spend(sheet, [{"quality": "literacy", "label": "Greek"}]).to_json()
{'outcome': 'applied', 'cost': 5}
"""

from rules.character_files import MAX_FILE_BYTES, FileReport, character_file, check_file, read_character
from rules.errors import BadInput
from rules.games import NO_RULES, builtin_ids, genre_from_pack, load_genre
from rules.genre import MAX_BASKET, Genre, check_basket_size
from rules.ledger import Basket, Creation, Entry, EntryKind, Json, Purchase, Sheet
from rules.optional_parts import Feature
from rules.pack_file import parse_pack
from rules.pack_library import builtin_pack, merge_packs, read_pack, with_base
from rules.verdicts import CreationVerdict, Pool, Price, ProblemCode, RuleProblem, SpendVerdict, VerdictOutcome, codes
from rules.views import Answers, BuilderStep, CharacterKind, Offer, ReferenceSection, SheetField, SheetView

__all__ = [
    "MAX_BASKET",
    "MAX_FILE_BYTES",
    "NO_RULES",
    "Answers",
    "BadInput",
    "Basket",
    "BuilderStep",
    "CharacterKind",
    "Creation",
    "CreationVerdict",
    "Entry",
    "EntryKind",
    "Feature",
    "FileReport",
    "Genre",
    "Json",
    "Offer",
    "Pool",
    "Price",
    "ProblemCode",
    "Purchase",
    "ReferenceSection",
    "RuleProblem",
    "Sheet",
    "SheetField",
    "SheetView",
    "SpendVerdict",
    "VerdictOutcome",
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
