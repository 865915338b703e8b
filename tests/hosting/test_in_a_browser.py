"""From one command to a site with mail and a backup, and from that backup to a second site, with no shell."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.live import PHONE, Larp
from tests.support.make import PASSWORD


@pytest.fixture
def serve_empty(elsewhere):
    """serve_empty(database) starts a new installation with two processes, and gives the link that it prints."""
    commands = []

    def serve(database):
        commands.append(Larp(elsewhere(database).environment))
        server = commands[-1].start("serve", "--port", 0, "--processes", 2, stdout=subprocess.PIPE, text=True)
        return next(found[0] for line in server.stdout if (found := re.search(r"http\S+/setup/\S+", line)))

    yield serve
    for each in commands:
        each.stop()


def test_a_club_sets_up_its_site_and_moves_it_to_another_server(serve_empty, tabs, smtp_server, tmp_path):
    page = tabs.open(link := serve_empty("sqlite"), device=PHONE)
    page.goto(link)
    page.get_by_label("Your club's name").fill("Legio Nona")
    page.locator("[name=name]").fill("Livia")
    page.get_by_label("Mail address").fill("livia@example.org")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Set it up").dblclick()

    page.get_by_role("link", name="Another").click()
    page.get_by_label("Send from").fill("larp@example.org")
    page.get_by_label("Mail server").fill("127.0.0.1")
    page.get_by_label("Encryption").select_option("smtp")
    page.get_by_label("Port", exact=True).fill(str(smtp_server.port))
    page.get_by_role("button", name="Send a test message, and save").click()
    expect(page.get_by_text("A test message is on its way")).to_be_visible()
    assert [each["From"] for each in smtp_server.to("livia@example.org")] == ["Legio Nona <larp@example.org>"]

    page.get_by_role("link", name="Backups").click()
    page.get_by_text("I have no backup key yet").click()
    key = page.locator(".backup-key").inner_text()
    page.get_by_label("Backup key").fill(key)
    page.get_by_label("Your password").fill(PASSWORD)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    assert page.goto(link).status == 404

    page.goto(serve_empty("postgresql"))
    page.get_by_role("link", name="Restore a backup instead").click()
    page.locator("[name=file]").set_input_files(backup)
    page.get_by_label("Backup key").fill(key)
    page.get_by_role("button", name="Restore it").click()
    page.get_by_label("Mail address").fill("livia@example.org")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in", exact=True).click()
    expect(page.get_by_label("Your club's name")).to_have_value("Legio Nona")
