import json
from io import BytesIO

import pytest
from PIL import Image

import rules
from larp.accounts.models import HOST
from larp.casting import player_made_characters
from larp.characters import drafts, import_export, portraits, reviews, starting
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.foundation.errors import Refused
from larp.foundation.pictures import LARGEST_FILE
from tests.support import characters, make

RICH = characters.GLADIATOR | {"genre": "mystical-rome", "history": [{"award": 500}, {"spend": [{"raise": "crime"}]}]}


def picture(size=(900, 600), kind="JPEG", mode="RGB", **options):
    written = BytesIO()
    Image.new(mode, size).save(written, kind, **options)
    return written.getvalue()


@pytest.mark.parametrize("genre", rules.builtin_ids())
def test_a_file_that_staff_import_gives_the_exported_sheet(client, genre):
    event = make.event(make.campaign(genre))
    original = characters.character(event, xp=30, name="Æmilia 🦅")
    original.backstory, original.secrets = "Born at sea.", "A poisoner."
    offer = next(each for each in event.genre.offers(sheet_of(original)) if not each.locked and each.affordable)
    assert characters.spent(original, offer.purchase, montage="Practice.").outcome == "applied"
    exported = client(original.player).get(f"/characters/{original.id}/file").data
    assert json.loads(exported)["format"] == 1
    assert b"Born at sea." in exported
    assert "poisoner" in client(original.player).get(f"/characters/{original.id}").text
    assert b"poisoner" not in exported
    director = make.staff(event, "director")
    copy = starting.start_for_staff(director, event, "lead")
    sent = {"file": (BytesIO(exported), "a.json")}
    shown = client(director).post(f"/characters/{copy.id}/file", data=sent, follow_redirects=True)
    assert "history becomes the ledger" in shown.text
    reviews.submit(director, copy)
    assert event.genre.view(sheet_of(copy)) == event.genre.view(sheet_of(original))
    assert copy.backstory == "Born at sea."


def test_a_players_file_brings_no_xp_by_history_kind_or_budget(app):
    event = make.event()
    player = make.registration(event).account
    character = player_made_characters.start(player, event)
    greedy = RICH | {"kind": "supporting-epic", "budget": "blockbuster", "junk": "x"}
    remarks = import_export.import_into(player, character, json.dumps(greedy).encode())
    assert "awards and spends were left out" in remarks[0]
    assert "Budget, kind" in remarks[1]
    reviews.submit(player, character)
    reviews.decide(HOST, character, reviews.digest_of_draft(reviews.players_draft(HOST, character)), approve=True)
    assert sheet_of(character).balance == 0
    assert "crime" in json.dumps(greedy)
    assert "crime" not in sheet_of(character).ratings
    assert character.creation == characters.GLADIATOR | {"genre": "mystical-rome"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,skill\n", "not valid JSON"),
        (b" " * (rules.MAX_FILE_BYTES + 1), "at most 1 MB"),
        (json.dumps(RICH | {"format": 2}).encode(), "later version"),
        (json.dumps(RICH | {"genre": "punching-nazis"}).encode(), "another Genre"),
        (json.dumps(RICH | {"skills": {"crime": -1}}).encode(), "skills.crime"),
        (json.dumps(RICH | {"story": ["a"]}).encode(), "must be text"),
        (json.dumps(RICH | {"story": "\ud83e"}).encode(), "cannot be stored"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(client, content, cause):
    character = characters.character(make.event())
    sent = {"file": (BytesIO(content), "a.json")}
    response = client(character.player).post(f"/characters/{character.id}/file", data=sent)
    assert response.status_code == 422
    assert cause in response.text
    assert drafts.saved_draft(character.player, character) is None


def test_a_portrait_is_redrawn_and_shown_only_to_those_who_see_the_sheet(client):
    event = make.event()
    character, exif = characters.character(event), Image.Exif()
    exif[0x010E] = "Taken at home"
    assert b"Taken at home" in picture(exif=exif)
    address = f"/characters/{character.id}/portrait"
    client(character.player).post(address, data={"portrait": (BytesIO(picture(exif=exif) + b"<script>"), "me.jpg")})
    with client(make.staff(event, "caster")).get(address) as served:
        assert Image.open(BytesIO(served.data)).size == (640, 640)
        assert b"Taken at home" not in served.data
        assert b"<script>" not in served.data
    assert client(make.staff(event, "door")).get(address).status_code == 404
    assert client().get(address).status_code == 303
    character.player = make.account()
    session.flush()
    assert portraits.portrait_path(character) is None


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: picture(kind="PNG")[:200], "not a picture"),
        (lambda: picture((6000, 5000), "PNG", "1"), "megapixels"),
        (lambda: picture((14_000, 14_000), "PNG", "1"), "megapixels"),
        (lambda: bytes(LARGEST_FILE + 1), "10 MB"),
    ],
)
def test_a_bad_portrait_is_refused_and_the_old_one_stays(app, upload, cause):
    character = characters.character(make.event())
    portraits.save(character.player, character, picture(kind="PNG", mode="RGBA"))
    before = portraits.portrait_path(character).read_bytes()
    with pytest.raises(Refused, match=cause):
        portraits.save(character.player, character, upload())
    assert portraits.portrait_path(character).read_bytes() == before
