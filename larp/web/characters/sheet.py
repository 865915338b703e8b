"""A character's sheet, its details and its ledger."""

from collections.abc import Sequence

from flask import request

import rules
from larp.characters import access, free_changes, ledger, lifecycle, reversals, spend_windows, spends, starting
from larp.characters.game_parts import require_feature
from larp.characters.models import LedgerEntry
from larp.characters.naming import name_character
from larp.characters.rule_refusals import require_playable
from larp.characters.sheets import sheet_at, sheet_of
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.foundation.rule_words import worded
from larp.story import recaps
from larp.web.characters.controls import answers_sent, with_answers
from larp.web.characters.forms import NameForm, ReasonForm
from larp.web.characters.frame import character_page, get_directed_character, get_visible_character
from larp.web.kit.access import signed_in
from larp.web.kit.fields import Form
from larp.web.kit.form import CHANGED_MEANWHILE, changed_since_drawn
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages, paginate, refusals_shown_on
from rules import Feature

blueprint = pages("character", "/characters/<int:character_id>")
blueprint.add_app_template_global(recaps.about, "recaps_about")
DETAIL = "detail."


@blueprint.get("")
@signed_in
def show(character_id: int) -> Response:
    character = get_visible_character(character_id)
    if not character.genre.has_sheets:
        return character_page("story_only", character, 0, form=NameForm(obj=character))
    genre, sheet = character.genre, sheet_of(character)
    return character_page(
        "show",
        character,
        sheet.balance,
        view=genre.view(sheet),
        waiting=spends.list_waiting(character),
        closed=spend_windows.closed_for(character.campaign_id),
        plan=genre.judge_spend(sheet, character.plan) if character.plan else None,
        companions=starting.companions_of(character),
    )


@blueprint.post("/name")
@signed_in
def rename(character_id: int) -> Response:
    character = get_visible_character(character_id)
    form = NameForm(obj=character)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            name_character(me(), character, form.name.data)
            return done(_("Saved."), "character.show", character_id=character.id)
    return character_page("story_only", character, 0, form=form)


@blueprint.get("/at/<int:event_id>")
@signed_in
def at_event(character_id: int, event_id: int) -> Response:
    character = get_visible_character(character_id)
    event = fetch(Event, event_id, campaign_id=character.campaign_id)
    if event not in lifecycle.events_of(character):
        return done(None, "character.history", character_id=character.id)
    return character_page("at_event", character, event=event, view=character.genre.view(sheet_at(character, event)))


@blueprint.route("/details", methods=["GET", "POST"])
@signed_in
def details(character_id: int) -> Response:
    character, form = get_visible_character(character_id), Form()
    if not access.plays(me(), character):
        access.require_director(me(), character)
    require_feature(character.genre, Feature.DETAILS)
    require_playable(character)
    fields, typed = character.genre.detail_fields(sheet_of(character)), answers_sent(DETAIL)
    stored = {each.key: each.value for each in fields}
    if form.validate_on_submit():
        with refusals_shown_on(form):
            _refuse_stale_details(fields, changed_since_drawn(stored))
            changed = free_changes.change_details(me(), character, typed)
            return done(_("Saved.") if changed else _("Nothing changed."), "character.show", character_id=character.id)
    shown = with_answers(fields, typed)
    return character_page("details", character, form=form, fields=shown, stored=stored, prefix=DETAIL)


def _refuse_stale_details(fields: Sequence[rules.SheetField], changed: list[str]) -> None:
    if names := [worded(each.name) for each in fields if each.key in changed]:
        advice = _("Changed: %(names)s. Saving again puts what is below in their place.", names=", ".join(names))
        raise Conflict(f"{CHANGED_MEANWHILE} {advice}")


@blueprint.get("/ledger")
@signed_in
def history(character_id: int) -> Response:
    character = get_visible_character(character_id)
    paged = paginate(ledger.entries_in(character).order_by(LedgerEntry.id.desc()))
    return character_page(
        "ledger",
        character,
        paged=paged,
        balances=ledger.balances_after(paged.items),
        undone=reversals.reversed_among(paged.items),
        reversible=reversals.is_reversible,
        events=lifecycle.events_of(character),
        recent=[] if request.args.get("page", "1") != "1" else spends.list_unapplied(character),
    )


@blueprint.route("/ledger/<int:entry_id>/reverse", methods=["GET", "POST"])
@signed_in
def reverse(character_id: int, entry_id: int) -> Response:
    character, form = get_directed_character(character_id), ReasonForm()
    entry = fetch(LedgerEntry, entry_id, character_id=character.id)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            reversals.reverse(me(), entry, form.reason.data)
            return done(_("Reversed."), "character.history", character_id=character.id)
    obstacles = [] if form.errors else reversals.obstacles_to_reversing(entry)
    return character_page("reverse", character, form=form, entry=entry, obstacles=obstacles)
