import pytest

from larp.accounts.addresses import get_account
from larp.accounts.models import HOST
from larp.casting.cast_check import unplayed_roles
from larp.casting.models import Need
from larp.casting.role_summaries import summarise_roles
from larp.characters.sheets import sheet_of
from larp.cli.demo import campaign, story
from larp.events.campaigns import event_named
from larp.jobs.progress import ignore_progress
from larp.printing.packet_contents import contents_of
from larp.story.downtime import sender
from larp.story.loose_ends import loose_ends
from larp.story.participants import list_characters
from larp.story.reading import own_place, own_story


@pytest.mark.slow
def test_a_demo_of_one_player_still_has_its_story(app):
    campaign.create(1, ignore_progress)
    event = event_named("ides-of-march")
    registration = own_place(get_account("player@example.org"), event)
    told, ends = own_story(HOST, registration), loose_ends(HOST, event)
    assert sum(part.written for part in summarise_roles(event).values()) == 12
    assert unplayed_roles(event) == []
    assert sum(figure.cast for figure in list_characters(event).values()) == 1
    assert "The fleet that never sailed" in [page.title for page in told.pages]
    assert [call.called for call in told.calls] == [False, True, False]
    assert (ends.not_allowed, ends.overlaps, ends.outside_hours) == ([], [], [])
    assert sheet_of(sender(registration)).balance == campaign.PLAYER_XP


@pytest.mark.slow
def test_the_demos_events_are_cast_around_their_written_roles(app):
    campaign.create(40, ignore_progress)
    for slug, essential, secret in (
        ("lupercalia", 2, "child from the cave"),
        ("ides-of-march", 4, "beside him at dawn"),
    ):
        event = event_named(slug)
        packets = [" ".join(text.title + text.body for text in each.texts) for each in contents_of(event).values()]
        assert sum(part.need is Need.ESSENTIAL for part in summarise_roles(event).values()) == essential
        assert unplayed_roles(event) == []
        assert sum(secret in packet for packet in packets) == 1
        assert [any(title in packet for packet in packets) for title in story.FIELDS] == [True, False]
