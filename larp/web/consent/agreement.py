"""Writing the agreement, and reading any version of it."""

from larp.consent import agreements
from larp.events.models import STRENGTHS, Event, EventState, Staff
from larp.foundation.i18n import _, _l
from larp.web.kit.access import public, staff
from larp.web.kit.fields import Form, ParagraphField, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("agreement", "/events/<slug:event>/agreement")


class TextsForm(Form):
    conduct = ParagraphField(_l("Code of conduct"), required=True, description=_l("Markdown works: **bold**, - lists."))
    privacy = ParagraphField(_l("Privacy notice"), required=True)
    changes = TextField(_l("What has changed"), longest=1000, description=_l("Optional. Players see it when asked."))


@blueprint.route("/edit", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def edit(event: Event) -> Response:
    latest = agreements.current_agreement(event)
    form = TextsForm(conduct=latest.conduct, privacy=latest.privacy)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            new = agreements.revise(me(), event, form.conduct.data, form.privacy.data, form.changes.data)
            asked = _("This is now version %(version)s. Everyone is asked to accept it.", version=new.version)
            return done(_("Saved.") if new is latest else asked, "agreement.edit", event=event)
    versions = agreements.list_versions(me(), event)
    return page(
        "consent/edit.html", event=event, form=form, versions=versions, is_draft=event.state is EventState.DRAFT
    )


@blueprint.get("")
@blueprint.get("/<int:version>")
@public
def show(event: Event, version: int | None = None) -> Response:
    latest = agreements.current_agreement(event)
    shown = latest if version is None else agreements.version_of(event, version)
    return page("consent/agreement.html", event=event, agreement=shown, latest=latest, strengths=STRENGTHS)
