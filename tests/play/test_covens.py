import rules
from larp.accounts.models import HOST
from larp.genres import switching
from tests.support import make
from tests.support.characters import character


def test_those_who_join_a_wartime_spell_lower_the_difficulty_on_its_page(app, client):
    event = make.event(make.campaign("punching-nazis"))
    pack = rules.merge_packs(rules.builtin_pack("punching-nazis"), {"switches": [{"id": "magic", "enabled": True}]})
    preview_digest = switching.preview(HOST, event.campaign, pack, {}).preview_digest
    switching.switch_genre(HOST, event.campaign, pack, {}, preview_digest, accept=True, rebuild=False)
    witch = character(event, qualities=[{"quality": "magic-dabbler"}], skills={"magic": 1}, specializations={})
    spell = f"/characters/{witch.id}/table/spell?modifier=yourself-or-one-small-object:3&helpers="
    for helpers, difficulty in (("5", 16), ("-4", 18), ("many", 18)):
        assert f"Difficulty {difficulty}" in client(witch.player).get(spell + helpers).text
