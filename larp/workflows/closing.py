"""Closing an event: XP for every player who checked in, with the Director's exceptions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.characters import inheritance, ledger, lifecycle
from larp.characters.access import DIRECTING
from larp.characters.models import Character, Closing
from larp.characters.sheets import sheets_of
from larp.checkin.models import Admission
from larp.events.models import Event, EventState
from larp.events.rights import require
from larp.foundation import audit, clock
from larp.foundation.database import add, lock, session
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.lookups import count_rows
from larp.registration.lookup import confirmed_players
from larp.registration.models import Registration, Status, TicketType
from rules import EntryKind

CHECKED_IN = sa.exists().where(Admission.registration_id == Registration.id)


@dataclass(frozen=True)
class Due:
    """What closing gives one person."""

    registration: Registration
    character: Character | None
    checked_in: bool
    plays: bool
    # What a story earns this character.
    rate: int
    exception: int | None
    awarded: int | None

    @property
    def usual(self) -> int:
        return self.rate if self.checked_in and self.plays else 0

    @property
    def amount(self) -> int:
        if self.character is None or self.awarded is not None:
            return 0
        return self.usual if self.exception is None else self.exception


@dataclass(frozen=True)
class Totals:
    checked_in: int
    absent: int
    exceptions: int
    awarded: int


def closing_of(event: Event) -> Closing | None:
    return session.scalar(sa.select(Closing).filter_by(event_id=event.id).execution_options(populate_existing=True))


def attendees(event: Event) -> sa.Select[Registration]:
    """Everyone with a place, and anyone let in without one."""
    here = (Registration.status == Status.CONFIRMED) | CHECKED_IN
    everyone = sa.select(Registration).where(Registration.event_id == event.id, here)
    return everyone.order_by(Registration.folded_name, Registration.id)


def preview(actor: Actor, event: Event, people: Sequence[Registration]) -> list[Due]:
    """What closing would give these attendees now."""
    require(actor, event, *DIRECTING)
    closing, ids = closing_of(event), [person.id for person in people]
    exceptions, awarded = (closing.exceptions, closing.awarded) if closing else ({}, {})
    admitted = set(session.scalars(sa.select(Admission.registration_id).where(Admission.registration_id.in_(ids))))
    playing = set(session.scalars(sa.select(TicketType.id).filter_by(event_id=event.id, plays=True)))
    characters = _characters_of(event, people)
    sheets = sheets_of(characters.values())
    rates = {key: event.genre.episode_award_for(sheets[each.id]) for key, each in characters.items()}
    return [
        Due(
            registration=person,
            character=characters.get(person.id),
            checked_in=person.id in admitted,
            plays=person.ticket_type_id in playing,
            rate=rates.get(person.id, 0),
            exception=exceptions.get(str(person.id)),
            awarded=awarded.get(str(person.id)),
        )
        for person in people
    ]


def totals(event: Event) -> Totals:
    present, absent = (count_rows(confirmed_players(event).where(which)) for which in (CHECKED_IN, ~CHECKED_IN))
    closing = closing_of(event)
    return Totals(present, absent, len(closing.exceptions) if closing else 0, len(closing.awarded) if closing else 0)


def set_exceptions(actor: Actor, event: Event, amounts: Mapping[int, int | None]) -> None:
    """Give these registrations something other than the usual. None restores it. Those already awarded are left."""
    closing = _locked_closing(actor, event)
    known = set(session.scalars(attendees(event).with_only_columns(Registration.id)))
    exceptions = dict(closing.exceptions)
    for key, amount in amounts.items():
        if amount is not None and not 0 <= amount <= ledger.LARGEST_AWARD:
            raise Refused(_("An exception is a whole number from 0 to %(most)s.", most=ledger.LARGEST_AWARD))
        if key in known and str(key) not in closing.awarded:
            exceptions.pop(str(key), None)
            exceptions |= {} if amount is None else {str(key): amount}
    closing.exceptions = exceptions


def include_absent(actor: Actor, event: Event) -> None:
    """For an event that did not use the door: the usual award for players who never checked in."""
    absent = preview(actor, event, session.scalars(confirmed_players(event).where(~CHECKED_IN)).all())
    included = {due.registration.id: due.rate for due in absent if due.character and due.exception is None}
    set_exceptions(actor, event, included)


def close_event(actor: Actor, event: Event) -> int:
    """Mark the event played and give its awards. Says how many: called again, it reaches only those it missed."""
    closing = _locked_closing(actor, event)
    if event.state is EventState.DRAFT:
        raise Conflict(_("%(event)s is still a draft, so there is nothing to close.", event=event.name))
    if event.state is EventState.OPEN:
        event.state = EventState.PLAYED
    closing.closed_at = closing.closed_at or clock.now()
    key = f"episode:{event.id}"
    lines = {
        str(due.registration.id): ledger.Line(due.character, EntryKind.EPISODE, event.name, due.amount, key=key)
        for due in preview(actor, event, session.scalars(attendees(event)).all())
        if due.character and due.amount
    }
    played = ledger.lock_all(Character.id.in_([line.character.id for line in lines.values()]))
    lifecycle.enter_play([character.id for character in played])
    given = ledger.earn_once(actor.id, list(lines.values()))
    closing.awarded = closing.awarded | {person: line.amount for person, line in lines.items()}
    # Someone who died during the event still passes on a share of what it earned them.
    inheritance.top_up_heirs(given)
    audit.record("event.close", actor.id, event_id=event.id, awards=len(given))
    return len(given)


def _locked_closing(actor: Actor, event: Event) -> Closing:
    require(actor, event, *DIRECTING)
    return closing_of(lock(event)) or add(Closing(event_id=event.id))


def _characters_of(event: Event, people: Sequence[Registration]) -> dict[int, Character]:
    """By registration id: the character that they were cast as, or else the one that they have in the campaign."""
    cast = sa.select(Placement.registration_id, Character).join(Placement.character)
    cast = cast.where(Placement.registration_id.in_([each.id for each in people]), Character.creation.is_not(None))
    placed = dict(session.execute(cast).all())
    own = lifecycle.active_characters(event.campaign, [each.account_id for each in people if each.id not in placed])
    return placed | {each.id: own[each.account_id] for each in people if each.account_id in own}
