"""Every route, as every kind of visitor, against the table in who_may.txt."""

import pytest

from larp.database import session
from tests.support import make
from tests.support.walk import is_refusal, routes_of
from tests.support.who_may import GROUPS, WHO_MAY, line_of
from tests.support.world import ROLES, markers_in, open_to

# These belong to no event or campaign, so nobody gains by naming their own beside them.
UNOWNED = {"event", "campaign", "version", "key", "act_key", "product", "picture_place"}


def expectations(route):
    """Whether each visitor is let in. A campaign's pages are for those who hold the role for the whole campaign."""
    allowed = WHO_MAY[line_of(route)]
    expected = {visitor: visitor in allowed for visitor in [*GROUPS["anyone"], *allowed]}
    if "campaign" in route.rule.arguments and "stranger" not in allowed:
        expected |= dict.fromkeys(ROLES, False) | {f"campaign-{role}": role in allowed for role in ROLES}
    return expected


def faults_of(walker, route, visitor, *, allowed, **instead):
    asked = f"{route} as {visitor}{' from their own event' if instead else ''}"
    try:
        response = walker.visit(visitor, route, **instead)
    except Exception as error:
        yield f"{asked} broke: {error!r}"
        return
    if response.status_code >= 500 or is_refusal(response) == allowed:
        yield f"{asked} gave {response.status_code}, and should be {'let in' if allowed else 'refused'}"
    if leaked := markers_in(response.data) - open_to(visitor):
        yield f"{asked} shows {sorted(leaked)}"


def test_the_table_lists_every_route_and_no_other(app):
    routes = routes_of(app)
    assert [str(route) for route in routes if line_of(route) is None] == [], "Add these to who_may.txt."
    assert WHO_MAY.keys() - set(map(line_of, routes)) == set(), "Take these out of who_may.txt."


@pytest.mark.slow
def test_every_route_lets_in_those_listed_and_nobody_else(app, world, walker, nothing_is_kept):
    faults = []
    for route in filter(line_of, routes_of(app)):
        for visitor, allowed in expectations(route).items():
            faults += faults_of(walker, route, visitor, allowed=allowed)
        # Staff elsewhere pass the outer fence by naming their own event, with the id of something in this one.
        if "event" in route.rule.arguments and route.rule.arguments - UNOWNED:
            for visitor, theirs in (("sibling", world.sibling), ("foreigner", world.foreign)):
                faults += faults_of(walker, route, visitor, allowed=False, event=theirs.slug)
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_staff_who_lack_a_required_second_factor_get_no_more_than_a_stranger(app, world, walker, nothing_is_kept):
    make.staff(world.event, *ROLES, whole_campaign=True, person=world.people["stranger"])
    world.event.campaign.requires_second_factor = True
    # The real commit, which the fixture has hidden.
    session().commit()
    opened = set()
    for route in filter(line_of, routes_of(app)):
        response = walker.visit("stranger", route)
        assert markers_in(response.data) <= open_to("stranger"), route
        if not is_refusal(response) and "stranger" not in WHO_MAY[line_of(route)]:
            opened.add(route.endpoint)
    # Nothing may stand in the way of reporting an incident.
    assert opened == {"reports.new", "reports.who_sees_what"}
