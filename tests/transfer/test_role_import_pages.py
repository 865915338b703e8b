import io
import json
import re

import pytest

from larp.database import session
from tests.support import casting, make
from tests.support.role_files import ROLE_SAMPLES, imported, told, written


def form_on(response):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.text))


def upload(browser, event, **files):
    sent = [(io.BytesIO(text.encode()), name.replace("_", ".")) for name, text in files.items()]
    return browser.post(f"/events/{event.slug}/roles/spreadsheet", data={"file": sent}, follow_redirects=True)


def test_a_caster_uploads_documents_answers_a_question_and_imports(app, client):
    event = make.event()
    browser, url = client(make.staff(event, "caster")), f"/events/{event.slug}/roles/spreadsheet/preview"
    asked = upload(browser, event, a_md="# Livia\n<b>Bakes</b>\n## Ties\nOtto | A debt.", b_md="# Otho\nFishes.")
    assert ("No written role is called “Otto”" in asked.text, 'name="confirm"' in asked.text) == (True, False)
    answered = browser.post(url, data=form_on(asked) | {"answer-1": "otho"})
    assert ("&lt;b&gt;Bakes" in answered.text, "<b>Bakes" in answered.text, written(event)) == (True, False, {})
    done = browser.post(url, data=form_on(answered) | {"answer-1": "otho", "confirm": ""}, follow_redirects=True)
    assert "Imported: 2 new, 0 changed." in done.text
    assert told(event) == {("Livia", "Otho"): "A debt."}


@pytest.mark.slow
def test_a_role_edited_after_the_preview_is_not_overwritten_unseen(app, client):
    event = make.event()
    role, browser = casting.written_role(event, "Livia", backstory="Bakes."), client(make.staff(event, "director"))
    url = f"/events/{event.slug}/roles/spreadsheet/preview"
    shown = upload(browser, event, roles_csv="Name,Story\nLivia,Brews.")
    assert "<del>Bakes.</del><ins>Brews.</ins>" in shown.text
    imported(event, "Name,Story\nLivia,Sails.")
    again = browser.post(url, data=form_on(shown) | {"confirm": ""})
    assert ("<del>Sails.</del>" in again.text, role.character.backstory) == (True, "Sails.")
    browser.post(url, data=form_on(again) | {"confirm": ""})
    assert role.character.backstory == "Brews."
    assert "Nothing would change" in upload(browser, event, roles_csv="Name,Story\nLivia,Brews.").text


def test_the_command_tries_a_file_imports_it_and_says_what_a_second_would_change(larp, tmp_path):
    event = make.event(slug="saturnalia")
    session.commit()
    file, options = tmp_path / "roles.csv", ("--event", "saturnalia")
    tried = json.loads(larp("roles", "import", ROLE_SAMPLES / "roles-40.csv", *options, "--dry-run", "--json").stdout)
    assert (len(tried["roles"]), tried["problems"], written(event)) == (40, [], {})
    assert tried["roles"][0]["ties"] == [
        {"name": "Consul Aemilia Paulla", "text": "She has never failed you.", "content": {}}
    ]

    file.write_text("Wer,Story,Ties\nLivia,Bakes.,Mother | Dead.\n")
    refused = larp("roles", "import", file, *options, "--column", "Wer=name", "--json", check=False)
    assert (refused.returncode, json.loads(refused.stdout)["problems"][0]["row"]) == (1, 2)
    assert all(part in refused.stderr for part in (str(file), "Row 2, Ties", "=keep"))
    settled = ("roles", "import", file, *options, "--answer", "Mother=keep")
    assert "1 role: 1 new. Imported." in larp(*settled, "--column", "Wer=name").stdout
    file.write_text("Wer,Story,Ties\nLivia,Brews.,Mother | Dead.\n")
    assert "Backstory: “Bakes.” -> “Brews.”" in larp(*settled, "--dry-run").stdout
    assert written(event)["Livia"].backstory == "Bakes."
