"""The runs of one written game, and which of their rows are the same. Each run is an event."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import aliased, defer

from larp.database import Base, session
from larp.events.models import Event, EventState
from larp.events.run_models import Twin
from larp.foundation import clock


def runs_of(event: Event) -> Sequence[Event]:
    """List the event and the other runs of its game, by date."""
    if event.series is None:
        return [event]
    return session.scalars(sa.select(Event).filter_by(series=event.series).order_by(Event.starts_at, Event.id)).all()


def in_any_run(column: sa.SQLColumnExpression[int], event: Event) -> sa.ColumnElement[bool]:
    """Holds where a column of events' ids names this event or another run of its game."""
    if event.series is None:
        return column == event.id
    run = aliased(Event)
    return column.in_(sa.select(run.id).where(run.series == event.series))


def is_finished(run: Event) -> bool:
    """Whether it has ended, or is closed or archived."""
    return run.state in (EventState.PLAYED, EventState.ARCHIVED) or run.ends_at <= clock.now()


def has_begun(run: Event) -> bool:
    return is_finished(run) or run.starts_at <= clock.now()


def is_twin_of(column: sa.SQLColumnExpression[int | None], table: str, row_id: object) -> sa.ColumnElement[bool]:
    """Holds where a column of ids names this row, or the same one in another run."""
    own = aliased(Twin)
    key = sa.select(own.key).where(own.kind == table, own.row_id == row_id).correlate_except(own).scalar_subquery()
    return (column == row_id) | column.in_(sa.select(Twin.row_id).filter_by(kind=table, key=key))


class Twins:
    """One run's links to the others. It turns the ids of its rows into the keys that all runs share, and back."""

    def __init__(self, run: Event, *, with_values: bool = True) -> None:
        self.run = run
        links = sa.select(Twin).filter_by(event_id=run.id).execution_options(populate_existing=True)
        # The values hold the whole story, which a sign-up has no use for.
        stored = session.scalars(links if with_values else links.options(defer(Twin.shared)))
        self.by_row = {(each.kind, each.row_id): each for each in stored}
        self.by_key = {(each.kind, each.key): each for each in self.by_row.values()}

    def key_of(self, table: str, row_id: int | None) -> int | None:
        link = self.by_row.get((table, row_id or 0))
        return link.key if link else None

    def id_of(self, table: str, key: int | None) -> int | None:
        link = self.by_key.get((table, key or 0))
        return link.row_id if link else None

    def link(self, row: Base, key: int) -> Twin:
        table = row.__tablename__
        if link := self.by_row.get((table, row.id)):
            del self.by_key[table, link.key]
        else:
            session.add(link := Twin(event_id=self.run.id, kind=table, row_id=row.id, shared={}))
        link.key = key
        self.by_row[table, row.id] = self.by_key[table, key] = link
        return link

    def unlink(self, link: Twin) -> None:
        del self.by_row[link.kind, link.row_id], self.by_key[link.kind, link.key]
        session.delete(link)
