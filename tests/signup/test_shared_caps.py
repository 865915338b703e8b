import time
from datetime import date, timedelta

import pytest

from larp.accounts.models import HOST
from larp.database import fetch
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.registration import places, tickets
from larp.registration.models import Registration, Status
from larp.signup import applying, giving_places, managing_places, waiting_list
from larp.signup.cancelling import cancel
from larp.signup.walk_in import walk_in
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.registration import ready, sign_up, ticket


def share(event, capacity, *types, name="Players"):
    return managing_places.save_cap(
        HOST, event, None, name=name, capacity=capacity, ticket_type_ids=[t.id for t in types]
    )


@pytest.fixture(params=["left over by crew", "set by the organiser"])
def full(request, app):
    """An event of four, whose two places for players and sponsors are taken."""
    event = make.event(capacity=4)
    [player], sponsor = tickets.tickets_of(event), ticket(event, "Sponsor")
    crew = ticket(event, "Crew", plays=False, capacity=2 if request.param == "left over by crew" else None)
    if crew.capacity is None:
        share(event, 2, player, sponsor)
    holders = [make.registration(event, ticket_type=each) for each in (player, sponsor)]
    return event, player, sponsor, crew, holders


def by_the_form(event, wanted, client):
    return sign_up(client, event, ticket=wanted.id)


def by_import(event, wanted, client):
    entered = make.registration(event, status=Status.DRAFT, ticket_type=wanted)
    giving_places.give_places(HOST, event, [entered])
    return entered


def at_the_door(event, wanted, client):
    return walk_in(HOST, event, f"Late {wanted.name}", f"{wanted.id}@example.org", wanted, date(1990, 1, 1))


def by_lot(event, wanted, client):
    entrant = make.registration(event, status=Status.IN_LOTTERY, ticket_type=wanted)
    managing_places.draw_lottery(HOST, event)
    return entrant


@pytest.mark.parametrize("way_in", [by_the_form, by_import, at_the_door, by_lot])
def test_one_player_too_many_waits_while_crew_still_get_in(full, way_in, client):
    event, player, sponsor, crew, _ = full
    got = [way_in(event, each, client).status for each in (player, sponsor, crew)]
    assert got == [Status.WAITING, Status.WAITING, Status.CONFIRMED]


def test_an_organiser_passes_a_cap_only_by_saying_so(full):
    event, player, sponsor, crew, holders = full
    waiting, helper = make.registration(event, status=Status.WAITING), make.registration(event, ticket_type=crew)
    with pytest.raises(Conflict, match="no free place"):
        managing_places.give_place_now(HOST, waiting)
    with pytest.raises(Conflict, match="is full"):
        managing_places.change_ticket(HOST, helper, player)
    managing_places.change_ticket(HOST, holders[0], sponsor)
    managing_places.give_place_now(HOST, waiting, beyond_capacity=True)
    assert (holders[0].ticket_type, waiting.status) == (sponsor, Status.CONFIRMED)


def test_a_place_given_up_on_one_type_is_offered_on_the_other(full):
    event, _, sponsor, _, holders = full
    first, second = (make.registration(event, status=Status.WAITING, ticket_type=sponsor) for _ in range(2))
    assert waiting_list.move_waiting_list(event) == []
    cancel(HOST, holders[0])
    assert (first.status, second.status) == (Status.OFFERED, Status.WAITING)


def test_the_public_page_counts_what_players_can_have(full, client):
    event, *_, holders = full
    assert "Full. You can join" in client().get(f"/events/{event.slug}").text
    cancel(HOST, holders[0])
    assert "1 of 2 left" in client().get(f"/events/{event.slug}").text


def test_a_cap_that_crew_share_is_kept_once_and_one_as_large_as_the_event_not_at_all(app):
    event = make.event(capacity=10)
    [player] = tickets.tickets_of(event)
    cooks, guards = (ticket(event, name, plays=False, capacity=3) for name in ("Cook", "Guard"))
    ticket(event, "Monster", plays=False, capacity=10)
    assert places.vacancies(event).left(player.id) == 4
    share(event, 4, cooks, guards)
    assert places.vacancies(event).left(player.id) == 6


def test_a_subsidised_ticket_keeps_its_places_inside_a_shared_cap(app):
    event = make.event(capacity=100)
    [player], subsidised = tickets.tickets_of(event), ticket(event, "Subsidised", listed=False, capacity=2)
    share(event, 10, player, subsidised)
    assert [places.vacancies(event).left(each.id) for each in (player, subsidised)] == [8, 2]


def test_an_organiser_adds_raises_and_removes_a_cap(app, client):
    event = make.event()
    ids = [tickets.tickets_of(event)[0].id, ticket(event, "Sponsor").id]
    make.registration(event), make.registration(event)
    browser, base = client(make.staff(event, "organiser")), f"/events/{event.slug}/tickets"
    cap = {"name": "Beds", "capacity": 2, "ticket_type_ids": ids}
    assert "2 of these places are taken" in browser.post(f"{base}/caps/new", data=cap | {"capacity": 1}).text
    assert "at least two" in browser.post(f"{base}/caps/new", data=cap | {"ticket_type_ids": ids[:1]}).text
    assert "2 of 2 taken" in browser.post(f"{base}/caps/new", data=cap, follow_redirects=True).text
    first, second = (sign_up(client, event) for _ in range(2))
    [saved] = places.shared_caps_of(event)
    browser.post(f"{base}/caps/{saved.id}", data=cap | {"capacity": 3})
    assert (first.status, second.status) == (Status.OFFERED, Status.WAITING)
    browser.post(f"{base}/caps/{saved.id}/remove")
    assert second.status is Status.OFFERED


def test_a_cap_is_the_organisers_and_holds_only_its_own_events_tickets(app):
    event, other = make.event(), make.event()
    [ours], [theirs] = tickets.tickets_of(event), tickets.tickets_of(other)
    with pytest.raises(Refused, match="this event's ticket types"):
        share(event, 5, ours, theirs)
    with pytest.raises(Forbidden):
        managing_places.save_cap(make.staff(event, "director"), event, None, name="A", capacity=1, ticket_type_ids=[])


def test_a_cap_follows_a_removed_ticket_and_a_clone(app):
    event = make.event()
    [player], sponsor, spare = tickets.tickets_of(event), ticket(event, "Sponsor"), ticket(event, "Spare")
    share(event, 7, player, sponsor, spare)
    tickets.remove_ticket(HOST, event, spare)
    same = {key: getattr(event, key) for key in ("name", "time_zone", "capacity", "minimum_age", "rating")}
    later = {key: getattr(event, key) + timedelta(days=365) for key in ("starts_at", "ends_at")}
    copy = clone_event(HOST, event, EventDetails(slug="next-year", **same, **later))
    [cap] = places.shared_caps_of(copy)
    assert (cap.ticket_type_ids, places.places_left(copy)) == ([each.id for each in tickets.tickets_of(copy)], 7)


@on_both_databases
@pytest.mark.parametrize("locked", [True, False], ids=["locked", "control"])
def test_people_racing_on_two_types_for_a_caps_last_place_get_one(app, at_once, monkeypatch, locked):
    event = make.event()
    people, types = ready(event, 8), [*tickets.tickets_of(event), ticket(event, "Sponsor")]
    for number, person in enumerate(people):
        person.ticket_type = types[number % 2]
    share(event, 1, *types)
    ids, player = [each.id for each in people], types[0].id

    def count_then_linger(event, count=places.vacancies):
        free = count(event)
        time.sleep(0.3 if free.left(player) else 0)
        return free

    def ask(number):
        registration = fetch(Registration, ids[number])
        applying.ask_for_place(registration.account, registration)

    monkeypatch.setattr(places, "vacancies", count_then_linger)
    for module in () if locked else (applying, waiting_list):
        monkeypatch.setattr(module, "lock", lambda row: row)
    assert at_once(8, ask) == [None] * 8
    assert (places.count_by_status(event)[Status.CONFIRMED] == 1) is locked
