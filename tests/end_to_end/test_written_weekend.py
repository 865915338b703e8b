"""A group's own sign-ups and written roles, through to packets and the door."""

import csv

import pypdfium2
import pytest
from playwright.sync_api import expect

from larp.casting.publishing import placements_of
from larp.database import session
from larp.events.campaigns import event_named
from tests.support.camera import cover_of, open_scanner
from tests.support.live import PHONE
from tests.support.printing import codes_in, picture_of, texts_of
from tests.support.role_files import ROLE_SAMPLES

ROLES_40 = ROLE_SAMPLES / "roles-40.csv"
ROWS = list(csv.DictReader(ROLES_40.read_text("utf-8").splitlines(keepends=True)))
CONSUL = "Consul Aemilia Paulla"


def published_cast():
    """By the name of the character."""
    session.commit()
    return {each.character.name: each for each in session.scalars(placements_of(event_named("saturnalia")))}


def check_the_packets(path):
    """Gives the number of each character's first page."""
    pages, cast = texts_of(pypdfium2.PdfDocument(path)), published_cast()
    starts = [number for number, page in enumerate(pages) if "Show this code at the door" in page]
    assert len(starts) == len(cast) == 120
    spans = zip(cast, starts, [*starts[1:], None], strict=True)
    packets = {name: " ".join(pages[start:end]) for name, start, end in spans}
    assert all(name in packet for name, packet in packets.items())

    def holders(words):
        return [name for name, packet in packets.items() if words in packet]

    assert {row["Name"] for row in ROWS if row["Need"] != "optional"} <= cast.keys()
    for row in (row for row in ROWS if row["Name"] in cast):
        name, packet = row["Name"], packets[row["Name"]]
        assert holders(row["Secrets"]) == holders(row["Backstory"]) == [name]
        assert f"Costume notes {row['Costume notes']}" in packet
        sides = dict(line.split(" | ") for line in row["Ties"].splitlines())
        assert [other for other, text in sides.items() if f"You and {other} {text}" in packet] == [
            other for other in sides if other in cast
        ]
        assert not any(map(cast[name].character.creation.get, ("house", "call", "quirk")))
    assert holders("hemlock for his cup") == [CONSUL]
    return dict(zip(cast, starts, strict=True))


def test_a_written_weekend_on_the_command_line(larp, start_demo, weekend_120, client, tmp_path):
    start_demo(1)
    event, pdf = ("--event", "saturnalia"), tmp_path / "packets.pdf"
    larp("import", weekend_120, *event)
    assert "40 roles: 40 new" in larp("roles", "import", ROLES_40, *event).stdout
    larp("cast", "run", *event, "--publish")
    larp("packets", *event, "--out", pdf)
    covers = check_the_packets(pdf)

    [code] = codes_in(picture_of(pypdfium2.PdfDocument(pdf)[covers[CONSUL]]))
    door = {"Authorization": f"Bearer {larp('token', 'door@example.org').stdout.strip()}"}
    scan = client().post("/api/v1/events/saturnalia/scans", json={"code": code, "nonce": "a"}, headers=door).json
    assert (scan["name"], scan["result"]) == (published_cast()[CONSUL].registration.name, "held")
    assert (scan["reasons"], scan.get("reprint", False)) == (["agreement"], False)
    assert "40 unchanged. Nothing changed." in larp("roles", "import", ROLES_40, *event).stdout


@pytest.mark.slow
def test_a_written_weekend_in_the_browser(larp, start_demo, weekend_120, camera):
    passwords, address = start_demo(1), larp.serve()

    def press(page, name):
        page.get_by_role("button", name=name, exact=True).click()

    organiser, caster = (
        camera.tabs.open(address, f"{who}@example.org", passwords[who]) for who in ("organiser", "caster")
    )
    organiser.goto("/events/saturnalia/import")
    organiser.get_by_label("Spreadsheet").set_input_files(weekend_120)
    press(organiser, "Preview")
    press(organiser, "Import 120 people")
    organiser.goto("/events/saturnalia/roles")
    organiser.get_by_role("link", name="Import roles").click()
    organiser.get_by_label("Files").set_input_files(ROLES_40)
    press(organiser, "Preview")
    press(organiser, "Import 40 roles")
    expect(organiser.locator("main")).to_contain_text("40 new")

    caster.goto("/events/saturnalia/casting")
    caster.get_by_role("button", name="Cast the players").click()
    caster.get_by_role("link", name="Review and publish").click(timeout=120_000)
    press(caster, "Publish the cast")
    expect(caster.locator("main")).to_contain_text("Everyone 120", timeout=120_000)

    organiser.goto("/events/saturnalia/printing")
    press(organiser, "Print all 120 packets")
    with organiser.expect_download(timeout=180_000) as download:
        organiser.get_by_role("link", name="Download the PDF").click(timeout=180_000)
    covers, cast = check_the_packets(download.value.path()), published_cast()

    door = camera.tabs.open(address, "door@example.org", passwords["door"], device=PHONE)
    camera.show(cover_of(download.value.path(), covers[CONSUL]))
    answer = open_scanner(door, "saturnalia").locator("#answer")
    expect(answer).to_contain_text(cast[CONSUL].registration.name)
    expect(answer).to_contain_text("agreement", ignore_case=True)
