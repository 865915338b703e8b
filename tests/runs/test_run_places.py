"""Signing up once for a game with several runs."""

import re
import time
from datetime import date, timedelta

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting import preferences, roles
from larp.consent import agreements, calibration, casework, flags
from larp.consent.models import Case, CaseKind, CaseNote, Decision, FlagKind
from larp.database import Base, session
from larp.events.models import EventState
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden
from larp.registration import answers, discount_codes, payments, places, prices, questions, tickets
from larp.registration.form_models import QuestionKind
from larp.registration.models import Registration, Status
from larp.registration.money_models import Charge
from larp.registration.questions import OptionDetails
from larp.runs import carrying
from larp.signup import applying, managing_places, steps, waiting_list
from larp.signup.cancelling import cancel
from larp.signup.placing_in_runs import RunMove, move_to_run, rank_runs
from larp.signup.waiting_list import move_waiting_list
from tests.support import casting, make, registration
from tests.support.app import on_both_databases
from tests.support.consent import flag
from tests.support.runs import another_run


@pytest.fixture
def runs(app):
    first = make.event(name="Run 1", capacity=2)
    return first, another_run(first)


def ready(name, *ranked):
    """Someone who has filled in the form of the first run that they rank."""
    person = make.registration(ranked[0], name, status=Status.DRAFT)
    agreements.accept(person.account, person)
    rank_runs(person.account, person, ranked)
    person.steps_done = [each.key for each in steps.steps_of(person)[:-1]]
    return person


def ask(person):
    applying.ask_for_place(person.account, person)
    session.commit()
    return person


def signed_up(name, *ranked):
    return ask(ready(name, *ranked))


def where(*people):
    return [(each.event.name, each.status.value) for each in people]


def notes_on(raised):
    return session.scalars(sa.select(CaseNote.text).filter_by(case_id=flags.find_case(raised).id)).all()


def test_each_person_gets_the_best_run_that_has_room_and_then_waits_for_the_first(runs):
    people = [signed_up(f"Player {number}", *runs) for number in range(5)]
    assert where(*people) == [("Run 1", "confirmed")] * 2 + [("Run 2", "confirmed")] * 2 + [("Run 1", "waiting")]
    assert registration.mails_to(people[2])[-1].subject == "Run 2: You have a place"


def test_a_free_place_goes_to_the_first_in_one_line_who_can_come(runs):
    first, second = runs
    placed = [signed_up(f"Player {number}", *runs) for number in range(4)]
    only_first, either, only_second = signed_up("Aulus", first), signed_up("Gaia", *runs), signed_up("Nero", second)
    assert [places.place_in_line(each) for each in (only_first, either, only_second)] == [1, 2, 3]
    cancel(HOST, placed[-1])
    assert where(only_first, either, only_second) == [("Run 1", "waiting"), ("Run 2", "offered"), ("Run 2", "waiting")]


def test_nobody_is_put_in_a_run_that_they_are_too_young_for(runs):
    runs[0].minimum_age = 40
    person = ready("Gaia", *runs)
    person.born = date(2000, 1, 1)
    assert where(ask(person)) == [("Run 2", "confirmed")]
    child = ready("Puer", *runs)
    child.born = date(2020, 1, 1)
    assert ask(child).status is Status.TOO_YOUNG


@pytest.mark.parametrize("author_first", [True, False])
def test_two_who_cannot_attend_together_land_apart_whoever_asked(runs, author_first):
    author, named = ready("Tullia Wary", *runs), ready("Nero Rex", *runs)
    flag(author, "Nero Rex", FlagKind.CANNOT_ATTEND)
    in_order = [author, named] if author_first else [named, author]
    assert where(*map(ask, in_order)) == [("Run 1", "confirmed"), ("Run 2", "confirmed")]


def race_of_two_who_cannot_attend_together(runs, at_once):
    people = [ready("Tullia Wary", *runs), ready("Nero Rex", *runs)]
    flag(people[0], "Nero Rex", FlagKind.CANNOT_ATTEND)
    ids = [each.id for each in people]

    def ask_for(number):
        person = session.get_one(Registration, ids[number])
        applying.ask_for_place(person.account, person)

    assert at_once(2, ask_for) == [None, None]
    session.expire_all()
    return sorted(where(*people))


@on_both_databases
def test_two_who_ask_at_one_moment_still_land_apart(runs, at_once):
    assert race_of_two_who_cannot_attend_together(runs, at_once) == [("Run 1", "confirmed"), ("Run 2", "confirmed")]


@pytest.mark.slow
@on_both_databases
def test_the_same_race_without_the_lock_puts_them_together(runs, at_once, monkeypatch):
    def count_then_linger(event, count=places.vacancies):
        time.sleep(0.3)
        return count(event)

    for module in (applying, waiting_list):
        monkeypatch.setattr(module, "lock", lambda row: row)
    monkeypatch.setattr(places, "vacancies", count_then_linger)
    assert race_of_two_who_cannot_attend_together(runs, at_once) == [("Run 1", "confirmed")] * 2


def test_two_who_are_only_kept_apart_may_share_a_run(runs):
    author = ready("Tullia Wary", *runs)
    flag(author, "Nero Rex", FlagKind.KEEP_APART)
    assert where(ask(author), signed_up("Nero Rex", *runs)) == [("Run 1", "confirmed")] * 2


def test_someone_passed_over_waits_for_the_other_run_until_the_team_lets_both_attend(runs):
    first, second = runs
    second.capacity = 1
    signed_up("Aulus", second)
    author = ready("Tullia Wary", first)
    raised = flag(author, "Nero Rex", FlagKind.CANNOT_ATTEND)
    ask(author)
    named = signed_up("Nero Rex", *runs)
    assert move_waiting_list(first) == []
    assert where(named) == [("Run 1", "waiting")]
    assert notes_on(raised) == ["One of the two is waiting for another run, though Run 1 has room."]
    casework.decide(HOST, first, flags.find_case(raised).key, Decision.NO_RESTRICTION)
    assert move_waiting_list(first) == [named]


def test_two_who_can_only_come_to_one_run_are_put_to_the_safety_team(runs):
    author = ready("Tullia Wary", runs[0])
    raised = flag(author, "Nero Rex", FlagKind.CANNOT_ATTEND)
    assert where(ask(author), signed_up("Nero Rex", runs[0])) == [("Run 1", "confirmed")] * 2
    assert notes_on(raised) == ["Both now have a place at Run 1."]


def test_one_draw_fills_every_run_and_leaves_someone_the_only_run_they_can_attend(runs):
    first, second = runs
    managing_places.set_allocation(HOST, first, by_lottery=True, offer_hours=48, handovers=True)
    session.commit()
    author = ready("Tullia Wary", *runs)
    flag(author, "Nero Rex", FlagKind.CANNOT_ATTEND)
    people = [ask(author), signed_up("Nero Rex", first), signed_up("Gaia", second)]
    assert {each.status for each in people} == {Status.IN_LOTTERY}
    assert managing_places.draw_lottery(HOST, second).winners == 3
    session.commit()
    assert where(*people) == [("Run 2", "confirmed"), ("Run 1", "confirmed"), ("Run 2", "confirmed")]
    assert where(signed_up("Aulus", *runs)) == [("Run 1", "confirmed")]


def test_a_move_takes_answers_wishes_and_money_along_and_frees_the_role(runs):
    first, second = runs
    tickets.tickets_of(first)[0].price = 5000
    bed = registration.question(first, "Bed", QuestionKind.EXTRAS, [OptionDetails("Tent", price=700)])
    livia = casting.written_role(first, "Livia")
    session.commit()
    person = casting.player(first, limits={"torture": "no"})
    agreements.accept(person.account, person)
    answers.save_answers(person.account, person, {bed: [bed.options[0].id]})
    preferences.rank_roles(person.account, person, {str(livia.id): 1})
    payments.record_payment(HOST, person, 2000)
    assert person in casting.publish(first)
    assert move_to_run(make.staff(first, "organiser", whole_campaign=True), person, second) is RunMove.MADE
    assert casting.published(first) == {}
    [question] = questions.questions_of(second)
    assert [pick.option_id for pick in answers.own_answers(person)[question.id].picks] == [question.options[0].id]
    assert preferences.ranks_of(person)[0] == {str(roles.roles_of(second)[-1].id): 1}
    assert calibration.read(person.account, person).answers["torture"] == "no"
    assert agreements.has_accepted(person)
    assert person.ticket_type.event_id == second.id
    by_run = {
        table: session.execute(sa.select(table.event_id, sa.func.sum(table.amount)).group_by(table.event_id)).all()
        for table in (Charge, payments.Payment)
    }
    assert list(by_run.values()) == [[(second.id, 5700)], [(second.id, 2000)]]


def test_a_discount_code_goes_along_and_its_limit_counts_every_run(runs):
    first, second = runs
    tickets.tickets_of(first)[0].price = 5000
    discount_codes.save_code(HOST, first, None, discount_codes.CodeDetails(code="ONCE", amount=1000, most_uses=1))
    discount_codes.save_code(HOST, first, None, discount_codes.CodeDetails(code="UNUSED", amount=1))
    session.commit()
    person, late = ready("Gaia", first), ready("Nero", first)
    discount_codes.use_code(person.account, person, "once")
    move_to_run(HOST, ask(person), second)
    assert (discount_codes.code_of(person).event_id, prices.ticket_price(person)) == (second.id, 4000)
    assert [[uses for _code, uses in discount_codes.codes_of(run)] for run in runs] == [[1, 0], [1, 0]]
    with pytest.raises(Conflict, match="used up"):
        discount_codes.use_code(late.account, late, "once")


def test_every_table_that_ties_a_person_to_their_run_is_provided_for(app):
    # A place that is given up takes these with it, or they record what happened in the run that was left.
    stay = {"admission", "badge_copy", "bed", "checkout", "door_act", "draft_seat", "packet_copy", "placement"}
    by_hand = {"acceptance", "answer"}
    of_a_run = {"event", "agreement", "room", "draft", "sheet_import", *carrying.SHARED_MODELS}
    tied = {
        name
        for name, table in Base.metadata.tables.items()
        if "registration_id" in table.c and of_a_run & {key.column.table.name for key in table.foreign_keys}
    }
    assert "payment" in tied
    assert tied - stay - by_hand <= {*carrying.CARRIED, *carrying.LEFT_BEHIND}


def test_a_move_into_a_run_with_a_flag_is_not_allowed_and_the_team_can_see_that_it_was_tried(runs):
    first, second = runs
    author, organiser = ready("Tullia Wary", first), make.staff(first, "organiser", whole_campaign=True)
    flag(author, "Nero Rex", FlagKind.CANNOT_ATTEND)
    ask(author)
    named = signed_up("Nero Rex", second)
    assert move_to_run(organiser, named, first) is move_to_run(organiser, author, second) is RunMove.NOT_ALLOWED
    assert len(session.scalars(sa.select(Case).filter_by(kind=CaseKind.REFUSED_MOVE)).all()) == 2
    make.staff(first, "organiser", whole_campaign=True, person=named.account)
    with pytest.raises(Conflict, match="their own place"):
        move_to_run(named.account, named, first)


def test_a_move_needs_the_right_in_both_runs_and_an_open_run_with_room(runs):
    first, second = runs
    person = signed_up("Gaia", first)
    with pytest.raises(Forbidden):
        move_to_run(make.staff(first, "organiser"), person, second)
    second.state = EventState.DRAFT
    with pytest.raises(Conflict, match="must be open"):
        move_to_run(HOST, person, second)
    second.state = EventState.OPEN
    signed_up("Aulus", second), signed_up("Nero", second)
    with pytest.raises(Conflict, match="no free place"):
        move_to_run(HOST, person, second)


def test_someone_who_can_no_longer_come_moves_if_there_is_room_and_otherwise_keeps_their_place(runs):
    first, second = runs
    person, other, waiting = (signed_up(name, first) for name in ("Gaia", "Aulus", "Nero"))
    second.capacity = 1
    rank_runs(person.account, person, [second])
    assert where(person, waiting) == [("Run 2", "confirmed"), ("Run 1", "offered")]
    with pytest.raises(Conflict, match="you keep the one in Run 1"):
        rank_runs(other.account, other, [second])


def test_someone_who_waits_is_offered_a_run_as_soon_as_they_rank_it(runs):
    waiting = [signed_up(name, runs[0]) for name in ("Gaia", "Aulus", "Nero")][-1]
    rank_runs(waiting.account, waiting, runs)
    assert where(waiting) == [("Run 2", "offered")]


@pytest.mark.slow
def test_a_player_signs_up_once_through_the_pages_and_old_links_follow_them(runs, client):
    first, second = runs
    person = make.account()
    browser = client(person)
    assert "Run 2" in browser.get(f"/events/{first.slug}").text
    review = registration.fill_in(browser, first, **{f"run:{first.id}": 2, f"run:{second.id}": 1})
    assert "Your place is in Run 2" in browser.post(review, follow_redirects=True).text
    for path in ("me", "sign-up", "sign-up/about"):
        assert browser.get(f"/events/{first.slug}/{path}").location == f"/events/{second.slug}/me"
    assert len(session.scalars(sa.select(Registration)).all()) == 1
    with pytest.raises(Conflict, match="Run 2"):
        applying.start_signup(person, first)


def test_a_player_can_be_crew_in_another_run_but_cannot_play_in_both(runs, client):
    first, second = runs
    player = signed_up("Aulus", first, second)
    browser, page = client(player.account), f"/events/{second.slug}"
    assert "Come to this run too" not in browser.get(page).text
    assert browser.get(f"{page}/sign-up?as_well=1").location == f"/events/{first.slug}/me"
    crew = registration.ticket(second, "Crew", plays=False)
    assert "Come to this run too: Crew" in browser.get(page).text
    browser.post(
        f"{page}/sign-up?as_well=1", data={"accepted": "y", "version": agreements.current_agreement(second).version}
    )
    again = session.scalars(sa.select(Registration).filter_by(event_id=second.id)).one()
    with pytest.raises(Conflict, match="a player in Run 1"):
        managing_places.change_ticket(player.account, again, tickets.tickets_of(second)[0])
    browser.post(registration.fill_in(browser, second, ticket=crew.id, **{f"run:{second.id}": 1}))
    session.expire_all()
    assert (where(player, again), again.ticket_type) == ([("Run 1", "confirmed"), ("Run 2", "confirmed")], crew)


def test_a_cancelled_sign_up_in_a_run_whose_form_has_closed_does_not_shut_someone_out(runs):
    first, second = runs
    player = signed_up("Aulus", first)
    cancel(player.account, player)
    first.deadline = clock.now() - timedelta(days=1)
    assert applying.start_signup(player.account, second).event is second


@pytest.mark.slow
def test_someone_passed_over_reads_the_same_pages_and_mail_as_someone_whose_first_wish_was_full(app, client):
    # The pages show it, so it must not move with the clock.
    start = clock.now() + timedelta(days=30)

    def read_by_nero(*, flagged):
        first = make.event(name="Run 1", starts_at=start, capacity=2 if flagged else 1)
        second = another_run(first, capacity=2 if flagged else 3)
        author = ready("Tullia Wary", first)
        if flagged:
            flag(author, "Nero Rex", FlagKind.CANNOT_ATTEND)
        ask(author)
        named = ready("Nero Rex", first, second)
        session.commit()
        browser = client(named.account)
        texts = [browser.get(f"/events/{first.slug}/{path}").text for path in ("sign-up/runs", "sign-up/review")]
        assert where(ask(named)) == [("Run 2", "confirmed")]
        texts += [browser.get(path).text for path in (f"/events/{first.slug}", f"/events/{second.slug}")]
        texts += [each.subject for each in registration.mails_to(named)]
        return [re.sub(r"<[^>]*>", "", text) for text in texts]

    passed_over = read_by_nero(flagged=True)
    assert passed_over == read_by_nero(flagged=False)
    assert "2 of 4 left" in passed_over[2]


def test_an_organiser_adds_a_run_and_moves_someone_in_the_pages(app, client):
    first = make.event(name="Run 1")
    person, browser = make.registration(first, "Gaia"), client(make.staff(first, "organiser", whole_campaign=True))
    base = f"/events/{first.slug}"
    dates = {"starts_at": "2031-05-01T18:00", "ends_at": "2031-05-03T12:00", "time_zone": "Europe/Rome"}
    added = browser.post(f"{base}/runs/add", data={"name": "May", "capacity": 9, "minimum_age": 18} | dates)
    assert added.location == "/events/may/set-up"
    browser.post("/events/may/set-up/open")
    assert "also reach May" in re.sub(r"<[^>]*>", "", browser.get(f"{base}/roles").text)
    may = session.scalar(sa.select(type(first)).filter_by(slug="may"))
    moved = browser.post(f"{base}/runs/people/{person.id}", data={"run": may.id}, follow_redirects=True)
    assert "Gaia has a place in May" in moved.text
    assert "1 of 9" in moved.text


def test_a_correction_that_another_run_cannot_follow_says_only_that(runs, client):
    first, second = runs
    roles.remove_open_seats(HOST, first)
    livia = casting.written_role(first, "Livia")
    session.commit()
    casting.player(second)
    casting.publish(second)
    browser = client(make.staff(first, "director"))
    page = f"/events/{first.slug}/roles"
    answer = browser.post(
        f"{page}/{livia.id}/remove", headers={"Referer": f"http://localhost{page}"}, follow_redirects=True
    )
    assert "Run 2 cannot follow" in answer.text
    assert "message success" not in answer.text


def test_an_event_with_one_run_shows_none_of_it(app, client):
    event = make.event()
    person = casting.player(event)
    make.staff(event, "organiser", person=person.account)
    browser = client(person.account)

    def speaks_of_runs():
        pages = (browser.get(f"/events/{event.slug}{path}") for path in ("", "/me", "/sign-up/review", "/roles"))
        return [bool(re.search(r">\s*Runs\s*<", each.text)) for each in pages]

    assert speaks_of_runs() == [False] * 4
    another_run(event)
    assert speaks_of_runs() == [True] * 4
