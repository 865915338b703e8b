"""Which printed packets no longer say what they should. It is worked out from fingerprints, never pushed."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from larp.database import session
from larp.events.models import Event
from larp.printing.models import PrintedCopy
from larp.printing.packet_contents import PacketContents, contents_of
from larp.registration.models import Registration


@dataclass(frozen=True)
class PrintStatus:
    """How an event's packets stand. All but ``to_pull`` are registration ids."""

    cast: set[int]
    printed: set[int]
    stale: set[int]
    # The ids of copies that are out of date or revoked, and have not been taken out yet.
    to_pull: set[int]

    @property
    def unprinted(self) -> set[int]:
        return self.cast - self.printed


def is_stale(registration: Registration) -> bool:
    """Whether their packet was printed, and needs printing again."""
    return is_stale_at(registration.event, registration.id)


def is_stale_at(event: Event, registration_id: int) -> bool:
    theirs = sa.select(PrintedCopy).filter_by(event_id=event.id, registration_id=registration_id)
    latest = session.scalar(theirs.order_by(PrintedCopy.id.desc()).limit(1).execution_options(populate_existing=True))
    if latest is None:
        return False
    contents = contents_of(event, registration_id).get(registration_id)
    return contents is not None and (latest.pulled or not _matches(contents, latest.parts, latest.fingerprint))


def stale_ids(event: Event) -> set[int]:
    """The registrations for which ``is_stale`` holds."""
    return packet_status(event).stale


def stale_among(event: Event, registration_ids: Collection[int]) -> set[int]:
    """Those of these for which ``is_stale`` holds."""
    if len(registration_ids) == 1:
        return {each for each in registration_ids if is_stale_at(event, each)}
    has_printed = session.scalar(sa.select(PrintedCopy.id).filter_by(event_id=event.id).limit(1))
    return packet_status(event).stale.intersection(registration_ids) if has_printed else set()


def packet_status(event: Event) -> PrintStatus:
    contents = contents_of(event)
    good: dict[int, bool] = {}
    to_pull = set()
    copies = sa.select(
        PrintedCopy.id, PrintedCopy.registration_id, PrintedCopy.parts, PrintedCopy.fingerprint, PrintedCopy.pulled
    )
    for copy_id, key, parts, printed, pulled in session.execute(
        copies.filter_by(event_id=event.id).order_by(PrintedCopy.id)
    ):
        current = _matches(contents.get(key), parts, printed)
        good[key] = current and not pulled
        if not current and not pulled:
            to_pull.add(copy_id)
    printed_ids = good.keys() & contents.keys()
    return PrintStatus(set(contents), printed_ids, {key for key in printed_ids if not good[key]}, to_pull)


def _matches(contents: PacketContents | None, parts: list[str], fingerprint: str) -> bool:
    return contents is not None and contents.fingerprint(parts) == fingerprint
