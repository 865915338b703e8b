"""What a caster is told of the roles that nobody plays, and of the demand for each."""

import html
import re

import pytest
from playwright.sync_api import expect

from larp.accounts.models import HOST
from larp.casting import preferences, quotas, solver_runs
from larp.casting.models import Group, Need
from larp.casting.quotas import Bounds
from larp.database import session
from tests.support import casting, make
from tests.support.consent import flag
from tests.support.forms import form_in


@pytest.fixture
def event(app):
    return make.event()


def board_url(event):
    draft = solver_runs.new_draft(HOST, event)
    return f"/events/{event.slug}/casting/drafts/{draft.id}"


def test_the_board_leads_with_an_empty_role_and_a_caster_fills_it_from_there(event, browse):
    casting.written_role(event, "Emperor", "liberti", need=Need.ESSENTIAL)
    casting.written_role(event, "Passer-by", "liberti", need=Need.OPTIONAL)
    quotas.set_quotas(HOST, event, {(Group.FACTION, "liberti"): Bounds(0, 0)})
    casting.player(event, "Ada Fenn", faction="plebeians")
    casting.player(event, "Ben Oake", faction="liberti")
    url, page = board_url(event), browse(make.staff(event, "caster"))
    page.goto(url)
    empty, dialog = page.locator("#empty-roles"), page.get_by_role("dialog")
    expect(empty).to_contain_text("1 role that the story needs has no player")
    expect(empty).to_contain_text("The nearest is Ben Oake. The quota of the faction Liberti allows at most 0")
    expect(page.get_by_text("Best possible, with roles empty")).to_be_visible()

    empty.get_by_role("button", name="Ben Oake as Emperor").click()
    dialog.get_by_role("button", name="Change the quota and move").click()
    expect(page.get_by_text("Needed roles played: 1 of 1")).to_be_visible()
    expect(empty).to_have_count(0)

    page.wait_for_load_state()
    page.locator(".seat", has_text="Ben Oake").drag_to(page.locator(".seat", has_text="Passer-by"))
    expect(dialog).to_contain_text("It leaves a role that the story needs without a player: Emperor")
    page.keyboard.press("Escape")
    page.locator("main").get_by_role("searchbox").fill("empe")
    expect(page.locator(".seat")).to_have_text([re.compile("Ben Oake")])


def test_only_casters_read_whose_limit_leaves_a_role_empty(event, client):
    role = casting.written_role(event, "Torturer", content={"torture": 3})
    casting.player(event, "Ada Fenn", limits={"torture": "ask"})
    casting.player(event, "Ben Oake", limits={"torture": "no"})
    url = board_url(event)
    for path in (url, f"{url}/roles/{role.id}"):
        assert "above the limit of 2 set by Ada Fenn" in client(make.staff(event, "caster")).get(path).text
        assert client(make.staff(event, "organiser", "director")).get(path).status_code == 403


def test_a_flag_that_leaves_a_role_empty_is_only_not_allowed_and_never_shown_to_whom_it_names(event, client):
    casting.written_role(event, "Emperor", "liberti", need=Need.ESSENTIAL)
    cook = casting.written_role(event, "Cook", "liberti")
    ada = casting.player(event, "Ada Fenn", faction="liberti")
    ben = casting.player(event, "Ben Oake", faction="liberti")
    flag(ada, "Ben Oake")
    preferences.rank_roles(HOST, ben, {str(cook.id): preferences.REFUSED})
    preferences.rank_roles(HOST, ada, {str(cook.id - 1): preferences.REFUSED})
    url = board_url(event)

    def pages_for(caster):
        return [client(caster).get(path).text for path in (url, f"{url}/players/{ada.id}")]

    for shown in pages_for(make.staff(event, "caster")):
        assert "This placement is not allowed" in shown
        assert "kept apart" not in shown
    assert "kept apart" in client(ada.account).get(f"/events/{event.slug}/me").text
    for shown in pages_for(make.staff(event, "caster", person=ben.account)):
        assert "not allowed" not in shown


def test_publishing_with_a_needed_role_empty_takes_a_yes_for_the_roles_that_were_shown(event, client, run_jobs):
    casting.written_role(event, "Torturer", content={"torture": 3})
    casting.player(event, limits={"torture": "no"})
    url, browser = f"{board_url(event)}/publish", client(make.staff(event, "caster"))

    def publishes(preview_digest, **answer):
        browser.post(url, data={"preview_digest": preview_digest, **answer})
        run_jobs()
        return bool(casting.published(event))

    def review():
        return re.search(r'name="preview_digest" value="(\w+)"', browser.get(url).text)[1]

    assert "Yes, publish with this role empty" in browser.get(url).text
    assert not publishes(preview_digest := review())
    casting.written_role(event, "Butcher", content={"torture": 2})
    assert not publishes(preview_digest, allow_empty="yes")
    assert publishes(review(), allow_empty="yes")


def test_the_command_says_why_a_role_is_empty_and_publishes_only_with_a_yes(event, larp):
    casting.written_role(event, "Torturer", content={"torture": 3}, need=Need.ESSENTIAL)
    casting.player(event, "Ada Fenn", limits={"torture": "ask"})
    command = "cast", "run", "--event", event.slug, "--publish"
    session.commit()
    refused = larp(*command, check=False)
    assert (refused.returncode, casting.published(event)) == (1, {})
    assert "0 of 1 essential and wanted roles have a player" in refused.stdout
    assert "Rewrite Torturer with Torture at 2 or less." in refused.stderr
    assert "nobody plays Torturer (essential). To publish it all the same, add --yes." in refused.stderr
    assert "Published. Players told: 1. Packets to reprint: 0." in larp(*command, "--yes").stdout


def test_printing_a_tie_to_an_empty_role_takes_a_yes_and_other_packets_do_not(event, client, larp, tmp_path):
    emperor = casting.written_role(event, "Emperor", content={"torture": 3})
    consul = casting.written_role(event, "Consul", "liberti")
    casting.tie(event, consul, emperor, "Old friends")
    ada = casting.player(event, "Ada Fenn", faction="liberti", limits={"torture": "no"})
    ben = casting.player(event, "Ben Oake", faction="plebeians", limits={"torture": "no"})
    casting.publish(event)
    browser, url = client(make.staff(event, "director")), f"/events/{event.slug}/printing"
    assert browser.post(f"{url}/packets/{ben.id}").status_code == 303
    for path in (f"{url}/packets/{ada.id}", f"{url}/make/packets"):
        asked = browser.post(path, data={"search": "ada"})
        assert "nobody plays Emperor (wanted)" in asked.text
        assert form_in(asked)["search"] == "ada"
        assert browser.post(path, data=form_in(asked)).status_code == 303

    command = "packets", "--event", event.slug, "--out", (out := tmp_path / "packets.pdf")
    session.commit()
    refused = larp(*command, check=False)
    assert (refused.returncode, out.exists()) == (1, False)
    assert "add --yes" in refused.stderr
    assert "2 packets" in larp(*command, "--yes").stdout


def test_every_count_of_players_in_demand_opens_a_list_of_that_many(event, client):
    emperor = casting.written_role(event, "Emperor", "liberti", content={"gore": 2})
    ada = casting.player(event, "Ada Fenn", archetype="clergy", faction="liberti")
    ben = casting.player(event, "Ben Oake", wished_archetypes=["artisan", "clergy"], limits={"slavery": "no"})
    casting.player(event, "Cai Rusk", limits={"gore": "no"})
    preferences.rank_roles(HOST, ada, {str(emperor.id): 1})
    preferences.rank_roles(HOST, ben, {str(emperor.id - 1): 1, str(emperor.id): 2})
    browser = client(make.staff(event, "caster"))
    links = re.findall(r'href="([^"]*\?of=[^"]*)">(\d+)<', browser.get(f"/events/{event.slug}/casting/demand").text)
    lists = {}
    for link, count in links:
        listed = re.findall(r'"row"><bdi>(\w+)', browser.get(html.unescape(link)).text)
        assert len(listed) == int(count), link
        lists[html.unescape(link).partition("?of=")[2]] = listed
    assert lists["archetype:clergy&count=first"] == lists[f"{emperor.id}&count=first"] == ["Ada"]
    assert lists["archetype:clergy&count=wished"] == lists[f"{emperor.id}&count=wished"] == ["Ada", "Ben"]
    assert lists["faction:slaves&count=able"] == ["Ada", "Cai"]


@pytest.mark.parametrize("change", ["wishes", "weight"])
def test_a_draft_is_not_called_best_once_what_its_cost_counts_has_changed(event, client, change):
    ada = casting.player(event, "Ada Fenn", faction="plebeians")
    paths, caster = (board_url(event), f"/events/{event.slug}/casting"), client(make.staff(event, "caster"))
    assert all("Best possible" in caster.get(path, follow_redirects=True).text for path in paths)
    if change == "wishes":
        preferences.rank_groups(ada.account, ada, {}, {"liberti": 1}, new_character=False)
    else:
        preferences.set_weight(HOST, ada, 3)
    for text in (caster.get(path, follow_redirects=True).text for path in paths):
        assert ("Best possible" in text, "Wishes may have changed" in text) == (False, True)
