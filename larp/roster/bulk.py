"""Doing one thing to many people. Each act is all or nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.links import mail_claim_link
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.registration import payments, reminders
from larp.registration.models import Registration, Status, TicketType
from larp.registration.tickets import tickets_of
from larp.roster import notes
from larp.roster.filters import RosterFilter
from larp.roster.listing import Roster
from larp.roster.mailings import digest_of_recipients
from larp.signup import managing_places
from larp.signup.cancelling import cancel

MOST_AT_ONCE = 500
People = Sequence[Registration]


@dataclass(frozen=True)
class BulkAction:
    key: str
    label: str
    effect: str
    # Gives how many it changed.
    do: Callable[[Actor, Event, People], int]
    grave: bool = False


def actions_at(event: Event) -> dict[str, BulkAction]:
    return actions_with(tickets_of(event), notes.tags_at(event))


def actions_with(tickets: Sequence[TicketType], tags: Sequence[str]) -> dict[str, BulkAction]:
    """Return the actions, by key, of an event that has these ticket types and tags."""
    moves = map(_move_to, tickets) if len(tickets) > 1 else ()
    return {act.key: act for act in (*_ACTS, *moves, *(each for tag in tags for each in _tag(tag)))}


def chosen_people(actor: Actor, event: Event, view: RosterFilter) -> People:
    require(actor, event, Staff.ORGANISER)
    query = sa.select(Registration).where(*Roster(actor, event).conditions(view))
    query = query.options(joinedload(Registration.account)).order_by(Registration.queue_number, Registration.id)
    people = session.scalars(query.limit(MOST_AT_ONCE + 1)).all()
    if not 0 < len(people) <= MOST_AT_ONCE:
        raise Refused(_("Choose from 1 to %(most)s people at a time.", most=MOST_AT_ONCE))
    return people


def run_action(actor: Actor, event: Event, act: BulkAction, view: RosterFilter, preview_digest: str) -> int:
    people = chosen_people(actor, lock(event), view)
    if preview_digest != digest_of_recipients(people):
        raise Conflict(_("The list has changed since you saw it. Check it, and confirm again."))
    return act.do(actor, event, people)


def _each(people: People, do: Callable[[Registration], object]) -> int:
    for registration in people:
        try:
            do(registration)
        except Refused as refusal:
            message = _("%(name)s: %(cause)s Nothing was changed.", name=registration.name, cause=refusal.message)
            raise Conflict(message) from refusal
    return len(people)


def _remind(actor: Actor, event: Event, people: People) -> int:
    return reminders.remind(actor, event, Registration.id.in_([each.id for each in people]))


def _record_paid(actor: Actor, _event: Event, people: People) -> int:
    owed = payments.amounts_owed([lock(each).id for each in people])
    owing = [each for each in people if owed[each.id]]
    return _each(owing, lambda each: payments.record_payment(actor, each, owed[each.id]))


def _give_places(actor: Actor, _event: Event, people: People) -> int:
    without = [each for each in people if each.status is not Status.CONFIRMED]
    return _each(without, lambda each: managing_places.give_place_now(actor, each))


def _invite_again(_actor: Actor, event: Event, people: People) -> int:
    subject = _l("Your sign-up for %(event)s", event=event.name)
    why = _l("The organisers of %(event)s have your sign-up. Follow this link to check it.", event=event.name)
    page = f"/events/{event.slug}/me"
    unclaimed = [each for each in people if not each.account.claimed]
    return _each(unclaimed, lambda each: mail_claim_link(each.account, subject, why, page, event=event))


def _cancel(actor: Actor, _event: Event, people: People) -> int:
    # Those who wait go first, so that none of them is offered a place that this same act frees.
    live = sorted((each for each in people if each.status is not Status.CANCELLED), key=_waits, reverse=True)
    return _each(live, lambda each: cancel(actor, each))


def _waits(registration: Registration) -> bool:
    return registration.status is Status.WAITING


def _move_to(ticket: TicketType) -> BulkAction:
    def move(actor: Actor, _event: Event, people: People) -> int:
        others = [each for each in people if each.ticket_type_id != ticket.id]
        return _each(others, lambda each: managing_places.change_ticket(actor, each, ticket))

    label = _("Change their ticket to “%(ticket)s”", ticket=ticket.name)
    return BulkAction(f"ticket-{ticket.id}", label, _("What they owe changes to match."), move)


def _tag(name: str) -> tuple[BulkAction, BulkAction]:
    key, effect = fingerprint(name)[:12], _("They are not told.")
    add, remove = _("Tag them “%(tag)s”", tag=name), _("Take off the tag “%(tag)s”", tag=name)
    return (
        BulkAction(f"tag-{key}", add, effect, lambda actor, event, people: notes.add_tags(actor, event, people, name)),
        BulkAction(
            f"untag-{key}", remove, effect, lambda actor, event, people: notes.remove_tag(actor, event, people, name)
        ),
    )


_ACTS = (
    BulkAction("remind", _l("Remind them to pay"), _l("Those who owe money get a mail, at most one a day."), _remind),
    BulkAction("paid", _l("Record as paid in full"), _l("What each still owes is recorded as received."), _record_paid),
    BulkAction("place", _l("Give them a place"), _l("They are confirmed, and told by mail."), _give_places),
    BulkAction(
        "invite",
        _l("Send the claim link again"),
        _l("It goes to those who have not claimed their account."),
        _invite_again,
    ),
    BulkAction(
        "cancel", _l("Cancel their places"), _l("They are told by mail, and the waiting list moves."), _cancel, True
    ),
)
