import time

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST, Account
from larp.database import fetch, session
from larp.events.models import Event
from larp.registration import places, prices, tickets
from larp.registration.lookup import find_registration
from larp.registration.models import Status
from larp.registration.place_models import PlaceHold
from larp.registration.price_steps import PriceStep
from larp.registration.terms import terms_of
from larp.signup import holding, managing_places, waiting_list
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.prices import day, due, priced_event
from tests.support.registration import fill_in, sign_up, ticket
from worker.tasks.signup import move_waiting_lists

HELD, TURN = "A place is held for you for 30 more minutes", "Your turn on the waiting list is kept"


@pytest.fixture
def event(app):
    return make.event(capacity=1)


@pytest.fixture
def opens(event, client):
    """Someone opens the form, and is told this."""

    def open_form(told, person=None):
        person = person or make.account()
        assert told in client(person).get(f"/events/{event.slug}/sign-up", follow_redirects=True).text
        return person

    return open_form


def test_a_careful_reader_of_the_first_step_keeps_the_place_from_a_fast_one(event, client, opens, wait):
    careful = opens(HELD)
    assert find_registration(careful, event) is None
    assert "held for people who are filling in the form" in client().get(f"/events/{event.slug}").text
    fast = sign_up(client, event)
    wait(minutes=29)
    assert "Ask for my place" in client(careful).get(fill_in(client(careful), event)).text
    assert (sign_up(client, event, careful).status, fast.status) == (Status.CONFIRMED, Status.WAITING)
    assert session.scalars(sa.select(PlaceHold)).all() == []


def test_the_waiting_list_is_in_the_order_of_opening_the_form(event, client, opens):
    holder, slow = make.registration(event), opens(TURN)
    fast = sign_up(client, event)
    assert places.place_in_line(fast) == 2
    slow = sign_up(client, event, slow)
    assert session.scalars(places.in_line(event)).all() == [slow, fast]
    cancel(HOST, holder)
    assert (slow.status, fast.status) == (Status.OFFERED, Status.WAITING)


def test_a_place_that_comes_free_is_held_for_one_whose_turn_it_is(event, client, opens):
    holder, slow = make.registration(event), opens(TURN)
    fast = sign_up(client, event)
    cancel(HOST, holder)
    opens(HELD, slow)
    assert (sign_up(client, event, slow).status, fast.status) == (Status.CONFIRMED, Status.WAITING)


def test_reloading_makes_no_hold_longer_and_a_lapsed_one_goes_to_the_next(event, client, opens, wait):
    idle = opens(HELD)
    waiting = sign_up(client, event)
    wait(minutes=20)
    opens("for 10 more minutes", idle)
    review = fill_in(browser := client(idle), event)
    wait(minutes=11)
    move_waiting_lists(None)
    assert (waiting.status, session.scalars(sa.select(PlaceHold)).all()) == (Status.OFFERED, [])
    assert "No place is held for you now" in browser.get(review).text
    browser.post(review)
    assert find_registration(idle, event).status is Status.WAITING


def test_after_a_lapse_one_can_hold_again_but_passes_nobody(event, client, opens, wait):
    idle = opens(HELD)
    wait(minutes=31)
    opens(HELD, idle)
    waiting = sign_up(client, event)
    wait(minutes=31)
    opens(TURN, idle)
    assert waiting.status is Status.OFFERED


def test_a_player_is_never_held_a_crew_place_unless_they_choose_it(event, client, opens):
    event.capacity = 2
    crew = ticket(event, "Crew", plays=False, capacity=1)
    make.registration(event)
    person = opens(TURN)
    assert HELD in client(person).get(fill_in(client(person), event, ticket=crew.id)).text
    assert places.vacancies(event).held[crew.id] == 1


def test_choosing_another_ticket_passes_the_first_place_on(event, client, opens):
    event.capacity = 2
    crew = ticket(event, "Crew", plays=False, capacity=1)
    helper, player = opens(HELD), opens(TURN)
    fill_in(client(helper), event, ticket=crew.id)
    opens(HELD, player)
    assert list(places.vacancies(event).held.values()) == [1, 1]


def test_choosing_a_full_ticket_keeps_only_the_turn(event, client, opens):
    event.capacity = 5
    cheap = ticket(event, "Cheap", capacity=1)
    make.registration(event, ticket_type=cheap)
    slow = opens(HELD)
    fast = sign_up(client, event, ticket=cheap.id)
    slow = sign_up(client, event, slow, ticket=cheap.id)
    assert session.scalars(places.in_line(event)).all() == [slow, fast]


def test_giving_up_an_unfinished_form_frees_the_place_at_once(event, client, opens):
    leaver = opens(HELD)
    fill_in(client(leaver), event)
    waiting = sign_up(client, event)
    client(leaver).post(f"/events/{event.slug}/me/cancel")
    assert waiting.status is Status.OFFERED


def test_an_organiser_can_give_someone_the_place_that_is_held_for_them(event, client, opens):
    person = opens(HELD)
    fill_in(client(person), event)
    managing_places.give_place_now(HOST, find_registration(person, event))
    assert places.places_taken(event) == {tickets.tickets_of(event)[0].id: 1}


@pytest.mark.parametrize("setting", [{"method": "lottery"}, {"hold_minutes": 0}])
def test_a_lottery_or_no_minutes_holds_nothing(event, client, opens, setting):
    data = {"method": "first-come", "offer_hours": 48, "hold_minutes": 30}
    organiser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/tickets/allocation"
    organiser.post(path, data=data | setting)
    person = opens("Step 1 of")
    assert places.places_left(event) == 1
    organiser.post(path, data=data | {"hold_minutes": 5})
    opens("for 5 more minutes", person)
    assert (places.places_left(event), terms_of(event).hold_minutes) == (0, 5)


@on_both_databases
@pytest.mark.parametrize("locked", [True, False], ids=["locked", "control"])
def test_people_opening_the_form_at_once_hold_the_last_place_once(event, at_once, monkeypatch, locked):
    ids, event_id = [make.account().id for _ in range(8)], event.id

    def count_then_linger(event, count=places.vacancies):
        free = count(event)
        time.sleep(0.3 if free.in_all > 0 else 0)
        return free

    monkeypatch.setattr(places, "vacancies", count_then_linger)
    for module in () if locked else (holding, waiting_list):
        monkeypatch.setattr(module, "lock", lambda row: row)
    got = at_once(8, lambda number: holding.hold_place(fetch(Account, ids[number]), fetch(Event, event_id)).has_place)
    assert (got.count(True) == 1) is locked


def test_a_rise_by_date_does_not_reach_someone_whose_place_is_held(app, client, wait):
    event, held = priced_event(), make.account()
    terms_of(event).hold_minutes = managing_places.LONGEST_HOLD_MINUTES
    prices.set_later_prices(HOST, event, tickets.tickets_of(event)[0], [PriceStep(day(event, 1), 20000)])
    review, opened = fill_in(client(held), event), day(event, 0)
    while day(event, 0) == opened:
        wait(minutes=10)
    assert "€185.00" in client(held).get(review).text
    assert due(sign_up(client, event, held), sign_up(client, event)) == [18500, 20000]


def test_nobody_is_signed_up_for_more_than_the_page_showed(app, client):
    event, person = priced_event(), make.account()
    review = fill_in(browser := client(person), event)
    assert 'name="total" value="18500"' in browser.get(review).text
    tickets.tickets_of(event)[0].price = 20000
    session.commit()
    refused = browser.post(
        review, data={"total": 18500}, headers={"Referer": f"http://localhost{review}"}, follow_redirects=True
    )
    assert ("The price has gone up" in refused.text, "€200.00" in refused.text) == (True, True)
    assert find_registration(person, event).status is Status.DRAFT
    browser.post(review, data={"total": 20000})
    assert due(find_registration(person, event)) == [20000]
