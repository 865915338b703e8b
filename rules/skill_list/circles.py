"""Prerequisites that go in a circle."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence

Needs = Mapping[str, Sequence[Sequence[str]]]
"""By skill: it needs one skill out of each inner list."""


def find_circles(needs: Needs) -> Iterator[list[str]]:
    """For each skill on a circle that no "or" leads out of: the way from it back to itself."""
    unmet = {skill: [set(clause) for clause in clauses] for skill, clauses in needs.items()}
    needed_by: dict[str, set[str]] = {skill: set() for skill in needs}
    for skill, clauses in unmet.items():
        for each in set().union(*clauses):
            needed_by[each].add(skill)
    reached = [skill for skill, clauses in unmet.items() if not clauses]
    for skill in reached:
        for other in needed_by[skill]:
            if unmet[other]:
                unmet[other] = [clause for clause in unmet[other] if skill not in clause]
                reached += [] if unmet[other] else [other]
    waits_for = {skill: sorted(set().union(*clauses)) for skill, clauses in unmet.items() if clauses}
    return filter(None, (_way_back(skill, waits_for) for skill in waits_for))


def _way_back(start: str, waits_for: Mapping[str, Sequence[str]]) -> list[str]:
    """The shortest. Empty for a skill that only hangs on a circle."""
    came_from: dict[str, str] = {}
    waiting = deque([start])
    while waiting and start not in came_from:
        skill = waiting.popleft()
        fresh = [each for each in waits_for[skill] if each not in came_from]
        came_from |= dict.fromkeys(fresh, skill)
        waiting += fresh
    if start not in came_from:
        return []
    way = [start, came_from[start]]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[::-1]
