"""A character of a skill list: what it was made with, and the ranks that it holds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StrictStr, StringConstraints, model_validator

from rules.errors import parse
from rules.genre import MAX_BASKET, check_basket_size
from rules.ledger import Basket, Entry, EntryKind, Purchase, Sheet
from rules.opening import Levels
from rules.skill_list.catalogue import Catalogue

MOST_STARTING_PURCHASES = 4 * MAX_BASKET
Line = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=300)]


class OneRank(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    skill: StrictStr = Field(alias="raise")


class ListCreation(BaseModel):
    """Unknown fields are allowed, as a file may carry its writer's notes."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    name: Line = ""
    concept: Line = ""
    archetype: Line = ""
    faction: Line = ""
    purchases: tuple[OneRank, ...] = Field(default=(), max_length=MOST_STARTING_PURCHASES)
    """Paid for with the starting points."""

    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, data: object) -> object:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, Mapping) else data


class ListOpening(BaseModel):
    """The data of an opening entry."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    levels: Levels = Field(default_factory=dict)


@dataclass
class SkillSheet(Sheet):
    catalogue: Catalogue
    creation: ListCreation
    class_id: str
    ranks: Counter[str]
    """It keeps skills that the list has dropped, which come back if the list has them again."""
    balance: int = 0

    @property
    def ratings(self) -> dict[str, int]:
        return {key: rank for key, rank in self.ranks.items() if rank > 0 and key in self.catalogue.skills}

    @property
    def qualities(self) -> list[str]:
        return sorted(self.ratings)

    def copy(self) -> Self:
        return replace(self, ranks=self.ranks.copy())

    def with_ranks(self, bought: Iterable[str], cost: int = 0) -> Self:
        return replace(self, ranks=self.ranks + Counter(bought), balance=self.balance - cost)


def blank_sheet(catalogue: Catalogue, creation: ListCreation) -> SkillSheet:
    """The sheet before its starting points are spent."""
    return SkillSheet(catalogue, creation, catalogue.class_id(creation.archetype), Counter())


def starting_skills(catalogue: Catalogue, creation: ListCreation) -> list[str]:
    return [catalogue.skill_id(each.skill) for each in creation.purchases]


def skill_in(catalogue: Catalogue, purchase: Purchase, place: str = "") -> str:
    return catalogue.skill_id(parse(OneRank, purchase, place).skill)


def read_basket(catalogue: Catalogue, basket: Basket) -> list[str]:
    check_basket_size(basket)
    return [skill_in(catalogue, purchase, f"spend[{index}]") for index, purchase in enumerate(basket)]


def apply(sheet: SkillSheet, entry: Entry) -> None:
    sheet.balance += entry.amount
    if entry.kind is EntryKind.SPEND:
        sheet.ranks.update(read_basket(sheet.catalogue, entry.data["spend"]))
    elif entry.kind is EntryKind.OPENING:
        sheet.ranks += Counter(parse(ListOpening, entry.data, "opening").levels)
    elif entry.kind is EntryKind.GRANT:
        key = skill_in(sheet.catalogue, entry.data)
        skill = sheet.catalogue.skills.get(key)
        # After a rebuild, the gift may be of what the character now starts with.
        if not skill or sheet.ranks[key] < max(1, skill.most_ranks):
            sheet.ranks[key] += 1
    elif entry.kind is EntryKind.REVOKE:
        sheet.ranks -= Counter([skill_in(sheet.catalogue, entry.data)])
