"""One's own account: name, password, sign-ins and API tokens."""

from larp.accounts import passwords, sessions, tokens
from larp.accounts.addresses import normalise_name
from larp.foundation.i18n import _
from larp.web.accounts.code_rate_limit import password_tries
from larp.web.accounts.forms import NameForm, PasswordForm, TokenForm
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me, sign_in, sign_out
from larp.web.kit.pages import Response, created, done, page, pages, refusals_shown_on

blueprint = pages("account", "/account")


@blueprint.route("", methods=["GET", "POST"])
@signed_in
def show() -> Response:
    form = NameForm(obj=me())
    if form.validate_on_submit():
        with refusals_shown_on(form):
            me().name = normalise_name(form.name.data)
            return done(_("Saved."), "account.show")
    return page("accounts/show.html", form=form, account=me())


@blueprint.route("/password", methods=["GET", "POST"])
@signed_in
@password_tries
def password() -> Response:
    account, form = me(), PasswordForm()
    if account.password_hash is None:
        del form.current
    if form.validate_on_submit():
        with refusals_shown_on(form):
            passwords.change_password(account, form.password.data, form.data.get("current"))
            sign_in(account)
            return done(_("Your password is changed, and your other devices are signed out."), "account.show")
    return page("accounts/password.html", form=form)


@blueprint.post("/sign-out-everywhere")
@signed_in
def sign_out_everywhere() -> Response:
    sessions.sign_out_everywhere(me(), me())
    sign_out()
    return done(_("You are signed out on every device."), "entry.sign_in")


@blueprint.route("/tokens", methods=["GET", "POST"])
@signed_in
def api_tokens() -> Response:
    form = TokenForm()
    if form.validate_on_submit():
        issued = tokens.issue_token(me(), form.label.data)
        return created("accounts/tokens.html", form=form, issued=issued, tokens=tokens.tokens_of(me()))
    return page("accounts/tokens.html", form=form, issued=None, tokens=tokens.tokens_of(me()))


@blueprint.post("/tokens/<int:token_id>/revoke")
@signed_in
def revoke_token(token_id: int) -> Response:
    tokens.revoke_token(me(), token_id)
    return done(_("That token no longer works."), "account.api_tokens")


@blueprint.post("/tokens/revoke")
@signed_in
def revoke_all_tokens() -> Response:
    tokens.revoke_all(me())
    return done(_("None of your tokens works now."), "account.api_tokens")
