"""Closing an event: the preview, its exceptions and the award."""

from flask import flash, request

from larp.characters.access import DIRECTING
from larp.event_lifecycle import closing
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, ngettext
from larp.registration.lookup import name_matches
from larp.story import recaps
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on

blueprint = pages("closing", "/events/<slug:event>/close")
EXCEPTION = "exception-"


@blueprint.route("", methods=["GET", "POST"])
@staff(*DIRECTING)
def show(event: Event) -> Response:
    form = Form()
    if not event.genre.has_sheets:
        return _close_without_awards(event, form)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            closing.set_exceptions(me(), event, _exceptions_sent())
            asked = request.args
            return done(_act(event), "closing.show", event=event, search=asked.get("search"), page=asked.get("page"))
    paged = paginate(closing.attendees(event).where(name_matches(request.args.get("search", ""))))
    record = closing.closing_of(event)
    return page(
        "characters/closing.html",
        event=event,
        form=form,
        paged=paged,
        dues=closing.preview(me(), event, paged.items),
        totals=closing.totals(event),
        closed_at=record and record.closed_at,
        early=clock.now() < event.starts_at,
        prefix=EXCEPTION,
        needs_recap=recaps.is_condition(event),
    )


def _close_without_awards(event: Event, form: Form) -> Response:
    if form.validate_on_submit():
        with refusals_shown_on(form):
            closing.close_event(me(), event)
            return done(None, "closing.show", event=event)
    record, early = closing.closing_of(event), clock.now() < event.starts_at
    return page("characters/closing_plain.html", form=form, closed_at=record and record.closed_at, early=early)


def _act(event: Event) -> str:
    match request.form.get("action"):
        case "close":
            return _close(event)
        case "include":
            closing.include_absent(me(), event)
    return _("The exceptions are saved. Nothing is awarded until you press the button that says so.")


def _close(event: Event) -> str:
    earlier = closing.totals(event).given
    count = closing.close_event(me(), event)
    said = ngettext(
        "Closed. %(num)s character got %(total)s.",
        "Closed. %(num)s characters got %(total)s in all.",
        count,
        total=event.genre.in_currency(closing.totals(event).given - earlier),
    )
    if missed := closing.count_without_character(me(), event):
        warning = ngettext(
            "%(num)s player has no active character, and got nothing. Award again once they have one.",
            "%(num)s players have no active character, and got nothing. Award again once they have one.",
            missed,
        )
        flash(warning, "warning")
    return said if count else _("Closed. Nothing more was awarded.")


def _exceptions_sent() -> dict[int, int | None]:
    sent = {name.removeprefix(EXCEPTION): text for name, text in request.form.items() if name.startswith(EXCEPTION)}
    try:
        return {int(key): int(text) if text.strip() else None for key, text in sent.items()}
    except ValueError:
        raise Refused(_("An exception is a whole number. Leave it empty for the usual award.")) from None
