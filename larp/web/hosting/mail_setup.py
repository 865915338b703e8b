"""Choosing a mail provider, and sending a test message."""

from dataclasses import asdict

from flask import request

from larp.foundation.i18n import _
from larp.foundation.settings import is_set_by_host
from larp.hosting import mail_setup
from larp.hosting.mail_setup import PROVIDERS, MailAccount
from larp.web.hosting.forms import MailForm
from larp.web.kit.access import site_owners
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("mail_setup", "/site/mail")
test_messages = limiter.shared_limit("30/hour", "test messages", key_func=lambda: str(me().id), methods=["POST"])


@blueprint.route("", methods=["GET", "POST"])
@site_owners
@test_messages
def edit() -> Response:
    present, chosen = mail_setup.present_account(), request.args.get("provider")
    provider = PROVIDERS.get(chosen or "")
    if chosen is None and present:
        shown = present
    else:
        shown = MailAccount(provider.host, None, provider.security) if provider else MailAccount()
    form = MailForm(data=asdict(shown))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            mail_setup.save_account(me(), MailAccount(**{name: form[name].data for name in asdict(shown)}))
            return _test_message_sent()
    if shown is present and shown.user:
        form.password.description = _("Leave it empty to keep the saved one.")
    return page(
        "hosting/mail.html",
        form=form,
        present=present,
        providers=PROVIDERS,
        provider=provider,
        shows_form=bool(chosen or present or form.errors),
        set_by_host=is_set_by_host("smtp_url"),
    )


@blueprint.post("/test")
@site_owners
@test_messages
def send_test() -> Response:
    mail_setup.send_test_message(me())
    return _test_message_sent()


@blueprint.post("/off")
@site_owners
def turn_off() -> Response:
    mail_setup.turn_off(me())
    return done(_("Mail is off, and its password is forgotten."), "mail_setup.edit")


def _test_message_sent() -> Response:
    message = _("A test message is on its way to %(email)s. If it does not come, look among spam.", email=me().email)
    return done(message, "mail_setup.edit")
