"""A character's front page in the builder: where its sheet stands, its portrait, its file and its companions."""

from flask import flash, request, send_file
from markupsafe import Markup

import rules
from larp.casting import player_made_characters
from larp.characters import drafts, import_export, portraits, reviews, starting
from larp.characters.access import character_for, may_direct, require_builder
from larp.events.models import Event
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.pictures import LARGEST_FILE
from larp.foundation.text import slugify
from larp.registration.models import Registration
from larp.web.builder.page_data import FINISH, DraftView
from larp.web.characters.frame import get_visible_character
from larp.web.kit.access import signed_in
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, fragment, page, pages

blueprint = pages("builder")
BUILD = "/characters/<int:character_id>/build"
upload_limit = limiter.limit(
    "30/minute", key_func=lambda: str(me().id), exempt_when=lambda: not any(request.files.values())
)


@blueprint.get(BUILD)
@signed_in
def start(character_id: int) -> Response:
    character = character_for(me(), character_id)
    draft_view = DraftView(me(), character)
    return page(
        "builder/start.html",
        draft_view=draft_view,
        genre=character.genre,
        portrait=portraits.portrait_path(character),
        companions=starting.companions_of(character),
        companions_due=starting.companions_due(character),
        players_draft=None
        if draft_view.own or not may_direct(me(), character)
        else reviews.players_draft(me(), character),
    )


@blueprint.post("/events/<slug:event>/me/character")
@signed_in
def start_own(event: Event) -> Response:
    return _back(None, player_made_characters.start(me(), event).id)


def card(registration: Registration) -> Markup | None:
    """Return the builder's card for a player's own page, while they have no approved character."""
    if not player_made_characters.may_start(registration):
        return None
    lead = starting.lead_of(registration.account, registration.event.campaign)
    if lead and lead.creation is not None:
        return None
    draft = lead and drafts.saved_draft(registration.account, lead)
    return fragment("builder/_card.html", event=registration.event, lead=lead, draft=draft)


@blueprint.post(f"{BUILD}/companions")
@signed_in
def start_companion(character_id: int) -> Response:
    owner = character_for(me(), character_id)
    return _back(None, starting.start_companion(me(), owner, request.form.get("kind", "")).id)


@blueprint.post(f"{BUILD}/withdraw")
@signed_in
def withdraw(character_id: int) -> Response:
    reviews.withdraw(me(), character_for(me(), character_id))
    return _back(_("It is a draft again. Submit it when you are ready."), character_id)


@blueprint.post(f"{BUILD}/clear")
@signed_in
def clear(character_id: int) -> Response:
    drafts.clear(me(), character_for(me(), character_id))
    return done(None, "steps.show", character_id=character_id)


@blueprint.post(f"{BUILD}/discard")
@signed_in
def discard(character_id: int) -> Response:
    if drafts.discard(me(), character_for(me(), character_id)):
        return done(_("The character is discarded."), "home.index")
    return _back(_("The draft is discarded."), character_id)


@blueprint.get("/characters/<int:character_id>/file")
@signed_in
def export(character_id: int) -> Response:
    character = get_visible_character(character_id)
    content = import_export.export(me(), character, draft="draft" in request.args)
    return download(content, f"{slugify(character.name) or 'character'}.json", "application/json")


@blueprint.post("/characters/<int:character_id>/file")
@signed_in
@upload_limit
def import_file(character_id: int) -> Response:
    character = get_visible_character(character_id)
    require_builder(me(), character)
    for remark in import_export.import_into(me(), character, _uploaded("file", rules.MAX_FILE_BYTES)):
        flash(remark, "warning")
    return done(_("The file's choices are now in the draft."), "steps.show", character_id=character_id, step=FINISH)


@blueprint.get("/characters/<int:character_id>/portrait")
@signed_in
def portrait(character_id: int) -> Response:
    if (path := portraits.portrait_path(character_for(me(), character_id))) is None:
        raise NotFound(_("This character has no portrait."))
    response = send_file(path, "image/jpeg", download_name="portrait.jpg")
    response.headers["Cache-Control"] = "private, no-cache"
    return response


@blueprint.post("/characters/<int:character_id>/portrait")
@signed_in
@upload_limit
def change_portrait(character_id: int) -> Response:
    character = character_for(me(), character_id)
    back = "builder.start" if character.genre.builder else "character.show"
    if "remove" in request.form:
        portraits.remove(me(), character)
        return done(_("The portrait is removed."), back, character_id=character_id)
    portraits.save(me(), character, _uploaded("portrait", LARGEST_FILE))
    return done(_("The portrait is saved."), back, character_id=character_id)


def _uploaded(name: str, most: int) -> bytes:
    """One byte past the limit is enough for the service to refuse it."""
    if not (upload := request.files.get(name)):
        raise Refused(_("Choose a file first."))
    return upload.stream.read(most + 1)


def _back(message: str | None, character_id: int) -> Response:
    return done(message, "builder.start", character_id=character_id)
