"""The first release's Call Sheet and packs, at today's table."""

from larp.accounts.models import HOST
from larp.characters.sheets import sheet_of
from larp.events.campaigns import event_named
from larp.play import call_sheets, dramatic_moments, supporting_characters
from larp.play.dramatic_moments import DramaticMoment
from larp.play.models import ActStage
from tests.migrations.test_release_packets import RELEASE
from tests.support.backups import restore


def test_an_old_call_sheet_is_the_first_act_and_an_old_pack_makes_supporting_characters(elsewhere):
    with elsewhere().opened():
        restore(RELEASE / "backup.zip")
        event = event_named("ides-of-march")
        later = call_sheets.start(HOST, event, "Later", "later")
        [brawl, last] = call_sheets.of_event(HOST, event)
        assert (brawl.stage, last) == (ActStage.RESOLUTION, later)
        first = call_sheets.turn_order(HOST, brawl)[0].turn.character
        miss = dramatic_moments.roll(HOST, first, DramaticMoment("body", "fighting", 99), "tap", "1 2", brawl)
        assert call_sheets.outcome_of(miss).consequences == 1
        assert sheet_of(supporting_characters.create_supporting(HOST, event, {"kind": "supporting-epic"})).balance < 3
