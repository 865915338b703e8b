"""Card payments: setting Stripe up, a player's way there and back, and Stripe's webhook."""

from flask import request

from larp.books import card_payments, card_sync, stripe_setup
from larp.books.stripe_api import EVENT_TYPES
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _l
from larp.registration.books_models import CheckoutState
from larp.registration.lookup import own_registration
from larp.web.kit.access import public, signed_in, staff
from larp.web.kit.fields import Form, SecretField
from larp.web.kit.guards import csrf, limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("card_payments")
bookkeeper = staff(*BOOKKEEPERS)
calls_stripe = limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
SETUP = "/events/<slug:event>/payments/cards"
OUTCOMES: dict[CheckoutState | None, tuple[str, str]] = {
    CheckoutState.PAID: (_l("Thank you. Your payment is recorded."), "success"),
    CheckoutState.PROCESSING: (_l("Thank you. Your payment is on its way, and can take some days."), "info"),
    CheckoutState.OPEN: (_l("Stripe has not confirmed a payment yet. If you paid, it will show here soon."), "info"),
}


class StripeKeysForm(Form):
    secret_key = SecretField(
        _l("Secret key"),
        required=True,
        longest=300,
        description=_l("From Developers, API keys, in Stripe's dashboard. It is checked, kept and never shown again."),
        render_kw={"autocomplete": "off"},
    )
    signing_secret = SecretField(
        _l("Signing secret of a webhook"), longest=300, render_kw={"autocomplete": "new-password"}
    )


@blueprint.route(SETUP, methods=["GET", "POST"])
@bookkeeper
@calls_stripe
def setup(event: Event) -> Response:
    form = StripeKeysForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            stripe_setup.connect_stripe(me(), event, form.secret_key.data, form.signing_secret.data)
            return done(_("Stripe accepts the key."), "card_payments.setup", event=event)
    return page(
        "books/cards.html",
        event=event,
        form=form,
        account=card_sync.stripe_account_of(event),
        source=stripe_setup.event_with_key(me(), event),
        webhook_url=stripe_setup.webhook_url(event),
        event_types=EVENT_TYPES,
    )


@blueprint.post(f"{SETUP}/reuse")
@bookkeeper
@calls_stripe
def reuse(event: Event) -> Response:
    stripe_setup.reuse_key(me(), event)
    return done(_("Stripe accepts the key."), "card_payments.setup", event=event)


@blueprint.post(f"{SETUP}/offer")
@bookkeeper
def offer(event: Event) -> Response:
    stripe_setup.offer_cards(me(), event, offered=request.form.get("offered") == "yes")
    return done(_("Saved."), "card_payments.setup", event=event)


@blueprint.post(f"{SETUP}/remove")
@bookkeeper
def remove(event: Event) -> Response:
    stripe_setup.disconnect_stripe(me(), event)
    return done(_("The key is removed."), "card_payments.setup", event=event)


@blueprint.post("/events/<slug:event>/me/card")
@signed_in
@calls_stripe
def pay(event: Event) -> Response:
    registration = own_registration(me(), event)
    try:
        url = card_payments.start_checkout(me(), registration, request.form.get("amount", 0, type=int))
    except Conflict as refusal:
        return done(refusal.message, "me.show", tone="warning", event=event)
    # Browsers hold a form's redirect to the policy's form-action, and a club's Checkout may be on a domain of its own.
    response = page("books/to_stripe.html", event=event, url=url)
    response.headers["Refresh"] = f"0; url={url}"
    return response


@blueprint.get("/events/<slug:event>/me/card/back")
@signed_in
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id))
def back(event: Event) -> Response:
    state = card_payments.finish_checkout(me(), own_registration(me(), event))
    message, tone = OUTCOMES.get(state, ("", "info"))
    return done(str(message), "me.show", tone=tone, event=event)


@blueprint.post("/stripe/<int:event_id>")
@public
@csrf.exempt  # type: ignore[untyped-decorator]
def webhook(event_id: int) -> Response:
    card_sync.receive_webhook(event_id, request.get_data(), request.headers.get("Stripe-Signature", ""))
    return Response(status=200)
