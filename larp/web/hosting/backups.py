"""Downloading a backup or one campaign, and deleting a campaign."""

from typing import BinaryIO

from flask import send_file

from larp.accounts.passwords import confirm_owner
from larp.database import fetch, session
from larp.events.models import Campaign
from larp.foundation import clock
from larp.foundation.i18n import _
from larp.hosting import backups, whole_campaigns
from larp.transfer.backup.encryption import new_key
from larp.web.hosting.forms import DeleteCampaignForm, DownloadForm
from larp.web.hosting.site import wrong_passwords
from larp.web.kit.access import site_owners
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.kit.times import moment

blueprint = pages("backups", "/site")


@blueprint.route("/backups", methods=["GET", "POST"])
@site_owners
@wrong_passwords
def index() -> Response:
    form, nightly = DownloadForm(), backups.list_nightly()
    form.night.choices = choices({"": _("As it is now")} | {each.path.stem: moment(each.made_at) for each in nightly})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            confirm_owner(me(), form.proof.data, field="proof")
            night = form.night.data or ""
            return _encrypted(backups.take_away(me(), form.key.data, night), f"dramatis-{night or _today()}")
    if not nightly:
        del form.night
    return page(
        "hosting/backups.html",
        form=form,
        nightly=nightly,
        new_key=new_key(),
        days=backups.days_without_copy(session.connection()),
    )


@blueprint.post("/backups/copied")
@site_owners
def note_copied() -> Response:
    backups.note_copied(me())
    return done(_("Noted. You will be reminded in two weeks."), "backups.index")


@blueprint.get("/campaigns")
@site_owners
def campaigns() -> Response:
    return page("hosting/campaigns.html", campaigns=whole_campaigns.list_campaigns(me()))


@blueprint.route("/campaigns/<int:campaign_id>/export", methods=["GET", "POST"])
@site_owners
@wrong_passwords
def export_campaign(campaign_id: int) -> Response:
    campaign, form = fetch(Campaign, campaign_id), DownloadForm()
    del form.night
    if form.validate_on_submit():
        with refusals_shown_on(form):
            confirm_owner(me(), form.proof.data, field="proof")
            file = whole_campaigns.export_campaign(me(), campaign, form.key.data)
            return _encrypted(file, f"{campaign.slug}-{_today()}")
    return page("hosting/export_campaign.html", form=form, subject=campaign, new_key=new_key())


@blueprint.route("/campaigns/<int:campaign_id>/delete", methods=["GET", "POST"])
@site_owners
@wrong_passwords
def delete_campaign(campaign_id: int) -> Response:
    campaign, form = fetch(Campaign, campaign_id), DeleteCampaignForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            confirm_owner(me(), form.proof.data, field="proof")
            message = _("%(name)s is deleted.", name=campaign.name)
            whole_campaigns.delete_campaign(me(), campaign, form.slug.data)
            return done(message, "backups.campaigns")
    return page("hosting/delete_campaign.html", form=form, subject=campaign)


def _today() -> str:
    return f"{clock.now():%Y-%m-%d}"


def _encrypted(file: BinaryIO, name: str) -> Response:
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=f"{name}.zip.age")
    response.headers["Cache-Control"] = "no-store"
    return response
