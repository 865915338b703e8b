from larp.accounts.addresses import account_of
from larp.accounts.models import HOST
from larp.casting.parts import parts_of
from larp.characters.sheets import sheet_of
from larp.cli.demo import campaign
from larp.events.campaigns import event_named
from larp.foundation.progress import unreported
from larp.story.company import figures_of
from larp.story.downtime import sender
from larp.story.loose_ends import loose_ends
from larp.story.reading import own_place, own_story


def test_a_demo_of_one_player_still_has_its_story(app):
    campaign.create(1, unreported)
    event = event_named("ides-of-march")
    registration = own_place(account_of("player@example.org"), event)
    story, ends = own_story(HOST, registration), loose_ends(HOST, event)
    assert sum(part.written for part in parts_of(event).values()) == 12
    assert sum(figure.cast for figure in figures_of(event).values()) == 1
    assert "The fleet that never sailed" in [page.title for page in story.pages]
    assert [call.called for call in story.calls] == [False, True, False]
    assert (ends.not_allowed, ends.overlaps, ends.outside_hours) == ([], [], [])
    assert sheet_of(sender(registration)).balance == campaign.PLAYER_XP
