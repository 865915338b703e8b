"""Letters and downtime actions."""

from wtforms import RadioField

from larp.characters.access import DIRECTING
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.story import downtime
from larp.story.models import DowntimeKind, DowntimeMessage
from larp.story.reading import own_place
from larp.story.size_limits import LONGEST_NOTE
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import Form, ParagraphField, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on

blueprint = pages("downtime", "/events/<slug:event>")

OWN_AT_ONCE = 10


class DowntimeForm(Form):
    kind = RadioField(
        _l("Send a"),
        choices=choices({each.value: each.label for each in (DowntimeKind.LETTER, DowntimeKind.ACTION)}),
        default=DowntimeKind.LETTER,
    )
    title = TextField(_l("To whom, or about what"), required=True)
    body = ParagraphField(_l("What your character writes or does"), required=True, longest=LONGEST_NOTE)


class AnswerForm(Form):
    answer = ParagraphField(_l("Your answer"), required=True, longest=LONGEST_NOTE, render_kw={"rows": 8})


@blueprint.route("/me/letters", methods=["GET", "POST"])
@signed_in
def own(event: Event) -> Response:
    registration, form = own_place(me(), event), DowntimeForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            downtime.send(me(), registration, DowntimeKind(form.kind.data), form.title.data, form.body.data)
            return done(_("It is sent. We will write when there is an answer."), "downtime.own", event=event)
    paged = paginate(downtime.own_messages(me(), registration), OWN_AT_ONCE)
    return page("story/own_letters.html", event=event, form=form, paged=paged, character=downtime.sender(registration))


@blueprint.get("/letters")
@staff(*DIRECTING)
def index(event: Event) -> Response:
    return page("story/letters.html", event=event, paged=paginate(downtime.messages_of(me(), event)))


@blueprint.route("/letters/<int:downtime_id>", methods=["GET", "POST"])
@staff(*DIRECTING)
def answer(event: Event, downtime_id: int) -> Response:
    message, form = fetch(DowntimeMessage, downtime_id, event_id=event.id), AnswerForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            downtime.answer(me(), event, message, form.answer.data)
            return done(_("Your answer is sent."), "downtime.index", event=event)
    return page("story/letter.html", event=event, message=message, form=form)
