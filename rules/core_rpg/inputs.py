"""The shapes of a Star's creation and of a purchase. Whether they are legal is judged elsewhere."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictStr, StringConstraints, model_validator

from rules.errors import parse
from rules.genre import MAX_BASKET, check_basket_size
from rules.ledger import Basket, Json
from rules.opening import Levels

Line = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=300)]
Prose = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=20_000)]
Points = Annotated[int, Field(strict=True, ge=0, le=1_000_000_000)]


class CoreInput(BaseModel):
    """The base of C.O.R.E.'s inputs. Unknown fields are allowed, as a file may carry its writer's notes."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, data: object) -> object:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, Mapping) else data

    def to_json(self) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


class StarPurchase(CoreInput):
    """One purchase. Morra's kinds are read too, so that they can be refused as ``unknown``."""

    trait: StrictStr | None = Field(default=None, alias="raise")
    talent: StrictStr | None = None
    skill: StrictStr | None = None
    quality: StrictStr | None = None
    buy_off: StrictStr | None = None

    @model_validator(mode="after")
    def _is_one_purchase(self) -> Self:
        if sum(each is not None for each in (self.trait, self.talent, self.quality, self.buy_off)) != 1:
            raise ValueError('must have exactly one of "raise" and "talent"')
        return self


class StarDetails(CoreInput):
    """The words on a sheet, which cost nothing to change."""

    strengths: dict[StrictStr, Line] = Field(default_factory=dict, max_length=100)
    weaknesses: dict[StrictStr, Line] = Field(default_factory=dict, max_length=100)
    descriptions: dict[StrictStr, Line] = Field(default_factory=dict, max_length=100)
    """By Skill, so there is at most one each."""
    goals: tuple[Line, ...] = Field(default=(), max_length=100)

    @property
    def stated_goals(self) -> tuple[str, ...]:
        return tuple(goal for goal in self.goals if goal)


class Star(StarDetails):
    name: Line = ""
    concept: Line = ""
    appearance: Prose = ""
    archetype: Line = ""
    faction: Line = ""
    house: Line = ""
    backstory: tuple[StrictStr, ...] = Field(default=(), max_length=100)
    skills: dict[StrictStr, Points] = Field(default_factory=dict, max_length=100)
    talent: StarPurchase | None = None
    rehearsal: tuple[StarPurchase, ...] = Field(default=(), max_length=MAX_BASKET)

    @property
    def purchases(self) -> tuple[StarPurchase, ...]:
        return (self.talent, *self.rehearsal) if self.talent else self.rehearsal


class StarOpening(CoreInput):
    """The data of an opening entry."""

    levels: Levels = Field(default_factory=dict)
    held: tuple[StarPurchase, ...] = Field(default=(), max_length=MAX_BASKET)
    last: StarPurchase | None = None
    """The latest purchase."""
    growth: Points = 0
    """What has been spent since the last episode."""


class CoreHappening(CoreInput):
    """The data of a play entry."""

    model_config = ConfigDict(extra="forbid")

    cost: int = Field(default=0, strict=True, ge=0, le=100_000)
    """In story points."""
    lose: dict[StrictStr, Points] = Field(default_factory=dict, max_length=4)
    """Energy, by Attribute."""
    restore: dict[StrictStr, Points] = Field(default_factory=dict, max_length=4)
    heal: StrictStr = ""
    """The Attribute that a healing scene refreshes."""
    new_scene: StrictBool = False
    """A scene has been played since the last healing scene."""
    rest: StrictBool = False


def read_basket(basket: Basket) -> list[StarPurchase]:
    check_basket_size(basket)
    return [parse(StarPurchase, purchase, f"spend[{index}]") for index, purchase in enumerate(basket)]


def level_of(trait: str) -> StarPurchase:
    return StarPurchase.model_validate({"raise": trait})
