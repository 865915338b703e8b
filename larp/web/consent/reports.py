"""Reporting an incident, and seeing who holds each staff role."""

from flask import flash

from larp.consent import cases
from larp.events import rights
from larp.events.models import Event, Staff
from larp.events.rights import grants_at
from larp.foundation.i18n import _
from larp.web.consent.forms import ReportForm, lines, staff_choices
from larp.web.consent.own import sending_limit
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("reports", "/events/<slug:event>")


@blueprint.route("/report", methods=["GET", "POST"])
@signed_in
@sending_limit
def new(event: Event) -> Response:
    registration = cases.require_part_in(me(), event)
    form = ReportForm()
    form.keep_out.choices = staff_choices(event, me())
    if form.validate_on_submit():
        with refusals_shown_on(form):
            case = cases.report_incident(
                me(),
                event,
                form.text.data,
                names=lines(form.names.data),
                keep_out=form.keep_out.data or (),
                anonymous=form.anonymous.data,
            )
            if cases.readers(event, [case]):
                return done(_("Your report is with the safety team."), "reports.new", event=event)
            flash(
                _(
                    "Your report is kept, but nobody can read it yet: the safety team has no member whom it does not "
                    "name or keep out. Ask an organiser to add someone whom you trust."
                ),
                "warning",
            )
            return done(None, "reports.new", event=event)
    team, sent = rights.holders(event, Staff.SAFETY), cases.own_reports(me(), event)
    return page("consent/report.html", event=event, registration=registration, form=form, team=team, sent=sent)


@blueprint.get("/who-sees-what")
@signed_in
def who_sees_what(event: Event) -> Response:
    registration = cases.require_part_in(me(), event)
    grants = grants_at(event)
    holders = {role: list(dict.fromkeys(each.account for each in grants if each.role is role)) for role in Staff}
    return page("consent/who_sees_what.html", event=event, registration=registration, holders=holders)
