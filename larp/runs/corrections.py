"""Passing on what has changed in one run to the runs that have not begun.

Each link keeps its row's values as they were last passed on. Only those that differ travel, so a run keeps what is its
own, and two writers at work in two runs undo nothing of each other's.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from larp.accounts.models import HOST
from larp.consent.agreements import ingredients_changed
from larp.database import Base, Json, lock, session
from larp.events.models import Event
from larp.events.run_models import Twin
from larp.events.runs import Twins, has_begun, is_finished, runs_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration.copying import postpone_payments
from larp.registration.terms import terms_of
from larp.runs import shared_setup as setup
from larp.runs import shared_story as story
from larp.runs.shared_props import PROPS
from larp.runs.shared_setup import SharedRows

STORY = (setup.ROLE_FIELDS, story.ROLES, story.TIES, story.PAGES, story.SCENES, PROPS)
# Each comes after those that it refers to.
SHARED = (
    *(setup.TOPICS, setup.DETAILS, setup.TERMS, setup.TICKETS, setup.DISCOUNT_CODES),
    *(setup.SECTIONS, setup.QUESTIONS, setup.OPTIONS, *STORY),
)
_ONE_A_RUN = (setup.DETAILS, setup.TERMS)


class Correction(NamedTuple):
    link: Twin
    # None for a row that is removed.
    changes: Json | None
    is_new: bool = False


Corrections = dict[SharedRows, list[Correction]]


def pass_on_corrections(changed: Collection[Event]) -> None:
    """Give every run that has not begun what has changed in these runs, which are all of one game."""
    runs = {run: Twins(run) for run in runs_of(lock(next(iter(changed))))}
    # All are read before any is written, or one run's correction would be taken for another's.
    found = {run: corrections for run in runs if run in changed and (corrections := _collect(runs[run]))}
    ahead = [run for run in runs if not has_begun(run)]
    for source, corrections in found.items():
        # Once a run is over, its page and its tickets are about that run alone.
        meant = {kind: each for kind, each in corrections.items() if kind in STORY or not is_finished(source)}
        for target in (each for each in ahead if each is not source):
            _apply(meant, runs[source], runs[target])
    for run in ahead if found else ():
        _collect(runs[run])


def copy_shared_rows(source: Event, target: Event) -> None:
    """Give a new run all that its game's runs share."""
    theirs, own = Twins(source), Twins(target)
    _collect(theirs)
    _collect(own)
    everything: Corrections = {}
    for kind in SHARED:
        everything[kind] = [
            _as_new(kind, source, row, theirs.by_row[kind.table, row.id], values)
            for row, values in kind.read(theirs, kind.rows(source)).items()
        ]
    _apply(everything, theirs, own)
    postpone_payments(terms_of(target), target.first_day - source.first_day)
    _collect(own)


def find_twin(source: Twins, target: Twins, row: Base) -> int:
    """Return the id of the same ticket, code, question or option in another run, which gets it back if it has none."""
    kind = next(each for each in SHARED if isinstance(row, each.model))
    link = source.by_row[kind.table, row.id]
    if (found := target.id_of(kind.table, link.key)) is not None:
        return found
    values = kind.read(source, [row])[row]
    # It is no longer offered there.
    withdrawn = {"section_id": None, "shown_after": None, "retired": True, "listed": False, "most_uses": 0}
    [copy] = kind.add(target, [values | {name: withdrawn[name] for name in withdrawn.keys() & values}])
    target.link(copy, link.key).shared = _as_stored(kind.read(target, [copy])[copy])
    return copy.id  # type: ignore[no-any-return]


def _collect(twins: Twins) -> Corrections:
    """Return what has changed in a run, and note it as passed on."""
    session.flush()
    rows, found = {kind: kind.rows(twins.run) for kind in SHARED}, defaultdict(list)
    # A question may wait for an option that is as new as itself, so set-up is linked before any of it is read.
    for kind in (each for each in SHARED if each not in STORY):
        for row in rows[kind]:
            if (kind.table, row.id) not in twins.by_row:
                twins.link(row, twins.run.series or 0 if kind in _ONE_A_RUN else row.id)
    for kind in SHARED:
        for row, read in kind.read(twins, rows[kind]).items():
            link, values = twins.by_row.get((kind.table, row.id)) or twins.link(row, row.id), _as_stored(read)
            if not link.shared:
                found[kind].append(_as_new(kind, twins.run, row, link, read))
            elif changed := {
                name: read[name] for name in values if values[name] != link.shared.get(name, values[name])
            }:
                changes = kind.corrections(twins.run, row, changed)
                found[kind] += [Correction(link, changes)] if changes else []
            if link.shared != values:
                link.shared = values
        present = {row.id for row in rows[kind]}
        for link in [each for each in twins.by_row.values() if each.kind == kind.table and each.row_id not in present]:
            found[kind].append(Correction(link, None))
            twins.unlink(link)
    return {kind: corrections for kind, corrections in found.items() if corrections}


def _as_new(kind: SharedRows, run: Event, row: Base, link: Twin, values: Json) -> Correction:
    return Correction(link, kind.for_a_new_twin(run, row, values), is_new=True)


def _apply(corrections: Corrections, source: Twins, target: Twins) -> None:
    try:
        for kind in (each for each in SHARED if each in corrections):
            _write(kind, [each for each in corrections[kind] if each.changes], source, target)
        # Their options exist by now.
        for each in corrections.get(setup.QUESTIONS, ()):
            if each.changes and "shown_after" in each.changes and (row := _row_of(setup.QUESTIONS, each.link, target)):
                setup.QUESTIONS.edit(target, row, {"shown_after": each.changes["shown_after"]})
        for kind in reversed(SHARED):
            for each in corrections.get(kind, ()):
                if each.changes is None and (row := _row_of(kind, each.link, target)):
                    kind.remove(target.run, row)
                    session.flush()
        if setup.TOPICS in corrections:
            ingredients_changed(HOST, target.run)
    except Refused as refusal:
        message = _(
            "Nothing is saved, because %(run)s cannot follow. %(why)s", run=target.run.name, why=refusal.message
        )
        raise Conflict(message) from refusal


def _write(kind: SharedRows, corrections: Sequence[Correction], source: Twins, target: Twins) -> None:
    unmatched = _unmatched(kind, source, target) if kind.same_by else {}
    new: dict[int, Json] = {}
    for link, changes, is_new in corrections:
        values = changes or {}
        if (row := _row_of(kind, link, target)) is not None:
            kind.edit(target, row, values)
        elif is_new and (row := unmatched.pop(_identity(kind, values), None)):
            target.link(row, link.key)
            kind.edit(target, row, values)
        elif is_new:
            new[link.key] = values
    for key, row in zip(new, kind.add(target, list(new.values())) if new else (), strict=True):
        target.link(row, key)
    session.flush()


def _unmatched(kind: SharedRows, source: Twins, target: Twins) -> dict[str, Any]:
    """The target's rows that the source has no twin of, as when a change of rules gave each run the same new role."""
    rows = [row for row in kind.rows(target.run) if not source.id_of(kind.table, target.key_of(kind.table, row.id))]
    return {_identity(kind, values): row for row, values in kind.read(target, rows).items()}


def _identity(kind: SharedRows, values: Json) -> str:
    return json.dumps([values[name] for name in kind.same_by])


def _row_of(kind: SharedRows, link: Twin, target: Twins) -> Any:
    row_id = target.id_of(kind.table, link.key)
    return session.get(kind.model, row_id) if row_id else None


def _as_stored(values: Json) -> Json:
    stored: Json = json.loads(json.dumps(values, default=str))
    return stored
