"""Why a role of a draft has no player, and who could take it. It tells of limits, so it is for casters alone."""

from dataclasses import dataclass

from larp.casting import explanations, solver
from larp.casting.board import Board
from larp.casting.players import Entrant
from larp.casting.role_summaries import RoleSummary
from larp.casting.solver import ReasonKind

# Each role that is explained is tried against every player.
MOST_PAIRS = 12_000
FEWEST_EXPLAINED = 4
CANDIDATES = 3


@dataclass(frozen=True)
class EmptyRole:
    part: RoleSummary
    why: list[str]
    # The nearest players whom the caster could move to it, if need be by changing a quota.
    candidates: list[Entrant]


def explain_empty_roles(board: Board) -> list[EmptyRole]:
    """The draft's empty essential roles, then its wanted ones. In a large event, only the first few."""
    most = max(FEWEST_EXPLAINED, MOST_PAIRS // max(1, len(board.snapshot.entrants)))
    return [explain_empty_role(board, part) for part in board.layout.unplayed[:most]]


def explain_empty_role(board: Board, part: RoleSummary, count: int = CANDIDATES) -> EmptyRole:
    seating = board.seating
    role = seating.problem.role[str(part.id)]
    nearest = solver.nearest_players(seating, role, seating.problem.players, count + 1)
    why = explanations.describe_explanation(board.snapshot, solver.why_unplayed(seating, role, nearest))
    movable = [
        board.entrant(int(player.id))
        for player in nearest
        if all(
            found.kind in (ReasonKind.OVER_QUOTA, ReasonKind.UNDER_QUOTA) for found in seating.obstacles(player, role)
        )
    ]
    return EmptyRole(part, why, [each for each in movable if not board.is_own(each.id)][:count])
