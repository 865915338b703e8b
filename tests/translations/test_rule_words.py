import ast
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
import sqlalchemy as sa

import rules
from larp.accounts.models import HOST
from larp.characters import ledger, reversals
from larp.characters.models import LedgerEntry, Spend
from larp.database import session
from larp.foundation.i18n import _
from larp.foundation.languages import in_language
from larp.foundation.rule_words import worded
from larp.mail.models import Mail
from rules.odds import exactly, percent
from rules.words import Words, joined, say, say_count
from tests.support import make
from tests.support.characters import book, character, spent
from tests.support.marked_language import marked

# What they say is for whoever writes a pack, a file or a spreadsheet, in English.
FOR_AUTHORS = """character_files columns cells errors games inputs opening pack_checks pack_file pack_library
    pack_review spreadsheet suggest suggest_points suggest_preferences typed_details typed_lists
    typed_picks workshop"""
TOO_DEAR = "This basket costs %(cost)s XP, and the balance is %(balance)s."


def unmarked_sentences(source):
    tree = ast.parse(source)
    marks = (each for each in ast.walk(tree) if isinstance(each, ast.Call) and "say" in ast.unparse(each.func))
    said = {text for mark in marks for text in mark.args}
    docstrings = {each.value for each in ast.walk(tree) if isinstance(each, ast.Expr)}
    fields = (each for each in ast.walk(tree) if isinstance(each, ast.keyword) and each.arg == "description")
    known = said | docstrings | {each.value for each in fields}
    texts = (each.value for each in ast.walk(tree) if isinstance(each, ast.Constant) and each not in known)
    return [each for each in texts if isinstance(each, str) and re.search(r"^(?!must).*\w \w+ \w", each)]


def test_the_engines_leave_no_sentence_without_a_code():
    assert unmarked_sentences('print(f"{name} is not held.")') == [" is not held."]
    folder = Path(rules.__file__).parent
    files = {each for each in folder.rglob("*.py") if each.stem not in FOR_AUTHORS.split()}
    files.remove(folder / "skill_list/wording.py")
    left = [text for each in sorted(files) for text in unmarked_sentences(each.read_text(encoding="utf-8"))]
    assert left == ["is only for C.O.R.E.; Morra always rolls 2d6. Leave it out."]


@pytest.mark.parametrize("genre_id", rules.builtin_ids())
def test_a_builders_steps_and_warnings_are_codes(genre_id):
    genre = rules.load_genre(genre_id)
    steps, verdict = genre.builder.steps({"name": "Aelia"}), genre.judge_creation({"name": "Aelia"})
    said = [*(each.name for each in steps), *verdict.warnings, *(each.message for each in verdict.problems)]
    assert verdict.warnings
    assert [each for each in said if not isinstance(each, Words)] == []


def test_words_read_as_english_and_keep_their_code():
    words = say_count("%(quality)s has %(num)s point", "%(quality)s has %(num)s points", 1, quality="100% Luck")
    assert words == "100% Luck has 1 point"
    assert (words.code, words.values) == ("%(quality)s has %(num)s point", {"num": 1, "quality": "100% Luck"})
    assert json.dumps(joined("; ", (words, "", "5%"))) == '"100% Luck has 1 point; 5%"'


def test_plurals_numbers_and_inner_words_follow_the_language(app, marked_language):
    one, many = "You know %(num)s school.", "You know %(num)s schools."
    with in_language(marked_language):
        assert worded(say_count(one, many, 1)) == marked(one) % {"num": 1}
        assert worded(say_count(one, many, 3)) == marked(many) % {"num": 3}
        assert worded(joined(": ", ("Skills", say("Skills")))) == f"Skills: {marked('Skills')}"
        assert marked("Skills") in _("Undone: %(entry)s", entry=say("Skills"))
        assert worded(percent(Fraction(1, 2))) == "50,0%"
    assert (percent(Fraction(1, 2)), exactly(Fraction(1, 1296))) == ("50.0%", "1 in 1,296")


def test_a_refused_spend_is_stored_once_and_read_in_each_language(marked_language, client):
    who = character(make.event())
    who.player.language = marked_language
    spend = spent(who, "transport", "stunts")
    session.commit()
    facts = {"cost": who.genre.judge_spend(who.genre.start(who.creation), spend.basket).cost, "balance": 0}
    path = f"/characters/{who.id}/spends/{spend.id}"
    assert marked(TOO_DEAR) % facts in client(who.player).get(path).text
    assert marked(TOO_DEAR) % facts in session.scalars(sa.select(Mail.body)).all()[-1]
    assert session.scalar(sa.select(Spend.messages))[0].startswith(TOO_DEAR % facts)
    assert (
        TOO_DEAR % facts in client(make.staff(make.event(who.campaign), "director", whole_campaign=True)).get(path).text
    )


def test_a_ledger_shows_codes_in_the_readers_language_and_plain_text_as_it_is(marked_language, client):
    who = character(make.event(), xp=30)
    spent(who, {"quality": "literacy", "label": "Salt and Pepper"})
    ledger.append(None, [ledger.NewEntry(who, rules.EntryKind.AWARD, say("Buy off %(flaw)s", flaw="Limp"), 1)])
    reversals.reverse(HOST, book(who)[-1], "A slip")
    ledger.append(None, [ledger.NewEntry(who, rules.EntryKind.AWARD, "Buy off Stammer", 1)])
    who.player.language = marked_language
    session.commit()
    shown = client(who.player).get(f"/characters/{who.id}/ledger").text
    assert marked("Reversed: %(entry)s") % {"entry": marked("Buy off ") + "Limp"} in shown
    assert "Buy off Stammer" in shown
    assert "Literacy (Salt and Pepper)" in shown


@pytest.mark.parametrize("typed", ['\x1e["%(a)s", null, {"a": 1}]', "\x1e", "100%"])
def test_someones_text_is_never_taken_for_a_code(app, typed):
    who = character(make.event())
    ledger.append(None, [ledger.NewEntry(who, rules.EntryKind.AWARD, "Award", 1, reason=typed)])
    assert session.scalar(sa.select(LedgerEntry.reason)) == typed


def test_the_kinds_of_purchase_are_chosen_by_their_english(marked_language, client):
    who = character(make.event(), xp=30)
    who.player.language = marked_language
    session.commit()
    shown = client(who.player).get(f"/characters/{who.id}/spend?group=Skills").text
    assert f'<option value="Skills" selected>{marked("Skills")}</option>' in shown
