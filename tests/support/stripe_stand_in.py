"""A stand-in for Stripe on loopback, for the real library to talk to. It has the calls that Dramatis makes."""

import itertools
import json
import threading
from functools import partial

import pytest
from flask import Flask, abort, make_response, redirect, request
from werkzeug.serving import WSGIRequestHandler, make_server

from larp.books import stripe_api
from larp.foundation import clock

LIVE_KEY, TEST_KEY = "sk_live_inventedForTests01", "sk_test_inventedForTests02"
SIGNING_SECRET = "whsec_inventedForTests03"
FEE, DISPUTE_FEE, SMALLEST_AMOUNT = 25, 1500, 50


def refuse(status, message, code=None):
    abort(make_response({"error": {"type": "invalid_request_error", "message": message, "code": code}}, status))


class StandIn:
    """The methods are what happens at Stripe. Each adds to ``events``, which a test delivers when and as it likes."""

    def __init__(self):
        self.reset()

    def reset(self):
        self.keys = {LIVE_KEY, TEST_KEY}
        self.sessions, self.intents, self.refunds, self.disputes, self.webhooks = {}, {}, {}, {}, {}
        self.events, self.forbidden, self.is_down = [], set(), False
        # Called with each request's path, after its answer is made and before it is sent.
        self.meanwhile = lambda path: None
        self._numbers = itertools.count(1)

    @property
    def last_session(self):
        return list(self.sessions)[-1]

    def pay(self, session_id, *, delayed=False):
        found = self.sessions[session_id]
        assert found["status"] == "open", "Stripe takes no payment on a closed page."
        intent = self._new("pi", self.intents, object="payment_intent", status="processing", latest_charge=None)
        found |= {"status": "complete", "url": None, "payment_intent": intent["id"]}
        if not delayed:
            self._succeed(found)
        return self._announce("checkout.session.completed", found)

    def settle(self, session_id, *, succeeds=True):
        """End a delayed payment."""
        found = self.sessions[session_id]
        if succeeds:
            self._succeed(found)
        else:
            self.intents[found["payment_intent"]]["status"] = "requires_payment_method"
        return self._announce(f"checkout.session.async_payment_{'succeeded' if succeeds else 'failed'}", found)

    def refund(self, session_id, amount):
        about = self._about(session_id, amount)
        return self._announce(
            "refund.created", self._new("re", self.refunds, object="refund", status="succeeded", **about)
        )

    def fail_refund(self, event):
        refund = self.refunds[event["data"]["object"]["id"]]
        refund["status"] = "failed"
        return self._announce("refund.failed", refund)

    def dispute(self, session_id, *, inquiry=False):
        about = self._about(session_id, self.sessions[session_id]["amount_total"])
        taken = [] if inquiry else [{"amount": -about["amount"], "fee": DISPUTE_FEE, "currency": about["currency"]}]
        status = "warning_needs_response" if inquiry else "needs_response"
        made = self._new("du", self.disputes, object="dispute", status=status, balance_transactions=taken, **about)
        return self._announce("charge.dispute.created", made)

    def close_dispute(self, event, status):
        dispute = self.disputes[event["data"]["object"]["id"]]
        dispute["status"] = status
        if status == "won":
            dispute["balance_transactions"] += [
                {"amount": dispute["amount"], "fee": 0, "currency": dispute["currency"]}
            ]
        return self._announce("charge.dispute.closed", dispute)

    def deliver(self, browser, event_id, event, *, secret=SIGNING_SECRET, timestamp=None):
        """Post an event to Dramatis, signed as Stripe signs it."""
        import stripe

        body = json.dumps(event)
        headers = {"Stripe-Signature": stripe.WebhookSignature.generate_signature_header(body, secret, timestamp)}
        return browser.post(f"/stripe/{event_id}", data=body, content_type="application/json", headers=headers)

    def _about(self, session_id, amount):
        found = self.sessions[session_id]
        return {"amount": amount} | {name: found[name] for name in ("currency", "payment_intent", "livemode")}

    def _succeed(self, found):
        posting = {"amount": found["amount_total"], "fee": FEE, "currency": found["currency"]}
        charge = self._new("ch", {}, object="charge", balance_transaction=posting)
        self.intents[found["payment_intent"]] |= {"status": "succeeded", "latest_charge": charge}
        found["payment_status"] = "paid"

    def _new(self, prefix, kept, **fields):
        made = {"id": f"{prefix}_{next(self._numbers)}", "created": int(clock.now().timestamp())} | fields
        kept[made["id"]] = made
        return made

    def _announce(self, kind, about):
        data = {"object": json.loads(json.dumps(about))}
        self.events.append(self._new("evt", {}, object="event", type=kind, livemode=about["livemode"], data=data))
        return self.events[-1]


def _listed(items):
    """Newest first, and two a page, so that paging is exercised."""
    items = list(items)[::-1]
    if after := request.args.get("starting_after"):
        items = items[[each["id"] for each in items].index(after) + 1 :]
    return {"object": "list", "url": request.path, "data": items[:2], "has_more": len(items) > 2}


def _is_live():
    return "_live_" in request.authorization.token


def api_of(stripe):
    app = Flask(__name__)

    @app.before_request
    def check_key():
        if request.path.startswith("/v1/"):
            if stripe.is_down:
                abort(make_response({"error": {"type": "api_error"}}, 500, {"Stripe-Should-Retry": "false"}))
            if request.authorization.token not in stripe.keys:
                refuse(401, f"Invalid API Key provided: {request.authorization.token}")
            if request.path in stripe.forbidden:
                refuse(403, f"The provided key '{request.authorization.token}' does not have the required permissions.")

    @app.after_request
    def interrupt(response):
        stripe.meanwhile(request.path)
        return response

    def session_named(session_id):
        if (found := stripe.sessions.get(session_id)) is None or found["livemode"] != _is_live():
            refuse(404, f"No such checkout.session: {session_id}", "resource_missing")
        return found

    @app.post("/v1/checkout/sessions")
    def open_session():
        sent, price = request.form, "line_items[0][price_data]"
        if int(sent[f"{price}[unit_amount]"]) < SMALLEST_AMOUNT:
            refuse(400, "The Checkout Session's total amount due must add up to at least €0.50", "amount_too_small")
        assert 1800 <= int(sent["expires_at"]) - clock.now().timestamp() <= 86400
        made = stripe._new("cs", stripe.sessions, object="checkout.session", status="open", payment_status="unpaid")
        made |= {"amount_total": int(sent[f"{price}[unit_amount]"]), "currency": sent[f"{price}[currency]"]}
        made |= {"livemode": _is_live(), "payment_intent": None, "url": f"{request.host_url}pay/{made['id']}"}
        made |= {name: sent[name] for name in ("success_url", "client_reference_id")}
        made["sent"] = sent.to_dict()
        return made

    @app.get("/v1/checkout/sessions/<session_id>")
    def show_session(session_id):
        found = session_named(session_id)
        expands = request.args.get("expand[0]") == "payment_intent.latest_charge.balance_transaction"
        return found | {"payment_intent": stripe.intents.get(found["payment_intent"])} if expands else found

    @app.post("/v1/checkout/sessions/<session_id>/expire")
    def expire_session(session_id):
        if (found := session_named(session_id))["status"] != "open":
            refuse(400, "Only Checkout Sessions with a status in [open] can be expired.")
        found |= {"status": "expired", "url": None}
        stripe._announce("checkout.session.expired", found)
        return found

    def list_of(name):
        wanted = {key: request.args[key] for key in ("payment_intent", "status") if key in request.args}
        visible = [each for each in getattr(stripe, name).values() if each.get("livemode") in (None, _is_live())]
        return _listed(each for each in visible if wanted.items() <= each.items())

    lists = {
        "checkout/sessions": "sessions",
        "payment_intents": "intents",
        "refunds": "refunds",
        "disputes": "disputes",
    }
    for path, name in lists.items():
        app.add_url_rule(f"/v1/{path}", name, partial(list_of, name))

    @app.get("/v1/events")
    def list_events():
        since, kinds = request.args.get("created[gte]", 0, type=int), set(request.args.values())
        recent = [each for each in stripe.events if each["created"] >= since and each["livemode"] == _is_live()]
        return _listed(each for each in recent if each["type"] in kinds)

    @app.get("/v1/account")
    def show_account():
        return {"id": "acct_1", "object": "account", "business_profile": {"name": "The Invented Club"}}

    @app.post("/v1/webhook_endpoints")
    def add_webhook():
        return stripe._new("we", stripe.webhooks, url=request.form["url"], secret=SIGNING_SECRET)

    @app.delete("/v1/webhook_endpoints/<webhook_id>")
    def remove_webhook(webhook_id):
        return stripe.webhooks.pop(webhook_id, None) or refuse(404, "No such webhook endpoint", "resource_missing")

    @app.route("/pay/<session_id>", methods=["GET", "POST"])
    def hosted_page(session_id):
        if request.method == "GET":
            return "<title>Stand-in</title><form method=post><button>Pay at the stand-in</button></form>"
        stripe.pay(session_id)
        return redirect(stripe.sessions[session_id]["sent"]["success_url"], 303)

    return app


class Quiet(WSGIRequestHandler):
    def log(self, *_arguments):
        pass


@pytest.fixture(scope="session")
def stripe_server():
    stand_in = StandIn()
    server = make_server("127.0.0.1", 0, api_of(stand_in), threaded=True, request_handler=Quiet)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield stand_in, f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def stripe(stripe_server, monkeypatch):
    """An empty stand-in, which the app calls in place of Stripe."""
    stand_in, address = stripe_server
    stand_in.reset()
    monkeypatch.setattr(stripe_api, "API_ADDRESS", address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return stand_in
