from datetime import date, timedelta

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts import links
from larp.accounts.models import HOST
from larp.consent import agreements, calibration
from larp.database import session
from larp.foundation import clock
from larp.registration import answers, standard_form, tickets
from larp.registration.form_models import QuestionKind
from larp.registration.lookup import find_registration
from larp.registration.models import Registration, Status
from larp.registration.questions import OptionDetails
from larp.registration.terms import terms_of
from larp.signup import managing_places, steps
from larp.signup.applying import Applicant, sign_up_many
from larp.signup.giving_places import give_places
from tests.support import make
from tests.support.app import counted_queries
from tests.support.live import PHONE
from tests.support.registration import ADULT, fill_in, mails_to, question, sign_up, ticket


@pytest.fixture
def event(app):
    return make.event()


def at(event, step=""):
    return f"/events/{event.slug}/sign-up/{step}".removesuffix("/")


def test_a_stranger_makes_an_account_and_signs_up_on_a_phone(event, browse):
    tickets.tickets_of(event)[0].price = 5000
    travel = question(event, "How do you travel?", QuestionKind.ONE, ["Car", "Train"], required=True)
    question(event, "Spare seats", QuestionKind.NUMBER, required=True, shown_after=travel.options[0].id)
    question(event, "Bed", QuestionKind.EXTRAS, [OptionDetails("Bunk", 1250, 4)])
    page = browse(device=PHONE)

    def go_on(heading):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_role("button", name="Save and go on").click()
        expect(page.locator("h1")).to_have_text(heading)

    page.goto(at(event))
    page.get_by_label("Name you go by").fill("Zoë Ἀθηνᾶ")
    page.get_by_label("Mail address").fill("zoe@example.org")
    page.get_by_label("Password").fill(make.PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    expect(page.locator("main")).to_contain_text("Slavery")
    page.locator("#accepted").check()
    go_on("About you")
    page.get_by_label("Date of birth").fill("1990-05-17")
    go_on("Casting")
    first, second = event.genre.archetypes[3], event.genre.archetypes[0]
    page.get_by_label("Choice 1").select_option(first.id)
    page.get_by_label("Choice 2").select_option(second.id)
    page.locator("#wished_factions").get_by_label(event.genre.factions[1].name).check()
    go_on("Your limits")
    page.locator("#topic-gore").get_by_label("Ask me first").check()
    go_on("Other people")
    go_on("More questions")
    expect(page.get_by_label("Spare seats")).to_be_hidden()
    page.get_by_label("Car", exact=True).check()
    page.get_by_label("Spare seats").fill("3")
    page.get_by_label("Bunk").check()
    go_on("Review")
    page.get_by_role("button", name="Ask for my place").click()

    expect(page.locator("main")).to_contain_text("€62.50")
    registration = session.scalars(sa.select(Registration)).one()
    assert (registration.name, registration.status) == ("Zoë Ἀθηνᾶ", Status.CONFIRMED)
    assert registration.wished_archetypes == [first.id, second.id]
    assert registration.wished_factions == [event.genre.factions[1].id]
    assert calibration.read(HOST, registration).answers == {"gore": "ask"}
    assert [each.text for each in answers.own_answers(registration).values()] == ["Car", "3", "Bunk"]


def test_nothing_is_stored_until_the_agreement_is_accepted(event, client):
    person = make.account()
    assert client(person).get(at(event)).status_code == 200
    assert client(person).post(at(event), data={"version": "1"}).status_code == 422
    assert client(person).post(at(event), data={"version": "7", "accepted": "y"}).status_code == 422
    assert find_registration(person, event) is None


def test_a_genres_notices_come_before_anything_is_asked(app, client):
    event = make.event(make.campaign("punching-nazis"))
    assert event.genre.notices[0][:40] in client(make.account()).get(at(event)).text
    assert sign_up(client, event).status is Status.CONFIRMED


def test_someone_who_stops_resumes_where_they_were_and_cannot_skip_ahead(event, client):
    person = make.account()
    browser = client(person)
    browser.post(at(event), data={"version": "1", "accepted": "y", "stop": "1"})
    assert "Carry on signing up" in browser.get(f"/events/{event.slug}/me").text
    assert browser.get(at(event)).location == at(event, "about")
    assert browser.get(at(event, "limits")).location == at(event, "about")
    refused = browser.post(at(event, "review"))
    assert (refused.status_code, find_registration(person, event).status) == (409, Status.DRAFT)
    assert "About you" in refused.text


def test_sending_twice_gives_one_place_and_one_mail_that_links_to_the_ticket(event, client):
    person = make.account()
    one, other = client(person), client(person)
    for tab in (one, other):
        assert tab.post(at(event), data={"version": "1", "accepted": "y"}).location == at(event, "about")
    review = fill_in(one, event)
    assert [tab.post(review).status_code for tab in (one, other, one)] == [303, 303, 303]
    [mail] = mails_to(session.scalars(sa.select(Registration)).one())
    assert f"/events/{event.slug}/me" in mail.body
    assert "ticket" in mail.body


@pytest.mark.parametrize(
    ("step", "data", "cause"),
    [
        ("about", {"born": "2020-01-01"}, "must be 18"),
        ("about", {"born": "0001-01-01"}, "Check the year"),
        ("about", {"born": ""}, "needs an answer"),
        ("about", {"born": "soon"}, "valid date"),
        ("about", {"name": " "}, "A name has"),
        ("about", {"ticket": "999999999999"}, "valid choice"),
        ("wishes", {"wished_archetypes": ["FIRST", "FIRST"]}, "only once"),
        ("wishes", {"wished_archetypes": ["FIRST"], "refused_archetypes": ["FIRST"]}, "both wish for and refuse"),
        ("wishes", {"refused_factions": ["martians"]}, "valid choice"),
    ],
)
def test_a_wrong_answer_names_its_cause_and_changes_nothing(event, client, step, data, cause):
    person = make.account()
    browser = client(person)
    fill_in(browser, event)
    first = event.genre.archetypes[0].id
    data = {key: [first] * len(value) if "FIRST" in value else value for key, value in data.items()}
    usual = {"name": "Livia", "diet": "No figs", "ticket": tickets.tickets_of(event)[0].id} | ADULT
    response = browser.post(at(event, step), data=usual | data)
    assert (response.status_code, cause in response.text) == (422, True)
    assert step != "about" or "No figs" in response.text
    registration = find_registration(person, event)
    assert (registration.diet, registration.wished_archetypes, registration.born) == ("", [], date(1990, 5, 17))


def test_answers_can_be_changed_and_emptied_until_the_deadline(event, client, wait):
    event.deadline = clock.now() + timedelta(days=1)
    faction = event.genre.factions[0].id
    registration = sign_up(client, event, diet="Vegan", refused_factions=[faction])
    browser = client(registration.account)
    assert registration.refused_factions == [faction]
    browser.post(at(event, "wishes"), data={"csrf_token": ""})
    browser.post(at(event, "about"), data={"name": "Livia", "diet": "", "born": "1970-01-01"})
    session.expire_all()
    assert (registration.refused_factions, registration.diet, registration.born) == ([], "", date(1990, 5, 17))

    wait(days=2)
    late = browser.post(at(event, "about"), data={"name": "Someone else"})
    assert (late.status_code, "has closed" in late.text, registration.name) == (422, True, "Livia")
    assert "can no longer be edited" in browser.get(at(event, "about"), follow_redirects=True).text
    assert "has closed" in client(make.account()).get(at(event)).text


def test_a_limit_below_an_unavoidable_topic_is_pointed_out_before_paying(event, client):
    tickets.tickets_of(event)[0].price = 5000
    terms_of(event).payment_instructions = "Pay at the bank"
    for each in event.ingredients:
        each.avoidable = each.topic != "gore"
    name = next(each.name for each in event.ingredients if each.topic == "gore")
    browser = client(make.account())
    review = fill_in(browser, event, **{"topic-gore": "no"})
    assert name in browser.get(review).text
    own_page = browser.post(review, follow_redirects=True).text
    assert own_page.index(name) < own_page.index("Pay at the bank")
    at_ease = client(make.account())
    assert name not in at_ease.get(fill_in(at_ease, event, **{"topic-gore": "fine"})).text


def test_crew_calibrate_but_are_not_asked_for_casting_wishes(event, client):
    registration = sign_up(client, event, ticket=ticket(event, "Crew", plays=False).id)
    assert registration.ticket_type.name == "Crew"
    assert ("limits" in registration.steps_done, "wishes" in registration.steps_done) == (True, False)


def test_a_ticket_taken_off_the_form_must_be_chosen_again(event, client):
    early = ticket(event, "Early bird")
    browser = client(make.account())
    review = fill_in(browser, event, ticket=early.id)
    managing_places.edit_ticket(HOST, event, early, tickets.TicketDetails(name="Early bird", listed=False))
    assert browser.post(review).status_code == 409
    assert browser.post(at(event, "about"), data={"name": "Livia", "ticket": early.id} | ADULT).status_code == 422


def test_a_returning_player_is_offered_their_details_and_nobody_else_is(event, client):
    person = sign_up(client, event, diet="No dormice").account
    later, stranger = make.event(event.campaign), make.account()
    for each, offered in ((person, True), (stranger, False)):
        about = client(each).post(at(later), data={"version": "1", "accepted": "y"}, follow_redirects=True)
        assert ("No dormice" in about.text) is offered
        assert find_registration(each, later).diet == ""


def test_an_imported_person_accepts_and_checks_their_answers_even_after_the_deadline(event, client):
    event.deadline = clock.now() - timedelta(days=1)
    person = make.account(password_hash=None, proven_at=None)
    registration = make.registration(event, person=person, status=Status.DRAFT, born=None, diet="No eels")
    give_places(HOST, event, [registration])
    browser = client()
    link = links.make_link(person, f"/events/{event.slug}/me")
    assert "Check my answers" in browser.post(link, follow_redirects=True).text
    assert "No eels" in browser.get(at(event, "about")).text
    browser.post(fill_in(browser, event, diet="No eels"))
    session.expire_all()
    assert agreements.has_accepted(registration)
    assert (registration.status, registration.born) == (Status.CONFIRMED, None)
    assert "Check my answers" not in browser.get(f"/events/{event.slug}/me").text


def test_a_standard_question_made_required_later_holds_up_only_newcomers(event, client):
    registration = sign_up(client, event)
    standard_form.change_standard(
        HOST, event, "phone", title="Phone", hint="", mode=standard_form.QuestionMode.REQUIRED
    )
    assert client(registration.account).post(at(event, "about"), data={"name": "Livia"}).status_code == 303
    with pytest.raises(AssertionError, match="needs an answer"):
        sign_up(client, event)


def test_people_signed_up_in_bulk_are_as_if_they_had_used_the_form(event):
    event.capacity = 1
    applicants = [Applicant(make.account(), {"born": date(1990, 5, 17)}, {"gore": "ask"}) for _ in range(2)]
    first, second = sign_up_many(HOST, event, applicants)
    assert (first.status, second.status) == (Status.CONFIRMED, Status.WAITING)
    assert all(step.done for step in steps.steps_of(first))
    assert calibration.limits_of(event)[second.id]["gore"] == 2
    assert mails_to(first) == []


def test_signing_up_takes_as_many_queries_in_a_crowd(event, client):
    def queries():
        person = make.account()
        with counted_queries() as statements:
            sign_up(client, event, person)
        return len(statements)

    queries()
    alone = queries()
    for _ in range(60):
        make.registration(event)
    assert queries() == alone
