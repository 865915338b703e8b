"""What every pack holds, whichever game it is for. Each game adds its own fields."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Id = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
Strength = Annotated[int, Field(ge=1, le=3)]
Count = Annotated[int, Field(ge=0, le=1000)]
Name = Annotated[str, Field(min_length=1, max_length=100)]
Gender = Literal["feminine", "masculine", "neutral"]


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Named(Data):
    id: Id
    name: Name
    summary: str = Field(default="", max_length=5_000)
    """Enough to play from."""
    aliases: tuple[str, ...] = ()
    """Other spellings, for search."""


class Themed(Named):
    """Something that a character may be given, and that may bring a topic into play."""

    content: dict[Id, Strength] = {}
    """It is suggested only within the player's limits. A topic that they were not asked about counts as a no."""


class PackIngredient(Named):
    """A topic on an event's default ingredients list."""

    strength: Strength
    """1 in the background, 2 possible and negotiable, 3 central."""
    avoidable: bool = True
    """Whether a player can opt out and still attend."""


class NameStyle(Data):
    """A way of making names. One pattern is drawn, then one option for each ``{part}`` in it."""

    id: Id
    feminine: tuple[str, ...] = Field(min_length=1)
    """Patterns, such as ``"{house} {cognomen}"``. ``{house}`` is the surname of the character's house."""
    masculine: tuple[str, ...] = Field(min_length=1)
    neutral: tuple[str, ...] = Field(min_length=1)
    parts: dict[str, Annotated[tuple[str, ...], Field(min_length=1)]] = {}
    """The options for each part. A part that is not here is taken from the first other style that has it."""


class House(Themed):
    standing: str = ""
    """For the packet: its place in society, and its friends and enemies."""
    playable: bool = True
    """False for a house that is only part of the setting."""
    surname: dict[Gender, str] = {}
    """What ``{house}`` becomes in a name; the house's own name where left out."""


class Archetype(Named):
    content: dict[Id, Strength] = {}
    """Topics that an open seat of this Archetype carries by default."""
    motto: str = ""
    symbol: str = ""
    costume: str = ""
    """What to wear."""


class Faction(Named):
    content: dict[Id, Strength] = {}
    """Topics that an open seat in this faction carries by default."""
    briefing: str = ""
    """For the packet: plain paragraphs, with a blank line between them."""
    standing: str = ""
    """For the packet: what members may do, and how others treat them."""
    costume: str = ""
    """What marks a member out."""
    houses: tuple[House, ...] = ()
    names: tuple[Id, ...] = ()
    """The name styles that suit it; any of the pack's where left out."""


class Passage(Data):
    """A headed piece of plain text."""

    id: Id
    title: Name
    text: str


class LorePage(Passage):
    in_packets: bool = False
    """Those that are must fit one printed page together: about 450 words."""


class PlotThread(Passage):
    released: bool = False
    """Until it is, only those who write the Genre read it."""


class GenrePack(Data):
    format: Literal[1]
    """The version of this schema."""
    game: Id
    id: Id
    name: Name
    version: int = Field(ge=1, le=1_000_000)
    """Raised whenever a rule changes. Ledger entries record it."""
    extends: Id | None = None
    """The built-in pack that this one is laid over. Merging removes it."""
    audience: str = ""
    media_length: Literal["movie", "mini-series", "serial"] | None = None
    pitch: str = Field(default="", max_length=10_000)
    rating: str = Field(default="", max_length=40)
    """As for a film: PG-13, R."""
    minimum_age: int = Field(default=0, ge=0, le=99)
    accent: str = Field(default="#7a1f2b", pattern=r"^#[0-9a-fA-F]{6}$")
    """The Genre's colour. White text must be legible on it."""
    print_style: Literal["studio", "imperial", "senate", "dossier"] = "studio"
    """The lettering and ornaments of packets, badges and cards."""
    credit: str = ""
    """Who made the game."""
    notices: tuple[str, ...] = ()
    """Shown to every player before they sign up or build."""
    ingredients: tuple[PackIngredient, ...] = Field(default=(), max_length=60)
    archetypes: tuple[Archetype, ...] = ()
    factions: tuple[Faction, ...] = ()
    name_styles: tuple[NameStyle, ...] = ()
    quick_reference: tuple[Passage, ...] = ()
    """The rules at the table. Together they must fit one printed page: about 450 words."""
    lore: tuple[LorePage, ...] = ()
    """Longer reading for the public rules reference: the setting, and rules that need more room."""
    beyond_human: str = ""
    """Where powers come from, if anyone has them."""
    crossovers: tuple[Passage, ...] = ()
    """What was taken from other Genres."""
    references: tuple[Passage, ...] = ()
    """What to read and watch, and how magic and technology work."""
    plot_threads: tuple[PlotThread, ...] = ()
    sensitive: dict[str, tuple[str, ...]] = {}
    """By topic: the examples, such as specializations and goals, that are suggested only at a limit of 2 or more."""
    own_hints: bool = False
    """False in a pack from before suggestions read content. Where it is silent, they read the built-in packs'."""
