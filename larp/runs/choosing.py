"""Choosing a run for each person: the best that they ranked, and none with someone they cannot attend with."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from larp.consent import alerts, matching
from larp.consent.models import Case, CaseNote
from larp.database import has_rows, session
from larp.events.models import Event
from larp.events.runs import Twins, has_begun, in_any_run, runs_of
from larp.foundation.i18n import _
from larp.registration.models import HOLDS_A_PLACE, SIGNED_UP, Registration, TicketType, is_old_enough
from larp.registration.places import Vacancies
from larp.registration.terms import is_upcoming
from larp.runs.carrying import RunChange
from larp.runs.rankings import cannot_attend_with, rankings_of


class RunChooser:
    """Says where some people may go, and takes them there. The caller has locked the runs, and counts the places."""

    def __init__(self, event: Event, people: Sequence[Registration]) -> None:
        self.runs, self._apart = runs_of(event), cannot_attend_with(event)
        self._twins = {run: Twins(run, with_values=False) for run in self.runs}
        self._changes: dict[tuple[Event, Event], RunChange] = {}
        accounts = {each.account_id for each in people}
        concerned = accounts.union(*(self._apart.get(each, ()) for each in accounts))
        theirs = sa.select(Registration).where(in_any_run(Registration.event_id, event))
        known = session.scalars(theirs.where(Registration.account_id.in_(concerned))).all()
        self._rankings = rankings_of(self.runs, known)
        self._placed = {each for each in known if each.status in HOLDS_A_PLACE}
        self._by_account = defaultdict(list)
        for each in known:
            self._by_account[each.account_id].append(each)

    def wishes(self, person: Registration) -> list[Event]:
        """The runs that they ranked and could be put in, best first. It never depends on a flag."""
        return [run for run in self._rankings[person] if self.can_enter(person, run)] or [person.event]

    def choices(self, person: Registration) -> list[Event]:
        """``wishes``, without the runs that a flag closes. If it closes all, the safety team decides instead."""
        wishes = self.wishes(person)
        others = (each for each in self._partners(person) if each.status in SIGNED_UP and each not in self._placed)
        needed = {runs[0] for each in others if len(runs := self._rankings[each]) == 1}
        apart = [run for run in wishes if not self.clashing(person, run)]
        return sorted(apart, key=needed.__contains__) or wishes

    def can_enter(self, person: Registration, run: Event) -> bool:
        if is_old_enough(person.born, run) is False:
            return False
        is_there = any(each.event_id == run.id for each in self._by_account[person.account_id])
        is_open = is_upcoming(run) and not has_begun(run) and self.ticket_in(person, run) is not None
        return run.id == person.event_id or (is_open and not is_there)

    def clashing(self, person: Registration, run: Event) -> list[Registration]:
        return [each for each in self._partners(person) if each in self._placed and each.event_id == run.id]

    def ticket_in(self, person: Registration, run: Event) -> int | None:
        """The id of their ticket type in that run."""
        if run.id == person.event_id:
            return person.ticket_type_id
        table = TicketType.__tablename__
        return self._twins[run].id_of(table, self._twins[person.event].key_of(table, person.ticket_type_id))

    def take_place(self, person: Registration, run: Event, free: Vacancies) -> bool:
        """Put someone in a run and count their place, if it is one of their choices and has room for them."""
        is_open = run in self.choices(person) and self.can_enter(person, run)
        if not (is_open and free.take(self.ticket_in(person, run) or 0)):
            return False
        self.put(person, run, has_place=True)
        return True

    def put(self, person: Registration, run: Event, *, has_place: bool) -> None:
        """Take their sign-up to a run. With a place there, they count for everyone who comes after."""
        if (way := (person.event, run)) != (run, run):
            if way not in self._changes:
                self._changes[way] = RunChange(self._twins[person.event], self._twins[run])
            self._changes[way].carry(person)
        if has_place:
            self._placed.add(person)

    def report_passed_over(self, person: Registration, run: Event) -> None:
        """Tell the safety team that someone waits though this run has room, if they have yet to decide on the flag."""
        note = _("One of the two is waiting for another run, though %(run)s has room.", run=run.name)
        for other in self.clashing(person, run):
            case = session.get_one(Case, self._apart[person.account_id][other.account_id])
            if case.decision is None and not has_rows(sa.select(CaseNote).filter_by(case_id=case.id, text=note)):
                matching.reopen(case, note)
                alerts.announce(run, [case])

    def _partners(self, person: Registration) -> list[Registration]:
        return [each for account in self._apart.get(person.account_id, ()) for each in self._by_account[account]]
