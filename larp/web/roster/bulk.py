"""Acting on the people ticked in the roster, or on all that match."""

from dataclasses import replace

from flask import flash, redirect, request

from larp.events.models import Event, Staff
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _, ngettext
from larp.roster import bulk
from larp.roster.mailings import WRITERS, digest_of_recipients
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages, refusals_shown_on
from larp.web.roster.people import asked_view, url_of

blueprint = pages("bulk", "/events/<slug:event>/roster/together")


@blueprint.post("")
@staff(*WRITERS)
def choose(event: Event) -> Response:
    view, key = asked_view(), request.form.get("act", "")
    if request.form.get("whom") != "all":
        view = replace(view, id=tuple(request.form.getlist("id")))
        if not view.id:
            raise Refused(_("Tick some people first, or choose all that match."))
    if key == "write":
        return redirect(url_of("letters.write", event, view), 303)
    return redirect(url_of("bulk.confirm", event, view, act_key=_act(event, key).key), 303)


@blueprint.route("/<slug:act_key>", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def confirm(event: Event, act_key: str) -> Response:
    view, act, form = asked_view(), _act(event, act_key), Form()
    back = url_of("roster.index", event, replace(view, id=()))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            count = bulk.run_action(me(), event, act, view, request.form.get("preview_digest", ""))
            flash(ngettext("Done for %(num)s person.", "Done for %(num)s people.", count), "success")
            return redirect(back, 303)
    people = bulk.chosen_people(me(), event, view)
    return page(
        "roster/confirm.html", form=form, act=act, people=people, preview_digest=digest_of_recipients(people), back=back
    )


def _act(event: Event, key: str) -> bulk.BulkAction:
    if (act := bulk.actions_at(event).get(key)) is None:
        raise NotFound(_("Choose what to do from the list."))
    return act
