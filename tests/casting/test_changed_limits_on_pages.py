"""A caster's pages never lag behind a player's limits."""

from larp.accounts.models import HOST
from larp.casting.drafts import drafts_of
from larp.consent import calibration
from tests.support import casting, make
from tests.support.app import counted_queries, on_both_databases


@on_both_databases
def test_a_tightened_limit_shows_at_once_on_pages_that_were_open(client):
    event = make.event()
    player = casting.player(event, archetype="gladiator")
    casting.publish(event)
    browser, root = client(make.staff(event, "caster")), f"/events/{event.slug}/casting"
    board = f"{root}/drafts/{drafts_of(event)[0].id}"
    before = {path: browser.get(path).text for path in (board, f"{root}/demand", f"{root}/published")}
    assert "Does not fit" not in before[board]
    with counted_queries() as statements:
        browser.get(board)
    assert any(statement.startswith("INSERT INTO audit_entry") for statement in statements)

    calibration.save_answers(HOST, player, {each.topic: "no" for each in event.ingredients})
    assert "Does not fit" in browser.get(board).text
    assert [path for path, text in before.items() if browser.get(path).text.partition("<main")[2] in text] == []
