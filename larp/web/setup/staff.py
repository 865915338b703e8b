"""An event's staff."""

from flask import request

from larp.accounts.addresses import normalise_address
from larp.events import second_factor, staffing
from larp.events.models import Event, Staff
from larp.events.rights import DESK, grants_at, roles_of
from larp.foundation.i18n import _, _l
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, created, done, page, pages, refusals_shown_on
from larp.web.setup.forms import InvitationForm

blueprint = pages("staff", "/events/<slug:event>/set-up/staff")

# The work that an organiser's own role does not cover.
NEEDED = {
    Staff.CASTER: _l("Until someone has it, no cast can be made or published."),
    Staff.SAFETY: _l("Until someone has it, nobody reads flags or incident reports."),
    Staff.SECOND_CONTACT: _l("Until someone outside the safety team has it, what is about that team may reach nobody."),
    Staff.MEDIC: _l("Until someone has it, nobody reads health answers or emergency contacts."),
}


@blueprint.route("", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def index(event: Event) -> Response:
    form = InvitationForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            scope = event.campaign if form.whole_campaign.data else event
            roles = [Staff(role) for role in form.roles.data or []]
            if link := staffing.invite(me(), scope, form.email.data, form.name.data, roles):
                invitee, days = form.name.data or form.email.data, staffing.INVITATION_LIFETIME.days
                return created("setup/invitation_made.html", event=event, link=link, invitee=invitee, days=days)
            if normalise_address(form.email.data) == me().email:
                return done(_("Done. Its pages are now in your menu."), "staff.index", event=event)
            return done(_("Done. They have been sent a message."), "staff.index", event=event)
    runs_campaign = Staff.ORGANISER in roles_of(me(), event.campaign)
    grants = grants_at(event)
    return page(
        "setup/staff.html",
        event=event,
        form=form,
        grants=grants,
        unfilled={role: loss for role, loss in NEEDED.items() if all(grant.role is not role for grant in grants)},
        desk=DESK,
        invitations=staffing.list_invitations(me(), event),
        runs_campaign=runs_campaign,
        without_second_factor=second_factor.staff_without(event.campaign),
    )


@blueprint.post("/second-factor")
@staff(Staff.ORGANISER)
def require_second_factor(event: Event) -> Response:
    required = request.form["required"] == "yes"
    second_factor.require_of_staff(me(), event.campaign, required)
    news = _("Staff now need a second factor.") if required else _("A second factor is now optional.")
    return done(news, "staff.index", event=event)


@blueprint.post("/<int:grant_id>/remove")
@staff(Staff.ORGANISER)
def remove(event: Event, grant_id: int) -> Response:
    staffing.revoke_role(me(), event, grant_id)
    if Staff.ORGANISER not in roles_of(me(), event):
        return done(_("You are no longer an organiser of %(event)s.", event=event.name), "home.index")
    return done(_("Removed."), "staff.index", event=event)


@blueprint.post("/invitations/<int:invitation_id>/withdraw")
@staff(Staff.ORGANISER)
def withdraw_invitation(event: Event, invitation_id: int) -> Response:
    staffing.withdraw_invitation(me(), event, invitation_id)
    return done(_("That link no longer works."), "staff.index", event=event)
