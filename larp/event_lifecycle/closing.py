"""Closing an event: XP for every player who checked in, with the Director's exceptions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.characters import ledger, lifecycle, reversals
from larp.characters.access import DIRECTING
from larp.characters.models import Character, Closing, LedgerEntry, Milestone, Standing
from larp.characters.sheets import sheets_of
from larp.checkin.models import Admission
from larp.database import add, count_rows, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, EventState
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration.lookup import confirmed_players
from larp.registration.models import Registration, Status, TicketType
from larp.story import recaps
from rules import EntryKind

CHECKED_IN = sa.exists().where(Admission.registration_id == Registration.id)


@dataclass(frozen=True)
class DueAward:
    """What closing gives one person."""

    registration: Registration
    character: Character | None
    checked_in: bool
    plays: bool
    # What a story earns this character.
    rate: int
    exception: int | None
    # The event's entries in their characters' ledgers, and the one of those that stands.
    entries: Sequence[LedgerEntry]
    given: LedgerEntry | None
    # Their letter on what the character did, and whether the usual award is waiting for one.
    recap_id: int | None
    lacks_recap: bool

    @property
    def usual(self) -> int:
        return self.rate if self.checked_in and self.plays and not self.lacks_recap else 0

    @property
    def amount(self) -> int:
        """The XP to give now. An award that was reversed is given again only as an exception."""
        if self.character is None or self.given:
            return 0
        if self.exception is not None:
            return self.exception
        return 0 if self.entries else self.usual


@dataclass(frozen=True)
class Totals:
    checked_in: int
    absent: int
    exceptions: int
    # How many awards stand, and what they add up to.
    awards: int
    given: int


def closing_of(event: Event) -> Closing | None:
    return session.scalar(sa.select(Closing).filter_by(event_id=event.id).execution_options(populate_existing=True))


def attendees(event: Event) -> sa.Select[Registration]:
    """Everyone with a place, and anyone let in without one."""
    here = (Registration.status == Status.CONFIRMED) | CHECKED_IN
    everyone = sa.select(Registration).where(Registration.event_id == event.id, here)
    return everyone.order_by(Registration.folded_name, Registration.id)


def preview(actor: Actor, event: Event, people: Sequence[Registration]) -> list[DueAward]:
    """What closing would give these attendees now."""
    require(actor, event, *DIRECTING)
    closing, ids = closing_of(event), [person.id for person in people]
    exceptions = closing.exceptions if closing else {}
    arrivals = sa.select(Admission.registration_id, Admission.created_at).where(Admission.registration_id.in_(ids))
    admitted = dict(session.execute(arrivals).all())
    playing = set(session.scalars(sa.select(TicketType.id).filter_by(event_id=event.id, plays=True)))
    characters = _characters_of(event, people, admitted)
    entries = _entries_of(event, people, characters)
    undone = reversals.reversed_among([entry for theirs in entries.values() for entry in theirs])
    sheets = sheets_of(characters.values())
    rates = {key: event.genre.episode_award_for(sheets[each.id]) for key, each in characters.items()}
    letters = recaps.ids_by_author(event, [person.account_id for person in people])
    needs_recap = recaps.is_condition(event)
    return [
        DueAward(
            registration=person,
            character=characters.get(person.id),
            checked_in=person.id in admitted,
            plays=person.ticket_type_id in playing,
            rate=rates.get(person.id, 0),
            exception=exceptions.get(str(person.id)),
            entries=entries[person.id],
            given=next((entry for entry in entries[person.id] if entry.id not in undone), None),
            recap_id=letters.get(person.account_id),
            lacks_recap=needs_recap and person.account_id not in letters,
        )
        for person in people
    ]


def totals(event: Event) -> Totals:
    present, absent = (count_rows(confirmed_players(event).where(which)) for which in (CHECKED_IN, ~CHECKED_IN))
    closing = closing_of(event)
    entries = session.scalars(sa.select(LedgerEntry).join(Character).where(_awarded_for(event))).all()
    undone = reversals.reversed_among(entries)
    amounts = [entry.amount for entry in entries if entry.id not in undone]
    return Totals(present, absent, len(closing.exceptions) if closing else 0, len(amounts), sum(amounts))


def count_without_character(actor: Actor, event: Event) -> int:
    """How many players checked in, and have no character to take their award."""
    present = preview(actor, event, session.scalars(confirmed_players(event).where(CHECKED_IN)).all())
    return sum(due.character is None and not due.entries for due in present)


def set_exceptions(actor: Actor, event: Event, amounts: Mapping[int, int | None]) -> None:
    """Give these registrations something other than the usual. None restores it. Those already awarded are left."""
    closing = _locked_closing(actor, event)
    people = [person for person in session.scalars(attendees(event)) if person.id in amounts]
    still_open = {due.registration.id for due in preview(actor, event, people) if not due.given}
    exceptions = dict(closing.exceptions)
    for key, amount in amounts.items():
        if amount is not None and not 0 <= amount <= ledger.LARGEST_AWARD:
            raise Refused(_("An exception is a whole number from 0 to %(most)s.", most=ledger.LARGEST_AWARD))
        if key in still_open:
            exceptions.pop(str(key), None)
            exceptions |= {} if amount is None else {str(key): amount}
    closing.exceptions = exceptions


def require_recaps(actor: Actor, event: Event, *, required: bool) -> None:
    """Say whether the usual award waits for each player's letter. An exception never does."""
    closing = _locked_closing(actor, event)
    require_turned_on(event, EventFeature.SURVEYS)
    closing.needs_recap = required


def include_absent(actor: Actor, event: Event) -> None:
    """Set the usual award for players who never checked in, as at an event that did not use the door."""
    absent = preview(actor, event, session.scalars(confirmed_players(event).where(~CHECKED_IN)).all())
    left_out = [due for due in absent if due.character and due.exception is None and not due.entries]
    included = {due.registration.id: due.rate for due in left_out if not due.lacks_recap}
    set_exceptions(actor, event, included)


def close_event(actor: Actor, event: Event) -> int:
    """Mark the event played and give its awards. Says how many: called again, it reaches only those it missed."""
    closing = _locked_closing(actor, event)
    if event.state is EventState.DRAFT:
        raise Conflict(_("%(event)s is still a draft, so there is nothing to close.", event=event.name))
    if event.state is EventState.OPEN:
        event.state = EventState.PLAYED
    closing.closed_at = closing.closed_at or clock.now()
    dues = [due for due in preview(actor, event, session.scalars(attendees(event)).all()) if due.amount]
    lines = {
        due.character: ledger.NewEntry(due.character, EntryKind.EPISODE, event.name, due.amount, key=_key(event, due))
        for due in dues
        if due.character
    }
    played = ledger.lock_all(Character.id.in_([character.id for character in lines]))
    lifecycle.enter_play([character.id for character in played])
    given = ledger.earn_once(actor.id, list(lines.values()))
    settled = {str(due.registration.id) for due in dues}
    closing.exceptions = {key: amount for key, amount in closing.exceptions.items() if key not in settled}
    audit.record("event.close", actor.id, event_id=event.id, awards=len(given))
    return len(given)


def _locked_closing(actor: Actor, event: Event) -> Closing:
    require(actor, event, *DIRECTING)
    return closing_of(lock(event)) or add(Closing(event_id=event.id))


def _key(event: Event, due: DueAward) -> str:
    return f"episode:{event.id}:{due.entries[-1].id}" if due.entries else f"episode:{event.id}"


def _awarded_for(event: Event) -> sa.ColumnElement[bool]:
    """With Character joined: the entries that closing this event has made."""
    key = f"episode:{event.id}"
    keyed = (LedgerEntry.key == key) | LedgerEntry.key.startswith(f"{key}:")
    return (Character.campaign_id == event.campaign_id) & keyed


def _entries_of(
    event: Event, people: Sequence[Registration], characters: Mapping[int, Character]
) -> dict[int, list[LedgerEntry]]:
    """By registration id. Any character of the player counts, so that an heir does not get the award again."""
    by_account: dict[int | None, int] = {each.account_id: each.id for each in people}
    by_character = {character.id: key for key, character in characters.items()}
    theirs = Character.player_id.in_(by_account) | Character.id.in_(by_character)
    query = sa.select(LedgerEntry, Character.player_id).join(Character).where(_awarded_for(event), theirs)
    found: dict[int, list[LedgerEntry]] = {each.id: [] for each in people}
    for entry, player_id in session.execute(query.order_by(LedgerEntry.id)):
        found[by_character.get(entry.character_id) or by_account[player_id]].append(entry)
    return found


def _characters_of(
    event: Event, people: Sequence[Registration], admitted: Mapping[int, datetime]
) -> dict[int, Character]:
    """By registration id: the character that they were cast as, or else the one that they have in the campaign.

    One whose story ended before its player arrived did not play, and earns nothing.
    """
    endings = sa.select(sa.func.max(LedgerEntry.created_at)).filter_by(kind=Milestone.STANDING)
    ended = endings.where(LedgerEntry.character_id == Character.id).scalar_subquery()
    cast = sa.select(Placement.registration_id, Character, ended).join(Placement.character)
    cast = cast.where(Placement.registration_id.in_([each.id for each in people]), Character.creation.is_not(None))
    placed = {
        key: character
        for key, character, ended_at in session.execute(cast)
        if character.standing is Standing.ACTIVE or (ended_at and ended_at >= admitted.get(key, event.starts_at))
    }
    own = lifecycle.active_characters(event.campaign, [each.account_id for each in people if each.id not in placed])
    return placed | {each.id: own[each.account_id] for each in people if each.account_id in own}
