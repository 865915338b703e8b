"""The club's details, who may start events, and the doctor's findings."""

from larp.accounts.models import Account
from larp.accounts.passwords import confirm_owner
from larp.club import details, owners
from larp.database import fetch
from larp.foundation.i18n import _
from larp.foundation.settings import is_set_by_host, settings
from larp.hosting import doctor
from larp.web.hosting.forms import ClubForm, FounderForm
from larp.web.kit.access import site_owners
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("hosting", "/site")
wrong_passwords = limiter.shared_limit(
    "10/10 minutes",
    "owner's password",
    key_func=lambda: str(me().id),
    methods=["POST"],
    deduct_when=lambda response: response.status_code == 422,
)


@blueprint.route("", methods=["GET", "POST"])
@site_owners
def club() -> Response:
    form = ClubForm(obj=details.find_club(), web_address=settings().base_url)
    if is_set_by_host("fixed_base_url"):
        del form.web_address
    if form.validate_on_submit():
        with refusals_shown_on(form):
            address = form.data.get("web_address", "")
            details.save_details(me(), name=form.name.data, contact=form.contact.data, web_address=address)
            return done(_("Saved."), "hosting.club")
    return page("hosting/club.html", form=form, web_address=settings().base_url)


@blueprint.route("/organisers", methods=["GET", "POST"])
@site_owners
@wrong_passwords
def founders() -> Response:
    form = FounderForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            confirm_owner(me(), form.proof.data, field="proof")
            added = owners.add_founder(me(), form.email.data, as_owner=form.as_owner.data)
            return done(_("%(name)s can start events and campaigns.", name=added.name), "hosting.founders")
    return page("hosting/founders.html", form=form, founders=owners.list_founders(me()))


@blueprint.post("/organisers/<int:founder_id>/remove")
@site_owners
def remove_founder(founder_id: int) -> Response:
    owners.remove_founder(me(), fetch(Account, founder_id))
    return done(_("Removed. Their staff roles stay."), "hosting.founders" if me().owns_site else "home.index")


@blueprint.get("/health")
@site_owners
def health() -> Response:
    return page("hosting/health.html", findings=list(doctor.examine(settings())))
