"""The page that works out a roll, for each game."""

from typing import TypeVar

from flask import request
from werkzeug.datastructures import MultiDict

from larp.characters import character_search
from larp.characters.access import DIRECTING, character_for
from larp.characters.models import Character, Standing
from larp.database import fetch, session
from larp.events.rights import require
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.foundation.rule_words import colon, worded
from larp.play import call_sheets, conflicts, dramatic_moments, rolls
from larp.play.models import CallSheet, Roll
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, refusals_shown_on
from larp.web.kit.urls import id_in
from larp.web.play.forms import ConflictForm, MomentForm, RollForm, or_the_same, rated
from larp.web.play.frame import directed_event, table_page, tap_key
from rules import SheetView
from rules.core_rpg.conflicts import SCOPES, STORY_CHANGES, Approach, unopposed
from rules.core_rpg.sheet import StarSheet
from rules.morra import pools
from rules.morra.sheet import MorraSheet
from rules.morra.spells import backlash_on
from rules.morra.table import DIFFICULTIES

Form = TypeVar("Form", bound=RollForm)
MOST_MATCHES = 6


def moment_page(character: Character, sheet: MorraSheet) -> Response:
    view, call_sheet, terms = character.genre.view(sheet), _call_sheet(character), None
    form = _form(MomentForm, view, difficulty="10")
    target, helpers = _others(form, character, call_sheet)
    form.help_attribute.choices = or_the_same(view.attributes, _("The same"))
    form.help_skill.choices = or_the_same(view.skills, _("The same"))
    items = pools.item_bonuses(sheet, form.skill.data) if form.skill.data in sheet.book.skills else []
    for field, sources in ((form.items, items), (form.left_out, pools.penalties(sheet, form.attribute.data))):
        field.choices = choices(
            {each.name: f"{worded(each.name)} {each.points:+}".replace(" -", " −") for each in sources}
        )
    if form.validate():
        moment = dramatic_moments.DramaticMoment(
            form.attribute.data,
            form.skill.data,
            form.difficulty.data,
            form.against_armor.data,
            target,
            form.items.data or (),
            form.wild_card.data or 0,
            form.left_out.data or (),
            helpers,
            form.help_attribute.data or "",
            form.help_skill.data or "",
            form.help_numbers,
            form.no_backlash.data,
        )
        with refusals_shown_on(form):
            terms = dramatic_moments.work_out_terms(
                me(), character, dramatic_moments.with_montage_difficulty(call_sheet, moment)
            )
            if _is_rolling():
                return _show(dramatic_moments.roll(me(), character, moment, tap_key(), form.dice.data, call_sheet))
    context = {"call_sheet": call_sheet, "bands": DIFFICULTIES, "backlash": backlash_on(sheet, form.skill.data)}
    return _page("moment", character, form, view=view, terms=terms, **context)


def conflict_page(star: Character, sheet: StarSheet) -> Response:
    view, terms = star.genre.view(sheet), None
    form = _form(ConflictForm, view, story_change="Minor")
    target, helpers = _others(form, star, None)
    form.attribute.choices = choices({each.id: f"{each.name} {sheet.energy(each.id)}" for each in view.attributes})
    form.story_change.choices = choices({name: f"{worded(name)}{colon()}{unopposed(name)}" for name in STORY_CHANGES})
    form.target_attribute.choices = or_the_same(view.attributes, _("The same"))
    form.target_skill.choices = or_the_same(view.skills, _("The same"))
    form.help_trait.choices = or_the_same((*view.attributes, *view.skills), _("The same Skill"))
    offered = _descriptions(sheet, form.attribute.data, form.skill.data)
    form.descriptions.choices = choices(offered)
    if form.validate():
        applying = {each.partition(":")[0] for each in form.descriptions.data or () if each in offered}
        approach = Approach(
            form.attribute.data,
            form.skill.data,
            strength="strength" in applying,
            weakness="weakness" in applying,
            description=("helps" in applying) - ("hinders" in applying),
            money_shot=form.money_shot.data or 0,
            stunt=form.stunt.data or 0,
            bonus_die=form.bonus_die.data,
            other=form.other.data or 0,
        )
        conflict = conflicts.ConflictRoll(
            approach,
            form.story_change.data,
            form.more_damage.data or 0,
            form.opponent.data,
            target,
            form.target_attribute.data or "",
            form.target_skill.data or "",
            helpers,
            form.help_trait.data or "",
            form.help_numbers,
            form.scope.data,
        )
        with refusals_shown_on(form):
            # A second tap finds the Money Shot's energy gone, so it must find its roll first.
            if _is_rolling():
                return _show(conflicts.roll(me(), star, conflict, tap_key(), form.dice.data))
            terms = conflicts.work_out_terms(me(), star, conflict)
    return _page("conflict", star, form, view=view, terms=terms, scope=SCOPES.get(form.scope.data))


def _form(kind: type[Form], view: SheetView, **usual: str) -> Form:
    """What was sent; or at first the character's best traits, and whatever the address names."""
    sent = request.form
    if request.method != "POST":
        best = {
            name: max(ratings, key=lambda each: each.rating).id
            for name, ratings in (("attribute", view.attributes), ("skill", view.skills))
        }
        named = {name: text for name, text in request.args.items() if text and name not in ("key", "dice")}
        sent = MultiDict(best | usual | named | {"key": kind(None).key.data})  # type: ignore[assignment]
    # Every POST's token is checked before it gets here, and a GET has none.
    form = kind(sent, meta={"csrf": False})
    form.attribute.choices, form.skill.choices = rated(view.attributes), rated(view.skills)
    return form


def _call_sheet(character: Character) -> CallSheet | None:
    if (wanted := request.args.get("call_sheet", type=int)) is None:
        return None
    call_sheet = fetch(CallSheet, wanted)
    require(me(), call_sheet.event, *DIRECTING)
    if call_sheets.turn_of(call_sheet, character.id) is None:
        raise NotFound(_("%(name)s is not on this Call Sheet.", name=character.name))
    return call_sheet


def _others(
    form: RollForm, character: Character, call_sheet: CallSheet | None
) -> tuple[Character | None, list[Character]]:
    """Offer those who are chosen, in the scene or found by the search. Gives the chosen target and helpers."""

    def chosen(text: str) -> Character:
        return character_for(me(), id_in(text))

    target = chosen(form.target.data) if form.target.data else None
    helpers = [chosen(each) for each in (form.helpers.data or ())[: rolls.MOST_HELPERS + 2]]
    at_hand = [*filter(None, [target]), *helpers]
    if call_sheet:
        at_hand += [each.turn.character for each in call_sheets.turn_order(me(), call_sheet)]
    if form.search.data and (event := call_sheet.event if call_sheet else directed_event(character)):
        found = character_search.find_characters(me(), event, form.search.data, standing=Standing.ACTIVE)
        at_hand += session.scalars(found.where(Character.id != character.id).limit(MOST_MATCHES))
    names = {str(c.id): c.name for c in sorted(at_hand, key=lambda c: c.name) if c.playable and c.id != character.id}
    form.target.data = form.target.data or ""
    form.target.choices, form.helpers.choices = choices({"": _("Nobody")} | names), choices(names)
    return target, helpers


def _descriptions(sheet: StarSheet, attribute: str, skill: str) -> dict[str, str]:
    """Each names its trait, so that a tick does not carry over to another's."""
    details = sheet.details
    offers = (
        (f"strength:{attribute}", details.strengths.get(attribute), "+2"),
        (f"weakness:{attribute}", details.weaknesses.get(attribute), "−2"),
        (f"helps:{skill}", details.descriptions.get(skill), "+2"),
        (f"hinders:{skill}", details.descriptions.get(skill), "−2"),
    )
    return {key: f"{worth} {text}" for key, text, worth in offers if text}


def _is_rolling() -> bool:
    return "roll" in request.form


def _show(made: Roll) -> Response:
    return done(None, "table.result", character_id=made.character_id, roll_id=made.id)


def _page(template: str, character: Character, form: RollForm, **context: object) -> Response:
    return table_page(template, character, form=form, rolls=rolls.recent_rolls(me(), character), **context)
