"""What a player is told of instalments and fees, and their own discount code and sponsoring."""

from markupsafe import Markup

from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.registration import cancellation_fees, discount_codes, money, prices
from larp.registration.instalments import plan_of
from larp.registration.lookup import own_registration
from larp.registration.models import SIGNED_UP, Registration, SignupTerms, Status
from larp.registration.terms import is_upcoming, terms_of
from larp.web.kit.access import signed_in
from larp.web.kit.fields import Form, TextField
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, fragment, page, pages, refusals_shown_on
from larp.web.registration.forms import AmountField

blueprint = pages("own_price", "/events/<slug:event>/me/price")


class OwnPriceForm(Form):
    code = TextField(_l("Discount code"), longest=40, render_kw={"autocapitalize": "characters", "autocomplete": "off"})
    sponsorship = AmountField(
        _l("Pay this much more, to sponsor others"),
        description=_l("It lets the organisers lower the price for someone who could not come otherwise."),
    )


def price_notes(registration: Registration, terms: SignupTerms, total: int, *, with_plan: bool) -> Markup:
    """When a place at this price is paid, what cancelling it costs, and the way to a code or to sponsoring."""
    event, may_change = registration.event, is_upcoming(registration.event)
    return fragment(
        "prices/_notes.html",
        event=event,
        registration=registration,
        terms=terms,
        total=total,
        instalments=plan_of(event, terms).instalments(None, total) if with_plan else [],
        fees=cancellation_fees.fees_ahead(registration, terms, total) if may_change else [],
        asks_code=may_change and (registration.discount_code_id or (total and discount_codes.has_codes(event))),
        asks_sponsors=may_change and (terms.sponsoring or registration.sponsorship),
    )


@blueprint.route("", methods=["GET", "POST"])
@signed_in
@limiter.limit("20/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def edit(event: Event) -> Response:
    registration, terms = own_registration(me(), event), terms_of(event)
    code, given = discount_codes.code_of(registration), registration.sponsorship
    form = OwnPriceForm(
        code=code.code if code else "", sponsorship=money.format_for_input(given, terms.currency) if given else ""
    )
    if not (terms.sponsoring or given):
        del form.sponsorship
    elif not discount_codes.has_codes(event):
        del form.code
    back = "me.show" if registration.status in (*SIGNED_UP, Status.TOO_YOUNG) else "signup.review"
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if "sponsorship" in form:
                prices.set_sponsorship(me(), registration, form.sponsorship.amount(terms.currency))
            if "code" in form:
                discount_codes.use_code(me(), registration, form.code.data)
            total = money.format_amount(prices.quote_for(registration).total, terms.currency)
            return done(_("Your place comes to %(total)s.", total=total), back, event=event)
    return page("registration/edit.html", form=form, title=_("Your price"), back=back)
