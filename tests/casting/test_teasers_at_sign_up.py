"""Ranking the roles' teasers as a step of signing up."""

import pytest

from larp.accounts.models import HOST
from larp.casting import preferences, solver_runs
from larp.registration.models import Status
from larp.signup import steps
from tests.support import casting, make
from tests.support.registration import sign_up


@pytest.fixture
def event(app):
    return make.event()


def ask_for_ranks(client, event, mode="optional"):
    organiser = client(make.staff(event, "organiser"))
    assert "Roles you would like" in organiser.get(f"/events/{event.slug}/form").text
    sent = {"title": "Roles you would like", "hint": "", "mode": mode}
    assert organiser.post(f"/events/{event.slug}/form/standard/roles", data=sent).status_code == 303
    return organiser


def test_a_role_ranked_at_sign_up_is_cast_and_one_past_the_players_limits_is_never_shown(event, client):
    cook, baker, _spy = (
        casting.written_role(event, name, teaser=teaser)
        for name, teaser in (("Cook", "Stirs the pot."), ("Baker", "Up early."), ("Spy", ""))
    )
    casting.written_role(event, "Torturer", teaser="Asks twice.", content={"torture": 3})
    preview = ask_for_ranks(client, event).get(f"/events/{event.slug}/form/preview").text
    assert "Asks twice." in preview
    ada = sign_up(client, event, **{f"role:{baker.id}": 1, f"role:{cook.id}": preferences.REFUSED})
    shown = client(ada.account).get(f"/events/{event.slug}/sign-up/roles").text
    assert [text for text in ("Stirs the pot.", "Up early.", "Asks twice.", "Spy") if text in shown] == [
        "Stirs the pot.",
        "Up early.",
    ]
    assert "1 role is hidden" in shown
    assert "Wish 1</dt><dd><bdi>Baker" in client(ada.account).get(f"/events/{event.slug}/sign-up/review").text
    assert ada.status is Status.CONFIRMED
    assert casting.seats(solver_runs.new_draft(HOST, event)) == {ada.id: baker.id}


def test_the_step_is_there_only_when_asked_for_and_reopens_nobodys_sign_up(event, client):
    def step_of(player):
        return next((each for each in steps.steps_of(player) if each.key == steps.ROLES), None)

    early = sign_up(client, event)
    ask_for_ranks(client, event)
    assert step_of(early) is None
    casting.written_role(event, "Cook", teaser="Stirs the pot.")
    assert step_of(early).done
    ask_for_ranks(client, event, "hidden")
    assert step_of(early) is None
    assert client(early.account).get(f"/events/{event.slug}/sign-up/roles").status_code == 303
