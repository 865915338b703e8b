"""Keeping drafts: their seats, their edits and undoing those."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Draft, DraftSeat, DraftStep, Group, Placement, Publication
from larp.casting.quotas import Bounds, Key
from larp.casting.snapshot import Snapshot
from larp.database import Json, add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line

MOST_DRAFTS = 50
LONGEST_NAME = 80


class Seat(NamedTuple):
    role_id: int
    locked: bool = False


Seats = Mapping[int, Seat]
Edit = Mapping[int, Seat | None]
QuotaChanges = Mapping[Key, tuple[Bounds, Bounds]]
"""Each quota before, and after."""


def drafts_of(event: Event) -> list[Draft]:
    """List the event's drafts, the newest first."""
    return list(session.scalars(sa.select(Draft).filter_by(event_id=event.id).order_by(Draft.id.desc())))


def proposal_of(event: Event) -> Draft | None:
    query = sa.select(Draft).filter_by(event_id=event.id, proposal=True).order_by(Draft.id.desc()).limit(1)
    return session.scalar(query.execution_options(populate_existing=True))


def is_edited(draft: Draft) -> bool:
    return session.scalar(sa.select(DraftStep.id).filter_by(draft_id=draft.id).limit(1)) is not None


def close_proposal(event: Event) -> None:
    """Withdraw the open proposal. If a caster has worked on it, it stays as an ordinary draft."""
    if (draft := proposal_of(event)) is None:
        return
    if is_edited(draft):
        draft.name, draft.proposal = _next_name(event), False
    else:
        session.delete(draft)


def clear_for_publishing(event: Event, draft: Draft) -> None:
    """Leave no proposal open, and none from earlier recasts. If the draft is the proposal, name it for its turn."""
    session.execute(sa.delete(Draft).filter_by(event_id=event.id, spent=True).where(Draft.id != draft.id))
    if draft.proposal:
        earlier = session.scalar(sa.select(sa.func.count(Publication.id)).filter_by(event_id=event.id))
        draft.name, draft.proposal, draft.spent = _("Recast %(number)s", number=earlier), False, True
    close_proposal(event)


def published_drafts(event: Event) -> set[int]:
    """The ids of the drafts that hold exactly the published cast."""
    published = session.scalar(sa.select(sa.func.count(Placement.id)).filter_by(event_id=event.id))
    same = (Placement.registration_id == DraftSeat.registration_id) & (Placement.role_id == DraftSeat.role_id)
    query = sa.select(DraftSeat.draft_id).join(Draft).filter_by(event_id=event.id).outerjoin(Placement, same)
    query = query.group_by(DraftSeat.draft_id)
    return set(session.scalars(query.having(sa.func.count() == published, sa.func.count(Placement.id) == published)))


def count_players(event: Event) -> dict[int, int]:
    """How many players each draft casts."""
    query = sa.select(DraftSeat.draft_id, sa.func.count()).join(Draft).filter_by(event_id=event.id)
    return dict(session.execute(query.group_by(DraftSeat.draft_id)).all())


def count_played(event: Event, roles: Collection[int]) -> dict[int, int]:
    """How many of these roles have a player, in each draft."""
    query = sa.select(DraftSeat.draft_id, sa.func.count(DraftSeat.role_id.distinct())).join(Draft)
    query = query.where(Draft.event_id == event.id, DraftSeat.role_id.in_(roles))
    return dict(session.execute(query.group_by(DraftSeat.draft_id)).all())


def seats_of(draft: Draft) -> dict[int, Seat]:
    query = sa.select(DraftSeat.registration_id, DraftSeat.role_id, DraftSeat.locked).filter_by(draft_id=draft.id)
    return {player: Seat(role, locked) for player, role, locked in session.execute(query)}


def cast_of(seats: Edit) -> dict[int, int]:
    return {player: seat.role_id for player, seat in seats.items() if seat}


def is_stale(draft: Draft, snapshot: Snapshot) -> bool:
    return not draft.inputs.startswith(snapshot.fingerprint)


def lock_draft(actor: Actor, event: Event, draft: Draft) -> None:
    """Keep every other caster off the event's drafts until the transaction ends, and read this one afresh."""
    require(actor, event, Staff.CASTER)
    draft_id = draft.id
    lock(event)
    query = sa.select(Draft).filter_by(id=draft_id, event_id=event.id).execution_options(populate_existing=True)
    if session.scalar(query) is None:
        raise NotFound(_("That trial cast has been deleted."))


def check_room(event: Event) -> None:
    if len(drafts_of(event)) >= MOST_DRAFTS:
        raise Refused(_("An event keeps at most %(most)s trial casts. Delete one first.", most=MOST_DRAFTS))


def add_draft(event: Event, name: str, seats: Seats, **columns: object) -> Draft:
    """Store a new draft with these seats. With no name, it takes the next free number."""
    name = one_line(name)[:LONGEST_NAME] or _next_name(event)
    draft = add(Draft(event_id=event.id, name=name, **columns))
    _insert(draft, seats)
    return draft


def copy_draft(actor: Actor, event: Event, draft: Draft) -> Draft:
    lock_draft(actor, event, draft)
    check_room(event)
    kept = ("inputs", "seed", "proven", "bound", "balance", "keeps_published")
    name = _("Copy of %(name)s", name=draft.name)
    return add_draft(event, name, seats_of(draft), **{column: getattr(draft, column) for column in kept})


def rename_draft(actor: Actor, event: Event, draft: Draft, name: str) -> None:
    lock_draft(actor, event, draft)
    if not 0 < len(one_line(name)) <= LONGEST_NAME:
        raise Refused(_("A trial cast's name has from 1 to %(most)s characters.", most=LONGEST_NAME), field="name")
    draft.name, draft.proposal, draft.spent = one_line(name), False, False


def delete_draft(actor: Actor, event: Event, draft: Draft) -> None:
    lock_draft(actor, event, draft)
    session.delete(draft)


def apply_edit(actor: Actor, draft: Draft, seats: Seats, wanted: Edit, quotas: QuotaChanges | None = None) -> None:
    """Apply checked changes to a locked draft, as one step that the actor can undo."""
    if changes := {player: seat for player, seat in wanted.items() if seat != seats.get(player)}:
        before = {player: seats.get(player) for player in changes}
        step = DraftStep(draft_id=draft.id, author_id=actor.id, before=_packed(before), after=_packed(changes))
        step.quotas = {":".join(key): change for key, change in (quotas or {}).items()}
        session.add(step)
        write_seats(draft, seats, changes)


def write_seats(draft: Draft, seats: Seats, changes: Edit) -> None:
    session.execute(sa.delete(DraftSeat).where(DraftSeat.draft_id == draft.id, DraftSeat.registration_id.in_(changes)))
    _insert(draft, changes)
    draft.version += 1
    draft.spent = False
    if cast_of({**seats, **changes}) != cast_of(seats):
        draft.proven, draft.bound = False, None


def last_step(actor: Actor, draft: Draft) -> DraftStep | None:
    mine = sa.select(DraftStep).filter_by(draft_id=draft.id, author_id=actor.id)
    return session.scalar(mine.order_by(DraftStep.id.desc()).limit(1))


def reversal(step: DraftStep, seats: Seats, players: Collection[int]) -> Edit:
    """The changes that take a step back for those who still play, unless someone has changed them since."""
    if any(seats.get(player) != seat for player, seat in _unpacked(step.after).items() if player in players):
        raise Conflict(_("Someone has changed those players since, so that step cannot be undone."))
    return {player: seat for player, seat in _unpacked(step.before).items() if player in players}


def quotas_changed_by(step: DraftStep) -> QuotaChanges:
    keys = ((text.partition(":"), change) for text, change in step.quotas.items())
    return {(Group(group), key): (Bounds(*before), Bounds(*after)) for (group, _colon, key), (before, after) in keys}


def _next_name(event: Event) -> str:
    taken = {draft.name for draft in drafts_of(event)}
    numbered = (_("Trial cast %(number)s", number=number) for number in range(len(taken) + 1, 2 * len(taken) + 2))
    return next(each for each in numbered if each not in taken)


def _insert(draft: Draft, seats: Edit) -> None:
    rows = [
        {"draft_id": draft.id, "registration_id": player, "role_id": seat.role_id, "locked": seat.locked}
        for player, seat in seats.items()
        if seat
    ]
    if rows:
        session.execute(sa.insert(DraftSeat), rows)


def _packed(seats: Edit) -> Json:
    return {str(player): seat and list(seat) for player, seat in seats.items()}


def _unpacked(seats: Json) -> Edit:
    return {int(player): seat and Seat(*seat) for player, seat in seats.items()}
