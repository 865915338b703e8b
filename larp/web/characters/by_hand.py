"""Typing in one character of a running campaign, and giving any character to a player or taking it back."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from flask import flash
from wtforms import BooleanField, IntegerField, SelectField
from wtforms.validators import NumberRange, Optional

from larp.characters.access import DIRECTING
from larp.characters.game_parts import opener_of
from larp.characters.starting import unowned_kinds
from larp.events.game_words import group_labels
from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.recasting import changing_players
from larp.registration.models import Registration
from larp.transfer.characters.columns import OWN, TRAIT
from larp.transfer.characters.typing_in import type_in
from larp.web.characters.forms import ReasonForm
from larp.web.characters.frame import character_page, get_directed_character
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import Form, ParagraphField, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from rules import Genre
from rules.character_files import MAX_AWARD
from rules.opening import MAX_RATING

blueprint = pages("by_hand")
NOBODY = 0


class TypedCharacterForm(Form):
    character = TextField(_l("Character's name"), required=True)
    player = SelectField(_l("Player"), coerce=int, default=NOBODY, description=_l("One of those who have signed up."))
    unspent = IntegerField(_l("Points unspent"), [Optional(), NumberRange(0, MAX_AWARD)])
    backstory = ParagraphField(_l("Backstory"))
    keep = BooleanField(_l("If it breaks a rule, keep it as the Director's exception"))


class PlayerForm(ReasonForm):
    player = SelectField(_l("Player"), coerce=int)
    swap = BooleanField(_l("If they have another Lead, take that one back"))


@blueprint.route("/events/<slug:event>/characters/type-in", methods=["GET", "POST"])
@staff(*DIRECTING)
def new(event: Event) -> Response:
    form = _form_for(event.genre)
    form.player.choices = _players(changing_players.candidates(me(), [event]), _("Nobody yet"))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            typed = (each for each in form if each.name not in ("player", "keep") and each.type != "CSRFTokenField")
            cells = {each.name: str(each.data) for each in typed if each.data not in (None, "")}
            character, notes = type_in(me(), event, cells, form.player.data, keep=form.keep.data)
            for note in notes[:3]:
                flash(note, "warning")
            return done(_("The character is in."), "character.show", character_id=character.id)
    return page("characters/type_in.html", form=form, event=event)


@blueprint.route("/characters/<int:character_id>/direct/player", methods=["GET", "POST"])
@signed_in
def player(character_id: int) -> Response:
    character = get_directed_character(character_id)
    form = PlayerForm(data={"player": character.player_id or NOBODY})
    people = changing_players.candidates(me(), character.campaign.events)
    options = _players(people, _("Nobody: take it back") if character.player else _("Nobody"))
    if character.player and character.player.id not in people:
        options += choices({character.player.id: character.player.name})
    form.player.choices = options
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if form.player.data == NOBODY:
                recast = changing_players.take_back(me(), character, form.reason.data)
            else:
                recast = changing_players.give(me(), character, form.player.data, form.reason.data, swap=form.swap.data)
            for event in recast:
                flash(_("The cast of %(event)s has changed, and needs publishing again.", event=event.name), "warning")
            said = _("The character has this player now.") if character.player_id else _("The character has no player.")
            return done(said, "character.history", character_id=character.id)
    return character_page("player", character, form=form)


def _players(people: Mapping[int, Registration], nobody: str) -> list[Any]:
    """Namesakes are told apart by the day of their sign-up, as a Director may not read addresses."""
    names = Counter(each.folded_name for each in people.values())
    labels = {
        key: each.name if names[each.folded_name] == 1 else f"{each.name} ({each.created_at:%Y-%m-%d %H:%M})"
        for key, each in people.items()
    }
    return choices({NOBODY: nobody} | labels)


def _form_for(genre: Genre) -> TypedCharacterForm:
    """With a field for each thing that this game's sheet states, named as its column would be."""
    opener, fields = opener_of(genre), dict[str, object]()
    for key, label in group_labels(genre).items():
        things = genre.factions if key == "faction" else genre.archetypes
        options = {"": _("Choose…")} | {each.id: each.name for each in things}
        fields[key] = SelectField(label, choices=choices(options), default="")
    if len(kinds := {each.id: each.name for each in unowned_kinds(genre)}) > 1:
        fields["kind"] = SelectField(_("Kind of character"), choices=choices(kinds), default=next(iter(kinds)))
    if opener.holdable.things:
        for key, name in opener.traits.names.items():
            fields[TRAIT + key] = IntegerField(name, [Optional(), NumberRange(0, MAX_RATING)])
        hint = _("One on each line, with any choice in brackets.")
    else:
        hint = _("One on each line, with its rank if that is over 1.")
    fields["list"] = ParagraphField(opener.held_title, description=hint)
    for each in opener.columns:
        fields[OWN + each.id] = TextField(each.name, longest=2_000, description=each.summary)
    form: TypedCharacterForm = type("GameCharacterForm", (TypedCharacterForm,), fields)()
    return form
