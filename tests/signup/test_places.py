import hashlib
import time
from datetime import date

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.consent import flags
from larp.consent.models import FlagKind
from larp.consent.raising_flags import raise_flags
from larp.database import fetch, session
from larp.foundation.errors import Conflict, Forbidden
from larp.registration import codes, payments, places, tickets
from larp.registration.lookup import find_registration
from larp.registration.models import CodeKind, Draw, Registration, Status
from larp.signup import applying, giving_places, handover, managing_places, waiting_list
from larp.signup.cancelling import cancel
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.registration import fill_in, mails_to, ready, sign_up, ticket
from worker.tasks.signup import move_waiting_lists


@pytest.fixture
def event(app):
    return make.event(capacity=1)


def queue_up(event, count):
    people = ready(event, count)
    for registration in people:
        applying.ask_for_place(registration.account, registration)
    return people


def statuses(*registrations):
    session.flush()
    session.expire_all()
    return [str(each.status) for each in registrations]


def race_for_the_last_place(event, at_once):
    ids = [each.id for each in ready(event, 50)]

    def ask(number):
        registration = fetch(Registration, ids[number])
        applying.ask_for_place(registration.account, registration)

    assert at_once(50, ask) == [None] * 50
    return places.count_by_status(event)


@on_both_databases
def test_fifty_people_racing_for_the_last_place_get_one_place(event, at_once):
    counts = race_for_the_last_place(event, at_once)
    assert (counts[Status.CONFIRMED], counts[Status.WAITING]) == (1, 49)
    assert sorted(each.queue_number for each in session.scalars(places.in_line(event))) == list(range(1, 50))


@pytest.mark.slow
@on_both_databases
def test_the_same_race_without_the_lock_gives_the_place_more_than_once(event, at_once, monkeypatch):
    def count_then_linger(event, count=places.vacancies):
        free = count(event)
        time.sleep(0.2 if free.in_all > 0 else 0)
        return free

    for module in (applying, waiting_list):
        monkeypatch.setattr(module, "lock", lambda row: row)
    monkeypatch.setattr(places, "vacancies", count_then_linger)
    assert race_for_the_last_place(event, at_once)[Status.CONFIRMED] > 1


def erase(event, holder):
    session.execute(sa.delete(Registration).filter_by(id=holder.id))
    move_waiting_lists(None)


def raise_capacity(event, holder):
    event.capacity += 1
    move_waiting_lists(None)


@pytest.mark.parametrize(
    "free_a_place",
    [
        lambda event, holder: cancel(holder.account, holder),
        lambda event, holder: cancel(HOST, holder),
        lambda event, holder: giving_places.record_birth_date(HOST, holder, date(2020, 1, 1)),
        raise_capacity,
        erase,
    ],
    ids=["gives-up", "removed", "too-young", "raised-capacity", "erased"],
)
def test_however_a_place_comes_free_the_first_in_line_is_offered_it(event, free_a_place):
    holder, first, second = queue_up(event, 3)
    free_a_place(event, holder)
    assert statuses(first, second) == ["offered", "waiting"]
    assert "A place is free for you" in mails_to(first)[-1].subject


@pytest.mark.parametrize("how", ["another ticket", "more of the ticket"])
def test_a_full_ticket_type_holds_up_nobody_else_and_moves_when_it_has_room(event, how):
    event.capacity = 10
    player, crew = tickets.tickets_of(event)[0], ticket(event, "Crew", plays=False)
    people = ready(event, 3)
    player.capacity, people[2].ticket_type = 1, crew
    giving_places.give_places(HOST, event, people)
    assert statuses(*people) == ["confirmed", "waiting", "confirmed"]
    if how == "another ticket":
        managing_places.change_ticket(HOST, people[0], crew)
    else:
        managing_places.edit_ticket(HOST, event, player, tickets.TicketDetails(name="Player", capacity=2))
    assert statuses(people[1]) == ["offered"]


def test_an_offer_lapses_and_moves_on_and_a_newcomer_never_jumps_the_line(event, client, wait):
    holder, first, second = queue_up(event, 3)
    own_page = f"/events/{event.slug}/me"
    assert "number 2 in line" in client(second.account).get(own_page).text
    assert client(holder.account).post(f"{own_page}/cancel").status_code == 303
    newcomer = sign_up(client, event)
    wait(hours=49)
    assert client(first.account).post(f"{own_page}/accept").status_code == 409
    move_waiting_lists(None)
    assert statuses(first, second, newcomer) == ["cancelled", "offered", "waiting"]
    assert "Accept the place" in client(second.account).get(own_page).text
    client(second.account).post(f"{own_page}/accept")
    assert "Sign up again" in client(first.account).get(own_page).text
    sign_up(client, event, first.account)
    assert statuses(first, second) == ["waiting", "confirmed"]
    assert places.place_in_line(first) == 2


def test_cancelling_revokes_the_codes_and_only_staff_undo_their_own_cancelling(event, client):
    registration = sign_up(client, event)
    code = codes.live_codes([registration.id], CodeKind.TICKET)[registration.id]
    with pytest.raises(Forbidden):
        cancel(make.account(), registration)
    cancel(make.staff(event, "organiser"), registration)
    assert code.revoked_at is not None
    assert "Only an organiser" in client(registration.account).post(f"/events/{event.slug}/sign-up/review").text
    managing_places.give_place_now(HOST, registration)
    assert codes.live_codes([registration.id], CodeKind.TICKET)[registration.id].token != code.token


def test_cancelling_or_becoming_crew_frees_the_role(event, client):
    event.capacity = 3
    leaver, helper, stayer = (casting.player(event) for _ in range(3))
    assert set(casting.publish(event)) == {leaver, helper, stayer}
    client(leaver.account).post(f"/events/{event.slug}/me/cancel")
    managing_places.change_ticket(HOST, helper, ticket(event, "Crew", plays=False))
    assert set(casting.published(event)) == {stayer}


def test_a_draw_can_be_repeated_from_its_record(event, client):
    event.capacity = 3
    organiser, base = client(make.staff(event, "organiser")), f"/events/{event.slug}"
    organiser.post(f"{base}/tickets/allocation", data={"method": "lottery", "offer_hours": 24})
    people = {each.id: each for each in queue_up(event, 8)}
    assert set(statuses(*people.values())) == {"in-lottery"}
    assert "The same order" in organiser.post(f"{base}/places/draw", follow_redirects=True).text
    assert organiser.post(f"{base}/places/draw").status_code == 409
    record = organiser.get(f"{base}/places/draws/{session.scalars(sa.select(Draw.id)).one()}").json
    order = sorted(people, key=lambda number: hashlib.sha256(f"{record['seed']}:{number}".encode()).hexdigest())
    assert record["order"] == order
    assert statuses(*(people[number] for number in order[:3])) == ["confirmed"] * 3
    assert [each.id for each in session.scalars(places.in_line(event))] == order[3:]


def test_a_ticket_and_what_was_paid_change_hands_without_the_place_coming_free(event, client):
    tickets.tickets_of(event)[0].price = 5000
    giver, waiting = queue_up(event, 2)
    payments.record_payment(HOST, giver, 3000)
    own_page = client(giver.account).post(f"/events/{event.slug}/me/handover", follow_redirects=True).text
    link = f"/events/{event.slug}/take-over/{handover.outgoing(giver).token}"
    assert link in own_page
    assert client().get(link).location == f"/account/new?next={link}"
    friend = make.account()
    browser = client(friend)
    assert "€20.00" in browser.get(link).text
    browser.post(link)
    review = fill_in(browser, event)
    assert statuses(giver) == ["confirmed"]
    browser.post(review)
    taker = find_registration(friend, event)
    assert statuses(giver, taker, waiting) == ["cancelled", "confirmed", "waiting"]
    assert [payments.balance_of(each).paid for each in (giver, taker)] == [0, 3000]
    assert client(make.account()).post(link).status_code == 404


def take_over(event, holder, newcomer):
    handover.claim(newcomer.account, event, handover.start(holder.account, holder).token)
    applying.ask_for_place(newcomer.account, newcomer)


def win_the_lottery(event, holder, newcomer):
    managing_places.set_allocation(HOST, event, by_lottery=True, offer_hours=48, handovers=True)
    applying.ask_for_place(newcomer.account, newcomer)
    managing_places.draw_lottery(HOST, event)


def accept_an_offer(event, holder, newcomer):
    managing_places.put_in_line(HOST, newcomer, first=True)
    giving_places.accept_offer(newcomer.account, newcomer)


@pytest.mark.parametrize(
    "get_a_place",
    [
        lambda event, holder, newcomer: applying.ask_for_place(newcomer.account, newcomer),
        lambda event, holder, newcomer: giving_places.give_places(HOST, event, [newcomer]),
        lambda event, holder, newcomer: managing_places.give_place_now(HOST, newcomer),
        take_over,
        win_the_lottery,
        accept_an_offer,
    ],
    ids=["sign-up", "import", "by-hand", "handover", "lottery", "offer"],
)
def test_every_way_of_getting_a_place_checks_the_flags(event, get_a_place):
    event.capacity = 5
    author, holder = queue_up(event, 2)
    [newcomer] = ready(event)
    raise_flags(author.account, author, FlagKind.KEEP_APART, "Marcus Varro")
    newcomer.name = "Marcus Varro"
    get_a_place(event, holder, newcomer)
    assert statuses(newcomer) == ["confirmed"]
    assert flags.kept_apart(event) == {(author.id, newcomer.id)}


def test_an_organiser_overrules_a_capacity_only_on_purpose_and_never_an_age(event, client):
    _holder, first, second = queue_up(event, 3)
    organiser = client(make.staff(event, "organiser"))

    def post(registration, what, **data):
        return organiser.post(f"/events/{event.slug}/places/{registration.id}/{what}", data=data, follow_redirects=True)

    assert "Number 1 in line" in post(second, "place", act="first").text
    assert post(first, "place", act="give").status_code == 409
    post(first, "place", act="give-beyond")
    assert "Check the year" in post(second, "born", born="2999-01-01").text
    assert "under 18" in post(second, "born", born="2015-01-01").text
    assert statuses(first, second) == ["confirmed", "too-young"]
    with pytest.raises(Conflict, match="under 18"):
        managing_places.give_place_now(HOST, second, beyond_capacity=True)
    post(second, "born", born="1995-01-01")
    assert statuses(second) == ["waiting"]
