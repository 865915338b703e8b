"""Characters as a table that imports again unchanged."""

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.characters.access import SEEING, is_in_scope
from larp.characters.game_parts import opener_of
from larp.characters.ledger import kind_of
from larp.characters.models import Character, Standing
from larp.characters.sheets import sheets_of
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import Scope, require, roles_of
from larp.registration.models import Registration
from larp.transfer.tables import Cell
from rules.opening import Opener, StatedSheet


def character_table(actor: Actor, scope: Scope) -> tuple[list[str], list[list[Cell]]]:
    """The headers, which are never translated, and the rows. Only an organiser gets addresses and dates of birth."""
    require(actor, scope, *SEEING)
    genre, opener = scope.genre, opener_of(scope.genre)
    approved = is_in_scope(scope), Character.creation.is_not(None), Character.standing != Standing.SHELVED
    query = sa.select(Character).where(*approved).options(joinedload(Character.player), joinedload(Character.owner))
    characters = session.scalars(query.order_by(Character.id)).all()
    sheets, signed_up = sheets_of(characters), _registrations(scope)
    names = {each.id: each.name for each in genre.factions}, {each.id: each.name for each in genre.archetypes}
    records: list[dict[str, Cell]] = []
    for character in characters:
        stated, person = opener.state(sheets[character.id]), signed_up.get(character.player_id)
        account = character.player
        records.append(
            {
                "Player": person.name if person else account.name if account else "",
                "Email": account.email if account else "",
                "Date of birth": person.born if person else None,
                "Character": character.name,
                "Faction": names[0].get(character.faction, ""),
                genre.archetype_word.title(): names[1].get(character.archetype, ""),
                **_sheet_cells(opener, stated),
                f"Unspent {genre.currency}": stated.balance,
                "Kind": kind_of(character).name,
                "Owner": character.owner.name if character.owner else "",
                "Status": character.standing.value,
                "Director's exception": "yes" if opener.open(stated, lambda text, _k, i: i.find(text)).problems else "",
                "Backstory": character.backstory,
                "Secrets": character.secrets,
            }
        )
    hidden = () if Staff.ORGANISER in roles_of(actor, scope) else ("Email", "Date of birth")
    headers = [each for each in (records[0] if records else _template(scope, opener)) if each not in hidden]
    return headers, [[record[each] for each in headers] for record in records]


def _sheet_cells(opener: Opener, stated: StatedSheet) -> dict[str, Cell]:
    cells: dict[str, Cell]
    if opener.holdable.things:
        cells = {name: stated.ratings.get(key) for key, name in opener.traits.names.items()}
        cells[opener.held_title] = "; ".join(stated.held)
    else:
        # A list of skills may be wider than a sheet.
        cells = {"Skills": "; ".join(f"{opener.traits.names[key]} ({rank})" for key, rank in stated.ratings.items())}
    return cells | {each.name: stated.texts.get(each.id, "") for each in opener.columns}


def _template(scope: Scope, opener: Opener) -> list[str]:
    genre = scope.genre
    groups = ["Faction"] * bool(genre.factions) + [genre.archetype_word.title()] * bool(genre.archetypes)
    sheet = _sheet_cells(opener, StatedSheet({}))
    return ["Player", "Email", "Date of birth", "Character", *groups, *sheet, f"Unspent {genre.currency}", "Backstory"]


def _registrations(scope: Scope) -> dict[int | None, Registration]:
    """Each player's latest, by account."""
    here = Event.id == scope.id if isinstance(scope, Event) else Event.campaign_id == scope.id
    query = sa.select(Registration).join(Event, Event.id == Registration.event_id).where(here).order_by(Registration.id)
    return {each.account_id: each for each in session.scalars(query) if each.name}
