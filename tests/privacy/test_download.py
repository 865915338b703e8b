import json
import re
import zipfile
from io import BytesIO

from larp.database import Base
from larp.privacy.personal_data import GIVEN, HIDDEN, WITHHELD, links_to, name_of
from tests.support import make
from tests.support.consent import flag
from tests.support.world import markers_in, open_to

TABLES = Base.metadata.tables
PEOPLE = ("account", "registration")
GIVEN_TABLES = {"account", *(link.partition(".")[0] for link in GIVEN)}


def download(browser):
    return zipfile.ZipFile(BytesIO(browser.post("/account/data").data))


def test_every_tie_to_a_person_is_given_or_deliberately_withheld():
    ties = {
        name_of(key.parent)
        for table in GIVEN_TABLES
        for key in links_to(TABLES[table])
        if table in PEOPLE or key.ondelete == "CASCADE"
    }
    listed = [*GIVEN, *(link for links in WITHHELD.values() for link in links)]
    assert ties - set(listed) == set(), "Add these to GIVEN or WITHHELD in larp/privacy/personal_data.py."
    assert sorted(listed) == sorted(ties)


def test_every_tie_to_a_person_gives_way_to_erasure():
    keys = [key for table in PEOPLE for key in links_to(TABLES[table])]
    assert [name_of(key.parent) for key in keys if key.ondelete not in ("CASCADE", "SET NULL")] == []


def test_no_column_that_looks_like_a_credential_is_given():
    columns = [column for table in GIVEN_TABLES for column in TABLES[table].columns]
    suspect = [each for each in columns if re.search("token|digest|hash|_key|secret|seed|recovery|otp", each.name)]
    given = {name_of(each) for each in suspect if each.name not in HIDDEN.get(each.table.name, ())}
    assert given == {"character.secrets", "mail.secret"}, "Add the others to HIDDEN in larp/privacy/personal_data.py."


def test_a_download_holds_all_that_is_the_players_and_nothing_that_others_said(world, client):
    person = world.player.account
    client(world.people["safety"]).get(f"/events/{world.event.slug}/limits/people/{world.player.id}")
    archive = download(client(person))
    text = archive.read("data.json").decode()
    data = json.loads(text)

    assert markers_in(text) == open_to("player")
    assert archive.namelist() == ["data.json", f"portraits/{world.character.id}-{person.id}.jpg"]
    # A suggested character may come with a companion.
    [registration], [character, *_companions] = data["account"]["registrations"], data["account"]["characters"]
    assert (registration["event"], registration["bed"][0]["room"]) == ("Vestalia", "Atrium")
    assert [payment["amount"] for payment in registration["payments"]] == [2500]
    assert "For the rehearsal" in [entry["reason"] for entry in character["ledger"]]
    assert data["consent"]["events"][0]["calibration"]["answers"]["torture"] == "off-screen"
    areas = {entry["action"].partition(".")[0] for entry in data["account"]["history"]}
    assert "payment" in areas
    assert not areas & {"read", "safety"}
    assert person.name in text
    for foreign in (person.password_hash, person.session_key, world.accuser.name, world.ids["flag_key"]):
        assert foreign not in text


def test_being_flagged_changes_nothing_in_a_download(app, client):
    event = make.event()
    named, author = make.registration(event, "Decimus Named"), make.registration(event)

    def contents():
        data = json.loads(download(client(named.account)).read("data.json"))
        data["account"].pop("history", None)
        return data["account"], data["consent"]

    before = contents()
    flag(author, "Decimus Named", "cannot-attend", "He frightens me.")
    assert contents() == before
    assert b"Decimus Named" in download(client(author.account)).read("data.json")
