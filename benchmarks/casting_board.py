"""CPU time of casting an event and of its pages, on SQLite: ``python benchmarks/casting_board.py [PLAYERS ...]``."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from signup import accounts, event_of

from larp.accounts.models import HOST
from larp.app import create_app
from larp.casting import runs
from larp.events.models import Staff, StaffGrant
from larp.foundation.database import session
from larp.foundation.schema import migrate
from larp.foundation.settings import Settings
from larp.registration.lookup import confirmed_players
from larp.workflows import recast

REPEATS = 3


@contextmanager
def timed(label: str, times: int = 1) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"  {label:16}{(time.process_time() - start) / times * 1000:8.0f} ms", flush=True)


def measure(players: int, folder: str) -> None:
    app = create_app(Settings.from_environment({"LARP_DATA_DIR": folder}))
    app.config["WTF_CSRF_ENABLED"] = False
    browser, chance = app.test_client(), Random(1)
    with app.app_context():
        migrate()
        event, [caster] = event_of(players), accounts("caster", 1)
        session.add(StaffGrant(account_id=caster.id, campaign_id=event.campaign_id, role=Staff.CASTER))
        for player in session.scalars(confirmed_players(event)):
            player.wished_archetypes = [each.id for each in chance.sample(event.genre.archetypes, 3)]
            player.wished_factions = [each.id for each in chance.sample(event.genre.factions, 2)]
        session.commit()
        with timed("solve"):
            draft = runs.new_draft(HOST, event)
        with timed("publish"):
            recast.publish(HOST, event, draft)
        with browser.session_transaction() as cookie:
            cookie["_user_id"] = f"{caster.id}:{caster.session_key}"
        casting, player_id = f"/events/{event.slug}/casting", player.id
        board = f"{casting}/drafts/{draft.id}"
    requests = {
        "board": (board, None),
        "one player": (f"{board}/players/{player_id}", None),
        "try a move": (f"{board}/try", {"player": player_id, "role": 0}),
        "demand": (f"{casting}/demand", None),
    }
    for label, (url, form) in requests.items():
        send = browser.post if form else browser.get
        if (status := send(url, data=form).status_code) != 200:
            raise RuntimeError(f"{url} answered {status}.")
        with timed(label, REPEATS):
            for _ in range(REPEATS):
                send(url, data=form)


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (300, 3000)):
        print(f"{count} players")
        with tempfile.TemporaryDirectory() as scratch:
            measure(count, scratch)
