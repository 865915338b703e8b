"""Bank statements on the mapping screen."""

from collections.abc import Sequence

from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, roles_of
from larp.foundation.i18n import _, ngettext
from larp.registration.money import format_amount
from larp.transfer.sheets import Corrections, File
from larp.transfer.statements.columns import FIELDS
from larp.transfer.statements.importing import import_statement
from larp.transfer.statements.planning import LineOutcome, StatementPlan, plan_statement
from larp.transfer.statements.sheet import BankSheet
from larp.web.kit.identity import me
from larp.web.transfer.mapping_screen import MappedColumn, MappingQuestion, Preview, SheetKind

LINES_SHOWN = 20
# The message travels in a cookie, which is small.
EVENTS_NAMED = 8


def _preview(event: Event, files: Sequence[File], said: Corrections) -> Preview:
    plan = plan_statement(me(), event, files[0], said)
    sheet, group = plan.sheet, _("What does this mean in your bank's file?")
    return Preview(
        sheet.table if sheet else None,
        _columns(sheet) if sheet else (),
        plan.problems,
        counts=[(len(plan.having(outcome)), outcome.label) for outcome in LineOutcome],
        questions=[
            MappingQuestion(each.key, each.label, each.options, each.chosen, group)
            for each in (sheet.questions if sheet else ())
        ],
        asks_date_order=bool(sheet and sheet.asks_date_order),
        context={"plan": plan, "lines": plan.lines[:LINES_SHOWN], **_matched(plan), "skips_columns": True},
    )


def _save(event: Event, files: Sequence[File], said: Corrections) -> str:
    plan = plan_statement(me(), lock(event), files[0], said)
    message = ngettext(
        "%(num)s payment is recorded, of %(total)s.",
        "%(num)s payments are recorded, %(total)s in all.",
        len(plan.having(LineOutcome.MATCHED)),
        total=_matched(plan)["total"],
    )
    if import_statement(me(), plan) is None:
        message = _("The statement holds nothing new.")
    elif not plan.having(LineOutcome.MATCHED):
        message = _("Nothing is recorded yet. The new lines wait for you below.")
    if others := ", ".join(each.name[:40] for each in _other_events(plan)[:EVENTS_NAMED]):
        message += " " + _("It also has payments for %(events)s. Upload it there too.", events=others)
    return message


def _other_events(plan: StatementPlan) -> list[Event]:
    """Those whose money this person keeps, and for which the statement has something that is not recorded."""
    ids = {each.match.other_event_id for each in plan.having(LineOutcome.UNMATCHED)}
    events = (session.get_one(Event, each) for each in sorted(filter(None, ids)))
    return [each for each in events if not roles_of(me(), each).isdisjoint(BOOKKEEPERS)]


def _matched(plan: StatementPlan) -> dict[str, object]:
    amounts = [int(each.line.amount.scaleb(plan.currency.exponent)) for each in plan.having(LineOutcome.MATCHED)]
    return {"matched": len(amounts), "total": format_amount(sum(amounts), plan.currency)}


def _columns(sheet: BankSheet) -> list[MappedColumn]:
    table, choices = sheet.table, {_("The payment"): [(key, str(label)) for key, label in FIELDS.items()]}
    return [
        MappedColumn(
            index,
            table.title(index),
            sheet.columns.fields.get(index, "ignore"),
            choices,
            samples=table.samples(index),
        )
        for index in range(len(table.headers))
    ]


STATEMENTS = SheetKind("statements", "transfer/statement_preview.html", _preview, _save)
