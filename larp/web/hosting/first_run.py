"""The set-up link's pages: becoming the first owner, or restoring a backup."""

from urllib.parse import urlsplit

from flask import request

from larp.club.details import find_club, save_details
from larp.club.owners import has_owner
from larp.database import session
from larp.foundation.i18n import _
from larp.foundation.settings import is_set_by_host, settings
from larp.hosting import first_run
from larp.hosting.mail_setup import THIS_MACHINE
from larp.transfer.backup import archive, encryption, restoring
from larp.web.hosting.forms import FirstOwnerForm, RestoreForm
from larp.web.kit import identity
from larp.web.kit.access import public
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("first_run", "/setup/<setup_token>")


@blueprint.route("", methods=["GET", "POST"])
@public
def claim(setup_token: str) -> Response:
    first_run.require_setup_token(setup_token)
    # The link's holder is trusted, so the address that they reached it by is a fair first guess.
    is_local = urlsplit(request.host_url).hostname in THIS_MACHINE
    form = FirstOwnerForm(web_address=settings().base_url if is_local else request.host_url.rstrip("/"))
    if is_set_by_host("fixed_base_url"):
        del form.web_address
    if form.validate_on_submit():
        with refusals_shown_on(form):
            owner = first_run.claim_site(setup_token, form.email.data, form.name.data, form.password.data)
            address, contact = form.data.get("web_address", ""), club.contact if (club := find_club()) else ""
            save_details(owner, name=form.club.data, contact=contact, web_address=address)
            identity.sign_in(owner)
            if is_set_by_host("smtp_url"):
                return done(_("The site is yours."), "home.index")
            return done(_("The site is yours. One more step lets it send mail."), "mail_setup.edit")
    return page(
        "hosting/claim.html", form=form, setup_token=setup_token, may_restore=restoring.is_empty(session.connection())
    )


@blueprint.route("/restore", methods=["GET", "POST"])
@public
def restore(setup_token: str) -> Response:
    first_run.require_setup_token(setup_token)
    form = RestoreForm()
    if form.validate_on_submit():
        upload = form.file.data
        # On PostgreSQL, this request's own reading would hold up the dropping of the empty tables.
        session.close()
        with refusals_shown_on(form), encryption.decrypted(upload.stream, upload.filename, form.key.data) as plain:
            restoring.restore(archive.read_backup(plain, upload.filename))
            identity.sign_out()
            if not has_owner():
                message = _("The campaign is restored. If you had an account in it, use the same address here.")
                return done(message, "first_run.claim", setup_token=setup_token)
            message = _("The backup is restored. Sign in as before, then check the web address and set mail up.")
            return done(message, "entry.sign_in", next="/site")
    intro = _("Everything in the backup comes back: accounts, events, payments and codes. It may take a minute.")
    return page("kit/form_page.html", form=form, title=_("Restore a backup"), intro=intro, submit=_("Restore it"))
