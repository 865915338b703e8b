"""The frame of a character's pages: finding the character, and showing its name, balance and tabs."""

from flask import request, url_for

from larp.characters import access
from larp.characters.lifecycle import events_of
from larp.characters.models import Character
from larp.characters.portraits import portrait_path
from larp.characters.sheets import balances_of
from larp.web.kit.game_pages import require_page
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page
from larp.web.kit.times import show_times_of


def get_visible_character(character_id: int) -> Character:
    character = access.character_for(me(), character_id)
    require_page(character.genre, request.endpoint or "")
    return character


def get_played_character(character_id: int) -> Character:
    character = get_visible_character(character_id)
    access.require_player(me(), character)
    return character


def get_directed_character(character_id: int) -> Character:
    character = get_visible_character(character_id)
    access.require_director(me(), character)
    return character


def character_page(
    template: str, character: Character, balance: int | None = None, *, folder: str = "characters", **context: object
) -> Response:
    """Render a template that extends ``characters/frame.html``. Pass the balance if it is at hand."""
    show_times_of(character.campaign)
    grants = access.grants_of(me(), character)
    own, directs = access.plays(me(), character), any(role in access.DIRECTING for role, _event in grants)
    back = url_for("characters.mine")
    if seeing := [event for role, event in grants if role in access.SEEING]:
        scope = {"campaign": character.campaign} if None in seeing else {"event": seeing[-1]}
        if character.genre.has_sheets:
            back = url_for("characters.index", **scope)
        elif events := [event for event in events_of(character) if None in seeing or event.slug in seeing]:
            back = url_for("roles.index", event=events[-1])
    return page(
        f"{folder}/{template}.html",
        character=character,
        genre=character.genre,
        balance=balances_of([character])[character.id] if balance is None else balance,
        plays=own or (directs and character.player_id is None),
        directs=directs,
        builds=character.genre.builder and (own or directs or (character.written and not character.has_played)),
        portrait=portrait_path(character),
        back=back,
        **context,
    )
