"""The shapes of what a player sends: a creation, a purchase, and the data of ledger entries."""

from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr, model_validator

from rules.errors import BadInput, parse
from rules.genre import check_basket_size

MAX_HOLDINGS = 300
MAX_NESTING = 5
MAX_GRANTS = 20


def _tidy(text: str) -> str:
    """Text in normal form, so that labels typed on different devices compare equal."""
    if "\0" in text:
        raise ValueError("must not hold a NUL character")
    return normalize("NFC", text.strip())


Text = Annotated[StrictStr, Field(max_length=200), AfterValidator(_tidy)]
Points = Annotated[StrictInt, Field(ge=0, le=1_000_000_000)]
PointsByTrait = Annotated[dict[Text, Points], Field(max_length=100)]
Texts = Annotated[tuple[Text, ...], Field(max_length=100)]
TextsById = Annotated[dict[Text, Text], Field(max_length=20)]


class MorraInput(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if isinstance(data, dict) and None in data.values():
            return {key: value for key, value in data.items() if value is not None}
        return data


class QualityPick(MorraInput):
    quality: Text
    skill: Text = ""
    attribute: Text = ""
    label: Text = ""
    points: PointsByTrait = Field(default_factory=dict)
    replaces: Text = ""
    replaces_choice: Text = ""
    """Which copy an upgrade replaces, by its label, Skill or Attribute, where several are held."""
    battle_form: StrictBool = False
    grants: tuple["QualityPick", ...] = Field(default=(), max_length=MAX_GRANTS)
    item_skill: Text = ""
    """Where a MacGuffin's ordinary equipment points go."""
    note: Text = ""
    """The player's answer to what is left to the Director."""
    answers: TextsById = Field(default_factory=dict)
    """To the Quality's ``asks``."""

    @model_validator(mode="after")
    def _not_too_deep(self) -> Self:
        if self.grants and self.depth() > MAX_NESTING:
            raise ValueError(f"grants may be nested at most {MAX_NESTING} deep")
        return self

    def depth(self) -> int:
        return 1 + max((grant.depth() for grant in self.grants), default=0)

    def size(self) -> int:
        return 1 + sum(grant.size() for grant in self.grants)

    def order(self) -> tuple[Any, ...]:
        """A sort key for picks, so that the order they were sent in cannot matter."""
        choices = self.skill, self.attribute, self.label, self.replaces, self.replaces_choice, self.battle_form
        return self.quality, choices, sorted(self.points.items()), sorted(grant.order() for grant in self.grants)

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Raise(MorraInput):
    trait: Text = Field(alias="raise")


class BuyOff(MorraInput):
    buy_off: Text


Purchase = QualityPick | Raise | BuyOff
PURCHASES: dict[str, type[Purchase]] = {"quality": QualityPick, "raise": Raise, "buy_off": BuyOff}


Condition = Literal["wound", "taboo", "trigger"]


class Flaw(MorraInput):
    flaw: Text = Field(min_length=1)
    attribute: Text
    points: StrictInt = Field(ge=1, le=1000)
    condition: Condition | None = None
    """Without it, nothing tells which Qualities would weaken the Flaw."""


class Suffered(MorraInput):
    """A Consequence taken in play."""

    name: Text = Field(min_length=1)
    attribute: Text
    points: StrictInt = Field(ge=1, le=1000)
    condition: Condition = "wound"
    note: Text = ""
    """When it applies, or what would end it."""


class Recovery(MorraInput):
    name: Text
    points: StrictInt = Field(ge=1, le=1000)


class Conversion(MorraInput):
    name: Text
    flaw: Text = Field(min_length=1)


class MorraHappening(MorraInput):
    """The data of a play entry."""

    model_config = ConfigDict(extra="forbid")

    new_story: StrictBool = False
    expend: Annotated[dict[Text, Texts], Field(max_length=100)] = Field(default_factory=dict)
    """Specializations, by trait. An empty name is a slot that was never filled in."""
    suffer: Suffered | None = None
    recover: Recovery | None = None
    convert: Conversion | None = None


class BudgetChange(MorraInput):
    budget: Text


class MorraDetails(MorraInput):
    """The free parts of a sheet."""

    specializations: Annotated[dict[Text, Texts], Field(max_length=100)] = Field(default_factory=dict)
    equipment: Texts = ()
    own_equipment: Texts = ()
    schools: Texts = ()
    """A caster's schools of magic."""
    answers: Annotated[dict[Text, TextsById], Field(max_length=300)] = Field(default_factory=dict)
    """By Quality: answers to the ``asks`` that its pick left open."""


class MorraCreation(MorraDetails):
    model_config = ConfigDict(extra="allow")

    genre: Text = ""
    name: Text = ""
    kind: Text = ""
    archetype: Text = ""
    faction: Text = ""
    house: Text = ""
    budget: Text = ""
    call: Text = ""
    quirk: Text = ""
    trope: Text = ""
    attributes: PointsByTrait = Field(default_factory=dict)
    skills: PointsByTrait = Field(default_factory=dict)
    qualities: tuple[QualityPick, ...] = Field(default=(), max_length=MAX_HOLDINGS)


def parse_creation(creation: object) -> MorraCreation:
    parsed = parse(MorraCreation, creation)
    _check_size(parsed.qualities, "qualities")
    return parsed


def parse_purchase(purchase: object, place: str = "") -> Purchase:
    keys = [key for key in PURCHASES if purchase.get(key) is not None] if isinstance(purchase, dict) else []
    if not keys and isinstance(purchase, dict) and isinstance(talent := purchase.get("talent"), str):
        # A purchase from the other game is well formed. No id has a space, so it is judged `unknown`.
        return parse(QualityPick, {"quality": f"{talent} (a Talent)"}, place)
    if len(keys) != 1:
        raise BadInput(place, 'a purchase must be an object with exactly one of "raise", "quality" and "buy_off"')
    return parse(PURCHASES[keys[0]], purchase, place)


def parse_basket(basket: Any, place: str = "spend") -> list[Purchase]:
    check_basket_size(basket, place)
    purchases = [parse_purchase(purchase, f"{place}[{index}]") for index, purchase in enumerate(basket)]
    _check_size(tuple(each for each in purchases if isinstance(each, QualityPick)), place)
    return purchases


def _check_size(picks: tuple[QualityPick, ...], place: str) -> None:
    if sum(pick.size() for pick in picks) > MAX_HOLDINGS:
        raise BadInput(place, f"may name at most {MAX_HOLDINGS} Qualities, granted ones included")


def purchase_json(purchase: Purchase) -> dict[str, Any]:
    return purchase.to_json() if isinstance(purchase, QualityPick) else purchase.model_dump(by_alias=True)
