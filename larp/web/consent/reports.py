"""Reporting an incident, and seeing who holds each staff role."""

from larp.consent import cases
from larp.consent.models import Case, CaseKind
from larp.consent.report_readers import say_whom_to_turn_to
from larp.events.models import Event, Staff
from larp.events.rights import grants_at
from larp.foundation.i18n import _
from larp.web.consent.forms import ReadersForm, ReportForm, lines
from larp.web.consent.own import sending_limit
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("reports", "/events/<slug:event>")


@blueprint.route("/report", methods=["GET", "POST"])
@signed_in
@sending_limit
def new(event: Event) -> Response:
    registration = cases.require_participant(me(), event)
    form = ReportForm()
    form.offer_readers(event, me())
    if form.validate_on_submit():
        with refusals_shown_on(form), form.asking_about_mentions():
            names, readers, anonymous = lines(form.names.data), form.chosen_readers(), form.anonymous.data
            case = cases.report_incident(
                me(), event, form.text.data, readers, names=names, anonymous=anonymous, urgent=form.urgent.data
            )
            return _sent(event, case)
    sent = cases.own_reports(me(), event)
    unread = cases.list_unread(event, sent)
    named, text = [name for case in unread for name in case.names], "\n".join(case.text for case in unread)
    advice = say_whom_to_turn_to(event, me(), named, text) if unread else ""
    context = {"event": event, "registration": registration, "sent": sent, "unread": unread, "advice": advice}
    return page("consent/report.html", form=form, **context)


@blueprint.route("/report/<own_case_key>/readers", methods=["GET", "POST"])
@signed_in
@sending_limit
def choose_readers(event: Event, own_case_key: str) -> Response:
    cases.require_participant(me(), event)
    case, form = cases.get_own_case(me(), event, own_case_key), ReadersForm()
    form.offer_readers(event, me())
    if form.validate_on_submit():
        with refusals_shown_on(form), form.asking_about_mentions():
            return _sent(event, cases.choose_readers_again(me(), event, own_case_key, form.chosen_readers()))
    return page("consent/readers.html", event=event, case=case, form=form)


def _sent(event: Event, case: Case) -> Response:
    then = "reports.new" if case.kind is CaseKind.REPORT else "consent.flags"
    if not cases.list_unread(event, [case]):
        news = _("Sent. Only those whom you chose can read it.")
        if case.anonymous and case.unannounced:
            news = f"{news} {_('It reaches them on the next hour.')}"
        return done(news, then, event=event)
    news = _("It is kept, but nobody can read it yet.")
    return done(f"{news} {say_whom_to_turn_to(event, me(), case.names, case.text)}", then, tone="warning", event=event)


@blueprint.get("/who-sees-what")
@signed_in
def who_sees_what(event: Event) -> Response:
    registration = cases.require_participant(me(), event)
    grants = grants_at(event)
    holders = {role: list(dict.fromkeys(each.account for each in grants if each.role is role)) for role in Staff}
    return page("consent/who_sees_what.html", event=event, registration=registration, holders=holders)
