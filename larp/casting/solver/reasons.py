"""Findings about a cast, as data that can also be said in a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto


class ReasonKind(StrEnum):
    # A hard rule that a cast or a placement breaks.
    UNKNOWN_PLAYER = auto()
    UNKNOWN_ROLE = auto()
    LOCK = auto()
    NEVER = auto()
    LIMIT = auto()
    SEATS = auto()
    OVER_QUOTA = auto()
    UNDER_QUOTA = auto()
    AVOID_FACTION = auto()
    AVOID_TIE = auto()
    NOT_ALLOWED = auto()
    # A rule that takes part in a clash.
    MINIMUM = auto()
    MAXIMUM = auto()
    KEPT_APART = auto()
    TOO_FEW_SEATS = auto()
    TOO_FEW_PLAYERS = auto()
    TOO_FEW_FIT = auto()
    SEATS_AND_LIMITS = auto()
    FLAGGED = auto()
    # Why a player has no role, or not their first wish.
    NO_ROLES = auto()
    FITS_NO_ROLE = auto()
    NO_ROOM = auto()
    UNPLACED = auto()
    FIRST_WISH = auto()
    NO_SUCH_ROLE = auto()
    STAYS = auto()
    STORY_NEEDS = auto()
    WITH_FRIEND = auto()
    AS_GOOD = auto()
    OPEN = auto()
    STOPPED = auto()
    # Why a role has no player.
    NO_SEAT = auto()
    NO_PLAYERS = auto()
    NOBODY_FITS = auto()
    NOBODY_FREE = auto()
    NEEDED_ELSEWHERE = auto()
    UNFILLED = auto()
    # What would get a player cast, or a role played.
    ADD_ROLE = auto()
    ADD_SEAT = auto()
    RAISE_QUOTA = auto()
    LOWER_QUOTA = auto()
    UNLOCK = auto()
    SOFTEN = auto()
    PLACE = auto()


SENTENCES = {
    ReasonKind.UNKNOWN_PLAYER: "{players} is not one of the players.",
    ReasonKind.UNKNOWN_ROLE: "{players} is cast as {role}, which is not one of the roles.",
    ReasonKind.LOCK: "{players} is locked to {role}.",
    ReasonKind.NEVER: "{players} refused {subject}.",
    ReasonKind.LIMIT: "{role} has {topic} at {count}, above the limit of {limit} set by {players}.",
    ReasonKind.SEATS: "{role} has room for {limit}, not {count}.",
    ReasonKind.OVER_QUOTA: "The quota of {subject} allows at most {limit}, not {count}.",
    ReasonKind.UNDER_QUOTA: "The quota of {subject} needs at least {limit}, not {count}.",
    ReasonKind.AVOID_FACTION: "{players} are kept apart, so they cannot both be in {subject}.",
    ReasonKind.AVOID_TIE: "{players} are kept apart, so they cannot hold the tied roles {role} and {other_role}.",
    ReasonKind.NOT_ALLOWED: "This placement is not allowed.",
    ReasonKind.MINIMUM: "The quota of {subject} needs at least {limit}.",
    ReasonKind.MAXIMUM: "The quota of {subject} allows at most {limit}.",
    ReasonKind.KEPT_APART: "{players} are kept apart (avoid).",
    ReasonKind.TOO_FEW_SEATS: "The seats in {subject} come to {count}.",
    ReasonKind.TOO_FEW_PLAYERS: "These minimums need {limit} players, and the event has {count}.",
    ReasonKind.TOO_FEW_FIT: "Limits and refusals leave {count} who can play in {subject}.",
    ReasonKind.SEATS_AND_LIMITS: "With these seats, and the players' limits and refusals, no cast meets all of that.",
    ReasonKind.FLAGGED: "A placement that these rules require is not allowed. The safety team can settle it.",
    ReasonKind.NO_ROLES: "There are no roles with a seat.",
    ReasonKind.FITS_NO_ROLE: (
        "Every role is past a limit of {players}, or one that they refused. The nearest is {role}."
    ),
    ReasonKind.NO_ROOM: "No role that fits {players} is open to them. The nearest is {role}.",
    ReasonKind.UNPLACED: "{players} has not been placed yet.",
    ReasonKind.FIRST_WISH: "The first wish of {players} was {role}.",
    ReasonKind.NO_SUCH_ROLE: "No role meets all the first wishes of {players}, and none comes closer than {role}.",
    ReasonKind.STAYS: "{players} already had {role}, and as few as possible are moved.",
    ReasonKind.STORY_NEEDS: "The story needs {role}, which would be empty without {players}.",
    ReasonKind.WITH_FRIEND: "{players} asked to play together, and are both in {subject}.",
    ReasonKind.AS_GOOD: "Counting their other wishes too, {role} suits them at least as well.",
    ReasonKind.OPEN: "Nothing stands in the way of {role} now.",
    ReasonKind.STOPPED: "The solver was stopped before it found a cast that meets every quota. Give it more time.",
    ReasonKind.NO_SEAT: "{role} has no seat.",
    ReasonKind.NO_PLAYERS: "There is nobody to play {role}.",
    ReasonKind.NOBODY_FITS: "Every player has a limit or a refusal that rules out {role}. The nearest is {players}.",
    ReasonKind.NOBODY_FREE: "Nobody who fits {role} is free to take it. The nearest is {players}.",
    ReasonKind.NEEDED_ELSEWHERE: "{players} plays {role}, which the story needs at least as much.",
    ReasonKind.UNFILLED: "Nothing stands in the way of casting {players} as {role}.",
    ReasonKind.ADD_ROLE: "Add a role that {players} can play.",
    ReasonKind.ADD_SEAT: "Add a seat to {role}.",
    ReasonKind.RAISE_QUOTA: "Raise the maximum of {subject} to {limit}.",
    ReasonKind.LOWER_QUOTA: "Lower the minimum of {subject} to {limit}.",
    ReasonKind.UNLOCK: "Unlock {players}.",
    ReasonKind.SOFTEN: "Rewrite {role} with {topic} at {limit} or less.",
    ReasonKind.PLACE: "Cast them as {role}.",
}
AVOID_KINDS = {
    ReasonKind.AVOID_FACTION: ReasonKind.NOT_ALLOWED,
    ReasonKind.AVOID_TIE: ReasonKind.NOT_ALLOWED,
    ReasonKind.KEPT_APART: ReasonKind.FLAGGED,
}


@dataclass(frozen=True)
class DisplayNames:
    """What to call each id in a sentence. An id that is left out stands for itself."""

    players: Mapping[str, str] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)
    factions: Mapping[str, str] = field(default_factory=dict)
    archetypes: Mapping[str, str] = field(default_factory=dict)
    topics: Mapping[str, str] = field(default_factory=dict)
    archetype_word: str = "Archetype"


@dataclass(frozen=True)
class Reason:
    """One finding. `limit` is what a rule allows or needs; `count` is what there is, or would be."""

    kind: ReasonKind
    players: tuple[str, ...] = ()
    role: str | None = None
    other_role: str | None = None
    faction: str | None = None
    archetype: str | None = None
    topic: str | None = None
    limit: int | None = None
    count: int | None = None

    @property
    def involves_avoid(self) -> bool:
        return self.kind in AVOID_KINDS or self.kind in AVOID_KINDS.values()

    def for_casters(self) -> "Reason":
        """This reason with all that it says of a keep-apart flag taken out."""
        return Reason(AVOID_KINDS[self.kind]) if self.kind in AVOID_KINDS else self

    def sentence(self, names: DisplayNames | None = None) -> str:
        names = names or DisplayNames()
        return SENTENCES[self.kind].format(
            players=" and ".join(names.players.get(player, player) for player in self.players),
            role=_named(names.roles, self.role),
            other_role=_named(names.roles, self.other_role),
            subject=self._subject(names),
            topic=_named(names.topics, self.topic),
            limit=self.limit,
            count=self.count,
        )

    def _subject(self, names: DisplayNames) -> str:
        if self.faction is not None:
            return f"the faction {_named(names.factions, self.faction)}"
        if self.archetype is not None:
            return f"the {names.archetype_word} {_named(names.archetypes, self.archetype)}"
        return f"the role {_named(names.roles, self.role)}"


def _named(names: Mapping[str, str], id_: str | None) -> str:
    return "" if id_ is None else names.get(id_, id_)
