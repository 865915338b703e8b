"""The safety team's desk: cases, reports and notices."""

from flask import request, url_for
from wtforms import RadioField

from larp.casting import flag_clashes
from larp.consent import alerts, casework, flag_review
from larp.consent.models import CaseKind, Decision
from larp.consent.visibility import desk_view_for
from larp.events.models import Event
from larp.events.rights import DESK
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.web.consent.desk import desk_page
from larp.web.consent.forms import staff_choices
from larp.web.kit.access import staff
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on

blueprint = pages("cases", "/events/<slug:event>/safety")


class NoteForm(Form):
    text = ParagraphField(_l("Add a note"), description=_l("For the case's readers alone. The player never sees it."))
    keep_out = CheckboxesField(_l("Staff who must not see this"), description=_l("It cannot be undone."), coerce=int)


class CaseDecisionForm(Form):
    decision = RadioField(_l("The team's decision"), choices=choices({each.value: each.label for each in Decision}))


@blueprint.get("")
@staff(*DESK)
def index(event: Event) -> Response:
    desk_view, view = desk_view_for(me(), event), request.args.get("show", "open")
    kinds = [kind for kind in CaseKind if (kind is CaseKind.REFUSED_MOVE) == (view == "refused")]
    paged = paginate(flag_review.list_cases(desk_view, kinds, closed=view in ("closed", "refused")))
    return desk_page("cases", desk_view, paged=paged, view=view)


@blueprint.get("/cases/<case_key>")
@staff(*DESK)
def show(event: Event, case_key: str) -> Response:
    desk_view = desk_view_for(me(), event)
    case, notes = casework.read(desk_view, case_key)
    form, decision = NoteForm(), CaseDecisionForm(formdata=None, decision=case.decision)
    form.keep_out.choices = staff_choices(event, me())
    return desk_page(
        "case",
        desk_view,
        case=case,
        notes=notes,
        form=form,
        decision=decision,
        flag=flag_review.load_flag_details(event, [case.flag], suggest=False)[0] if case.flag else None,
        someone_must_move=flag_clashes.asks_who_moves(case),
        readers=alerts.list_readers(event, [case]),
    )


@blueprint.post("/cases/<case_key>/notes")
@staff(*DESK)
def add_note(event: Event, case_key: str) -> Response:
    form = NoteForm()
    form.keep_out.choices = staff_choices(event, me())
    if form.validate_on_submit():
        with refusals_shown_on(form):
            casework.add_note(me(), event, case_key, form.text.data, form.keep_out.data or ())
            return done(_("Saved."), "cases.show", event=event, case_key=case_key)
    # The case is not shown again here: a failed request leaves no record of having read it.
    cancel = url_for("cases.show", event=event, case_key=case_key)
    return page("kit/form_page.html", title=_("Add a note"), form=form, submit=_("Save"), cancel=cancel)


@blueprint.post("/cases/<case_key>/decide")
@staff(*DESK)
def decide(event: Event, case_key: str) -> Response:
    form = CaseDecisionForm()
    if not form.validate_on_submit():
        raise Refused(_("Choose one of the three decisions."))
    casework.decide(me(), event, case_key, Decision(form.decision.data))
    return done(_("Decided."), "cases.show", event=event, case_key=case_key)


@blueprint.post("/cases/<case_key>/close")
@staff(*DESK)
def close(event: Event, case_key: str) -> Response:
    casework.set_closed(me(), event, case_key, True)
    return done(_("Closed. It is kept until the team erases it."), "cases.index", event=event)


@blueprint.post("/cases/<case_key>/reopen")
@staff(*DESK)
def reopen(event: Event, case_key: str) -> Response:
    casework.set_closed(me(), event, case_key, False)
    return done(_("Reopened."), "cases.show", event=event, case_key=case_key)


@blueprint.post("/cases/<case_key>/erase")
@staff(*DESK)
def erase(event: Event, case_key: str) -> Response:
    casework.erase(me(), event, case_key)
    return done(_("Erased."), "cases.index", event=event, show="closed")
