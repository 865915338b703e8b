import re

import pypdfium2
import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp import print_runs
from larp.accounts.models import HOST
from larp.audit.models import AuditEntry
from larp.database import session
from larp.events.models import StaffGrant
from larp.jobs.models import Job
from larp.jobs.progress import Cancelled
from larp.printing import files
from larp.printing.models import PacketPart, Paper, Product
from larp.printing.selection import Selection
from larp.printing.setup import save_setup
from larp.printing.staleness import packet_status
from tests.support import make
from tests.support.printing import placed, printed, texts_of


@pytest.fixture
def event(app):
    return make.event()


def on_disk(event):
    return [path for path in event.folder.rglob("*") if path.is_file()]


def test_an_organiser_prints_the_cast_then_only_what_changed_and_pulls_the_old(event, browse):
    ada, _ben = placed(event, "Ada Quill"), placed(event, "Ben Okoro")
    page = browse(make.staff(event, "organiser"))
    page.goto(f"/events/{event.slug}/printing")

    page.get_by_role("button", name="Print all 2 packets").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the PDF").click()
    assert "Ada Quill" in texts_of(pypdfium2.PdfDocument(download.value.path()))[0]

    ada.character.secrets = "Owes Crassus."
    session.commit()
    page.get_by_role("link", name="Back to printing").click()
    page.get_by_role("button", name="Print the 1 that is out of date or new").click()
    expect(page.get_by_role("row", name="Ada Quill")).to_contain_text("Changed")
    expect(page.get_by_text(re.compile(r"^\s*1 packet, \d pages, A4"))).to_be_visible()
    page.get_by_role("button", name="I have taken these out").click()
    page.get_by_role("link", name="Reprint").click()
    expect(page.get_by_text("No printed packet is out of date")).to_be_visible()


def test_a_player_gets_their_own_packet_only_while_it_is_released(event, client, run_jobs):
    ada, ben = placed(event, "Ada Quill"), placed(event, "Ben Okoro")
    player, director = client(ada.registration.account), client(make.staff(event, "director"))
    own, setup = f"/events/{event.slug}/me", f"/events/{event.slug}/printing/setup"
    assert "Get my packet" not in player.get(own).text
    assert player.post(f"{own}/packet").status_code == 403

    director.post(setup, data={"paper": "a4", "parts": ["sheet"], "released": "y"})
    assert "Get my packet" in player.get(own).text
    job = player.post(f"{own}/packet", data={"paper": "letter"}).location
    run_jobs()
    file = player.get(job).location + "/file"

    pages = texts_of(pypdfium2.PdfDocument(player.get(file).data))
    assert len(pages) == 2
    assert all("Ada Quill" in page for page in pages)
    assert packet_status(event).printed == set()
    assert [other.get(file).status_code for other in (client(ben.registration.account), director)] == [404, 404]
    director.post(setup, data={"paper": "a4"})
    assert player.get(file).status_code == 403


def test_a_player_who_asks_too_often_is_told_to_wait(event, client):
    player = client(placed(event).registration.account)
    save_setup(HOST, event, Paper.A4, list(PacketPart), released=True)

    answers = [player.post(f"/events/{event.slug}/me/packet").status_code for _ in range(11)]

    assert answers == [303] * 10 + [409]


def test_a_choice_that_finds_nobody_says_so_and_keeps_the_form(event, client):
    organiser, address = client(make.staff(event, "organiser")), f"/events/{event.slug}/printing/make"
    assert "no published cast yet" in organiser.post(f"{address}/packets").text
    placed(event, "Ada Quill")

    refused = organiser.post(f"{address}/packets", data={"search": "100%"})

    assert refused.status_code == 422
    assert "Nobody matches" in refused.text
    assert 'value="100%"' in refused.text
    assert organiser.post(f"{address}/packets", data={"paper": "a3"}).status_code == 422
    assert organiser.get(f"{address}/own-packet").status_code == 404
    assert organiser.get(f"{address}/medic-list").status_code == 403
    assert session.scalar(sa.select(Job).filter_by(task=print_runs.MAKE)) is None


def test_a_trial_can_be_taken_back_and_a_changed_pull_list_must_be_seen_again(event, client):
    ada, member = placed(event), make.staff(event, "organiser")
    organiser, address = client(member), f"/events/{event.slug}/printing"
    run_id = printed(event, by=member).id
    ada.character.secrets = "Owes Crassus."

    assert "has changed since it was made" in organiser.get(f"{address}/runs/{run_id}").text
    assert organiser.post(f"{address}/pull", data={"seen": "an earlier list"}).status_code == 409
    organiser.post(f"{address}/runs/{run_id}/discard")

    print_status = packet_status(event)
    assert (print_status.printed, print_status.to_pull, on_disk(event)) == (set(), set(), [])


def test_a_restricted_file_is_logged_on_download_closed_with_the_role_and_gone_in_an_hour(event, client, wait):
    make.registration(event, health="Asthma", diet="No nuts")
    member = make.staff(event, "medic")
    medic, run = client(member), printed(event, Product.MEDIC_LIST, by=member)
    diets = printed(event, Product.KITCHEN_LIST, by=member)
    file = f"/events/{event.slug}/printing/runs/{run.id}/file"
    readings = sa.select(sa.func.count()).where(AuditEntry.action == "read.health")
    before = session.scalar(readings)

    assert medic.get(file).headers["Cache-Control"] == "no-store"
    assert session.scalar(readings) == before + 1

    (event.folder / "print" / "working-crashed").mkdir()
    wait(minutes=61)
    assert medic.get(file).status_code == 404
    files.delete_expired()
    assert list((event.folder / "print").iterdir()) == [files.path_of(diets)]

    session.execute(sa.delete(StaffGrant))
    assert medic.get(f"/events/{event.slug}/printing/runs/{diets.id}/file").status_code == 403
    files.delete_event_files(event)
    assert on_disk(event) == []
    assert files.ready_runs(member, event) == []


def test_a_cancelled_printing_leaves_no_file_and_counts_nothing_as_printed(event):
    placed(event)

    def cancel_at_the_end(percent, _note):
        if percent == 100:
            raise Cancelled

    with pytest.raises(Cancelled):
        print_runs.make_pdf(print_runs.new_run(HOST, event, Product.PACKETS, None, Selection()), cancel_at_the_end)

    assert (on_disk(event), packet_status(event).printed) == ([], set())
