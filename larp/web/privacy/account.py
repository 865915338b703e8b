"""Downloading one's data, and erasing one's account."""

from larp.accounts.passwords import confirm_owner
from larp.foundation import clock
from larp.foundation.i18n import _, _l
from larp.privacy import erasure
from larp.privacy.download import archive_of
from larp.privacy.erasure_mail import paid_for
from larp.registration.lookup import require_all_open
from larp.registration.models import SIGNED_UP
from larp.registration.terms import is_upcoming
from larp.web.kit.access import signed_in
from larp.web.kit.fields import Form, SecretField, TextField
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me, sign_out
from larp.web.kit.pages import Response, done, download, page, pages, refusals_shown_on

blueprint = pages("own_data", "/account")


class ConfirmPasswordForm(Form):
    proof = SecretField(_l("Your password"), required=True, render_kw={"autocomplete": "current-password"})


class ConfirmAddressForm(Form):
    proof = TextField(_l("Type your mail address"), required=True, longest=254, render_kw={"autocapitalize": "none"})


@blueprint.get("/data")
@signed_in
def show() -> Response:
    return page("privacy/data.html", registrations=erasure.registrations_of(me()))


@blueprint.post("/data")
@signed_in
@limiter.limit("10/hour", key_func=lambda: str(me().id))
def archive() -> Response:
    return download(archive_of(me()), f"dramatis-{clock.now():%Y-%m-%d}.zip", "application/zip")


@blueprint.route("/erase", methods=["GET", "POST"])
@signed_in
@limiter.limit("10/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def erase() -> Response:
    require_all_open(account := me())
    form = ConfirmPasswordForm() if account.password_hash else ConfirmAddressForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            confirm_owner(account, form["proof"].data, field="proof")
            erasure.erase(account)
            sign_out()
            return done(_("Your account is erased."), "home.index")
    upcoming = [each for each in erasure.registrations_of(account) if is_upcoming(each.event)]
    return page(
        "privacy/erase.html",
        form=form,
        needed_by=erasure.campaigns_left_without_organiser(account),
        places=[each.event for each in upcoming if each.status in SIGNED_UP],
        payments={each.event: paid for each in upcoming if (paid := paid_for(each))},
    )
