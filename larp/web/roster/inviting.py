"""Inviting an earlier event's players, and keeping sign-up for them until a set time."""

from zoneinfo import ZoneInfo

from flask import request
from wtforms import BooleanField, DateTimeLocalField, SelectField
from wtforms.validators import Optional

from larp.database import fetch
from larp.events.models import Event, Staff
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l, ngettext
from larp.registration.terms import takes_sign_ups, terms_of
from larp.roster import inviting
from larp.signup import early_access
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, ParagraphField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("inviting", "/events/<slug:event>/places/invitations")
organiser = staff(Staff.ORGANISER)
LIKELY_YEARS = range(2000, 2200)


class OpeningForm(Form):
    public_from = DateTimeLocalField(
        _l("Everyone else can sign up from"),
        [Optional()],
        format="%Y-%m-%dT%H:%M",
        description=_l("In the event's time zone. Leave it empty to let everyone in as soon as the event is open."),
    )


class InvitationForm(Form):
    earlier = SelectField(_l("Invite the players of"), coerce=int)
    with_crew = BooleanField(_l("Its crew too"))
    message = ParagraphField(
        _l("A word from you"), description=_l("Optional. It goes above the link. {name} becomes each person's name.")
    )


@blueprint.get("")
@organiser
def index(event: Event) -> Response:
    return _page(event)


@blueprint.post("/opening")
@organiser
def set_opening(event: Event) -> Response:
    form = _opening_form(event, sent=True)
    if form.validate():
        with refusals_shown_on(form):
            typed = form.public_from.data
            if typed and typed.year not in LIKELY_YEARS:
                raise Refused(_("Check the year."), field="public_from")
            early_access.set_public_opening(me(), event, typed and typed.replace(tzinfo=ZoneInfo(event.time_zone)))
            return done(_("Saved."), "inviting.index", event=event)
    return _page(event, opening=form)


@blueprint.post("")
@organiser
def send(event: Event) -> Response:
    form = _invitation_form(event, sent=True)
    if form.validate():
        with refusals_shown_on(form):
            earlier = fetch(Event, form.earlier.data)
            count = inviting.invite(me(), event, earlier, form.message.data, with_crew=form.with_crew.data)
            news = ngettext("%(num)s person is invited.", "%(num)s people are invited.", count)
            return done(news, "inviting.index", event=event)
    return _page(event, invitation=form)


def _opening_form(event: Event, *, sent: bool) -> OpeningForm:
    moment = terms_of(event).public_from
    return OpeningForm(request.form if sent else None, public_from=moment and event.local(moment).replace(tzinfo=None))


def _invitation_form(event: Event, *, sent: bool) -> InvitationForm:
    form, labels = InvitationForm(request.form if sent else None), {}
    for each in inviting.earlier_events(me(), event):
        count = len(inviting.not_yet_invited(me(), event, each, with_crew=False))
        labels[each.id] = ngettext(
            "%(event)s (%(num)s to invite)", "%(event)s (%(num)s to invite)", count, event=each.name
        )
    form.earlier.choices = choices(labels)
    return form


def _page(event: Event, opening: Form | None = None, invitation: Form | None = None) -> Response:
    invited, signed_up = inviting.count_invited(event)
    return page(
        "roster/inviting.html",
        event=event,
        opening=opening or _opening_form(event, sent=False),
        invitation=invitation or _invitation_form(event, sent=False),
        until=early_access.invited_only_until(terms_of(event)),
        is_open=takes_sign_ups(event),
        invited=invited,
        signed_up=signed_up,
    )
