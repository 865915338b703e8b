"""The schema of a Morra pack's magic."""

from pydantic import Field

from rules.pack import Count, Data, Id, Named


class Ecosystem(Named):
    in_school: Count
    """The base Difficulty of a spell from a school that the caster knows."""
    out_of_school: Count


class SpellModifier(Named):
    step: str
    """Preparation, Scope or Laws."""
    least: int = Field(ge=-1000, le=1000)
    most: int | None = Field(default=None, ge=-1000, le=1000)
    """Set where the Director picks from a range."""


class Law(Named):
    failure_factor: int = Field(default=1, ge=1, le=10)
    """Multiplies the Consequences of a failed spell."""


class Magic(Data):
    switch: Id | None = None
    """While this is off, the reference leaves magic out."""
    ecosystem: Id | None = None
    """The Genre's own, from ``ecosystems``."""
    ecosystems: tuple[Ecosystem, ...] = ()
    schools: tuple[Named, ...] = ()
    laws: tuple[Law, ...] = ()
    modifiers: tuple[SpellModifier, ...] = ()
    helpers_per_point: Count = 0
    """Each so many who join the caster take 1 off the Difficulty. 0 where casting in a group has no such rule."""
