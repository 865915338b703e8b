"""Who may use each route, as tests/privacy/who_may.txt lists it."""

from pathlib import Path

from tests.support.world import GENERAL_STAFF, ROLES

TABLE = Path(__file__).parents[1] / "privacy/who_may.txt"
OUTSIDERS = ["stranger", "sibling", "foreigner"]
GROUPS = {
    "anyone": ["nobody", *OUTSIDERS, "player", "fellow", *ROLES],
    "signed-in": [*OUTSIDERS, "player", "fellow", *ROLES],
    "players": ["player", "fellow"],
    "staff": GENERAL_STAFF,
    "bookkeepers": ["organiser", "treasurer"],
    # The world's organiser owns the site too. The sibling and the foreigner show that organising is not enough.
    "owner": ["organiser"],
    "none": [],
}


def read_table():
    """The visitors who may use each endpoint, or each of its methods."""
    table = {}
    for line in TABLE.read_text().splitlines():
        if words := line.partition("#")[0].split():
            assert words[0] not in table, f"{words[0]} is listed twice."
            table[words[0]] = {visitor for word in words[1:] for visitor in GROUPS.get(word, [word])}
    return table


WHO_MAY = read_table()


def line_of(route):
    return next((key for key in (f"{route.endpoint}:{route.method}", route.endpoint) if key in WHO_MAY), None)
