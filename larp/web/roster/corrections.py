"""Correcting someone's answers, or their unclaimed address."""

from flask import request

from larp.database import fetch
from larp.events.models import Event, Staff
from larp.foundation.i18n import _, _l, ngettext
from larp.registration import answers
from larp.registration.models import Registration
from larp.roster import corrections
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.registration import fields

blueprint = pages("corrections", "/events/<slug:event>/roster/<int:registration_id>")


class AddressForm(Form):
    email = TextField(_l("Mail address"), required=True, longest=254, render_kw={"inputmode": "email"})


@blueprint.route("/correct", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def correct_answers(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    standard, own = corrections.correctable(registration)
    stored = {each.key: getattr(registration, each.key) for each in standard}
    form = fields.correction_form(event, standard, stored, own, answers.own_answers(registration))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            values = {key: form[key].data for key in stored}
            count = corrections.correct_answers(me(), registration, values, fields.replies_in(form, own))
            news = ngettext("%(num)s answer is corrected.", "%(num)s answers are corrected.", count)
            return _back(registration, news if count else _("Nothing was changed."))
    intro = _(
        "What you change is kept in their history, and they are told if they have claimed their account. "
        "Only they can change their limits, flags, health answers and the roles that they refuse."
    )
    return _page(registration, form, _("Correct their answers"), intro)


@blueprint.route("/address", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def correct_address(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    if registration.account.claimed and request.method == "GET":
        return _back(registration, _("They have claimed their account, so only they can change its address."), "info")
    form = AddressForm(email=registration.account.email)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            corrections.correct_address(me(), registration, form.email.data)
            return _back(registration, _("The address is saved."))
    intro = _(
        "Whoever has the new address can claim this sign-up, so check it with care. A link or ticket that went to the "
        "old one stops working, and the safety team is told."
    )
    return _page(registration, form, _("Correct their address"), intro)


def _page(registration: Registration, form: Form, title: str, intro: str) -> Response:
    return page("roster/correct.html", registration=registration, form=form, title=title, intro=intro)


def _back(registration: Registration, message: str, tone: str = "success") -> Response:
    return done(message, "roster.person", tone=tone, event=registration.event, registration_id=registration.id)
