"""The forms for prices, instalments, fees and payments."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any, Self

from wtforms import BooleanField, DateField, Field, HiddenField, IntegerField, RadioField, SelectField
from wtforms.validators import InputRequired, NumberRange, Optional

from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.registration import money
from larp.registration.instalments import MOST_DAYS
from larp.registration.models import PaymentMethod
from larp.registration.payments import Statement
from larp.registration.price_steps import MOST_STEPS, PriceStep, today_at
from larp.web.kit.fields import Form, TextField, choices
from larp.web.registration.forms import MOST_PLACES, AmountField

# Any other year is a slip, and one near 1 or 9999 cannot be reckoned with.
YEARS = range(2000, 2200)
_SHARE_HINT = _l("An amount such as 60, or a part of the price such as 25%.")


class DayField(DateField):
    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, [Optional(), self._check_year], **options)

    @staticmethod
    def _check_year(_form: object, field: Field) -> None:
        if field.data and field.data.year not in YEARS:
            field.errors = [*field.errors, _("Check the year.")]


class ShareField(TextField):
    """An amount, or a percentage of a price."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, longest=20, render_kw={"class": "amount"}, **options)

    def step(self, currency: money.Currency, day: date | None = None) -> PriceStep:
        try:
            if "%" not in self.data:
                return PriceStep(day, money.parse_amount(self.data or "0", currency))
            if not re.fullmatch(r"100|[0-9]{1,2}", digits := self.data.strip("%").strip()):
                raise Refused(_("Write a whole percentage from 0 to 100, like 25%."))
            return PriceStep(day, percent=int(digits))
        except Refused as refusal:
            raise Refused(refusal.message, field=self.name) from None


def typed_share(step: PriceStep, currency: money.Currency) -> str:
    return f"{step.percent}%" if step.percent else money.format_for_input(step.amount, currency)


def days_to_pay_field() -> IntegerField:
    return IntegerField(
        _l("Days to pay after getting a place"),
        [InputRequired(), NumberRange(0, MOST_DAYS)],
        description=_l("For whatever is due by then. With 0, people are given no last day for it."),
    )


class StepsForm(Form):
    """Rows of a date and an amount. A subclass may add ``first``, the amount that holds from the start."""

    @classmethod
    def showing(cls, steps: Sequence[PriceStep], currency: money.Currency, **stored: Any) -> Self:
        stored["first"] = next((typed_share(each, currency) for each in steps if each.day is None), "")
        for number, step in enumerate((each for each in steps if each.day), 1):
            stored |= {f"day_{number}": step.day, f"share_{number}": typed_share(step, currency)}
        return cls(**stored)

    def rows(self) -> list[tuple[Any, Any]]:
        return [(self[f"day_{number}"], self[f"share_{number}"]) for number in range(1, MOST_STEPS + 1)]

    def shown_rows(self) -> list[tuple[Any, Any]]:
        """Those in use, and two empty ones."""
        rows = self.rows()
        used = [number for number, row in enumerate(rows, 1) if any(each.data or each.errors for each in row)]
        return rows[: max(used, default=0) + 2]

    def steps(self, currency: money.Currency) -> list[PriceStep]:
        first: ShareField | None = getattr(self, "first", None)
        found = [first.step(currency)] if first and first.data else []
        for day, share in self.rows():
            if day.data and share.data:
                found.append(share.step(currency, day.data))
            elif day.data or share.data:
                message = _("Give both a date and an amount, or empty both.")
                raise Refused(message, field=share.name if day.data else day.name)
        return found


for _number in range(1, MOST_STEPS + 1):
    setattr(StepsForm, f"day_{_number}", DayField(_l("Date")))
    setattr(StepsForm, f"share_{_number}", ShareField(_l("Amount")))


class LaterPricesForm(StepsForm):
    reprice = BooleanField(
        _l("These prices also apply to those who have signed up already"),
        description=_l("Each then pays the price for the day of their sign-up. Otherwise they keep what they saw."),
    )


class InstalmentsForm(StepsForm):
    first = ShareField(_l("Deposit, due on getting a place"), description=_SHARE_HINT)
    rest_due_on = DayField(
        _l("The rest is due on"), description=_l("Leave it empty if everything is due on getting a place.")
    )
    days_to_pay = days_to_pay_field()


class FeesForm(StepsForm):
    first = ShareField(_l("Kept from the start"), description=_SHARE_HINT)
    for_everyone = BooleanField(
        _l("These fees also apply to those who have signed up already"),
        description=_l("Otherwise they are never charged more than the fees that they saw."),
    )


class CodeForm(Form):
    code = TextField(
        _l("Code"), required=True, longest=40, description=_l("Letters and digits. Case and spaces do not count.")
    )
    off = ShareField(_l("It takes off the ticket"), required=True, description=_SHARE_HINT)
    most_uses = IntegerField(
        _l("How many people can use it"),
        [Optional(), NumberRange(0, MOST_PLACES)],
        description=_l("Leave it empty for no limit."),
    )
    last_day = DayField(_l("Last day to use it"))
    ticket_type_id = SelectField(_l("Ticket type"), coerce=int, default=0)


class LapsingForm(Form):
    days_to_pay = days_to_pay_field()
    lapse_after_days = IntegerField(
        _l("Days from the warning until the place lapses"),
        [InputRequired(), NumberRange(0, MOST_DAYS)],
        description=_l("With 0, no place lapses."),
    )


class PersonPriceForm(Form):
    price = AmountField(
        _l("Their own price for the ticket"), description=_l("No code lowers it. Leave it empty for the usual price.")
    )
    reason = TextField(
        _l("Reason for that price"), description=_l("For those who keep the money. It is in the person's download too.")
    )
    code = TextField(_l("Discount code"), longest=40)
    sponsorship = AmountField(_l("Paid on top, to sponsor others"))
    pay_by = DayField(
        _l("More time to pay, until"), description=_l("Until then they are not late, and the door does not hold them.")
    )


class FeeForm(Form):
    fee = AmountField(
        _l("Cancellation fee"), description=_l("Kept out of what they have paid. Leave it empty to keep nothing.")
    )


class AmountForm(Form):
    direction = RadioField(_l("Record"), choices=choices({"in": _l("A payment"), "out": _l("A refund")}), default="in")
    amount = AmountField(_l("Amount"), required=True)
    paid_on = DayField(_l("Paid on"))
    method = SelectField(
        _l("Paid by"),
        choices=choices({each: each.label for each in PaymentMethod if each is not PaymentMethod.HANDOVER}),
        coerce=PaymentMethod,
        default=PaymentMethod.BANK,
    )

    def signed_amount(self, currency: money.Currency) -> int:
        return self.amount.amount(currency) * (-1 if self.direction.data == "out" else 1)

    def day(self, event: Event) -> date:
        """Return the day of the payment, which is today unless another is given."""
        day = self.paid_on.data or today_at(event)
        if day > today_at(event) and day != self.paid_on.object_data:
            raise Refused(_("That day has not come yet."), field="paid_on")
        return day

    def suggest(self, event: Event, statement: Statement) -> Self:
        """Fill in today, and what is to be paid next or paid back."""
        self.paid_on.data = today_at(event)
        if unsettled := statement.next_payment.amount if statement.next_payment else statement.balance.overpaid:
            self.direction.data = "out" if statement.balance.overpaid else "in"
            self.amount.data = money.format_for_input(unsettled, statement.terms.currency)
        return self


class PaymentForm(AmountForm):
    note = TextField(_l("Note"), description=_l("The person sees it too."))
    # The amount that was asked about. Sending it again is the yes.
    doubted = HiddenField()


class CorrectionForm(AmountForm):
    payer = SelectField(_l("Whose money it is"), coerce=int)
    note = TextField(_l("Note"), description=_l("The person sees it too."))
