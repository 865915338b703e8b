"""A statement tells of people who have nothing to do with the event, so what the bank wrote is not kept for long."""

from datetime import timedelta

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation import clock
from larp.registration.models import Registration
from larp.registration.payments import reference_of
from larp.transfer.statement_models import Clue, LineState, StatementImport, StatementLine
from larp.transfer.statements.names import name_words

KEPT_FOR = timedelta(days=30)


def points_to_nobody() -> sa.ColumnElement[bool]:
    return sa.func.json_array_length(StatementLine.payer_references) == 0


def finish(actor: Actor, event: Event, last: StatementImport) -> None:
    """Forget all but the open suggestions, in the statements up to the last that the treasurer has seen."""
    require(actor, lock(event), *BOOKKEEPERS)
    seen = sa.select(StatementImport.id).filter_by(event_id=event.id).where(StatementImport.id <= last.id)
    _forget(StatementLine.import_id.in_(seen) & ((StatementLine.state != LineState.OPEN) | points_to_nobody()))


def forget_old_lines() -> None:
    _forget(StatementLine.created_at < clock.now() - KEPT_FOR)


def _forget(which: sa.ColumnElement[bool]) -> None:
    session.execute(sa.delete(StatementLine).where(which, (StatementLine.state == LineState.OPEN) | points_to_nobody()))
    written = (StatementLine.payer != "") | (StatementLine.text != "")
    session.execute(sa.update(StatementLine).where(which, written).values(payer="", text=""))


def forget_person(registration: Registration) -> None:
    """Before an erasure, take the person out of every line of the campaign that points to them or names them."""
    reference, name = reference_of(registration.id), name_words(registration.name)
    statements = sa.select(StatementImport.id).join(Event).filter_by(campaign_id=registration.event.campaign_id)
    for line in session.scalars(sa.select(StatementLine).where(StatementLine.import_id.in_(statements))).all():
        is_named = bool(name) and {name[0], name[-1]} <= set(name_words(f"{line.payer} {line.text}"))
        if is_named or reference in line.payer_references:
            line.payer = line.text = line.text_digest = line.payer_digest = ""
            # With nothing left to judge it by, it waits no longer. Uploading the statement again brings it back.
            if line.state is LineState.OPEN and line.clue is not Clue.SEVERAL:
                session.delete(line)
