"""The forms of the table. Their options come from a sheet, so the pages fill them in."""

import re
from collections.abc import Iterable
from typing import Any

from wtforms import BooleanField, IntegerField, RadioField, SelectField, ValidationError
from wtforms.validators import InputRequired, NumberRange, Optional

from larp.characters.rule_refusals import LONGEST_REASON
from larp.foundation.i18n import _, _l
from larp.play.call_sheets import MOST_ACTS
from larp.play.models import Montage
from larp.play.rolls import MOST_HELPERS
from larp.web.characters.forms import RetireForm, condition_field
from larp.web.kit.fields import CheckboxesField, Form, OnceForm, ParagraphField, TextField, choices
from rules.core_rpg import conflicts, energy
from rules.views import RatingView
from rules.words import bracketed

LARGEST = 200
LONGEST_NOTES = 5_000
_NUMBERS = re.compile(rf"[\s,]*(?:[0-9]{{1,2}}(?:[\s,]+|$)){{0,{MOST_HELPERS}}}")


def rated(ratings: Iterable[RatingView]) -> list[Any]:
    return choices({each.id: f"{each.name} {each.rating}" for each in ratings})


def or_the_same(ratings: Iterable[RatingView], same: str) -> list[Any]:
    return choices({"": same} | {each.id: each.name for each in ratings})


def _number(label: str, least: int, most: int = LARGEST, **options: Any) -> IntegerField:
    return IntegerField(label, [Optional(), NumberRange(least, most)], **options)


def _points(label: str, most: int = LARGEST) -> IntegerField:
    return IntegerField(label, [InputRequired(), NumberRange(1, most)], default=1)


class RollForm(OnceForm):
    attribute = RadioField(_l("Attribute"))
    skill = SelectField(_l("Skill"))
    search = TextField(_l("Find a target or a helper"), longest=100, render_kw={"type": "search"})
    # These are checked by the service, since the search changes who is on offer.
    target = RadioField(_l("Against"), [Optional()], default="", validate_choice=False)
    helpers = CheckboxesField(_l("Helpers"), validate_choice=False)
    help = TextField(_l("Helpers' pools"), description=_l("Such as 8 10. Each full 5 lends 1."))
    dice = TextField(_l("Real dice"), longest=100, render_kw={"inputmode": "tel", "autocomplete": "off"})

    def validate_help(self, field: TextField) -> None:
        if not _NUMBERS.fullmatch(field.data):
            raise ValidationError(_("Give up to %(most)s numbers below 100, with spaces between.", most=MOST_HELPERS))

    @property
    def help_numbers(self) -> list[int]:
        return [int(each) for each in re.findall(r"[0-9]+", self.help.data)]


class MomentForm(RollForm):
    difficulty = _number(_l("Difficulty"), -LARGEST, default=10)
    against_armor = BooleanField(_l("It is someone's Script Armor"))
    wild_card = _number(_l("Wild Card"), -LARGEST)
    items = CheckboxesField(_l("Items in use"), validate_choice=False)
    left_out = CheckboxesField(_l("Leave out what does not bear on this roll"), validate_choice=False)
    help_attribute = SelectField(_l("Their Attribute"), [Optional()], default="")
    help_skill = SelectField(_l("Their Skill"), [Optional()], default="")
    no_backlash = BooleanField(_l("It is not a spell, or this law does not bind it"))


class ConflictForm(RollForm):
    scope = RadioField(
        _l("Scope"),
        default=conflicts.USUAL_SCOPE,
        choices=lambda: choices({key: each.name for key, each in conflicts.SCOPES.items()}),
    )
    story_change = SelectField(_l("Change to the story"), default="Minor")
    more_damage = _number(_l("More damage if you fail"), 0, 20, description=_l("Each point takes 2 off."))
    opponent = _number(_l("Or an opponent's Attribute + Skill"), 0, description=_l("This makes it opposed."))
    target_attribute = SelectField(_l("Their Attribute"), [Optional()], default="")
    target_skill = SelectField(_l("Their Skill"), [Optional()], default="")
    descriptions = CheckboxesField(_l("Descriptions that apply"), validate_choice=False)
    money_shot = _number(_l("Money Shot"), 0, 20, description=_l("Energy to burn, for +2 each."))
    stunt = _number(_l("Stunt"), 0, conflicts.MOST_STUNT, description=_l("Up to 3, from the Director."))
    bonus_die = BooleanField(_l("A bonus die, for %(cost)s story points", cost=conflicts.BONUS_DIE_COST))
    other = _number(_l("Other bonus or penalty"), -LARGEST)
    help = TextField(_l("Helpers' scores"), description=_l("Such as 2 3. Each adds an Attribute or a Skill."))
    help_trait = SelectField(_l("They lend"), [Optional()], default="")


class ConsequenceForm(OnceForm):
    attribute = RadioField(_l("Attribute"))
    points = _points(_l("Points dealt"))
    name = TextField(
        _l("Name"), required=True, description=_l("Such as Cracked ribs. The same name again makes it worse.")
    )
    condition = condition_field()
    note = TextField(_l("When it applies, or what ends it"))
    spent = CheckboxesField(
        _l("Specializations to spend"), description=_l("Of the roll's Attribute or Skill. Each removes 1 point.")
    )
    shielded = BooleanField(_l("Someone else's protection halves it"))


class CollateralForm(OnceForm):
    search = TextField(_l("Find a Lead"), longest=100, render_kw={"type": "search"})
    # Checked by the service, since the search changes who is on offer.
    leads = CheckboxesField(_l("Leads who agree to it"), validate_choice=False)
    points = _points(_l("Points that each takes"))


class ConversionForm(OnceForm):
    flaw = TextField(_l("Name of the Flaw"), required=True)


class DeathForm(RetireForm):
    fate = None  # type: ignore[assignment]


class RestoreForm(OnceForm):
    attribute = RadioField(_l("Attribute"))
    points = _points(_l("Points"))


class DamageForm(RestoreForm):
    shaken_off = _number(
        _l("Points to shake off"),
        0,
        description=_l("%(cost)s story points each, and only now.", cost=energy.SHAKE_OFF_COST),
    )


class HealingForm(OnceForm):
    attribute = RadioField(_l("Attribute"))
    reason = ParagraphField(_l("How the Star recovers"), required=True, longest=LONGEST_REASON)
    new_scene = BooleanField(_l("A scene has been played since the last healing scene"))


class RewardForm(OnceForm):
    reason = RadioField(
        _l("For"),
        choices=choices({name: bracketed(name, energy.in_words(worth)) for name, worth in energy.REWARDS.items()}),
    )
    points = _points(_l("Story points"))


class CallSheetForm(OnceForm):
    scene = SelectField(_l("From the schedule"), [Optional()], default="", description=_l("It brings its cast along."))
    name = TextField(_l("Name of the act"))
    number = _number(_l("Its place in the story"), 1, MOST_ACTS)
    setup = ParagraphField(
        _l("Scene I: the Setup"),
        longest=LONGEST_NOTES,
        description=_l("Where it is, and how things stand with the cast."),
    )
    conflict = ParagraphField(
        _l("Scene II: the Conflict"), longest=LONGEST_NOTES, description=_l("What goes wrong, and what is at stake.")
    )
    montage = RadioField(
        _l("Scene III: the Resolution"),
        default="",
        choices=choices({"": _l("Turns, with no Montage")} | {m.value: m.label for m in Montage}),
    )
    difficulty = _number(_l("A Montage's Difficulty"), 0)
    goal = _number(_l("Victory Points to end it"), 1, 10_000)


class SupportingForm(Form):
    kind = SelectField(_l("Challenge"))
    archetype = SelectField(_l("Archetype"), [Optional()], default="")
    faction = SelectField(_l("Faction"), [Optional()], default="")
    name = TextField(_l("Name"), longest=100, description=_l("Leave it empty to have one made up."))


class TurnForm(Form):
    attribute = RadioField(_l("Attribute"))
    skill = SelectField(_l("Skill"))
    wild_card = _number(_l("Wild Cards and help"), -LARGEST, description=_l("Items, and what helpers lend."))
