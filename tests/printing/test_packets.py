import csv
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageFilter

import rules
from larp.accounts.models import HOST
from larp.characters import portraits
from larp.print_runs import font_warnings
from larp.printing import packets, rich_text
from larp.printing.models import PacketPart, Paper
from larp.printing.selection import PrintOrder
from larp.printing.setup import save_setup, setup_of
from larp.registration.codes import find_code
from larp.registration.models import CodeKind
from tests.support import casting, make
from tests.support.consent import calibrate, flag
from tests.support.printing import codes_in, pdf_of, picture_of, placed, printed, text_of, texts_of

SIGNUPS = Path(__file__).parents[1] / "transfer" / "signups" / "weekend-120.csv"
SIZES = {Paper.A4: (595, 842), Paper.LETTER: (612, 792)}
SAFE_MARGIN = 20


def split(texts):
    """The pages' texts, by packet."""
    starts = [number for number, text in enumerate(texts) if "Page 1 of" in text]
    return [texts[start:end] for start, end in zip(starts, [*starts[1:], len(texts)], strict=True)]


def letters(text):
    return re.sub(r"[\s\u200b]", "", text).casefold()


def stays_on_the_paper(page):
    picture = picture_of(page, dpi=72)
    left, top, right, bottom = picture.point(lambda shade: shade < 200).getbbox()
    return min(left, top, picture.width - right, picture.height - bottom) >= SAFE_MARGIN


@pytest.mark.parametrize(
    ("genre", "paper"),
    [("mystical-rome", Paper.A4), ("punching-nazis", Paper.LETTER), ("roman-senators", Paper.A4)],
)
def test_a_packet_holds_the_whole_character_behind_a_cover_that_is_safe_to_show(app, genre, paper):
    event = make.event(make.campaign(genre))
    faction = event.genre.factions[1]
    choices = {"faction": faction.id, "archetype": event.genre.archetypes[0].id}
    ada = placed(event, "Ada Quill", choices=choices, backstory="Born at **sea**.", secrets="Owes Crassus.")
    make.staff(event, "safety", person=make.account("Ines Okafor"))

    pdf = pdf_of(printed(event, paper=paper))

    cover, *inside = texts_of(pdf)
    view = event.genre.view(event.genre.start(ada.character.creation))
    for public in ("Ada Quill", ada.character.name, faction.name):
        assert letters(public) in letters(cover)
    for expected in (
        *(each.value for each in view.facts),
        *(each.name for each in (*view.attributes, *view.skills, *view.items)),
        *(name for trait in (*view.attributes, *view.skills) for name in trait.specializations),
        *(held.summary for held in view.held),
        *view.goals,
        *(passage.text for passage in event.genre.quick_reference),
        faction.briefing.split("\n\n")[-1],
        "Born at sea.",
        "Owes Crassus.",
        "That's not in my contract",
        "Cut! I have notes",
        "Ines Okafor",
    ):
        assert letters(expected) in letters("".join(inside)).replace("\ufffe", "-").replace("\x02", "-")
    assert "Crassus" not in cover
    assert sum(event.genre.quick_reference[0].text[:30] in page for page in inside) == 1
    assert any(all(letters(each.title) in letters(page) for each in event.genre.quick_reference) for page in inside)
    assert {tuple(map(round, page.get_size())) for page in pdf} == {SIZES[paper]}


def test_each_packet_starts_a_sheet_numbers_its_pages_and_has_one_code_that_a_poor_camera_reads(app, monkeypatch):
    monkeypatch.setattr(packets, "BATCH", 2)
    event = make.event()
    lengths = {"Ada Quill": 0, "Ben Okoro": 150, "Cy Varga": 450}
    cast = [placed(event, name, backstory="The road was long. " * length) for name, length in lengths.items()]

    pdf = pdf_of(printed(event))

    found, start = split(texts_of(pdf)), 0
    assert len({len(packet) for packet in found}) > 1
    for placement, packet in zip(cast, found, strict=True):
        assert len(packet) % 2 == 0
        for number, page in enumerate(packet, 1):
            assert f"Page {number} of {len(packet)}" in page
            assert [name for name in lengths if name in page] == [placement.registration.name]
        pictures = [picture_of(pdf[start + number]) for number in range(len(packet))]
        [text], *others = map(codes_in, pictures)
        assert not any(others)
        code = find_code(text)
        assert (code.registration_id, code.kind) == (placement.registration_id, CodeKind.PACKET)
        assert find_code(re.search(r"\b\w{5}-\w{5}\b", packet[0])[0]) is code
        for angle in (-23, 11, 45):
            poor = pictures[0].rotate(angle, Image.BILINEAR, expand=True, fillcolor=255)
            assert codes_in(poor.filter(ImageFilter.GaussianBlur(1.2))) == [text]
        start += len(packet)


def test_very_long_text_flows_and_markup_stays_text_in_a_directors_own_genre(app, monkeypatch):
    event = make.event(name="The " + "Very " * 30 + "Long Night")
    own = rules.genre_from_pack(
        event.genre.pack.model_dump(mode="json") | {"print_style": "studio", "accent": "#ffee88"}
    )
    monkeypatch.setattr(type(event.campaign), "genre", own)
    markup = '#read("/style.typ") <b>x</b> $y$ \\u{41} @ref'
    story = "\n\n".join([markup, "W" * 500, "A\x0bline.", "one more\n" * 150, "The very end."])
    ada = placed(event, "W" * 200, choices={"name": "Maximus " * 12}, pronouns="they/them " * 10, secrets=story)
    picture = BytesIO()
    Image.new("RGB", (80, 80), "grey").save(picture, "PNG")
    portraits.save(HOST, ada.character, picture.getvalue())

    pdf = pdf_of(printed(event, paper=Paper.LETTER))

    whole = " ".join(texts_of(pdf))
    assert markup in whole
    assert "W" * 500 in letters(whole).upper()
    assert whole.count("one more") == 150
    assert "The very end." in whole
    assert all(stays_on_the_paper(page) for page in pdf)
    assert len(codes_in(picture_of(pdf[0]))) == 1
    assert [each.get_px_size() for each in pdf[0].get_objects() if hasattr(each, "get_px_size")] == [(640, 640)]


@pytest.mark.slow
def test_every_name_prints_as_typed_or_its_missing_characters_are_named(app):
    event = make.event(capacity=200)
    with SIGNUPS.open(encoding="utf-8-sig", newline="") as file:
        names = {" ".join(row["Name you go by"].split()) for row in csv.DictReader(file)}
    unassigned = "Ana \u0378"
    for name in (*names, unassigned):
        placed(event, name)
    save_setup(HOST, event, Paper.A4, [], released=False)

    run = printed(event)

    # Read back, right-to-left names come out in the order drawn, and a letter whose dots are drawn apart comes twice.
    covers = [set(letters(page.partition("PLAYED BY")[2].partition("Show this")[0])) for page in texts_of(pdf_of(run))]
    warned = dict(font_warnings(run))
    assert len(names) > 100
    assert warned.pop(unassigned) == "\u0378 (U+0378)"
    # Chinese is left to the system's fonts.
    assert warned.keys() <= {"李明"}
    assert [name for name in names - warned.keys() if set(letters(name)) not in covers] == []


def test_only_the_chosen_sections_and_people_are_printed_in_the_chosen_order(app):
    event = make.event()
    for name, faction in (
        ("Élise Roy", "liberti"),
        ("Ada Roy", "plebeians"),
        ("Zed Roy", "liberti"),
        ("Bo", "liberti"),
    ):
        placed(event, name, choices={"faction": faction}, secrets="Owes Crassus.")
    assert "Crassus" in text_of(printed(event, search="Zed"))
    save_setup(HOST, event, Paper.A4, [PacketPart.BRIEFING], released=False)

    found = split(texts_of(pdf_of(printed(event, order=PrintOrder.FACTION, search="ROY"))))

    assert [re.search(r"\w+ Roy", cover)[0] for cover, *_rest in found] == ["Élise Roy", "Zed Roy", "Ada Roy"]
    assert all("briefing" in text.lower() and "Crassus" not in text for text in map(" ".join, found))


def test_a_packet_has_its_ties_but_no_limits_flags_or_health_and_no_tie_that_breaks_a_limit(app):
    event = make.event()
    private = {"health": "MARK-health", "emergency_contact": "MARK-kin", "diet": "MARK-diet", "phone": "MARK-phone"}
    ada, ben, cy = (placed(event, name, written=True, **private) for name in ("Ada Quill", "Ben Okoro", "Cy Varga"))
    calibrate(ada.registration, romance="ask", torture="off-screen")
    calibrate(ben.registration, romance="fine")
    flag(ada.registration, "MARK-flag")
    casting.tie(event, ada.role, ben.role, "Once engaged.", {"romance": 2})
    casting.tie(event, ada.role, cy.role, "Secret lovers.", {"romance": 2})

    text = text_of(printed(event, registration_id=ada.registration_id))

    assert "Once engaged." in text
    for absent in ("Secret lovers.", "MARK", "Ask me first", "Off-screen only", "Ben Okoro"):
        assert absent not in text


def test_paper_follows_the_events_part_of_the_world_until_it_is_chosen(app):
    zones = ("Europe/Rome", "America/Chicago", "America/Sao_Paulo")
    assert [setup_of(make.event(time_zone=zone)).paper for zone in zones] == [Paper.A4, Paper.LETTER, Paper.A4]


def test_markdown_becomes_plain_spans_and_a_link_keeps_its_address():
    heading, first, second = rich_text.blocks("# Kin\n\n3. *Livia*\n   - [map](https://example.org/m)")
    assert (heading["heading"], heading["spans"]) == (True, [("Kin", True, False, False)])
    assert (first["marker"], first["spans"]) == ("3.", [("Livia", False, True, False)])
    assert (second["depth"], "".join(span[0] for span in second["spans"])) == (2, "map (https://example.org/m)")


def test_a_long_word_is_never_broken_inside_a_letter_or_an_emoji():
    family, accented = "👩\u200d👩\u200d👧", "e\u0301"
    for glyph in (family, accented):
        pieces = rich_text.printable("x" + glyph * 30).removeprefix("x").split("\u200b")
        assert len(pieces) > 2
        assert not any(piece.replace(glyph, "") for piece in pieces)
