"""What a Director does to one character."""

import json

from flask import request

from larp.characters import dependents, free_changes, ledger, lifecycle, spend_windows
from larp.characters.game_parts import builder_of, require_feature
from larp.characters.models import Character
from larp.characters.sheets import sheet_of
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from larp.web.characters.basket import basket_sent, prefix_of
from larp.web.characters.controls import filter_offers
from larp.web.characters.forms import AwardForm, FactionForm, FlawForm, ReasonForm, RemoveForm, RetireForm
from larp.web.characters.frame import character_page, get_directed_character
from larp.web.kit.access import signed_in
from larp.web.kit.fields import Form, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages, refusals_shown_on
from rules import Feature

blueprint = pages("direct", "/characters/<int:character_id>/direct")


@blueprint.route("", methods=["GET", "POST"])
@signed_in
def index(character_id: int) -> Response:
    character, form = get_directed_character(character_id), AwardForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            ledger.award(me(), character, form.amount.data or 0, form.reason.data, key=fingerprint(form.data))
            return _recorded(character)
    held_title = character.genre.view(sheet_of(character)).held_title
    closed = spend_windows.closed_for(character.campaign_id)
    return character_page("direct", character, form=form, held_title=held_title, closed=closed)


@blueprint.route("/grant", methods=["GET", "POST"])
@signed_in
def grant(character_id: int) -> Response:
    character, form = get_directed_character(character_id), ReasonForm()
    require_feature(character.genre, Feature.STORY_GRANTS)
    genre, chosen = character.genre, basket_sent(character.genre).purchases[-1:]
    if chosen and request.form.get("action") and form.validate_on_submit():
        with refusals_shown_on(form):
            free_changes.grant(me(), character, chosen[0], form.reason.data)
            return _recorded(character)
    sheet = sheet_of(character)
    offers = [] if chosen else genre.offers(sheet)
    offer_list = filter_offers([free_changes.as_gift(offer) for offer in offers if genre.can_give(offer.purchase)])
    return character_page(
        "grant", character, form=form, chosen=chosen, sheet=sheet, offer_list=offer_list, prefix=prefix_of(0)
    )


@blueprint.route("/remove", methods=["GET", "POST"])
@signed_in
def remove(character_id: int) -> Response:
    character, form = get_directed_character(character_id), RemoveForm()
    require_feature(character.genre, Feature.STORY_GRANTS)
    held = character.genre.view(sheet_of(character)).held
    form.held.choices = choices({json.dumps(each.purchase): f"{each.name} {each.choices}" for each in held})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            free_changes.remove(me(), character, json.loads(form.held.data), form.reason.data)
            return _recorded(character)
    intro = _("Nothing is refunded, and what depended on it stays.") if held else _("There is nothing to take yet.")
    return _ask(character, form, _("Remove through story"), intro)


@blueprint.route("/flaw", methods=["GET", "POST"])
@signed_in
def flaw(character_id: int) -> Response:
    character, form = get_directed_character(character_id), FlawForm()
    require_feature(character.genre, Feature.FLAWS)
    attributes = character.genre.view(sheet_of(character)).attributes
    form.attribute.choices = choices({each.id: each.name for each in attributes})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            points = form.points.data or 0
            free_changes.add_flaw(
                me(), character, form.name.data, form.attribute.data, points, form.reason.data, form.condition.data
            )
            return _recorded(character)
    return _ask(character, form, _("Add a Flaw"), _("The player can buy it off later, with your approval."))


@blueprint.route("/faction", methods=["GET", "POST"])
@signed_in
def faction(character_id: int) -> Response:
    character, form = get_directed_character(character_id), FactionForm()
    form.faction.choices = choices(
        {each.id: each.name for each in character.genre.factions if each.id != character.faction}
    )
    if form.validate_on_submit():
        with refusals_shown_on(form):
            free_changes.move_faction(me(), character, form.faction.data, form.reason.data)
            return _recorded(character)
    return _ask(character, form, _("Move to another faction"), _("A cast that is already published does not change."))


@blueprint.route("/retire", methods=["GET", "POST"])
@signed_in
def retire(character_id: int) -> Response:
    character, form = get_directed_character(character_id), RetireForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            dead, share = form.fate.data == "dead", form.carry_percent.data or 0
            lifecycle.retire(me(), character, dead=dead, carry_percent=share, reason=form.reason.data)
            return _recorded(character)
    earned = character.genre.in_currency(dependents.earned_by(character))
    intro = _("%(earned)s earned so far. The sheet closes, and the player is told by mail.", earned=earned)
    return _ask(character, form, _("End the story"), intro)


@blueprint.route("/bring-back", methods=["GET", "POST"])
@signed_in
def bring_back(character_id: int) -> Response:
    character, form = get_directed_character(character_id), ReasonForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            lifecycle.bring_back(me(), character, form.reason.data)
            return _recorded(character)
    intro = _(
        "The sheet opens again, with its ledger as it was. Anything carried on is taken back, and the player is told."
    )
    return _ask(character, form, _("Bring back"), intro)


@blueprint.post("/rebuild")
@signed_in
def rebuild(character_id: int) -> Response:
    character, allowed = get_directed_character(character_id), bool(request.form.get("allowed"))
    builder_of(character.genre)
    lifecycle.allow_rebuild(me(), character, allowed)
    said = _("The player may rebuild, and has been told.") if allowed else _("The player may no longer rebuild.")
    return done(said, "direct.index", character_id=character_id)


@blueprint.post("/late-spend")
@signed_in
def late_spend(character_id: int) -> Response:
    allowed = bool(request.form.get("allowed"))
    spend_windows.allow_late_spend(me(), get_directed_character(character_id), allowed)
    said = (
        _("The player may make one late spend, and has been told.")
        if allowed
        else _("The player may no longer spend late.")
    )
    return done(said, "direct.index", character_id=character_id)


def _ask(character: Character, form: Form, act: str, intro: str) -> Response:
    return character_page("decree", character, form=form, act=act, intro=intro)


def _recorded(character: Character) -> Response:
    return done(_("It is in the ledger."), "character.history", character_id=character.id)
