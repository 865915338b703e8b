"""A player's letter on what their character did."""

from flask import request

from larp.characters.access import DIRECTING
from larp.event_lifecycle import closing
from larp.events.models import Event, EventFeature
from larp.foundation.i18n import _, _l
from larp.story import recaps
from larp.story.reading import own_place
from larp.story.size_limits import LONGEST_NOTE
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import Form, ParagraphField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("recaps", "/events/<slug:event>", feature=EventFeature.SURVEYS)


class RecapForm(Form):
    body = ParagraphField(
        _l("Your letter"),
        required=True,
        longest=LONGEST_NOTE,
        description=_l("What happened to your character, what did they decide, and what do they want next?"),
        render_kw={"rows": 12},
    )


@blueprint.route("/me/what-my-character-did", methods=["GET", "POST"])
@signed_in
def write(event: Event) -> Response:
    registration = own_place(me(), event)
    recap = recaps.own_recap(me(), registration)
    form = RecapForm(data={"body": recap.body if recap else ""})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            recaps.write(me(), registration, form.body.data)
            return done(_("Your letter has reached the Director."), "recaps.write", event=event)
    return page(
        "surveys/recap.html",
        event=event,
        form=form,
        recap=recap,
        character=recaps.subject_of(registration),
        for_award=recaps.is_condition(event),
    )


@blueprint.post("/close/letters")
@staff(*DIRECTING)
def require_for_award(event: Event) -> Response:
    closing.require_recaps(me(), event, required=bool(request.form.get("required")))
    return done(None, "closing.show", event=event)
