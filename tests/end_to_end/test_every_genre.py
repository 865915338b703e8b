import pytest

import rules
from larp.accounts.models import HOST
from larp.characters import ledger, spends
from larp.characters.models import SpendState
from larp.characters.sheets import sheet_of
from larp.consent import agreements
from larp.database import session
from larp.event_lifecycle.closing import close_event
from tests.support import casting, make


@pytest.mark.parametrize("genre_id", rules.builtin_ids())
def test_a_campaign_in_any_genre_runs_the_whole_weekend(genre_id, larp, api_client, first_code, tmp_path):
    event = make.event(make.campaign(genre_id))
    player = casting.player(event)
    agreements.accept(player.account, player)
    character = casting.publish(event)[player].character
    session.commit()
    larp("packets", "--event", event.slug, "--out", tmp_path / "packets.pdf")
    scan = {"code": first_code(tmp_path / "packets.pdf"), "nonce": "1"}
    door = api_client(make.staff(event, "door"))
    assert door.post(f"/api/v1/events/{event.slug}/scans", json=scan).json["result"] == "admitted"

    before = sheet_of(character).balance
    close_event(HOST, event)
    assert sheet_of(character).balance == before + event.genre.episode_award
    ledger.award(HOST, character, 10, "Struck the set")
    sheet = sheet_of(character)
    open_offers = (each for each in event.genre.offers(sheet) if not (each.locked or each.approvals))
    offer = next(each for each in open_offers if each.affordable and "raise" in each.purchase)
    spend = spends.submit(player.account, character, [offer.purchase], "Weeks of practice.")
    spends.settle(spend)
    assert (spend.outcome, sheet_of(character).balance) == (SpendState.APPLIED, sheet.balance - offer.price)
