"""Picking a character to play, by name or by badge."""

from flask import jsonify, redirect, request, url_for
from sqlalchemy.orm import joinedload

from larp.characters import character_search
from larp.characters.access import DIRECTING, may_direct, plays
from larp.characters.game_parts import table_of
from larp.characters.models import Character, Standing
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.play import call_sheets
from larp.play.models import ActStage, CallSheet
from larp.printing import badge_codes
from larp.web.kit.access import public, staff
from larp.web.kit.identity import me, viewer
from larp.web.kit.pages import Response, page, pages, paginate
from rules import Feature

blueprint = pages("play")
UNDER_WAY = (ActStage.CONFLICT, ActStage.RESOLUTION)


@blueprint.get("/events/<slug:event>/table")
@staff(*DIRECTING)
def index(event: Event) -> Response:
    """With ``call_sheet``, the character who is picked joins that scene."""
    table_of(event.genre)
    search, call_sheet = request.args.get("search", ""), call_sheet_asked(event)
    found = character_search.find_characters(me(), event, search, standing=Standing.ACTIVE).where(
        Character.creation.is_not(None)
    )
    paged = paginate(found.options(joinedload(Character.player)), 20)
    links = {each.id: address_of(each, call_sheet) for each in paged.items}
    acts = call_sheets.of_event(me(), event) if event.genre.has(Feature.CALL_SHEETS) else []
    scenes = [each for each in acts if each.stage in UNDER_WAY]
    return page(
        "play/index.html", event=event, paged=paged, links=links, search=search, call_sheet=call_sheet, scenes=scenes
    )


@blueprint.get("/events/<slug:event>/table/badge")
@staff(*DIRECTING)
def scan(event: Event) -> Response:
    character = badge_codes.find_wearer(request.args.get("code", ""))
    if character is None or character.campaign_id != event.campaign_id or not may_direct(me(), character):
        raise Refused(_("That is not the badge of anyone in this cast. Search by name instead."))
    return jsonify(address=address_of(character, call_sheet_asked(event)))


@blueprint.get(f"{badge_codes.PATH}<token>")
@public
def badge(token: str) -> Response:
    """Where a phone's own camera leads. To anyone else, a real badge and a made-up one look the same."""
    account = viewer()
    character = badge_codes.find_wearer(badge_codes.PATH + token) if account else None
    if account and character and (plays(account, character) or may_direct(account, character)):
        return redirect(address_of(character, None))
    return page("play/badge.html")


def call_sheet_asked(event: Event) -> CallSheet | None:
    wanted = request.args.get("call_sheet", type=int)
    return None if wanted is None else fetch(CallSheet, wanted, event_id=event.id)


def address_of(character: Character, call_sheet: CallSheet | None) -> str:
    if call_sheet is None:
        return url_for("table.show" if character.genre.table else "character.show", character_id=character.id)
    return url_for("call_sheets.call", event=call_sheet.event, call_sheet_id=call_sheet.id, character_id=character.id)
