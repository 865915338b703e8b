"""Filling in the sign-up form, and asking for a place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from larp.accounts.models import Account, Host
from larp.consent import agreements, flags
from larp.consent.models import Acceptance, Calibration
from larp.consent.self_only_checks import require_own
from larp.database import add, lock, session
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration import answers, discount_codes, mails, places, prices, standard_answers
from larp.registration.answer_checks import Reply
from larp.registration.form_models import Question
from larp.registration.history import log_act
from larp.registration.lookup import find_registration
from larp.registration.models import SIGNED_UP, Registration, Status, TicketType
from larp.registration.place_models import PlaceHold
from larp.registration.terms import closed_error, takes_sign_ups, terms_of
from larp.registration.tickets import tickets_of
from larp.runs.rankings import find_in_other_run, refuse_second_part, ticket_as_well
from larp.signup import early_access, handover, holding, steps
from larp.signup.giving_places import allocate_places
from larp.signup.placing_in_runs import allocate_in_runs, go_to_first_wish


def first_listed_ticket(event: Event) -> TicketType:
    """Return the ticket type that a newcomer starts with. Refuse when nobody can start."""
    if not takes_sign_ups(event):
        raise closed_error(event)
    if not (tickets := places.player_tickets(tickets_of(event))):
        raise Conflict(_("The organisers give out every ticket for %(event)s themselves.", event=event.name))
    return tickets[0]


def open_form(account: Account, event: Event, registration: Registration | None) -> PlaceHold | None:
    """Hold a place or a turn for someone who has neither, as they open the form. Refuse one who has come too early."""
    if registration is None:
        early_access.require_access(account, event)
        return holding.hold_place(account, event)
    require_own(account, registration)
    if registration.status not in holding.MAY_HOLD or steps.is_barred(registration) or handover.incoming(registration):
        return None
    return holding.hold_place(account, event, registration.ticket_type)


def start_signup(account: Account, event: Event, *, as_well: bool = False) -> Registration:
    """The person's sign-up, started if they have none. ``as_well`` asks for one beside their place in another run."""
    if registration := find_registration(account, lock(event)):
        return registration
    elsewhere = find_in_other_run(account, event)
    second = ticket_as_well(elsewhere, event) if elsewhere and as_well else None
    if elsewhere and not second:
        raise Conflict(_("One sign-up counts for every run, and yours is in %(run)s.", run=elsewhere.event.name))
    ticket = first_listed_ticket(event)
    if hold := open_form(account, event, None):
        held = session.get_one(TicketType, hold.ticket_type_id)
        ticket = held if held.on_sale else ticket
    return add(Registration(event=event, account=account, name=account.name, ticket_type=second or ticket))


def finish_step(account: Account, registration: Registration, key: str) -> None:
    """Note that a step is saved. It refuses once the form has closed, which undoes the saving."""
    require_own(account, registration)
    _check_open(lock(registration))
    _mark_done(registration, key)


def save_details(
    account: Account, registration: Registration, values: Mapping[str, Any], *, unfinished: bool = False
) -> None:
    """Save answers to standard questions, by their columns."""
    _enter(account, registration)
    changed = standard_answers.save_standard_answers(registration, values, unfinished=unfinished)
    if changed and registration.status is not Status.DRAFT:
        log_act("registration.edited", account, registration)
        if "name" in changed:
            flags.match_newcomers(registration.event, [registration])


def save_replies(
    account: Account, registration: Registration, replies: Mapping[Question, Reply], *, unfinished: bool = False
) -> None:
    _enter(account, registration)
    changed = answers.save_answers(account, registration, replies, unfinished=unfinished)
    if changed and registration.status is not Status.DRAFT:
        log_act("registration.edited", account, registration)


def ask_for_place(account: Account, registration: Registration, *, shown_total: int | None = None) -> None:
    """Finish a sign-up by asking for a place. Whoever has a place or a turn keeps it, so twice does no harm.

    Nobody is signed up for more than the ``shown_total`` that they agreed to.
    """
    require_own(account, registration)
    lock(registration.event)
    offered = handover.incoming(lock(registration))
    keeps_their_turn = registration.status in SIGNED_UP and offered is None
    if keeps_their_turn and steps.has_checked(registration):
        return
    _check_open(registration)
    if (left := steps.next_step(steps.steps_of(registration))).key != steps.REVIEW:
        raise Conflict(_("“%(step)s” is not finished yet.", step=left.title))
    if keeps_their_turn:
        log_act("registration.checked", account, registration)
    else:
        taken_from = offered.giver if offered else None
        refuse_second_part(registration, (taken_from or registration).ticket_type)
        if shown_total is not None and prices.quote_for(registration, taken_from=taken_from).total > shown_total:
            raise Conflict(_("The price has gone up since you opened this page. Check it, and ask again."))
        if not offered:
            go_to_first_wish(registration)
        if registration.old_enough is False:
            allocate_places(account, registration.event, [registration])
        elif offered:
            handover.complete(offered, registration)
        else:
            _queue_or_seat(account, registration)
        registration.submitted_at = registration.submitted_at or clock.now()
        mails.mail_status(registration)
    _mark_done(registration, steps.REVIEW)


@dataclass(frozen=True)
class Applicant:
    account: Account
    # Columns of Registration, such as born, diet and wished_archetypes.
    details: Mapping[str, Any] = field(default_factory=dict)
    # Calibration answers, by topic.
    comfort: Mapping[str, str] = field(default_factory=dict)
    accepts: bool = True


def sign_up_many(host: Host, event: Event, applicants: Sequence[Applicant]) -> list[Registration]:
    """Sign people up as if each had been through the form, in order and without mail. For invented people only."""
    ticket = tickets_of(lock(event))[0]
    done = [steps.AGREEMENT, steps.ABOUT, steps.WISHES, steps.LIMITS, steps.PEOPLE, steps.REVIEW]
    shared = {"event": event, "ticket_type": ticket, "steps_done": done}
    registrations = [
        Registration(**{"account": each.account, "name": each.account.name, **shared, **each.details})
        for each in applicants
    ]
    session.add_all(registrations)
    session.flush()
    agreement = agreements.current_agreement(event)
    for applicant, registration in zip(applicants, registrations, strict=True):
        if applicant.accepts:
            session.add(Acceptance(registration_id=registration.id, agreement_id=agreement.id, on_paper=False))
        if applicant.comfort:
            comfort = dict(applicant.comfort)
            session.add(Calibration(registration_id=registration.id, answers=comfort, checked_at=clock.now()))
    allocate_places(host, event, registrations)
    return registrations


def _queue_or_seat(account: Account, registration: Registration) -> None:
    event = registration.event
    if registration.status is Status.CANCELLED:
        registration.price = None
    discount_codes.require_usable_code(registration)
    prices.keep_held_price(registration)
    if terms_of(event).lottery:
        places.join_line(event, [registration], Status.IN_LOTTERY)
        log_act("place.in-lottery", account, registration)
    else:
        allocate_in_runs(account, event, [registration])


def _check_open(registration: Registration) -> None:
    if steps.is_barred(registration):
        raise Conflict(_("Only an organiser can reopen your sign-up. Ask them."))
    if not steps.may_edit(registration):
        raise closed_error(registration.event)


def _enter(account: Account, registration: Registration) -> None:
    require_own(account, registration)
    lock(registration.event)
    _check_open(lock(registration))


def _mark_done(registration: Registration, key: str) -> None:
    registration.steps_done = list(dict.fromkeys([*registration.steps_done, key]))
