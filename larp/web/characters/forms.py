from typing import Any

from wtforms import BooleanField, IntegerField, RadioField, SelectField
from wtforms.validators import InputRequired, NumberRange

from larp.characters.ledger import LARGEST_AWARD
from larp.characters.naming import LONGEST_NAME
from larp.characters.rule_refusals import LONGEST_REASON
from larp.foundation.i18n import _l
from larp.web.kit.fields import Form, OnceForm, ParagraphField, TextField, choices
from rules.character_files import MAX_MONTAGE


def _reason() -> TextField:
    hint = _l("It goes in the ledger, where the player can read it.")
    return TextField(_l("Reason"), required=True, longest=LONGEST_REASON, description=hint)


def condition_field(**options: Any) -> RadioField:
    kinds = {"wound": _l("Wound"), "taboo": _l("Taboo"), "trigger": _l("Trigger")}
    return RadioField(_l("Condition"), default="wound", choices=choices(kinds), **options)


class NameForm(Form):
    name = TextField(
        _l("The character's name"), required=True, longest=LONGEST_NAME, description=_l("For the badge and the packet.")
    )


class ReasonForm(Form):
    reason = _reason()


class AwardForm(OnceForm):
    amount = IntegerField(_l("Amount"), [InputRequired(), NumberRange(1, LARGEST_AWARD)])
    reason = _reason()


class BulkAwardForm(AwardForm):
    everyone = BooleanField(_l("Give it to every active character that has a player, not only to those ticked"))


class SpendForm(OnceForm):
    montage = ParagraphField(
        _l("Training Montage"), longest=MAX_MONTAGE, description=_l("A few lines on how your character learned this.")
    )


class SpendDecisionForm(Form):
    comment = TextField(_l("Comment for the player"), longest=LONGEST_REASON)


class RemoveForm(Form):
    held = RadioField(_l("What is lost"))
    reason = _reason()


class FlawForm(Form):
    name = TextField(_l("Name of the Flaw"), required=True)
    attribute = RadioField(_l("Attribute"))
    points = IntegerField(_l("Points"), [InputRequired(), NumberRange(1, 1000)], default=1)
    condition = condition_field(description=_l("A Quality that would weaken such a Flaw will need your approval."))
    reason = _reason()


class FactionForm(Form):
    faction = SelectField(_l("New faction"))
    reason = _reason()


class BudgetForm(Form):
    budget = RadioField(_l("Budget"))
    reason = _reason()


class RetireForm(Form):
    fate = RadioField(_l("How the story ends"), choices=choices({"retired": _l("Retired"), "dead": _l("Dead")}))
    carry_percent = IntegerField(
        _l("Share carried on, in per cent"),
        [InputRequired(), NumberRange(0, 100)],
        default=50,
        description=_l("Of all that was earned, spent or not. The player's next character starts with it."),
    )
    reason = _reason()
