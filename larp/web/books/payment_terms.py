"""Saying how people pay: the club's bank account, a link, and the organiser's own words."""

from wtforms import IntegerField
from wtforms.validators import InputRequired, NumberRange

from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.foundation.i18n import _, _l
from larp.registration import ways_to_pay
from larp.registration.terms import set_currency, set_reminder_days, terms_of
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, ParagraphField, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("payment_terms", "/events/<slug:event>/payments")


class PaymentTermsForm(Form):
    currency = TextField(_l("Currency"), required=True, longest=3, description=_l("A code, such as EUR, GBP or USD."))
    account_holder = TextField(
        _l("Account holder"), longest=ways_to_pay.LONGEST_HOLDER, description=_l("Exactly as the bank has it.")
    )
    iban = TextField(
        _l("IBAN"), longest=60, description=_l("For euros, each player also gets a QR code for their banking app.")
    )
    bic = TextField(_l("BIC"), longest=20)
    link = TextField(
        _l("Payment link"),
        longest=2000,
        description=_l(
            "{amount}, {cents}, {currency} and {reference} are filled in for each player,"
            " as in https://paypal.me/ourclub/{amount}{currency}."
        ),
    )
    payment_instructions = ParagraphField(
        _l("Anything else that they need to know"),
        description=_l("Such as an account that has no IBAN. It is on their page and in reminders."),
    )
    remind_after_days = IntegerField(
        _l("Days from getting a place to an automatic reminder"),
        [InputRequired(), NumberRange(0, 365)],
        description=_l(
            "With 0, no reminder goes by itself. A payment with a last day is reminded a week before and a day after."
        ),
    )


@blueprint.route("/terms", methods=["GET", "POST"])
@staff(*BOOKKEEPERS)
def edit(event: Event) -> Response:
    terms = terms_of(event)
    form = PaymentTermsForm(
        currency=terms.currency_code,
        account_holder=terms.account_holder,
        iban=ways_to_pay.spaced_iban(terms),
        bic=terms.bic,
        link=terms.payment_link,
        payment_instructions=terms.payment_instructions,
        remind_after_days=terms.remind_after_days,
    )
    if form.validate_on_submit():
        with refusals_shown_on(form):
            set_currency(me(), event, form.currency.data)
            set_reminder_days(me(), event, form.remind_after_days.data or 0)
            ways_to_pay.set_ways_to_pay(
                me(),
                event,
                holder=form.account_holder.data,
                iban=form.iban.data,
                bic=form.bic.data,
                link=form.link.data,
                instructions=form.payment_instructions.data,
            )
            return done(_("Saved."), "payment_terms.edit", event=event)
    return page("books/payment_terms.html", event=event, form=form)
