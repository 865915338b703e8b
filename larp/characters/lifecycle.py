"""Creating, rebuilding, shelving, retiring and bringing back characters."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

import rules
from larp.accounts.models import Account, Actor
from larp.characters import drafts_after_casting, inheritance, ledger, mails, rebuilds
from larp.characters.access import is_open_to, log_permission, require_director
from larp.characters.dependents import drop_waiting_spends, gives_companion, xp_to_carry
from larp.characters.inheritance import inherit
from larp.characters.ledger import NewEntry
from larp.characters.models import LEAD, Appearance, Character, LedgerEntry, Milestone, Standing
from larp.characters.rule_refusals import bad_input_refused, checked_reason, refuse_for, require_playable, require_sheet
from larp.characters.sheets import creation_of, sheet_of
from larp.database import Json, lock, session
from larp.events.models import Campaign, Event
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from larp.foundation.text import fold
from rules import EntryKind
from rules.words import joined

# In the data of the entry that ends a story: the ids of the other Leads that its player had then.
_BESIDE = "beside"


@dataclass(frozen=True)
class NewCharacter:
    creation: Json
    player_id: int | None = None
    backstory: str = ""
    secrets: str = ""
    written: bool = False
    owner_id: int | None = None


def create_characters(campaign: Campaign, wanted: Sequence[NewCharacter]) -> list[Character]:
    """Approved characters, in the order given. The caller has checked the right; an illegal creation is refused.

    A Lead that a player has begun becomes the one made for them, so that their draft and portrait stay with it.
    """
    characters = []
    players = [new.player_id for new in wanted if new.player_id]
    begun = {each.player_id: each for each in ledger.lock_all(drafts_after_casting.begun_leads(campaign, players))}
    for new in wanted:
        own_lead = not new.written and (new.creation.get("kind") or LEAD) == LEAD
        character = begun.pop(new.player_id, None) if own_lead else None
        character = character or Character(campaign=campaign, player_id=new.player_id, owner_id=new.owner_id)
        character.backstory, character.secrets, character.written = new.backstory, new.secrets, new.written
        _take_creation(character, new.creation)
        characters.append(character)
    session.add_all(characters)
    session.flush()
    _endow(characters)
    return characters


def create_character(
    campaign: Campaign,
    creation: Json,
    player_id: int | None = None,
    *,
    backstory: str = "",
    secrets: str = "",
    written: bool = False,
    owner_id: int | None = None,
) -> Character:
    return create_characters(campaign, [NewCharacter(creation, player_id, backstory, secrets, written, owner_id)])[0]


def install_creation(
    actor: Actor,
    character: Character,
    creation: Json,
    history: Sequence[rules.Entry] | None = None,
    *,
    drawn_at: datetime | None = None,
) -> None:
    """Store an approved creation on the character. On a rebuild, refund every spend at the price paid.

    ``history`` is an imported file's ledger (``Report.entries``), for a character's first approval only.
    ``drawn_at`` is when the draft of these choices was begun from ``rebuilds.starting_point``.
    """
    require_director(actor, character)
    first = lock(character).creation is None
    _refuse_another_roles_name(character, creation.get("name") or "")
    if not first:
        require_playable(character)
        if history:
            raise Conflict(
                _("%(name)s already has a ledger, so a file's history cannot be added.", name=character.name)
            )
        former, before = creation_of(character), sheet_of(character)
        with bad_input_refused():
            details = rebuilds.merged_details(character, creation, drawn_at)
    _take_creation(character, creation)
    if not first:
        rebuilds.refund(actor.id, character, former, before, details)
    character.rebuild_allowed = False
    if history:
        ledger.append(actor.id, [_imported(character, entry) for entry in history])
        character.in_play = any(entry.kind is EntryKind.SPEND for entry in history)
        inherit([character])
    elif first:
        _endow([character])


def allow_rebuild(actor: Actor, character: Character, allowed: bool = True) -> None:
    require_director(actor, character)
    require_playable(lock(character))
    if character.rebuild_allowed != allowed:
        character.rebuild_allowed = allowed
        log_permission("character.rebuild", actor, character, allowed)
        mails.rebuild_allowed(character, allowed)


def add_to_event(characters: Iterable[Character], event: Event) -> None:
    """Put characters in an event, once each. Call it after giving them their players."""
    by_id = {character.id: character for character in characters}
    there = set(session.scalars(sa.select(Appearance.character_id).filter_by(event_id=event.id)))
    if rows := [{"character_id": key, "event_id": event.id} for key in by_id if key not in there]:
        session.execute(sa.insert(Appearance), rows)
    inherit(list(by_id.values()))
    drafts_after_casting.follow_players(by_id.values())


def events_of(character: Character) -> list[Event]:
    appearances = sa.select(Appearance.event_id).where(Appearance.character_id.in_([character.id, character.owner_id]))
    return list(session.scalars(sa.select(Event).where(Event.id.in_(appearances)).order_by(Event.starts_at)))


def characters_of(account: Account) -> sa.Select[Character]:
    """A player's own, the active ones first."""
    theirs = sa.select(Character).filter_by(player_id=account.id).where(is_open_to(account))
    return theirs.order_by(Character.standing, Character.id)


def active_characters(campaign: Campaign, account_ids: Collection[int]) -> dict[int, Character]:
    """The approved Lead that each of these players would return with, by account id: the newest, if several."""
    leads = sa.select(Character).filter_by(campaign_id=campaign.id, standing=Standing.ACTIVE, kind=LEAD)
    leads = leads.where(Character.player_id.in_(account_ids), Character.creation.is_not(None))
    return {each.player_id: each for each in session.scalars(leads.order_by(Character.id)) if each.player_id}


def enter_play(character_ids: Collection[int]) -> None:
    """Mark characters as played, which ends free rebuilding. A first check-in or spend does this."""
    if character_ids:
        entering = sa.update(Character).where(Character.id.in_(character_ids)).values(in_play=True)
        session.execute(entering.execution_options(affects_cast=False))


def shelve(*characters: Character) -> None:
    """Set characters aside after a recast, with their ledgers and their companions."""
    ids = [character.id for character in characters]
    shelved = ledger.lock_all(
        Character.id.in_(ids) | Character.owner_id.in_(ids), Character.standing == Standing.ACTIVE
    )
    for character in shelved:
        character.standing = Standing.SHELVED
    drop_waiting_spends(shelved)
    inheritance.take_back_from_unplayed(shelved, _en("Shelved before it was played"))


def hand_over(players: Mapping[int, int | None]) -> None:
    """Give written characters, by id, and their companions to these accounts or to nobody."""
    family = ledger.lock_all(Character.id.in_(players) | Character.owner_id.in_(players)) if players else []
    changing = [each for each in family if each.player_id != players[each.owner_id or each.id]]
    drop_waiting_spends(changing)
    inheritance.take_back_from_unplayed(changing, _en("Recast before it was played"))
    for character in changing:
        character.player_id, character.plan = players[character.owner_id or character.id], []


def retire(actor: Actor, character: Character, *, dead: bool, carry_percent: int, reason: str) -> None:
    """End a character's story. A share of all that it earned goes to its player's next character."""
    require_director(actor, character)
    reason = checked_reason(reason)
    if not 0 <= carry_percent <= 100:
        raise Refused(_("The share is from 0 to 100 per cent."), field="carry_percent")
    require_playable(lock(character))
    character.standing = Standing.DEAD if dead else Standing.RETIRED
    character.carry_percent, character.rebuild_allowed = carry_percent, False
    drop_waiting_spends([character])
    summary = _en("%(standing)s, with %(share)s%% carried on", standing=character.standing.label, share=carry_percent)
    beside = {_BESIDE: [each.id for each in _other_leads(character)]}
    ledger.append(actor.id, [NewEntry(character, Milestone.STANDING, summary, data=beside, reason=reason)])
    mails.retired(character, reason, xp_to_carry(character))
    if character.player_id:
        others = active_characters(character.campaign, [character.player_id]).values()
        inherit([other for other in others if other.id > character.id])


def bring_back(actor: Actor, character: Character, reason: str) -> None:
    """Make a shelved, retired or dead character active again. What it left to an heir is taken back."""
    require_director(actor, character)
    reason = checked_reason(reason)
    require_sheet(lock(character))
    if character.standing is Standing.ACTIVE:
        raise Conflict(_("%(name)s is already active.", name=character.name))
    _check_room_to_return(character)
    inheritance.take_back(actor.id, character, _en("%(name)s is brought back", name=character.name))
    character.standing, character.carry_percent = Standing.ACTIVE, 0
    ledger.append(actor.id, [NewEntry(character, Milestone.STANDING, _en("Brought back"), reason=reason)])
    ledger.move_companions(actor.id, [character])
    inherit([character])
    drafts_after_casting.follow_players([character])
    mails.brought_back(character, reason)


def _other_leads(character: Character) -> list[Character]:
    """The approved, active Leads that a Lead's player has besides it."""
    if character.kind != LEAD or character.player_id is None:
        return []
    leads = sa.select(Character).filter_by(campaign_id=character.campaign_id, player_id=character.player_id, kind=LEAD)
    return [each for each in session.scalars(leads.where(Character.id != character.id)) if each.playable]


def _check_room_to_return(character: Character) -> None:
    if owner := character.owner:
        kind = ledger.kind_of(character).name
        alike = sa.select(Character.name).filter_by(owner_id=owner.id, kind=character.kind, standing=Standing.ACTIVE)
        if not gives_companion(owner, character.kind):
            raise Conflict(_("%(name)s has no Quality that gives a %(kind)s.", name=owner.name, kind=kind))
        if name := session.scalar(alike.limit(1)):
            raise Conflict(_("%(name)s has taken its place. End that story first.", name=name))
    endings = sa.select(LedgerEntry.data).filter_by(character_id=character.id, kind=Milestone.STANDING)
    beside = (session.scalar(endings.order_by(LedgerEntry.id.desc()).limit(1)) or {}).get(_BESIDE, ())
    if other := next((each for each in _other_leads(character) if each.id not in beside), None):
        message = _(
            "A player has one Lead at a time, and this one's player now has %(name)s. Retire %(name)s first.",
            name=other.name,
        )
        raise Conflict(message)


def _refuse_another_roles_name(character: Character, name: str) -> None:
    if not character.written or fold(name) == fold(character.name):
        return
    events = sa.select(Appearance.event_id).filter_by(character_id=character.id)
    fellows = sa.select(Appearance.character_id).where(Appearance.event_id.in_(events))
    names = sa.select(Character.name).filter_by(written=True, standing=Standing.ACTIVE).where(Character.id.in_(fellows))
    if fold(name) in map(fold, session.scalars(names).all()):
        raise Conflict(_("Another role is called %(name)s. Give this one another name.", name=name))


def _take_creation(character: Character, creation: Json) -> None:
    genre = character.genre
    creation = {key: value for key, value in creation.items() if key != "history"} | {"genre": genre.id}
    with bad_input_refused():
        refuse_for(genre.judge_creation(creation).problems)
    character.creation = creation
    character.name = creation.get("name") or _en("Unnamed")
    character.archetype, character.faction = creation.get("archetype") or "", creation.get("faction") or ""
    character.kind = creation.get("kind") or LEAD


def _endow(characters: Sequence[Character]) -> None:
    kinds = [(character, ledger.kind_of(character)) for character in characters]
    starts = [NewEntry(each, EntryKind.AWARD, kind.name, kind.starting_award) for each, kind in kinds]
    ledger.append(None, [line for line in starts if line.amount])
    inherit(characters)


def _imported(character: Character, entry: rules.Entry) -> NewEntry:
    if abs(entry.amount) > ledger.LARGEST_AWARD:
        raise Refused(_("An entry in the file's history is over %(most)s.", most=ledger.LARGEST_AWARD))
    bought = entry.data.get("spend") or entry.data.get("assign") or []
    summary = joined(", ", map(character.genre.describe, bought)) or entry.kind.value.capitalize()
    return NewEntry(character, entry.kind, summary, entry.amount, entry.data, _en("From a character file"))
