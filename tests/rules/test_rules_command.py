import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from larp.cli import main
from rules import BadInput, builtin_pack, genre_from_pack, merge_packs, parse_pack

MERCHANT = {"genre": "mystical-rome", "name": "Zoë", "archetype": "merchant", "faction": "liberti"}
OWN_PACK = """
extends: mystical-rome
id: our-rome
name: Our Rome
qualities:
  - {id: lucky, points: 2}
  - {id: stunt-driver, remove: true}
  - {id: lictor, name: Lictor, points: 2, bonus: {fighting: 1}, grants: [{quality: no-fear}]}
"""


@pytest.fixture
def file(tmp_path):
    def write(content, name="character.json"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return str(path)

    return write


def larp(*arguments):
    return CliRunner().invoke(main, ["rules", *arguments], catch_exceptions=False)


def test_each_file_gets_a_line_in_order_and_an_illegal_character_is_a_result(file):
    result = larp("check", "--json", file(MERCHANT | {"skills": {"art": 3}}, "a.json"), file(MERCHANT, "b.json"))
    assert result.exit_code == 0
    assert [json.loads(line)["problems"] for line in result.stdout.splitlines()] == [["genre-limit"], []]


def test_a_broken_file_keeps_its_line_and_the_rest_are_judged(file):
    result = larp("check", "--json", file(b"{", "a.json"), file(MERCHANT, "b.json"))
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, "legal" in first, second["legal"]) == (1, False, True)


def test_people_are_told_the_rule_and_the_way_out(file):
    history = [{"award": 9}, {"spend": [{"raise": "art"}]}, {"flaw": "\x1b[2J", "attribute": "body", "points": 1}]
    history.append({"spend": [{"buy_off": "\x1b[2J"}]})
    output = larp("check", file(MERCHANT | {"skills": {"art": 2}, "history": history})).stdout
    assert "Spend 1 (Art 2 → 3): refused" in output
    assert "Classical Education or Scholar would lift the limit." in output
    assert "\x1b" not in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(file, encoding):
    text = json.dumps(MERCHANT, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert json.loads(larp("check", "--json", file(text.encode(encoding))).stdout)["name"] == "Zoë"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b'{\n"genre": }', "line 2, column 10: not valid JSON"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 2_000_000, "at most 1 MB"),
        (MERCHANT | {"genre": "../morra"}, 'genre: "../morra" is not a built-in Genre'),
        (MERCHANT | {"genre": "morra"}, "is a game, not a Genre"),
        (MERCHANT | {"skills": {"art": -1}}, "skills.art: must be greater than or equal to 0"),
        (MERCHANT | {"skills": {"art": True}}, "skills.art: must be a whole number"),
        (MERCHANT | {"skills": {"art": 1.5}}, "skills.art: must be a whole number"),
        (MERCHANT | {"name": "a\0"}, "name: must not hold a NUL"),
        (MERCHANT | {"history": [{"spend": [{"raise": "art"}] * 100}] * 51}, "at most 5,000 purchases"),
        (MERCHANT | {"qualities": ["lucky"]}, "qualities[0]: must be an object"),
        (MERCHANT | {"history": [{"award": -1}]}, "history[0].award: must be a whole number from 0"),
        (MERCHANT | {"history": [{"award": 1, "spend": []}]}, "history[0]: must be an object with exactly one"),
        (MERCHANT | {"history": [{"spend": [{}]}]}, "history[0].spend[0]: a purchase must"),
        (MERCHANT | {"history": [{"spend": [{"raise": "art"}] * 101}]}, "at most 100 purchases"),
        (MERCHANT | {"history": [{"flaw": "Limp", "attribute": "leg", "points": 1}]}, 'no Attribute "leg"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_character_is_refused_with_the_file_the_place_and_the_cause(file, content, message):
    result = larp("check", "--json", file(content))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "character.json" in result.stderr
    assert message in result.stderr


def test_a_whole_number_may_be_written_with_a_point(file):
    assert json.loads(larp("check", "--json", file(MERCHANT | {"skills": {"art": 2.0}})).stdout)["ratings"]["art"] == 2


def test_a_missing_file_is_refused_input(tmp_path):
    assert larp("check", str(tmp_path / "gone.json")).exit_code == 1


def test_a_misspelt_field_is_pointed_out(file):
    warnings = json.loads(larp("check", "--json", file(MERCHANT | {"skils": {"art": 1}})).stdout)["warnings"]
    assert 'The field "skils" means nothing to the rules. Did you mean "skills"?' in warnings


def test_show_prints_the_pack_or_its_reference():
    pack = json.loads(larp("show", "mystical-rome", "--json").stdout)
    assert [len(pack[key]) for key in ("archetypes", "factions", "qualities")] == [8, 7, 131]
    assert genre_from_pack(pack).id == "mystical-rome"
    assert "Brotherhood [brotherhood]" in larp("show", "mystical-rome").stdout
    assert larp("show", "narnia").exit_code == 1


def test_the_command_starts_without_the_web_or_the_database():
    code = "import sys, larp.cli.rules; print({'flask', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_directors_pack_changes_and_adds_rules(file):
    character = MERCHANT | {"genre": "our-rome", "qualities": [{"quality": "lictor"}]}
    character["history"] = [{"award": 10}, {"spend": [{"quality": "lucky"}]}, {"spend": [{"quality": "stunt-driver"}]}]
    result = json.loads(larp("check", "--json", "--pack", file(OWN_PACK.encode(), "our.yaml"), file(character)).stdout)
    assert (result["qualities"], result["ratings"]["fighting"]) == (["lictor", "lucky", "no-fear"], 1)
    assert result["spends"][1]["problems"] == ["unknown"]


@pytest.mark.parametrize(
    ("qualities", "message"),
    [
        ([{"id": "lucky", "points": "many"}], "qualities[lucky].points: must be a whole number"),
        ([{"id": "lucky", "bonsu": {}}], "qualities[lucky].bonsu: is not a known field"),
        ([{"id": "lucky", "excludes": ["clwon"]}], 'excludes: the pack has no Quality "clwon". Did you mean "clown"?'),
        ([{"id": "psychic", "remove": True}], 'the pack has no Quality "psychic"'),
        ([{"id": "wealthy", "grants": [{"quality": "patronage"}]}], "grants: goes round in a loop"),
        ([{"id": "psychic", "requires": {"qualities": ["telepathy"]}}], "requires: goes round in a loop"),
        ([{"id": "lucky", "repeats": True}], "qualities[lucky].repeats: needs a choice or a label"),
        ([{"id": "new", "name": "New", "points": 1}] * 2, 'qualities: "new" is there twice'),
    ],
)
def test_a_faulty_pack_is_refused_with_the_place_and_the_cause(qualities, message):
    with pytest.raises(BadInput) as refusal:
        genre_from_pack(merge_packs(builtin_pack("mystical-rome"), {"qualities": qualities}))
    assert message in str(refusal.value)


def test_upgrades_cannot_go_round_in_a_loop():
    with pytest.raises(BadInput, match=r"upgrade_paths.*loop"):
        genre_from_pack(
            {"extends": "mystical-rome", "upgrade_paths": [{"id": "x", "steps": ["wealthy", "working-class"]}]}
        )


@pytest.mark.parametrize(
    "source", [b"a: [", b"- 1", b"a: &a [1]\nb: *a", b"[" * 99, b"a: !!python/name:os.system", b"\xff"]
)
def test_what_is_no_pack_is_refused(source):
    with pytest.raises(BadInput):
        parse_pack(source)
