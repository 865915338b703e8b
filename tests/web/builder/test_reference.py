import re

import pytest

import rules
from larp.events.campaigns import store_pack
from tests.support import make


def names(response):
    return re.findall(r"<h3><a [^>]*>([^<]*)", response.text)


@pytest.mark.parametrize("genre", rules.builtin_ids())
def test_anyone_can_read_every_entry_of_a_built_in_genre(client, genre):
    assert f"/rules/{genre}" in client().get("/rules").text
    for section in rules.load_genre(genre).reference():
        assert len(names(client().get(f"/rules/{genre}?section={section.id}"))) == len(section.entries)


def test_search_knows_other_spellings_and_puts_names_first(client):
    assert names(client().get("/rules/mystical-rome?search=STEALTH"))[0] == "Subterfuge"
    assert names(client().get("/rules/mystical-rome?search=wealthy"))[0] == "Wealthy"
    assert "No entry has" in client().get("/rules/mystical-rome?search=<zzz>").text
    assert client().get("/rules/morra").status_code == 404


def test_a_campaigns_reference_is_made_from_its_own_pack(client):
    campaign = make.campaign()
    changed = {"qualities": [{"id": "lucky", "name": "Blessed by Fortuna"}]}
    campaign.pack_digest = store_pack(rules.merge_packs(rules.builtin_pack("mystical-rome"), changed)).digest
    assert names(client().get(f"/campaigns/{campaign.slug}/rules?search=blessed+fortuna")) == ["Blessed by Fortuna"]
