"""Writing an event's safety words and signals."""

from flask import request
from wtforms import Field, SelectField

from larp.events import safety_words
from larp.events.models import Event, Staff
from larp.events.safety_words import LONGEST_MEANING, LONGEST_SAFETY_WORD, MOST_SAFETY_WORDS, Delivery, SafetyWord
from larp.foundation.i18n import _
from larp.web.casting.forms import form_of
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, ParagraphField, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("safety_words", "/events/<slug:event>/set-up/safety-words")
SPARE_ROWS = 2


@blueprint.route("", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def edit(event: Event) -> Response:
    stored = safety_words.safety_words_of(event)
    sent = sum(name.startswith("name-") for name in request.form)
    rows = range(min(max(len(stored) + SPARE_ROWS, sent), MOST_SAFETY_WORDS))
    form = _form(stored, rows)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            words = safety_words.usual_safety_words(event) if "usual" in request.form else _typed(form, rows)
            changed = safety_words.save_safety_words(me(), event, words)
            said = _("Saved. Packets that are already printed need printing again.")
            return done(said if changed else _("Nothing changed."), "safety_words.edit", event=event)
    return page("setup/safety_words.html", event=event, form=form, rows=rows)


def _form(stored: list[SafetyWord], rows: range) -> Form:
    ways = choices({Delivery.SPOKEN.value: _("Spoken"), Delivery.SIGNAL.value: _("A signal")})
    fields: dict[str, Field] = {}
    for row in rows:
        fields[f"name-{row}"] = TextField(_("Word or signal"), longest=LONGEST_SAFETY_WORD)
        fields[f"delivery-{row}"] = SelectField(_("How it is given"), choices=ways, default=Delivery.SPOKEN.value)
        fields[f"meaning-{row}"] = ParagraphField(_("What it means"), longest=LONGEST_MEANING, render_kw={"rows": 2})
    data = {f"{name}-{row}": str(value) for row, each in enumerate(stored) for name, value in vars(each).items()}
    return form_of(fields, **data)


def _typed(form: Form, rows: range) -> list[SafetyWord]:
    typed = ([form[f"{name}-{row}"].data for name in ("name", "meaning", "delivery")] for row in rows)
    return [SafetyWord(name, meaning, Delivery(delivery)) for name, meaning, delivery in typed if name or meaning]
