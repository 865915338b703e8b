"""The ways in and out: making an account, signing in, and mailed links."""

from flask import flash, redirect, request

from larp import mail
from larp.accounts import links, passwords
from larp.accounts.addresses import normalise_address
from larp.accounts.models import Account
from larp.accounts.tokens import digest
from larp.events.second_factor import campaigns_requiring
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.web.accounts.code_rate_limit import use_code
from larp.web.accounts.forms import AddressForm, CodeForm, FollowLinkForm, NewAccountForm, SignInForm
from larp.web.kit import identity
from larp.web.kit.access import public
from larp.web.kit.guards import limiter
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.kit.urls import local_path, next_path

blueprint = pages("entry", "/account")


def _let_in(account: Account, path: str) -> Response:
    identity.sign_in(account)
    if account.second_factor is None and campaigns_requiring(account):
        return done(None, "second_factor.show", next=path)
    return redirect(path, 303)


def _address_typed() -> str:
    """As a digest, since it is a key in Redis."""
    try:
        return digest(normalise_address(request.form.get("email", "")))
    except Refused:
        return f"unreadable from {request.remote_addr}"


# A whole club may sign up from one network, so the tight limits are on each mail address.
from_one_network = limiter.shared_limit("2000/minute", "entry", methods=["POST"])
wrong_passwords = limiter.limit(
    "10/10 minutes", key_func=_address_typed, methods=["POST"], deduct_when=lambda response: response.status_code == 422
)
mails_to_one_address = limiter.shared_limit(
    "6/hour",
    "links",
    key_func=_address_typed,
    methods=["POST"],
    deduct_when=lambda response: response.status_code < 400,
)


@blueprint.route("/new", methods=["GET", "POST"])
@public
@from_one_network
@mails_to_one_address
def create() -> Response:
    form = NewAccountForm()
    if mail.is_set_up():
        del form.password
    if form.validate_on_submit():
        with refusals_shown_on(form):
            account = passwords.create_account(form.email.data, form.name.data, form.data.get("password"), next_path())
            if account is None:
                return done(None, "entry.link_sent")
            return _let_in(account, next_path())
    return page("accounts/create.html", form=form)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@public
@from_one_network
@wrong_passwords
def sign_in() -> Response:
    form = SignInForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            account = passwords.authenticate(form.email.data, form.password.data)
            if account.second_factor is None:
                return _let_in(account, next_path())
            identity.await_code(account)
            return done(None, "entry.code", next=next_path())
    return page("accounts/sign_in.html", form=form)


@blueprint.route("/code", methods=["GET", "POST"])
@public
@from_one_network
def code() -> Response:
    if (account := identity.awaiting_code()) is None:
        return done(_("Give your password again, then the code."), "entry.sign_in", tone="warning", next=next_path())
    form = CodeForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            use_code(account, form.code.data)
            return _let_in(account, next_path())
    return page("accounts/code.html", form=form)


@blueprint.post("/sign-out")
@public
def sign_out() -> Response:
    identity.sign_out()
    return done(_("You are signed out."), "entry.sign_in")


@blueprint.route("/link", methods=["GET", "POST"])
@public
@from_one_network
@mails_to_one_address
def ask_for_link() -> Response:
    form = AddressForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            links.ask_for_link(form.email.data, next_path())
            return done(None, "entry.link_sent")
    return page("accounts/ask_for_link.html", form=form)


@blueprint.get("/link-sent")
@public
def link_sent() -> Response:
    return page("accounts/link_sent.html")


@blueprint.get("/prove")
@public
def prove() -> Response:
    account = identity.visitor()
    if account is None or not account.must_prove:
        return redirect(next_path(), 303)
    return page("accounts/prove.html", account=account)


@blueprint.route("/link/<secret>", methods=["GET", "POST"])
@public
@from_one_network
def follow_link(secret: str) -> Response:
    """Only a press of the button uses the link up, because mail scanners open every link they see."""
    link = links.live_link(secret)
    form = FollowLinkForm()
    if link.account.second_factor is None or link.account.proven_at is None:
        del form.code
    if form.validate_on_submit():
        with refusals_shown_on(form):
            password_hash = passwords.hash_password(form.password.data) if form.password.data else None
            if "code" in form:
                use_code(link.account, form.code.data)
            account, path = links.follow_link(secret, password_hash)
            onward = _let_in(account, local_path(path))
            flash(_("You are signed in."), "success")
            return onward
    return page("accounts/follow_link.html", form=form, account=link.account)
