"""The treasurer's page: upload a statement, accept its suggestions, split a transfer, undo."""

from flask import request
from wtforms import FileField

from larp.database import count_rows, fetch, has_rows, lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _, _l, ngettext
from larp.registration.money import format_amount
from larp.registration.terms import terms_of
from larp.transfer.statement_models import LineState, StatementImport, StatementLine
from larp.transfer.statements import forgetting, history, settling
from larp.transfer.statements.importing import undo_statement
from larp.transfer.statements.people import candidates_at, in_minor_units
from larp.transfer.statements.planning import lines_at
from larp.web.kit.access import staff
from larp.web.kit.form import Form
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on
from larp.web.transfer import mapping_screen
from larp.web.transfer.statement_preview import STATEMENTS
from larp.web.transfer.statement_shares import SharesForm, label_of, stamp_of

blueprint = pages("statements", "/events/<slug:event>/payments/statements")
bookkeepers = staff(*BOOKKEEPERS)

SUGGESTIONS_SHOWN = 30
STATEMENTS_SHOWN = 100


class StatementUploadForm(Form):
    file = FileField(_l("Statement"), description=_l("CSV, XLSX, camt.053, MT940 or OFX, as your bank gives it."))


@blueprint.route("", methods=["GET", "POST"])
@bookkeepers
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def index(event: Event) -> Response:
    waiting = history.suggested_lines(event)
    suggestions = settling.suggestions_for(event, session.scalars(waiting.limit(SUGGESTIONS_SHOWN)).all())
    settled = lines_at(event).where(StatementLine.state != LineState.OPEN)
    return mapping_screen.upload(
        STATEMENTS,
        event,
        StatementUploadForm(),
        "transfer/statements.html",
        suggestions=sorted(suggestions, key=lambda each: not each.is_likely),
        suggested=count_rows(waiting),
        unmatched=paginate(history.unmatched_lines(event)),
        has_texts=has_rows(settled.where((StatementLine.text != "") | (StatementLine.payer != ""))),
        statements=session.scalars(history.statements_of(event).limit(STATEMENTS_SHOWN)).all(),
        sums=history.sums_by_key(event),
        currency=terms_of(event).currency,
        stamp_of=stamp_of,
    )


@blueprint.route("/preview", methods=["GET", "POST"])
@bookkeepers
def preview(event: Event) -> Response:
    return mapping_screen.preview(STATEMENTS, event)


@blueprint.post("/discard")
@bookkeepers
def discard(event: Event) -> Response:
    return mapping_screen.discard(STATEMENTS, event)


@blueprint.post("/<int:statement_id>/finish")
@bookkeepers
def finish(event: Event, statement_id: int) -> Response:
    forgetting.finish(me(), event, fetch(StatementImport, statement_id, event_id=event.id))
    return done(
        _("The lines that match nobody are deleted, and so is the bank's text."), "statements.index", event=event
    )


@blueprint.get("/<int:statement_id>")
@bookkeepers
def show(event: Event, statement_id: int) -> Response:
    record = fetch(StatementImport, statement_id, event_id=event.id)
    paged = paginate(lines_at(event).filter_by(import_id=record.id).order_by(StatementLine.number), 100)
    shares, currency = history.recorded_shares(event, record, paged.items), terms_of(event).currency
    return page("transfer/statement.html", event=event, record=record, paged=paged, shares=shares, currency=currency)


@blueprint.post("/<int:statement_id>/undo")
@bookkeepers
def undo(event: Event, statement_id: int) -> Response:
    record = fetch(StatementImport, statement_id, event_id=event.id)
    if staying := undo_statement(me(), event, record):
        message = ngettext(
            "%(num)s payment stays, having been refunded, passed on or moved to another run. The rest is undone.",
            "%(num)s payments stay, having been refunded, passed on or moved to another run. The rest is undone.",
            len(staying),
        )
        return done(message, "statements.show", tone="warning", event=event, statement_id=record.id)
    return done(_("The statement is undone. You can upload it again."), "statements.index", event=event)


@blueprint.post("/lines/<int:line_id>/settle")
@bookkeepers
def settle(event: Event, line_id: int) -> Response:
    line, choice = _line(lock(event), line_id), request.form.get("choice")
    settling.require_open(line)
    if choice == "aside":
        settling.set_aside(me(), event, line)
        return done(_("It is set aside."), "statements.index", event=event)
    if choice == "same":
        settling.confirm_hand_entry(me(), event, line)
        return done(_("It counts once."), "statements.index", event=event)
    offered = {stamp_of(each): each for each in settling.suggestions_for(event, [line])[0].choices}
    if choice not in offered:
        raise Conflict(_("What they owe has changed, so nothing was recorded. Check the suggestion again."))
    settling.record_line(me(), event, line, offered[choice])
    return _recorded(event, offered[choice])


@blueprint.route("/lines/<int:line_id>", methods=["GET", "POST"])
@bookkeepers
def line(event: Event, line_id: int) -> Response:
    found = _line(lock(event) if request.method == "POST" else event, line_id)
    currency, people = terms_of(event).currency, candidates_at(event)
    recorded = history.recorded_shares(event, found.statement, [found])[found.id]
    form = SharesForm.showing(recorded, settling.suggestions_for(event, [found])[0], currency)
    whole = in_minor_units(found.value, found.currency, currency)
    if "more" in request.form:
        form.add_rows()
    elif form.validate_on_submit():
        with refusals_shown_on(form):
            form.require_unchanged(recorded)
            if "aside" in request.form:
                settling.set_aside(me(), event, found)
                return done(_("It is set aside."), "statements.index", event=event)
            shares = form.shares(people, whole, currency)
            if shares != {people[each.reference]: amount for each, amount in recorded.items()} or not shares:
                settling.record_line(me(), event, found, shares, in_part=form.in_part.data)
            return _recorded(event, shares)
    return page(
        "transfer/statement_line.html",
        event=event,
        line=found,
        form=form,
        was=stamp_of(recorded),
        recorded=recorded,
        whole=whole,
        currency=currency,
        labels=[label_of(each) for each in people.values()],
    )


def _line(event: Event, line_id: int) -> StatementLine:
    line = fetch(StatementLine, line_id)
    if line.statement.event_id != event.id:
        raise NotFound(_("There is nothing with the id %(id)s here. It may have been removed.", id=line_id))
    return line


def _recorded(event: Event, shares: settling.Shares) -> Response:
    currency = terms_of(event).currency
    # The message travels in a cookie, which is small.
    parts = [f"{person.name[:40]} {format_amount(amount, currency)}" for person, amount in list(shares.items())[:5]]
    listed = ", ".join(parts) + ", …" * (len(shares) > len(parts))
    return done(_("Recorded: %(payments)s.", payments=listed), "statements.index", event=event)
