"""Changing a draft by hand. A move is judged when it is tried, and again under the lock when it is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from larp.accounts.models import Actor
from larp.casting import drafts, explanations, flag_clashes, quotas, solver
from larp.casting.board import Board
from larp.casting.drafts import Edit, Seat
from larp.casting.models import Draft, Group
from larp.casting.quotas import Bounds, Key
from larp.casting.role_summaries import RoleSummary
from larp.casting.snapshot import as_text
from larp.casting.solver import Reason, ReasonKind
from larp.consent.cases import log_refused_move
from larp.database import session
from larp.events.models import Event
from larp.foundation.errors import Conflict, Forbidden, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint

CastMove = Mapping[int, int | None]
"""The new role of each player who moves, or None for no role."""

QUOTA_KINDS = (ReasonKind.OVER_QUOTA, ReasonKind.UNDER_QUOTA)


@dataclass(frozen=True)
class MoveEffect:
    move: CastMove
    # Limits, refusals, flags, locks and seats. Nothing overrules these here.
    refusals: list[str]
    quota_faults: list[str]
    # The quotas that would let it through.
    new_quotas: dict[Key, Bounds]
    cost_change: float
    friends_parted: int
    # The essential and wanted roles that it leaves without a player.
    emptied: list[RoleSummary]
    # Stands for where these players were, and for the quotas shown.
    preview_digest: str


@dataclass(frozen=True)
class UndoResult:
    # Why the step can no longer be undone. If there are any, nothing was changed.
    refusals: Sequence[str] = ()
    # The quotas that were put back, and those that were not because someone has changed them since.
    restored: Sequence[Key] = ()
    left: Sequence[Key] = ()


def to_role(board: Board, player: int, role: int | None) -> CastMove:
    """Return the move that gives a player this role. If someone holds that written role, the two swap."""
    if role is None:
        return {player: None}
    if role not in board.snapshot.parts:
        raise NotFound(_("That role has been removed."))
    holders = board.layout.holders[role]
    return swap(board, player, holders[0]) if board.snapshot.parts[role].seats == 1 and holders else {player: role}


def swap(board: Board, player: int, other: int) -> CastMove:
    return {player: board.cast.get(other), other: board.cast.get(player)}


def try_move(board: Board, move: CastMove) -> MoveEffect:
    """Return what the move would do, or why it is refused. A refusal is logged for the safety team, not raised."""
    _check_not_own(board, move)
    if all(board.cast.get(player) == role for player, role in move.items()):
        raise Refused(_("That would change nothing."))
    locked = [board.entrant(player).name for player in move if player in board.seats and board.seats[player].locked]
    effect = _judge(board, move)
    effect.refusals.extend(_("%(name)s is locked. Unlock them first.", name=name) for name in locked)
    return effect


def make_move(
    actor: Actor, event: Event, draft: Draft, move: CastMove, preview_digest: str, *, change_quotas: bool = False
) -> MoveEffect | None:
    """Make a move that was tried, and give None; or give the effect that now stands in its way."""
    board = lock_board(actor, event, draft)
    if any(role is not None and role not in board.snapshot.parts for role in move.values()):
        raise Conflict(_("That role has been removed."))
    if not preview_digest.startswith(_whereabouts(board, move)):
        raise Conflict(_("Another caster has just moved or locked one of these players. Nothing was changed."))
    effect = try_move(board, move)
    if effect.refusals or (effect.quota_faults and not (change_quotas and preview_digest == effect.preview_digest)):
        return effect
    if effect.new_quotas:
        quotas.set_quotas(actor, event, effect.new_quotas)
        if _judge(Board(actor, event, draft), move).quota_faults:
            raise Refused(_("The quotas of that faction's houses do not allow it. Change them under Quotas."))
    changed = {key: (board.snapshot.quotas.get(key, Bounds()), after) for key, after in effect.new_quotas.items()}
    seats = {player: Seat(role) if role else None for player, role in move.items()}
    drafts.apply_edit(actor, draft, board.seats, seats, changed)
    return None


def set_lock(actor: Actor, event: Event, draft: Draft, player: int, role: int, *, locked: bool) -> None:
    """Lock or unlock a player's seat. ``role`` is where the caster saw the player."""
    board = lock_board(actor, event, draft)
    _check_not_own(board, {player: role})
    if board.cast.get(player) != role:
        raise Conflict(_("Another caster has just moved this player. Nothing was changed."))
    drafts.apply_edit(actor, draft, board.seats, {player: Seat(role, locked)})


def undo(actor: Actor, event: Event, draft: Draft, step_id: int | None = None) -> UndoResult:
    """Take back the actor's last step, with the quotas that it changed. ``step_id`` is the step that they saw."""
    board = lock_board(actor, event, draft)
    if (step := drafts.last_step(actor, draft)) is None:
        raise Conflict(_("You have nothing to undo in this trial cast."))
    if step_id not in (None, step.id):
        raise Conflict(_("Your last step is no longer the one that this page showed. Nothing was undone."))
    earlier: Edit = {
        player: seat if seat and seat.role_id in board.snapshot.parts else None
        for player, seat in drafts.reversal(step, board.seats, board.snapshot.entrants).items()
    }
    if refusals := _judge(board, {player: seat.role_id if seat else None for player, seat in earlier.items()}).refusals:
        return UndoResult(refusals=refusals)
    changed, now = drafts.quotas_changed_by(step), board.snapshot.quotas
    restored = {key: before for key, (before, after) in changed.items() if now.get(key) == after}
    quotas.set_quotas(actor, event, restored)
    drafts.write_seats(draft, board.seats, earlier)
    session.delete(step)
    return UndoResult(restored=list(restored), left=[key for key in changed if key not in restored])


def lock_board(actor: Actor, event: Event, draft: Draft) -> Board:
    drafts.lock_draft(actor, event, draft)
    return Board(actor, event, draft)


def _check_not_own(board: Board, move: CastMove) -> None:
    # Trying one's own moves would show who has asked to be kept away.
    if any(board.is_own(player) for player in move):
        raise Forbidden(
            _("Nobody moves or locks their own registration. Ask another caster, or leave it to automatic casting.")
        )


def _judge(board: Board, move: CastMove) -> MoveEffect:
    snapshot, before = board.snapshot, board.cast
    after = {player: role for player, role in {**before, **move}.items() if role is not None}
    movers = {str(player) for player, role in move.items() if role != before.get(player)}
    found = snapshot.violations(after)
    hard = [reason for reason in found if reason.kind not in QUOTA_KINDS and movers.intersection(reason.players)]
    if hard:
        _log(board, move, hard)
    strained = _worsened([reason for reason in found if reason.kind in QUOTA_KINDS], board)
    new_quotas = dict(_quota_for(board, reason) for reason in strained)
    parted = [len(solver.parted_friends(snapshot.problem, as_text(cast))) for cast in (before, after)]
    return MoveEffect(
        move=move,
        refusals=explanations.describe_reasons(snapshot, hard),
        quota_faults=explanations.describe_reasons(snapshot, strained),
        new_quotas=new_quotas,
        cost_change=snapshot.cost(after) - snapshot.cost(before),
        friends_parted=parted[1] - parted[0],
        emptied=[part for part in snapshot.unplayed(after) if board.layout.holders[part.id]],
        preview_digest=_whereabouts(board, move) + fingerprint(sorted(new_quotas.items())),
    )


def _worsened(faults: list[Reason], board: Board) -> list[Reason]:
    """A quota that was already missed does not stop a move that leaves it no worse."""
    if not faults:
        return []
    earlier = {
        _subject(each): _miss(each) for each in board.snapshot.violations(board.cast) if each.kind in QUOTA_KINDS
    }
    return [fault for fault in faults if _miss(fault) > earlier.get(_subject(fault), 0)]


def _subject(fault: Reason) -> Key:
    group, _colon, key = (fault.faction or fault.archetype or "").partition(":")
    return Group(group), key


def _miss(fault: Reason) -> int:
    return abs((fault.count or 0) - (fault.limit or 0))


def _quota_for(board: Board, fault: Reason) -> tuple[Key, Bounds]:
    least, most = board.snapshot.quotas.get(key := _subject(fault), Bounds())
    count = fault.count or 0
    return key, Bounds(min(least, count), None if most is None else max(most, count))


def _whereabouts(board: Board, move: CastMove) -> str:
    return fingerprint([board.seats.get(player) for player in sorted(move)])


def _log(board: Board, move: CastMove, reasons: list[Reason]) -> None:
    if not (
        personal := [
            each for each in reasons if each.involves_avoid or each.kind in (ReasonKind.LIMIT, ReasonKind.NEVER)
        ]
    ):
        return
    snapshot = board.snapshot
    concerned = {int(player) for reason in personal for player in reason.players}
    tried = "; ".join(
        f"{snapshot.entrants[player].name} → {snapshot.parts[role].title}"
        for player, role in move.items()
        if role and player in concerned
    )
    by_flag = any(reason.involves_avoid for reason in personal)
    why = _("A flag refused it.") if by_flag else _("The player's own limits or refusals refused it.")
    unaware = flag_clashes.unaware_accounts(sorted(concerned))
    log_refused_move(board.actor, board.event, f"{tried}. {why}", about=unaware)
