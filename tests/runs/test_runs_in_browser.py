"""A game with two runs, as its organiser and a player use it in Chromium."""

from playwright.sync_api import expect

from tests.support import casting, make
from tests.support.live import PHONE


def test_an_organiser_adds_a_run_and_a_player_moves_to_it(app, browse):
    event = make.event(make.campaign("no-rules"), name="The Last Ferry")
    player = casting.player(event, "Gaia Julia", steps_done=["agreement", "about", "limits", "people", "review"])
    desk = browse(make.staff(event, "organiser", whole_campaign=True))
    desk.goto(f"/events/{event.slug}/set-up")
    desk.get_by_role("link", name="Add a run").click()
    desk.get_by_label("Starts").fill("2031-05-01T18:00")
    desk.get_by_label("Ends").fill("2031-05-03T12:00")
    desk.get_by_role("button", name="Add the run").click()
    desk.get_by_role("button", name="Open sign-up").click()

    phone = browse(player.account, device=PHONE)
    phone.goto(f"/events/{event.slug}/me")
    phone.get_by_role("link", name="Rank the other runs").click()
    phone.get_by_label("The Last Ferry", exact=True).select_option(label="I cannot come")
    phone.get_by_label("The Last Ferry, run 2").select_option(label="Wish 1")
    phone.get_by_role("button", name="Save and stop").click()
    expect(phone.get_by_text("Your place is in The Last Ferry, run 2.")).to_be_visible()

    desk.goto("/events/the-last-ferry-run-2/runs")
    desk.get_by_role("link", name="Move").click()
    desk.get_by_label("they have not said that they can come").check()
    desk.get_by_role("button", name="Move, and tell them").click()
    expect(desk.get_by_text("Gaia Julia has a place in The Last Ferry, and is told.")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("Your place is in The Last Ferry.")).to_be_visible()
