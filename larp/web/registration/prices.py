"""An event's prices by date, instalments, discount codes, sponsoring, cancellation fees and lapsing."""

from functools import partial

from flask import request

from larp import mail
from larp.database import fetch
from larp.events.models import Event, Staff
from larp.events.rights import BOOKKEEPERS
from larp.foundation.i18n import _
from larp.registration import cancellation_fees, discount_codes, instalments, money, prices
from larp.registration.models import TicketType
from larp.registration.money_models import DiscountCode
from larp.registration.price_steps import PriceStep, read_steps
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of
from larp.signup import lapsing
from larp.web.kit.access import my_roles, staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.registration import money_forms

blueprint = pages("prices", "/events/<slug:event>/payments/prices")
bookkeeper = staff(*BOOKKEEPERS)
edit_page = partial(page, "registration/edit.html", back="prices.index")
steps_page = partial(page, "prices/steps.html")


@blueprint.get("")
@bookkeeper
def index(event: Event) -> Response:
    terms, tickets = terms_of(event), tickets_of(event)
    return page(
        "prices/index.html",
        event=event,
        terms=terms,
        tickets=[(each, read_steps(each.later_prices)) for each in tickets],
        ticket_names={each.id: each.name for each in tickets},
        plan=instalments.plan_of(event, terms),
        fees=read_steps(terms.cancellation_fees),
        codes=discount_codes.codes_of(event),
        sponsored=prices.sponsored_in_all(event),
        warnings=lapsing.standing_warnings(me(), event),
        has_mail=mail.is_set_up(),
        is_organiser=Staff.ORGANISER in my_roles(),
    )


@blueprint.route("/tickets/<int:ticket_type_id>", methods=["GET", "POST"])
@bookkeeper
def by_date(event: Event, ticket_type_id: int) -> Response:
    ticket, currency = fetch(TicketType, ticket_type_id, event_id=event.id), terms_of(event).currency
    form = money_forms.LaterPricesForm.showing(read_steps(ticket.later_prices), currency)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            prices.set_later_prices(me(), event, ticket, form.steps(currency), reprice=form.reprice.data)
            return _saved(event)
    intro = _(
        "It costs %(price)s until the first date. People pay the price of the day on which they sign up.",
        price=money.format_amount(ticket.price, currency),
    )
    title = _("Prices by date: %(ticket)s", ticket=ticket.name)
    return steps_page(event=event, form=form, title=title, intro=intro, legend=_("The price from each date on"))


@blueprint.route("/instalments", methods=["GET", "POST"])
@bookkeeper
def plan(event: Event) -> Response:
    terms = terms_of(event)
    form = money_forms.InstalmentsForm.showing(
        read_steps(terms.instalments), terms.currency, rest_due_on=terms.rest_due_on, days_to_pay=terms.days_to_pay
    )
    if form.validate_on_submit():
        with refusals_shown_on(form):
            steps, days = form.steps(terms.currency), form.days_to_pay.data or 0
            instalments.set_plan(me(), event, steps, rest_due_on=form.rest_due_on.data, days_to_pay=days)
            return _saved(event)
    intro = _("They hold for everyone, whenever they signed up. The door asks only for what is due by the day.")
    title = _("Deposit and instalments")
    return steps_page(event=event, form=form, title=title, intro=intro, legend=_("Instalments between the two, if any"))


@blueprint.route("/cancelling", methods=["GET", "POST"])
@bookkeeper
def fees(event: Event) -> Response:
    terms = terms_of(event)
    form = money_forms.FeesForm.showing(read_steps(terms.cancellation_fees), terms.currency)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            cancellation_fees.set_policy(me(), event, form.steps(terms.currency), for_everyone=form.for_everyone.data)
            return _saved(event)
    intro = _("The fee is kept out of what someone has paid, and the rest shows as owed back.")
    title = _("Cancellation fees")
    return steps_page(event=event, form=form, title=title, intro=intro, legend=_("Kept in all from each date on"))


@blueprint.route("/codes/new", methods=["GET", "POST"])
@blueprint.route("/codes/<int:discount_code_id>", methods=["GET", "POST"])
@bookkeeper
def edit_code(event: Event, discount_code_id: int | None = None) -> Response:
    code = None if discount_code_id is None else fetch(DiscountCode, discount_code_id, event_id=event.id)
    currency, form = terms_of(event).currency, money_forms.CodeForm()
    if code:
        stored = {key: getattr(code, key) for key in ("code", "most_uses", "last_day")}
        typed = money_forms.typed_share(PriceStep(None, code.amount, code.percent), currency)
        form = money_forms.CodeForm(off=typed, ticket_type_id=code.ticket_type_id or 0, **stored)
    form.ticket_type_id.choices = choices({0: _("Any")} | {each.id: each.name for each in tickets_of(event)})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            off = form.off.step(currency)
            details = discount_codes.CodeDetails(
                code=form.code.data,
                amount=off.amount,
                percent=off.percent,
                most_uses=form.most_uses.data,
                last_day=form.last_day.data,
                ticket_type_id=form.ticket_type_id.data or None,
            )
            discount_codes.save_code(me(), event, code, details)
            return _saved(event)
    return edit_page(form=form, title=_("A discount code"))


@blueprint.post("/codes/<int:discount_code_id>/remove")
@bookkeeper
def remove_code(event: Event, discount_code_id: int) -> Response:
    discount_codes.remove_code(me(), event, fetch(DiscountCode, discount_code_id, event_id=event.id))
    return done(_("The code is removed."), "prices.index", event=event)


@blueprint.post("/sponsoring")
@bookkeeper
def sponsoring(event: Event) -> Response:
    prices.offer_sponsoring(me(), event, offered=request.form.get("offered") == "y")
    return _saved(event)


@blueprint.route("/lapsing", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def lapse(event: Event) -> Response:
    form = money_forms.LapsingForm(obj=terms_of(event))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            to_pay, after = form.days_to_pay.data or 0, form.lapse_after_days.data or 0
            lapsing.set_lapsing(me(), event, days_to_pay=to_pay, days_after_warning=after)
            return _saved(event)
    intro = _(
        "Whoever is late with a payment is warned by mail. If they still do not pay, they lose their place and any "
        "role, and go to the back of the waiting list. The days count only once the mail has really gone."
    )
    return edit_page(form=form, title=_("Unpaid places"), intro=intro)


def _saved(event: Event) -> Response:
    return done(_("Saved."), "prices.index", event=event)
