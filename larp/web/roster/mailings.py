"""Writing to people, and an event's mail."""

import secrets

from flask import request
from wtforms import HiddenField
from wtforms.validators import DataRequired, Length

from larp.events.models import Event, Staff
from larp.foundation.i18n import _l, ngettext
from larp.roster import mailings, reply_to_and_opt_outs
from larp.web.kit.access import my_roles, staff
from larp.web.kit.fields import Form, ParagraphField, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on
from larp.web.roster.people import asked_view, url_of

blueprint = pages("letters", "/events/<slug:event>/mail")


class LetterForm(Form):
    subject = TextField(_l("Subject"), required=True)
    body = ParagraphField(
        _l("Message"),
        required=True,
        description=_l("Plain text. {name} becomes each person's name, and {page} the address of their own page."),
        render_kw={"rows": 12},
    )
    key = HiddenField(validators=[DataRequired(), Length(max=64)], default=lambda: secrets.token_hex(16))


@blueprint.get("")
@staff(*mailings.WRITERS)
def index(event: Event) -> Response:
    paged = paginate(mailings.letters_of(me(), event), 20)
    failures = mailings.failures(me(), event) if Staff.ORGANISER in my_roles() else []
    return page(
        "roster/mail.html", event=event, paged=paged, counts=mailings.deliveries(paged.items), failures=failures
    )


@blueprint.route("/write", methods=["GET", "POST"])
@staff(*mailings.WRITERS)
def write(event: Event) -> Response:
    view, form = asked_view(), LetterForm()
    valid = form.validate_on_submit()
    if valid and "send" in request.form:
        with refusals_shown_on(form):
            subject, body = form.subject.data, form.body.data
            mailings.send(
                me(), event, view, subject, body, key=form.key.data or "", preview_digest=request.form["send"]
            )
            return done(None, "letters.index", event=event)
    people = mailings.recipients(me(), event, view)
    preview = None
    if valid and people:
        preview = [mailings.personalise(field.data, people[0]) for field in (form.subject, form.body)]
    return page(
        "roster/write.html",
        form=form,
        people=people,
        preview=preview,
        preview_digest=mailings.digest_of_recipients(people),
        reply_to=reply_to_and_opt_outs.reply_address(event, me().id),
        roster_url=url_of("roster.index", event, view),
    )


@blueprint.post("/retry")
@staff(Staff.ORGANISER)
def retry(event: Event) -> Response:
    count = mailings.retry_failures(me(), event)
    message = ngettext("%(num)s mail is being tried again.", "%(num)s mails are being tried again.", count)
    return done(message, "letters.index", event=event)
