"""The organiser's forms."""

import wtforms
from wtforms import BooleanField, DateField, FieldList, FormField, IntegerField, RadioField, SelectField
from wtforms.validators import InputRequired, NumberRange, Optional

from larp.events.rights import Privacy
from larp.foundation.errors import Refused
from larp.foundation.i18n import _l
from larp.registration import money
from larp.registration.form_models import QuestionKind
from larp.registration.questions import MOST_OPTIONS
from larp.signup.managing_places import LONGEST_HOLD_MINUTES, LONGEST_OFFER_HOURS
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices

MOST_PLACES = 100_000
PRIVACY_NAMES = {
    Privacy.CONTACT: _l("Like contact details"),
    Privacy.BASICS: _l("Like a name"),
    Privacy.WISHES: _l("Like casting wishes"),
    Privacy.CHARACTER: _l("Like a character's secrets"),
    Privacy.DIET: _l("Like diet"),
    Privacy.ACCESS: _l("Like access needs"),
    Privacy.HEALTH: _l("Like health"),
    Privacy.CALIBRATION: _l("Like limits"),
    Privacy.FLAGS: _l("Like flags"),
}


class AmountField(TextField):
    def __init__(self, label: str, **options: object) -> None:
        super().__init__(label, longest=20, render_kw={"inputmode": "decimal", "class": "amount"}, **options)  # type: ignore[arg-type]

    def amount(self, currency: money.Currency) -> int:
        """Return the amount in the currency's smallest unit. A blank is 0."""
        try:
            return money.parse_amount(self.data or "0", currency)
        except Refused as refusal:
            raise Refused(refusal.message, field=self.name) from None


def places_field(label: str, description: str = "") -> IntegerField:
    return IntegerField(label, [Optional(), NumberRange(0, MOST_PLACES)], description=description)


class SectionForm(Form):
    title = TextField(_l("Title"), required=True, longest=60)
    introduction = ParagraphField(_l("Introduction"), description=_l("Markdown works here."))


class OptionForm(wtforms.Form):
    option = IntegerField(validators=[Optional()], widget=wtforms.widgets.HiddenInput())
    text = TextField(_l("Option"))
    price = AmountField(_l("Price"))
    places = places_field(_l("Places"))


class QuestionForm(Form):
    title = TextField(_l("Question"), required=True, longest=500)
    hint = TextField(_l("Hint"), longest=2000)
    kind = SelectField(_l("Kind"), choices=choices({kind: kind.label for kind in QuestionKind}), coerce=QuestionKind)
    options = FieldList(FormField(OptionForm), _l("Options"), max_entries=MOST_OPTIONS)
    only_one = BooleanField(_l("Only one of these options can be chosen"))
    required = BooleanField(_l("Required"), description=_l("Those who have signed up already are not held to it."))
    privacy = SelectField(_l("Who may see the answers"), coerce=Privacy, default=Privacy.CONTACT)
    shown_after = SelectField(_l("Ask it"), coerce=int, default=0)
    section_id = SelectField(_l("Section"), coerce=int)


class StandardForm(Form):
    title = TextField(_l("Question"), required=True)
    hint = TextField(_l("Hint"), longest=2000)
    mode = RadioField(_l("It is"))


class TicketForm(Form):
    name = TextField(
        _l("Name"), required=True, longest=80, description=_l("Such as Player, Crew, Subsidised or Sponsor.")
    )
    description = TextField(_l("Description"), longest=500)
    price = AmountField(_l("Price"), description=_l("Leave it empty for a free ticket."))
    reprice = BooleanField(
        _l("This price also applies to those who have signed up already"),
        description=_l(
            "Otherwise they keep the price that they saw. A price that you set for one person stays either way."
        ),
    )
    capacity = places_field(
        _l("Places"),
        _l(
            "Leave it empty to be limited only by the event's capacity. For crew, or a ticket that is not on the "
            "form, this many are also kept from everyone else."
        ),
    )
    plays = BooleanField(
        _l("Its holders are players, and are cast"), default=True, description=_l("Untick this for crew.")
    )
    listed = BooleanField(
        _l("People can choose it on the form"), default=True, description=_l("Otherwise only an organiser gives it.")
    )


class SharedCapForm(Form):
    name = TextField(_l("Name"), required=True, longest=80, description=_l("Such as Players, or Indoor beds."))
    capacity = IntegerField(_l("Places between them"), [InputRequired(), NumberRange(1, MOST_PLACES)])
    ticket_type_ids = CheckboxesField(_l("Ticket types that share it"), coerce=int)


class AllocationForm(Form):
    method = RadioField(
        _l("Places go"),
        choices=choices({"first-come": _l("To whoever comes first"), "lottery": _l("By lottery, when you draw it")}),
        description=_l("Calling a lottery off gives its entrants places in the order in which they came."),
    )
    offer_hours = IntegerField(
        _l("Hours to accept an offer from the waiting list"), [InputRequired(), NumberRange(1, LONGEST_OFFER_HOURS)]
    )
    hold_minutes = IntegerField(
        _l("Minutes for which a place is held while someone fills in the form"),
        [Optional(), NumberRange(0, LONGEST_HOLD_MINUTES)],
        description=_l("With 0, places go to whoever finishes first. A lottery holds none."),
    )
    handovers = BooleanField(_l("People may hand their ticket to someone else"))


class PersonTicketForm(Form):
    ticket = SelectField(
        _l("Ticket type"), coerce=int, description=_l("Another type costs its price of today, in place of their own.")
    )


class BirthDateForm(Form):
    born = DateField(_l("Date of birth"), [InputRequired()])
