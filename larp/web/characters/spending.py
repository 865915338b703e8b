"""The spend page, and what became of a spend."""

from dataclasses import replace

from flask import make_response, render_template, request, url_for

import rules
from larp.characters import spend_windows, spends
from larp.characters.models import Character, Spend, SpendState
from larp.characters.rule_refusals import bad_input_refused, require_playable
from larp.characters.sheet_changes import changes_between
from larp.characters.sheets import sheet_of
from larp.database import Json, fetch
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from larp.web.characters.basket import Basket, basket_sent, prefix_of
from larp.web.characters.controls import filter_offers
from larp.web.characters.forms import SpendDecisionForm, SpendForm
from larp.web.characters.frame import (
    character_page,
    get_directed_character,
    get_played_character,
    get_visible_character,
)
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, is_htmx, pages, refusals_shown_on
from larp.web.kit.urls import local_path

blueprint = pages("spend", "/characters/<int:character_id>")


@blueprint.route("/spend", methods=["GET", "POST"])
@signed_in
def shop(character_id: int) -> Response:
    character, form = get_played_character(character_id), SpendForm()
    require_playable(character)
    genre = character.genre
    # The creation points of a risen Budget are assigned on the same page.
    assigning = bool(request.args.get("assign") and genre.budgets)
    basket = basket_sent(genre) if request.method == "POST" else Basket(_to_start_with(character, form))
    if request.form.get("action") and form.validate_on_submit():
        with refusals_shown_on(form):
            response = _act(character, form, basket.purchases, assigning)
            return Response(status=204, headers={"HX-Redirect": response.location}) if is_htmx() else response
    sheet = sheet_of(character)
    with bad_input_refused():
        verdict = (genre.judge_assignment if assigning else genre.judge_spend)(sheet, basket.purchases)
        offers = (genre.assignment_offers if assigning else genre.offers)(sheet, basket.purchases)
    till: Json = {
        "form": form,
        "basket": basket,
        "prefix_of": prefix_of,
        "assigning": assigning,
        "verdict": verdict,
        "problems": [each for each in verdict.problems if each.code is not rules.ProblemCode.MONTAGE],
        "changes": changes_between(genre, sheet, verdict.after),
        "offer_list": filter_offers([_plannable(offer) for offer in offers]),
    }
    if is_htmx():
        return make_response(render_template("characters/_till_update.html", genre=genre, **till))
    closed = [] if character.late_spend_allowed else spend_windows.closed_for(character.campaign_id)
    return character_page("shop", character, sheet.balance, closed=closed, **till)


def _plannable(offer: rules.Offer) -> rules.Offer:
    """What only has to wait for the next episode is out of reach, not locked: it can go in a plan."""
    locks = tuple(each for each in offer.locked if each.code is not rules.ProblemCode.EPISODE_LIMIT)
    return offer if locks == offer.locked else replace(offer, locked=locks, affordable=False)


def _to_start_with(character: Character, form: SpendForm) -> list[Json]:
    if again := request.args.get("again", type=int):
        earlier = fetch(Spend, again, character_id=character.id)
        form.montage.data = earlier.montage
        return earlier.basket
    return character.plan if request.args.get("plan") else []


def _act(character: Character, form: SpendForm, basket: list[Json], assigning: bool) -> Response:
    if request.form["action"] == "plan":
        if not basket:
            raise Refused(_("The basket is empty. Put what you are saving for in it."))
        spends.save_plan(me(), character, basket)
        return done(_("Your plan is saved. Nothing has been spent."), "character.show", character_id=character.id)
    if character.genre.needs_montage and not form.montage.data:
        raise Refused(_("Write a few lines on how your character learned this."), field="montage")
    # The same form with another basket is another spend, as after the Back button.
    key = fingerprint([form.key.data, basket, form.montage.data])
    spend = spends.submit(me(), character, basket, form.montage.data, key=key, assigning=assigning)
    return done(None, "spend.show", character_id=character.id, spend_id=spend.id)


@blueprint.post("/plan/drop")
@signed_in
def drop_plan(character_id: int) -> Response:
    spends.save_plan(me(), get_played_character(character_id), [])
    return done(_("Your plan is dropped."), "character.show", character_id=character_id)


@blueprint.get("/spends/<int:spend_id>")
@signed_in
def show(character_id: int, spend_id: int) -> Response:
    character = get_visible_character(character_id)
    spend = fetch(Spend, spend_id, character_id=character.id)
    if is_htmx() and request.args.get("seen") == spend.outcome:
        return Response(status=204)
    return _spend_page(spend, SpendDecisionForm())


@blueprint.post("/spends/<int:spend_id>/decide")
@signed_in
def decide(character_id: int, spend_id: int) -> Response:
    spend, form = fetch(Spend, spend_id, character_id=get_directed_character(character_id).id), SpendDecisionForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if (decision := request.form.get("decision")) not in ("approve", "decline"):
                raise Refused(_("Choose to approve or to decline."))
            spends.decide(me(), spend, approve=decision == "approve", comment=form.comment.data)
            if spend.outcome is SpendState.REFUSED:
                return done(None, "spend.show", character_id=character_id, spend_id=spend_id)
            said = _("%(name)s: %(outcome)s.", name=spend.character.name, outcome=spend.outcome.label.lower())
            response = done(said, "spend.show", character_id=character_id, spend_id=spend_id)
            response.location = local_path(request.form.get("next"), response.location)
            return response
    return _spend_page(spend, form)


@blueprint.post("/spends/<int:spend_id>/withdraw")
@signed_in
def withdraw(character_id: int, spend_id: int) -> Response:
    spends.withdraw(me(), fetch(Spend, spend_id, character_id=get_played_character(character_id).id))
    return done(None, "spend.show", character_id=character_id, spend_id=spend_id)


def _spend_page(spend: Spend, form: SpendDecisionForm) -> Response:
    character, sheet = spend.character, sheet_of(spend.character)
    return character_page(
        "spend",
        character,
        sheet.balance,
        spend=spend,
        form=form,
        proposal=spends.preview_spend(spend, sheet) if spend.waiting else None,
        view=character.genre.view(sheet) if spend.outcome is SpendState.APPLIED else None,
        poll=url_for("spend.show", character_id=character.id, spend_id=spend.id, seen=spend.outcome),
    )
