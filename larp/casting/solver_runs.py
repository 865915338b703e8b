"""Running the solver for an event: read a snapshot, solve outside any transaction, check again and save."""

from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting import drafts, faction_balance, flag_clashes, solver
from larp.casting.drafts import Seat, Seats
from larp.casting.explanations import describe_reasons
from larp.casting.models import Draft
from larp.casting.snapshot import Cast, Snapshot
from larp.database import lock, session, transaction
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.jobs.progress import Cancelled, Progress, ignore_progress

SOLVE = "cast.solve"
SOLVE_AGAIN = "cast.solve-again"
DEFAULT_SECONDS = 60
MOST_SECONDS = 600
MOST_PLAYERS_OR_ROLES = 10_000
STAGE_PERCENT = {"start": 10, "cast": 20, "essential": 28, "moved": 35, "wanted": 42, "cost": 50}


@dataclass(frozen=True)
class SolverRun:
    seats: Seats
    # The draft's columns that record how it was reached.
    record: dict[str, object]


def new_draft(
    actor: Actor,
    event: Event,
    *,
    name: str = "",
    keep_published: bool = True,
    seconds: float = DEFAULT_SECONDS,
    progress: Progress = ignore_progress,
) -> Draft:
    """Solve afresh. With no name, a draft that already holds the same cast is given back instead of a twin."""
    with transaction():
        snapshot = _begin(actor, event)
    current = snapshot.standing if keep_published else {}
    outcome = _solve(event, snapshot, current=current, locks={}, seconds=seconds, progress=progress)
    with transaction():
        _check_again(event, outcome)
        if not name and (twin := _twin(event, outcome)):
            return twin
        drafts.check_room(event)
        return drafts.add_draft(event, name, outcome.seats, keeps_published=keep_published, **outcome.record)


def solve_proposal(event: Event, snapshot: Snapshot) -> Draft:
    """Open the event's one proposal, or bring it up to date. What a caster changed in it stays where it can."""
    with transaction():
        draft = drafts.proposal_of(event)
        seen = draft and (draft.id, draft.version)
        seats = drafts.seats_of(draft) if draft and drafts.is_edited(draft) else {}
    locks = {player: seat.role_id for player, seat in seats.items() if seat.locked}
    current = drafts.cast_of(seats) or snapshot.standing
    outcome = _solve(event, snapshot, current=current, locks=locks, seconds=DEFAULT_SECONDS, progress=ignore_progress)
    with transaction():
        published, draft = _check_again(event, outcome).published_cast, drafts.proposal_of(event)
        if published != snapshot.published_cast or (draft and (draft.id, draft.version)) != seen:
            raise Conflict(_("The cast or its proposal changed during casting, so nothing was saved."))
        if draft is None:
            return drafts.add_draft(event, _("Proposed recast"), outcome.seats, proposal=True, **outcome.record)
        if (seats := drafts.seats_of(draft)) != outcome.seats:
            drafts.write_seats(draft, seats, dict.fromkeys(seats) | dict(outcome.seats))
        for column, value in outcome.record.items():
            setattr(draft, column, value)
        return draft


def solve_again(
    actor: Actor,
    event: Event,
    draft: Draft,
    *,
    mend: bool = False,
    seconds: float = DEFAULT_SECONDS,
    progress: Progress = ignore_progress,
) -> Draft:
    """Solve around the draft's locks; to mend it, move as few as possible from their seats in it.

    If someone edits the draft meanwhile, their work stands and the result becomes a new draft.
    """
    with transaction():
        snapshot = _begin(actor, event)
        draft_id, version, name, keeps_published = draft.id, draft.version, draft.name, draft.keeps_published
        seats = {player: seat for player, seat in drafts.seats_of(draft).items() if player in snapshot.entrants}
    current = drafts.cast_of(seats) if mend else snapshot.standing if keeps_published else {}
    locks = {player: seat.role_id for player, seat in seats.items() if seat.locked}
    outcome = _solve(event, snapshot, current=current, locks=locks, seconds=seconds, progress=progress)
    with transaction():
        _check_again(event, outcome)
        if session.scalar(sa.select(Draft.version).filter_by(id=draft_id)) != version:
            name = _("%(name)s, cast again", name=name)
            return drafts.add_draft(event, name, outcome.seats, keeps_published=keeps_published, **outcome.record)
        seats = drafts.seats_of(draft)
        drafts.apply_edit(actor, draft, seats, dict.fromkeys(seats) | dict(outcome.seats))
        for column, value in outcome.record.items():
            setattr(draft, column, value)
        return draft


def _begin(actor: Actor, event: Event) -> Snapshot:
    require(actor, event, Staff.CASTER)
    snapshot = Snapshot(event)
    if snapshot.undecided:
        flag_clashes.report_clashes(lock(event), snapshot.at_odds)
    return snapshot


def _solve(
    event: Event, snapshot: Snapshot, *, current: Cast, locks: Cast, seconds: float, progress: Progress
) -> SolverRun:
    if not snapshot.entrants:
        raise Refused(_("There is nobody to cast yet: no player has a confirmed place."))
    if max(len(snapshot.entrants), len(snapshot.parts)) > MOST_PLAYERS_OR_ROLES:
        raise Refused(_("Casting takes at most %(most)s players, and as many roles.", most=MOST_PLAYERS_OR_ROLES))
    problem = snapshot.pinned(current=current, locks=locks)
    maximums = faction_balance.automatic_maximums(snapshot, problem)
    solution = _watched(faction_balance.with_maximums(problem, maximums), snapshot.seed, seconds, progress)
    if maximums and faction_balance.may_have_cost(solution):
        free = _watched(problem, snapshot.seed, seconds, progress)
        if faction_balance.is_better(problem, free, solution):
            solution, maximums = free, {}
    if solution.cast is None:
        raise _no_cast(event, snapshot, solution)
    seats = {
        int(player): Seat(int(role), locks.get(int(player)) == int(role)) for player, role in solution.cast.items()
    }
    record = {"inputs": snapshot.inputs, "seed": snapshot.seed, "balance": maximums}
    return SolverRun(seats, record | {"proven": solution.proven, "bound": solution.bound})


def _watched(problem: solver.CastingProblem, seed: int, seconds: float, progress: Progress) -> solver.Solution:
    stops: list[Cancelled] = []

    def report(state: solver.SolverProgress) -> None:
        start = STAGE_PERCENT.get(state.stage, 0)
        percent = start + int((95 - start) * min(1, state.seconds / max(seconds, 1)))
        note = _("Looking for a first cast…")
        if state.cast is not None:
            note = _("Players cast so far: %(cast)s. Looking for a better cast…", cast=state.cast)
        try:
            progress(percent, note)
        except Cancelled as stop:
            # Raising here would have to cross the solver's native code.
            stops.append(stop)

    progress(5, ngettext("Casting %(num)s player…", "Casting %(num)s players…", len(problem.players)))
    solution = solver.solve(problem, seconds=seconds, seed=seed, progress=report, cancelled=lambda: bool(stops))
    if stops:
        raise stops[0]
    return solution


def _no_cast(event: Event, snapshot: Snapshot, solution: solver.Solution) -> Refused:
    if solution.clash_involves_avoid:
        pairs = [sorted(map(int, reason.players)) for reason in solution.clashes if reason.involves_avoid]
        with transaction():
            flag_clashes.report_clashes(lock(event), [(pair[0], pair[-1]) for pair in pairs if pair])
    locked = {int(reason.players[0]) for reason in solution.clashes if reason.kind is solver.ReasonKind.LOCK}
    if solution.clash_involves_avoid or locked & snapshot.stayers.keys():
        return Refused(_("A lock or a quota needs a placement that is not allowed. Loosen it, or ask the safety team."))
    reasons = " ".join(describe_reasons(snapshot, solution.clashes))
    return Refused(_("No cast meets all the rules. %(reasons)s", reasons=reasons))


def _check_again(event: Event, outcome: SolverRun) -> Snapshot:
    if (snapshot := Snapshot(lock(event))).violations(drafts.cast_of(outcome.seats)):
        raise Conflict(_("The players or the roles changed during casting, so nothing was saved. Try again."))
    return snapshot


def _twin(event: Event, outcome: SolverRun) -> Draft | None:
    alike = (draft for draft in drafts.drafts_of(event) if draft.inputs == outcome.record["inputs"] and draft.proven)
    return next((draft for draft in alike if drafts.seats_of(draft) == outcome.seats), None)
