import json
from io import BytesIO
from random import Random

import pytest
import yaml

import rules
from larp.accounts.models import HOST
from larp.foundation.errors import Refused
from larp.genres import drafts, editing
from rules.pack_file import pack_file
from rules.pack_review import review
from tests.support.genres import address, publish

SMALL = b"""extends: morra
id: small
name: Small
archetypes: [{id: hero, name: Hero}]
factions: [{id: town, name: Town}]
"""
ODD = [None, True, -1, 0, 10**30, 1.5, float("nan"), "", "x" * 200, "lucky", "\0", "\ud83d", [], [[]], {}, {"id": "a"}]


def test_an_exported_genre_is_imported_unchanged_and_the_commands_read_it(
    draft, event, director, client, larp, tmp_path
):
    editing.add_item(HOST, draft, "qualities", {"name": "Óðinn's Eye 👁", "points": 2})
    browser = client(director)
    exported = browser.get(address(draft, f"/export?edition={publish(draft).id}")).data
    path = f"/campaigns/{event.campaign.slug}/genres/import"
    imported = browser.post(path, data={"pack": (BytesIO(exported), "rome.json")})
    assert json.loads(browser.get(f"{imported.location}/export").data) == json.loads(exported)
    (pack := tmp_path / "rome.json").write_bytes(exported)
    who = {
        "genre": "mystical-rome",
        "archetype": "merchant",
        "faction": "liberti",
        "qualities": [{"quality": "odinns-eye"}],
    }
    (tmp_path / "who.json").write_text(json.dumps(who))
    assert json.loads(larp("rules", "check", "--json", "--pack", pack, tmp_path / "who.json").stdout)["legal"]
    refused = browser.post(path, data={"pack": (BytesIO(SMALL + b"budget: huge"), "bad.yaml")})
    assert (refused.status_code, "budget: the pack has no Budget" in refused.text) == (422, True)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (SMALL + b"#" * 2_000_000, "at most 2 MB"),
        (SMALL + b"a: &a [1, 1]\nb: [*a, *a]", "line 7: YAML aliases"),
        (SMALL + b"pitch: !!python/name:os.getcwd", "line 6: YAML tags"),
        (SMALL + b"name: Again", 'line 6: "name" is given twice'),
        (b'{"name": "a", "name": "b"}', "name: is given twice"),
        (SMALL + b"version: " + b"1:" * 100_000 + b"1", "line 6: this number is too long"),
        (b"[" * 100_000, "nested too deeply"),
        (SMALL + b"pitch: caf\xe9", "line 6: is not UTF-8"),
        (SMALL + b'pitch: "a\\0b"', "pitch: holds a null"),
        (SMALL + b"format: 2", "format: this pack is of a later version"),
        (SMALL + b"notices: [" + b"a," * 1001 + b"]", "notices: may have at most 1,000"),
        (SMALL + b"qualities: [{id: lucky, points: 0}]", r"qualities\[lucky\].points: must be greater"),
        (SMALL + b"qualities: [{id: lucky, excludes: [flyght]}]", r'qualities\[lucky\].excludes: .*mean "flight"'),
        (SMALL + b"pitch: 2026-13-45", 'line 6, pitch: "2026-13-45" looks like a date'),
        (SMALL + b"notices:\n- a\n- 2026-01-01 25:00:00", "line 8: .* looks like a date"),
        (SMALL + b"minimum_age: 0x_", "line 6, minimum_age: .* or a number"),
        (SMALL + b"2026-01-01: a", "line 6: .* put it in quotes"),
        (SMALL + b"minimum_age: .inf", "line 6, minimum_age: .* put it in quotes"),
        (SMALL + "pitch: é\x07".encode(), r"line 6: holds a control character \(U\+0007\)"),
        (b'{\n"version": ' + b"9" * 5000 + b"}", "line 2: this number is too long"),
        (b'{"a": "\\ud83c", "version": ' + b"9" * 5000 + b"}", "line 1: "),
        (b"", "is empty"),
        (b"- a", "must be an object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_pack_is_refused_with_the_place_and_the_cause(event, source, message):
    with pytest.raises(Refused, match=message):
        drafts.import_file(HOST, event.campaign, source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_is_read_however_an_editor_saved_it(encoding):
    pack = yaml.safe_load(SMALL) | {"pitch": "Café 🦁"}
    for text in (json.dumps(pack, indent="\t"), yaml.safe_dump(pack, allow_unicode=True).replace("\n", "\r\n")):
        assert rules.parse_pack(text.encode(encoding)) == pack


def slots_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots_in(value[key])


@pytest.mark.parametrize("genre_id", ["mystical-rome", "roman-senators"])
def test_a_damaged_pack_is_refused_or_can_be_played(genre_id):
    outcomes = set()
    for seed in range(40):
        random, pack = Random(seed), rules.builtin_pack(genre_id)
        holder, key = random.choice(list(slots_in(pack)))
        holder[key] = random.choice(ODD)
        try:
            content = rules.with_base(rules.parse_pack(json.dumps(pack).encode()))
            rules.genre_from_pack(content)
        except rules.BadInput as refusal:
            outcomes.add("refused" if refusal.place else "refused without a place")
        else:
            genre = review(content).genre
            assert genre.reference()
            assert genre.view(genre.start(genre.new_creation({}, seed))).name
            assert rules.parse_pack(pack_file(content)) == content
            outcomes.add("played")
    assert outcomes == {"refused", "played"}


def test_scrambled_yaml_is_only_ever_read_or_refused():
    pieces = [
        b"&a ",
        b"*a",
        b"<<: ",
        b"!!set ",
        b"? ",
        b"[",
        b"}",
        b"\n",
        b"\t",
        b"- ",
        b"\xff",
        b"'",
        b"---\n",
        b"0x",
        b"=",
    ]
    refused = 0
    for seed in range(300):
        random, source = Random(seed), bytearray(SMALL)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(source))
            source[at : at + random.randint(0, 4)] = random.choice(pieces)
        try:
            rules.genre_from_pack(rules.parse_pack(bytes(source)))
        except rules.BadInput:
            refused += 1
    assert 200 < refused < 300
