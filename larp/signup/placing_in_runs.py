"""Giving places where a game has several runs, and moving someone from one run to another."""

import enum
from collections.abc import Sequence

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.checkin.models import Admission
from larp.consent import flags
from larp.consent.cases import log_refused_move
from larp.consent.self_only_checks import require_own
from larp.database import add, has_rows, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import DESK, require
from larp.events.runs import is_finished, runs_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from larp.registration import mails, places
from larp.registration.history import log_act
from larp.registration.models import HOLDS_A_PLACE, SIGNED_UP, Registration, Status
from larp.registration.run_models import RunRanking
from larp.runs.choosing import RunChooser
from larp.runs.rankings import runs_to_rank
from larp.signup.cancelling import release_place
from larp.signup.giving_places import allocate_places, confirm_places
from larp.signup.waiting_list import move_waiting_list

# The safety team moves one of two people when a flag comes between them.
MOVERS = (Staff.ORGANISER, *DESK)


class RunMove(enum.Enum):
    MADE = enum.auto()
    # An answer, not an exception, so that the note to the safety team is kept.
    NOT_ALLOWED = enum.auto()


def rank_runs(account: Account, registration: Registration, ranked: Sequence[Event]) -> None:
    """Say which runs someone can attend, best first. Whoever leaves out the run that they are in is moved."""
    require_own(account, registration)
    event = lock(registration.event)
    lock(registration)
    if not ranked:
        raise Refused(_("Choose at least one run that you can come to."))
    if not set(ranked) <= set(runs_to_rank(event)):
        raise Conflict(_("Sign-up for one of those runs has closed. Choose again."))
    stored = session.scalar(sa.select(RunRanking).filter_by(registration_id=registration.id))
    (stored or add(RunRanking(registration_id=registration.id, run_ids=[]))).run_ids = [run.id for run in ranked]
    if registration.status in HOLDS_A_PLACE and event not in ranked:
        _leave_for_a_ranked_run(account, registration)
    elif registration.status in (Status.IN_LOTTERY, Status.WAITING):
        go_to_first_wish(registration)
        _move_waiting_lists(event)


def go_to_first_wish(registration: Registration) -> None:
    """Put someone who has no place in the run that they ranked first, which is where they wait for any."""
    if registration.event.series:
        chooser = RunChooser(registration.event, [registration])
        chooser.put(registration, chooser.wishes(registration)[0], has_place=False)


def allocate_in_runs(actor: Actor, event: Event, people: Sequence[Registration]) -> None:
    """``allocate_places`` over all of a game's runs: in order, each person gets the best run that has room."""
    if event.series is None:
        allocate_places(actor, event, people)
        return
    _move_waiting_lists(event)
    flags.match_newcomers(event, people)
    chooser = RunChooser(event, people)
    for run in chooser.runs:
        places.end_holds(run, [each.account_id for each in people])
    free = {run: places.vacancies(run) for run in chooser.runs}
    lucky = []
    for person in people:
        if any(chooser.take_place(person, run, free[run]) for run in chooser.choices(person)):
            lucky.append(person)
            continue
        for run in chooser.wishes(person):
            if free[run].left(chooser.ticket_in(person, run) or 0):
                chooser.report_passed_over(person, run)
        chooser.put(person, chooser.wishes(person)[0], has_place=False)
        if person.old_enough is not False:
            places.join_line(person.event, [person])
            log_act("place.waiting", actor, person)
    for run in chooser.runs:
        confirm_places(actor, run, [each for each in lucky if each.event is run])
    for person in (each for each in people if each.old_enough is False):
        allocate_places(actor, person.event, [person])


def move_to_run(actor: Actor, registration: Registration, run: Event) -> RunMove:
    """Give someone a place in another run instead, and tell them. Their role and their bed stay behind."""
    event = lock(registration.event)
    for each in (event, run):
        require(actor, each, *MOVERS)
    if lock(registration).event_id == run.id:
        return RunMove.MADE
    # A refusal would tell them that they are named in a flag.
    if actor.id == registration.account_id:
        raise Conflict(_("Nobody moves their own place by hand. Rank the runs again, or ask another organiser."))
    if registration.status not in SIGNED_UP:
        raise Conflict(_("%(name)s is not signed up, so there is nothing to move.", name=registration.name))
    chooser = RunChooser(event, [registration])
    if run not in chooser.runs or not chooser.can_enter(registration, run):
        message = _(
            "%(name)s cannot go to %(run)s. It must be open and still to come, and they must be old enough for it "
            "and have no other sign-up there.",
            name=registration.name,
            run=run.name,
        )
        raise Conflict(message)
    if not places.vacancies(run).left(chooser.ticket_in(registration, run) or 0):
        raise Conflict(_("%(run)s has no free place for this ticket. Make room there first.", run=run.name))
    if clashing := chooser.clashing(registration, run):
        text = _en("A move of %(name)s to %(run)s was refused.", name=registration.name, run=run.name)
        log_refused_move(actor, event, text, about=[each.account_id for each in (registration, *clashing)])
        return RunMove.NOT_ALLOWED
    _move(actor, chooser, registration, run)
    return RunMove.MADE


def has_room_in_a_ranked_run(registration: Registration) -> bool:
    """Whether any run that they ranked has a place for them. It never depends on a flag."""
    if registration.event.series is None:
        return places.has_room_for(registration)
    chooser = RunChooser(registration.event, [registration])
    return any(
        places.has_room_for(registration)
        if run is registration.event
        else places.vacancies(run).left(chooser.ticket_in(registration, run) or 0)
        for run in chooser.wishes(registration)
    )


def _leave_for_a_ranked_run(account: Account, registration: Registration) -> None:
    event = registration.event
    _move_waiting_lists(event)
    chooser = RunChooser(event, [registration])
    for run in chooser.choices(registration):
        if run is not event and places.vacancies(run).left(chooser.ticket_in(registration, run) or 0):
            _move(account, chooser, registration, run)
            return
    message = _(
        "There is no place for you in those runs at present, so you keep the one in %(run)s. "
        "To wait for another instead, cancel your sign-up and sign up again.",
        run=event.name,
    )
    raise Conflict(message)


def _move(actor: Actor, chooser: RunChooser, registration: Registration, run: Event) -> None:
    left, since = registration.event, registration.status is Status.CONFIRMED and registration.confirmed_at
    if is_finished(left) or has_rows(sa.select(Admission).filter_by(registration_id=registration.id)):
        raise Conflict(_("%(name)s has checked in, or their run is over.", name=registration.name))
    release_place(registration, registration.status)
    chooser.put(registration, run, has_place=True)
    log_act("place.moved-from-run", actor, registration, run=left.slug)
    confirm_places(actor, run, [registration])
    # What they owe falls due as it did before.
    registration.confirmed_at = since or registration.confirmed_at
    mails.mail_status(registration)
    move_waiting_list(left)


def _move_waiting_lists(event: Event) -> None:
    for run in runs_of(event):
        move_waiting_list(run)
