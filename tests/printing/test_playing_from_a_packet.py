"""A packet is all that a newcomer has, and one person's trouble stops nobody else's."""

import pytest

from larp.accounts.models import HOST
from larp.casting.role_fields import add_field
from larp.foundation.errors import Refused
from larp.print_runs import left_out
from larp.printing import pdf
from larp.printing.models import PacketPart, Paper, Product
from larp.printing.setup import save_setup
from larp.printing.staleness import packet_status
from tests.support import make
from tests.support.printing import damage_portrait, pdf_of, placed, printed, text_of, texts_of

SEER = {
    "archetype": "soothsayer",
    "faction": "gentes-maiores",
    "house": "valerii",
    "attributes": {"soul": 3, "mind": 2, "heart": 3, "body": 2},
    "skills": {"magic": 3, "notice": 5, "knowledge": 2, "convince": 2},
    "qualities": [{"quality": each} for each in ("major-patrician-family", "soothsayer-academy", "lucky")],
    "equipment": ["oil-lamp", "augurs-staff"],
    "schools": ["necromancy", "transfiguration", "abjuration"],
}
PILE_OF_ACCENTS = "e" + "\u0301" * 20_000


def page_with(pages, heading):
    [page] = [each.casefold() for each in pages if heading.casefold() in each.casefold()]
    return page


@pytest.mark.parametrize("paper", Paper)
def test_a_casters_packet_has_the_setting_their_standing_and_their_magic_on_a_page_each(app, paper):
    event = make.event()
    placed(event, "Ada Quill", choices=SEER)
    pages = texts_of(pdf_of(printed(event, paper=paper)))

    assert all(each in pages[1] for each in ("Marc Antony", "Sibylline Books", "Morrigan"))
    for said in ("called a liar without a trial", "bury its dead within the walls", "broad purple stripe", "amulets"):
        assert said in " ".join(pages)
    assert "Soul 5 + Notice 5 = 10" in " ".join(pages)
    assert "“Oil lamp”, add 2, which makes 12" in " ".join(pages)
    magic = page_with(pages, "Your reach You may cast")
    for said in ("necromancy", "abjuration", "soul 5 + magic 4 = 9", "15 outside them", "a city +20", "= 10. that is"):
        assert said in magic
    assert "reversal any spell can be cancelled" in magic
    assert "glamour" not in magic
    assert "mighty narwhal" in page_with(pages, "Rules at a glance")


def test_no_packet_holds_the_directors_secrets_and_only_a_caster_gets_spells(app):
    event = make.event()
    placed(event, choices={"archetype": "gladiator", "faction": "liberti"})
    text = text_of(printed(event))
    secrets = " ".join(each.text for each in event.genre.pack.plot_threads if not each.released)
    assert ("Atlantis" in secrets, "Atlant" in text) == (True, False)
    assert ("felt cap" in text, "price of a spell" in text.casefold()) == (True, False)


@pytest.mark.parametrize(
    ("genre", "seat", "expected"),
    [
        ("punching-nazis", {"faction": "french-resistance"}, ("Stalingrad", "No law of war", "beret", "Wild Card")),
        ("roman-senators", {"faction": "populares"}, ("granaries", "first in the Forum", "ear of wheat", "in 100")),
    ],
)
def test_the_other_genres_packets_introduce_their_own_world_and_dice(app, genre, seat, expected):
    event = make.event(make.campaign(genre))
    placed(event, choices=seat)
    text = text_of(printed(event))
    assert [each for each in expected if each not in text] == []


def test_the_introduction_goes_with_its_sections(app):
    event = make.event()
    placed(event, choices=SEER)
    found = {}
    for part in (PacketPart.BRIEFING, PacketPart.RULES):
        save_setup(HOST, event, Paper.A4, [part], released=False)
        text = text_of(printed(event))
        found[part] = ["Marc Antony" in text, "purple stripe" in text, "Necromancy" in text]
    assert found == {PacketPart.BRIEFING: [True, True, False], PacketPart.RULES: [False, False, True]}


def test_a_written_character_is_printed_with_only_what_its_writer_gave(app):
    event = make.event()
    ada, ben = (placed(event, name, choices=SEER, written=True) for name in ("Ada Quill", "Ben Okoro"))
    ada.character.creation = {key: value for key, value in ada.character.creation.items() if key != "quirk"}
    add_field(HOST, event, "Costume notes", for_player=True)
    ada.role.fields = {"Costume notes": "A green mantle."}
    ben.character.creation, ben.character.backstory = None, "You sell eels."

    hers, his = (text_of(printed(event, search=name)).casefold() for name in ("Ada", "Ben"))
    assert [each in hers for each in ("call to adventure", "quirk", "green mantle", "purple")] == [1, 0, 1, 0]
    assert [each in his for each in ("you sell eels", "character sheet", "purple")] == [1, 0, 1]


def test_a_stored_pile_of_accents_is_printed_as_a_few(app):
    event = make.event()
    placed(event, "Ada Quill", backstory=f"Born {PILE_OF_ACCENTS} free.", diet=f"No nuts {PILE_OF_ACCENTS}")
    for product, said in ((Product.PACKETS, "free."), (Product.MEDIC_LIST, "No nuts")):
        run = printed(event, product)
        assert (said in text_of(run), left_out(run)) == (True, [])
        assert len(text_of(run)) < 20_000


@pytest.mark.slow
def test_a_packet_that_cannot_be_set_is_named_and_stays_unprinted(app, client):
    event = make.event()
    ada, ben, cy = (placed(event, name) for name in ("Ada Quill", "Ben Okoro", "Cy Varga"))
    damage_portrait(ben.character)
    organiser = make.staff(event, "organiser")
    run = printed(event, by=organiser)

    assert (run.items, left_out(run), packet_status(event).unprinted) == (2, ["Ben Okoro"], {ben.registration_id})
    assert [each.registration.name in text_of(run) for each in (ada, ben, cy)] == [True, False, True]
    assert "Ben Okoro" in client(organiser).get(f"/events/{event.slug}/printing/runs/{run.id}").text
    with pytest.raises(Refused, match=r"Nothing was printed.*Ben Okoro"):
        printed(event, search="Ben")


@pytest.fixture
def spoil(tmp_path, monkeypatch):
    """Makes the list's real layout stop when a condition, in Typst, holds."""

    def spoiled(condition):
        for layout in pdf.LAYOUTS.glob("*.typ"):
            fault = f"\n#if {condition} {{ panic() }}" if layout.stem == "list" else ""
            (tmp_path / layout.name).write_text(layout.read_text() + fault)
        monkeypatch.setattr(pdf, "LAYOUTS", tmp_path)

    return spoiled


def test_a_row_that_cannot_be_set_stays_on_the_list_and_says_so(app, spoil):
    event = make.event()
    for name, diet in (("Ada Quill", "Vegan"), ("Ben Okoro", "Boom"), ("Cy Varga", "No nuts"), ("Di Lo", "Boom")):
        make.registration(event, name, diet=diet)
    spoil('items.any(each => "Boom" in each.cells)')
    run = printed(event, Product.KITCHEN_LIST)
    assert left_out(run) == ["Ben Okoro", "Di Lo"]
    assert "Ada Quill Vegan Ben Okoro Could not be printed" in text_of(run)
    assert "Cy Varga No nuts" in text_of(run)


def test_a_fault_in_what_everyone_shares_blames_nobody(app, spoil):
    event = make.event()
    make.registration(event, "Ada Quill", diet="Vegan")
    spoil("true")
    with pytest.raises(Refused, match="The PDF could not be made"):
        printed(event, Product.KITCHEN_LIST)
