"""Characters from a campaign that began elsewhere. Each one's ledger opens with all that it had by then."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.characters import ledger
from larp.characters.access import DIRECTING
from larp.characters.game_parts import opener_of
from larp.characters.ledger import NewEntry
from larp.characters.models import LEAD, WAITING, Character, LedgerEntry, Milestone, Spend, Standing
from larp.characters.rule_refusals import check_storable
from larp.characters.sheets import entries_of, ledgers_of
from larp.database import Json, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.i18n import _en
from rules import EntryKind
from rules.genre import unreversed
from rules.opening import Opening
from rules.words import joined, sentences

_OWN_COLUMNS = ("creation", "name", "archetype", "faction", "kind", "standing", "backstory", "secrets")


@dataclass(frozen=True)
class Arrival:
    opening: Opening
    player_id: int | None = None
    standing: Standing = Standing.ACTIVE
    backstory: str = ""
    secrets: str = ""
    noted: Sequence[str] = ()
    """What it has that the rules do not know."""
    owner: Character | None = None


def bring_in(actor: Actor, event: Event, arrivals: Sequence[Arrival]) -> list[Character]:
    """Create the characters, in the order given. Any rule that one breaks is kept as the Director's exception."""
    require(actor, event, *DIRECTING)
    characters = []
    for arrival in arrivals:
        character = Character(campaign=event.campaign, player_id=arrival.player_id, in_play=True)
        if owner := arrival.owner:
            character.owner_id, character.player_id = owner.id, owner.player_id
        _take(character, arrival)
        characters.append(character)
    session.add_all(characters)
    session.flush()
    ledger.append(actor.id, list(map(_opening_line, characters, arrivals)))
    return characters


def correct(actor: Actor, character: Character, arrival: Arrival) -> Json:
    """Replace what a locked, ``untouched`` character was brought in with. Gives what ``put_back`` takes."""
    former = {key: getattr(character, key) for key in _OWN_COLUMNS}
    _take(character, arrival)
    return {
        "columns": former,
        "entry": _reopen(actor, _opening_line(character, arrival), _en("Corrected by an import")),
    }


def put_back(actor: Actor, character: Character, former: Json) -> None:
    for key, value in former["columns"].items():
        setattr(character, key, Standing(value) if key == "standing" else value)
    old = session.get_one(LedgerEntry, former["entry"])
    line = NewEntry(character, EntryKind.OPENING, old.summary, old.amount, old.data, old.reason)
    _reopen(actor, line, _en("The import was undone"))


def remove(characters: Sequence[Character]) -> None:
    """Delete ``untouched`` characters. Their ledgers go with them, having recorded nothing but their coming."""
    session.execute(sa.delete(Character).where(Character.id.in_([each.id for each in characters])))


def untouched(characters: Sequence[Character]) -> set[int]:
    """The ids of those that were brought in, and to which nothing has happened since."""
    ids = [each.id for each in characters]
    decided = LedgerEntry.character_id.in_(ids), LedgerEntry.kind.in_(set(Milestone) - {Milestone.PLAYER})
    touched = {
        *session.scalars(sa.select(LedgerEntry.character_id).where(*decided)),
        *session.scalars(sa.select(Spend.character_id).where(Spend.character_id.in_(ids), Spend.outcome.in_(WAITING))),
    }
    kinds = {key: [each.kind for each in unreversed(entries)] for key, entries in ledgers_of(characters).items()}
    return {key for key in ids if kinds.get(key) == [EntryKind.OPENING]} - touched


def never_given(characters: Sequence[Character]) -> set[int]:
    """The ids of those that were brought in without a player, and that no Director has given or taken back since."""
    free = [each.id for each in characters if each.player_id is None and each.owner_id is None]
    theirs = sa.select(LedgerEntry.character_id).where(LedgerEntry.character_id.in_(free))
    opened, given = (
        set(session.scalars(theirs.filter_by(kind=each))) for each in (EntryKind.OPENING, Milestone.PLAYER)
    )
    return opened - given


def _take(character: Character, arrival: Arrival) -> None:
    creation = arrival.opening.creation | {"genre": character.genre.id}
    check_storable([creation, arrival.opening.entry.data, arrival.backstory, arrival.secrets, arrival.noted])
    character.creation, character.name, character.standing = creation, creation["name"], arrival.standing
    character.archetype, character.faction = creation.get("archetype") or "", creation.get("faction") or ""
    character.kind = creation.get("kind") or LEAD
    character.backstory = arrival.backstory or character.backstory or ""
    character.secrets = arrival.secrets or character.secrets or ""


def _opening_line(character: Character, arrival: Arrival) -> NewEntry:
    genre, opening = character.genre, arrival.opening
    opener = opener_of(genre)
    stated = opener.state(genre.replay(opening.creation, [opening.entry]))
    ratings = (f"{name} {stated.ratings[key]}" for key, name in opener.traits.names.items() if stated.ratings.get(key))
    unspent = _en("%(amount)s unspent", amount=genre.in_currency(stated.balance))
    summary = _en("Brought in with %(things)s", things=joined("; ", [", ".join(ratings), *stated.held, unspent]))
    remarks = []
    if broken := sentences(*(each.message for each in opening.problems)):
        remarks.append(_en("The Director's exception: %(rules)s", rules=broken))
    if arrival.noted:
        remarks.append(_en("It also has, outside the rules: %(things)s.", things="; ".join(arrival.noted)))
    return NewEntry(
        character, EntryKind.OPENING, summary, opening.entry.amount, opening.entry.data, sentences(*remarks)
    )


def _reopen(actor: Actor, line: NewEntry, reason: str) -> int:
    """Put this opening entry in place of the one that stands, and give that one's id."""
    [standing] = unreversed(entries_of(line.character))
    old = session.get_one(LedgerEntry, standing.id)
    ledger.append(actor.id, [ledger.reversal_of(line.character, old, reason), line])
    return old.id
