"""An upgrade changes no stored character and makes no printed packet stale.

``release/backup.zip`` is the first release's demo and a campaign in each other Genre, with every packet printed and
without the secret key. ``release/sheets.json`` is what ``reading_of`` gave for its characters in that release.
"""

import json
from pathlib import Path

import pytest
import sqlalchemy as sa

import rules
from larp.accounts.models import HOST
from larp.characters.models import Character
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.events.campaigns import event_named
from larp.genres import switching
from larp.printing.staleness import packet_status
from tests.support.backups import restore

RELEASE = Path(__file__).parent / "release"
PRINTED = {"ides-of-march": 16, "punching-nazis": 4, "roman-senators": 4}


def reading_of(character):
    view = character.genre.view(sheet_of(character))
    return {
        "name": view.name,
        "facts": [f"{each.label}: {each.value}" for each in view.facts],
        "ratings": view.ratings,
        "specializations": [name for each in (*view.attributes, *view.skills) for name in each.specializations],
        "held": [f"{each.name}: {each.choices}" for each in view.held],
        "items": [f"{each.name}: {sum(bonus.points for bonus in each.bonuses)}" for each in view.items],
        "goals": list(view.goals),
        "balance": view.balance,
    }


def readings():
    return {str(each.id): reading_of(each) for each in session.scalars(sa.select(Character)) if each.creation}


@pytest.fixture
def upgraded(elsewhere):
    with elsewhere().opened():
        restore(RELEASE / "backup.zip")
        yield


def test_after_an_upgrade_no_packet_is_stale_and_every_character_reads_the_same(upgraded):
    boxes = {slug: packet_status(event_named(slug)) for slug in PRINTED}
    assert {slug: (len(box.printed), box.stale, box.to_pull) for slug, box in boxes.items()} == {
        slug: (count, set(), set()) for slug, count in PRINTED.items()
    }
    assert readings() == json.loads((RELEASE / "sheets.json").read_text())


@pytest.mark.slow
def test_an_old_campaign_moves_to_todays_pack_with_no_loss_and_then_needs_reprinting(upgraded):
    before = {key: (each["ratings"], each["balance"]) for key, each in readings().items()}
    for slug, count in PRINTED.items():
        event = event_named(slug)
        today = rules.builtin_pack(event.genre.id)
        planned = switching.preview(HOST, event.campaign, today, {})
        assert planned.new.version > planned.old.version
        assert (planned.obstacles, [each for each in planned.effects if each.losses or each.breaches]) == ([], [])
        switching.switch_genre(HOST, event.campaign, today, {}, planned.preview_digest, accept=False, rebuild=False)
        assert len(packet_status(event).stale) == count
    assert {key: (each["ratings"], each["balance"]) for key, each in readings().items()} == before
