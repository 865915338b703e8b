"""What both games' rolls share: their terms, the other characters in them, and keeping each once."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.characters import ledger, reversals
from larp.characters.access import may_direct, require_director
from larp.characters.models import Character, LedgerEntry
from larp.characters.rule_refusals import checked_key, require_playable
from larp.database import fetch, lock, session
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.play.ledger_entries import PLAY, require_player_or_director
from larp.play.models import Roll
from rules.odds import total
from rules.views import PointSource

MOST_HELPERS = 20
RECENT = 5


@dataclass(frozen=True)
class RollTerms:
    """A roll before the dice."""

    attribute: str
    skill: str
    parts: Sequence[PointSource]
    difficulty: int
    chance: Fraction
    opposed: bool
    target: Character | None
    dice_count: int = 1
    # What a target's Difficulty is made of.
    defence: Sequence[PointSource] = ()
    failure_factor: int = 1

    @property
    def pool(self) -> int:
        return total(self.parts)


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def require_others(actor: Actor, character: Character, target: Character | None, helpers: Iterable[Character]) -> None:
    """Refuse a target or helpers whose sheets the actor may not read. Only their Directors may."""
    others = [*filter(None, [target]), *helpers]
    if len(others) > MOST_HELPERS + 1:
        raise Refused(_("A roll has up to %(most)s helpers.", most=MOST_HELPERS))
    for other in others:
        require_director(actor, other)
        require_playable(other)
        if other.campaign_id != character.campaign_id:
            raise NotFound(_("%(name)s is in another campaign.", name=other.name))
    if len({character, *others}) <= len(others):
        raise Refused(_("A character rolls, helps or is the target, but only one of these."))


def earlier_roll(actor: Actor, character: Character, key: str) -> Roll | None:
    """Lock the character, and give the roll that a first tap already made."""
    require_player_or_director(actor, lock(character))
    earlier = session.scalar(sa.select(Roll).filter_by(character_id=character.id, key=checked_key(key)))
    if earlier is None:
        require_playable(character)
    return earlier


def new_roll(actor: Actor, character: Character, terms: RollTerms, dice: list[int], key: str, *, by_hand: bool) -> Roll:
    return Roll(
        character_id=character.id,
        key=key,
        actor_id=actor.id,
        attribute=terms.attribute,
        skill=terms.skill,
        parts=[asdict(part) for part in terms.parts],
        difficulty=terms.difficulty,
        opposed=terms.opposed,
        target_id=terms.target.id if terms.target else None,
        dice=dice,
        dice_count=terms.dice_count,
        thrown_by_hand=by_hand,
        failure_factor=terms.failure_factor,
    )


def harm_from(made: Roll) -> LedgerEntry | None:
    """The entry that recorded what the roll dealt, unless it was undone."""
    entries = session.scalars(
        sa.select(LedgerEntry).where(
            LedgerEntry.character_id.in_([made.character_id, made.target_id]),
            LedgerEntry.key.startswith(f"{PLAY}{_harm_prefix(made)}"),
        )
    ).all()
    undone = reversals.reversed_among(entries)
    return next((each for each in entries if each.id not in undone), None)


def claim_harm_key(actor: Actor, made: Roll, victim: Character, key: str, succeeded: Callable[[Roll], bool]) -> str:
    """The key under which to record a roll's harm on ``victim``. A roll deals it once, until that is undone."""
    require_player_or_director(actor, victim)
    roll_for(actor, made.character, made.id)
    # Both, since story points may be turning the roll into a success in another tab.
    ledger.lock_all(Character.id.in_([made.character_id, victim.id]))
    key, earlier = f"{_harm_prefix(made)}{key}", harm_from(lock(made))
    if earlier and earlier.key != f"{PLAY}{key}":
        raise Conflict(_("This roll is already recorded. To change what it dealt, undo that entry first."))
    if victim.id != (made.target_id if succeeded(made) else made.character_id):
        raise Conflict(_("This roll deals nothing to %(name)s.", name=victim.name))
    return key


def _harm_prefix(made: Roll) -> str:
    return f"{reversals.HARM}{made.id}:"


def roll_for(actor: Actor, character: Character, roll_id: int) -> Roll:
    return fetch(Roll, roll_id, **_open_to(actor, character))


def recent_rolls(actor: Actor, character: Character) -> Sequence[Roll]:
    return session.scalars(
        sa.select(Roll).filter_by(**_open_to(actor, character)).order_by(Roll.id.desc()).limit(RECENT)
    ).all()


def _open_to(actor: Actor, character: Character) -> dict[str, int]:
    """A Director's roll may hold other characters' numbers, so a player sees only their own."""
    require_player_or_director(actor, character)
    return {"character_id": character.id} | ({} if may_direct(actor, character) else {"actor_id": actor.id or 0})
