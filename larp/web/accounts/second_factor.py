"""One's own second factor: setting it up, new recovery codes, and turning it off."""

import flask
from flask import request
from markupsafe import Markup

from larp.accounts import passwords, second_factor
from larp.accounts.models import Account, SecondFactor
from larp.events.second_factor import campaigns_requiring
from larp.foundation.i18n import _
from larp.printing import qr
from larp.web.accounts.code_rate_limit import password_tries, use_code
from larp.web.accounts.forms import CodeForm, FirstCodeForm
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me, sign_in
from larp.web.kit.pages import Response, created, done, page, pages, refusals_shown_on
from larp.web.kit.urls import next_path

blueprint = pages("second_factor", "/account/second-factor")

_CANDIDATE = "candidate secret"


@blueprint.route("", methods=["GET", "POST"])
@signed_in
@password_tries
def show() -> Response:
    account = me()
    return _manage(account, account.second_factor) if account.second_factor else _set_up(account)


def _set_up(account: Account) -> Response:
    # Kept in the cookie, because a phone may reload the page while its owner is in the authenticator app.
    secret = flask.session.setdefault(_CANDIDATE, second_factor.new_secret())
    form = FirstCodeForm()
    if account.password_hash is None:
        del form.current
    if form.validate_on_submit():
        with refusals_shown_on(form):
            passwords.confirm_password(account, form.data.get("current"))
            codes = second_factor.turn_on(account, secret, form.code.data, form.data.get("current"))
            sign_in(account)
            return _recovery_codes(codes)
    address = second_factor.address_for_apps(account, secret)
    return page(
        "accounts/second_factor_set_up.html",
        form=form,
        secret=secret,
        address=address,
        picture=Markup(qr.svg(address)),
        required_by=campaigns_requiring(account),
    )


def _manage(account: Account, factor: SecondFactor) -> Response:
    form = CodeForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            use_code(account, form.code.data)
            if "off" not in request.form:
                return _recovery_codes(second_factor.renew_recovery_codes(account, factor))
            second_factor.turn_off(account, account)
            sign_in(account)
            return done(_("Your second factor is off."), "account.show")
    return page("accounts/second_factor.html", form=form, factor=factor, required_by=campaigns_requiring(account))


def _recovery_codes(codes: list[str]) -> Response:
    return created("accounts/recovery_codes.html", codes=codes, onward=next_path(flask.url_for("account.show")))
