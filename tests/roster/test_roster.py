import html
import re

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.audit.models import AuditEntry
from larp.database import add, session
from larp.events.rights import Privacy
from larp.mail.models import Mail
from larp.registration import answers, payments
from larp.registration.form_models import QuestionKind
from larp.registration.models import Status, TicketType
from larp.registration.questions import OptionDetails, QuestionDetails, add_question
from larp.roster.columns import columns_of
from larp.roster.to_do import count_to_dos
from larp.signup.cancelling import cancel
from tests.support import casting, make
from tests.support.app import counted_queries, on_both_databases


def names_on(response):
    assert response.status_code == 200, response.text
    return [
        html.unescape(name) for name in re.findall(r'<th scope="row">(?:<a [^>]+>)?<bdi>(.*?)</bdi>', response.text)
    ]


def question(event, title, privacy=Privacy.BASICS, kind=QuestionKind.SHORT_TEXT, options=()):
    details = QuestionDetails(
        title=title, kind=kind, privacy=privacy, options=[OptionDetails(label=o) for o in options]
    )
    return add_question(HOST, event, details)


@pytest.fixture
def event(app):
    return make.event(slug="vestalia")


@pytest.fixture
def organiser(event, client):
    return client(make.staff(event, "organiser"))


@on_both_databases
@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ZOE", ["Zoë Łącka"]),
        ("lacka zo", ["Zoë Łącka"]),
        ("o'b", ["Seán O’Brien"]),
        ("李", ["李明"]),
        ("%", ["100% Gaius"]),
        ("_", []),
        ("ming@", ["李明"]),
        ("example", []),
    ],
)
def test_search_ignores_case_and_accents_and_has_no_wildcards(event, organiser, typed, found):
    for name in ("Zoë Łącka", "Seán O’Brien", "100% Gaius"):
        make.registration(event, name)
    make.registration(event, person=make.account("李明", email="ming@example.org"))
    assert names_on(organiser.get("/events/vestalia/roster", query_string={"q": typed})) == found


def test_search_by_a_characters_name_ignores_accents_too(event, organiser):
    casting.player(event, "Aulus")
    livia = casting.player(event, "Livia")
    casting.publish(event)[livia].character.name = "Éowyn Żmija"
    for typed in ("eowyn zmija", "ÉOWYN"):
        assert names_on(organiser.get("/events/vestalia/roster", query_string={"q": typed})) == ["Livia"]


def test_only_those_who_read_addresses_can_search_by_one(event, client):
    make.registration(event, person=make.account("Livia", email="hidden@example.org"))
    assert names_on(client(make.staff(event, "caster")).get("/events/vestalia/roster?q=hidden@")) == []
    assert names_on(client(make.staff(event, "medic")).get("/events/vestalia/roster?q=hidden@")) == ["Livia"]


@on_both_databases
def test_every_column_can_be_shown_and_sorted_by(event, client):
    height = question(event, "Height", kind=QuestionKind.NUMBER)
    for name, reply in (("Tall", "190"), ("Short", "95.5"), ("Shy", "")):
        answers.file_answers(
            HOST, event, {make.registration(event, name, wished_factions=["liberti"]): {height: reply}}
        )
    everything = client(make.staff(event, "organiser", "medic"))
    keys = [column.key for column in columns_of(event)]
    for key in keys:
        listed = names_on(everything.get("/events/vestalia/roster", query_string={"column": keys, "sort": key}))
        assert sorted(listed) == ["Short", "Shy", "Tall"]
    assert names_on(everything.get(f"/events/vestalia/roster?sort=q{height.id}")) == ["Short", "Tall", "Shy"]
    assert names_on(everything.get(f"/events/vestalia/roster?sort=-q{height.id}")) == ["Tall", "Short", "Shy"]


@pytest.mark.parametrize(
    ("role", "query"),
    [
        ("organiser", "column=health"),
        ("organiser", "sort=health"),
        ("organiser", "sort=-emergency_contact"),
        ("organiser", "option={option}"),
        ("organiser", "column=q{question}"),
        ("director", "need=uncalibrated"),
        ("director", "need=unpaid"),
        ("caster", "ticket=1"),
        ("kitchen", "faction=liberti"),
        ("door", "column=email"),
    ],
)
def test_what_a_role_may_not_read_it_may_not_sort_or_filter_by(event, client, role, query):
    asthma = question(event, "Asthma", Privacy.HEALTH, QuestionKind.ONE, ["Yes", "No"])
    query = query.format(option=asthma.options[0].id, question=asthma.id)
    assert client(make.staff(event, role)).get(f"/events/vestalia/roster?{query}").status_code == 403


def test_restricted_answers_wait_for_a_click_and_reading_them_is_logged(event, client):
    person = make.registration(event, health="Carries an inhaler")
    medic = client(make.staff(event, "medic"))
    readings = sa.select(AuditEntry.subject_id).filter_by(action="read.health")
    assert "inhaler" not in medic.get(f"/events/vestalia/roster/{person.id}").text
    assert "inhaler" not in medic.get("/events/vestalia/roster").text
    assert session.scalars(readings).all() == []
    assert "inhaler" in medic.get(f"/events/vestalia/roster/{person.id}?restricted=1").text
    assert "inhaler" in medic.get("/events/vestalia/medic").text
    assert session.scalars(readings.order_by(AuditEntry.id)).all() == [person.account_id, None]


@pytest.mark.parametrize(
    "query",
    ["status=x", "need=x", "column=x", "sort=x", "id=x", "id=99999999999", "ticket=٣", "option=7", f"q={'x' * 201}"],
)
def test_a_tampered_address_is_refused_with_its_cause(organiser, query):
    assert organiser.get(f"/events/vestalia/roster?{query}").status_code in (400, 422)


def test_filters_combine_and_can_be_saved_for_oneself(event, organiser, client):
    travel = question(event, "Travel", kind=QuestionKind.ONE, options=["Bus", "Car"])
    bus = travel.options[0].id
    people = [make.registration(event, name) for name in ("Aula", "Brutus", "Cato")]
    people[1].status = Status.WAITING
    answers.file_answers(HOST, event, {each: {travel: [bus]} for each in people[:2]})
    query = f"status=confirmed&option={bus}"
    saved = organiser.post(f"/events/vestalia/roster/views?{query}", data={"name": "On the bus"}, follow_redirects=True)
    assert names_on(saved) == ["Aula"]
    assert f'?{html.escape(query)}">On the bus' in saved.text
    exported = organiser.post(f"/events/vestalia/export?{query}", data={"kind": "csv"}).text
    assert [name in exported for name in ("Aula", "Brutus", "Cato")] == [True, False, False]
    assert "On the bus" not in client(make.staff(event, "organiser")).get("/events/vestalia/roster").text


@on_both_databases
def test_each_need_on_the_dashboard_links_to_just_those_people(event, organiser):
    session.scalars(sa.select(TicketType)).one().price = 5000
    paid, _owing = make.registration(event, "Paid"), make.registration(event, "Owing", born=None)
    make.registration(event, "Waiting", status=Status.WAITING)
    payments.record_payment(HOST, paid, 5000)
    counts = {need.key: count for need, count in count_to_dos(HOST, event) if count}
    assert counts == {"unpaid": 1, "unaccepted": 2, "uncalibrated": 2, "age-unknown": 1, "uncast": 2}
    links = re.findall(r'href="([^"]+need=([\w-]+))"', organiser.get("/events/vestalia/dashboard").text)
    assert {key: len(names_on(organiser.get(url))) for url, key in links} == counts


def test_a_bulk_act_is_previewed_and_reaches_only_those_named(event, organiser):
    session.scalars(sa.select(TicketType)).one().price = 5000
    first, second = make.registration(event, "First"), make.registration(event, "Second")
    url = organiser.post("/events/vestalia/roster/together", data={"act": "paid", "whom": "all"}).location
    preview_digest = re.search(r'name="preview_digest" value="(\w+)"', organiser.get(url).text)[1]
    late = make.registration(event, "Late")
    assert "has changed since" in organiser.post(url, data={"preview_digest": preview_digest}).text
    assert payments.balance_of(first).paid == 0

    url = organiser.post("/events/vestalia/roster/together", data={"act": "paid", "id": [first.id, late.id]}).location
    preview_digest = re.search(r'name="preview_digest" value="(\w+)"', organiser.get(url).text)[1]
    for _twice in range(2):
        organiser.post(url, data={"preview_digest": preview_digest})
    assert [payments.balance_of(each).paid for each in (first, second, late)] == [5000, 0, 5000]


def test_a_bulk_act_that_fails_for_one_changes_nobody(client, app):
    event = make.event(slug="vestalia", capacity=1)
    waiting = [make.registration(event, name, status=Status.CANCELLED) for name in ("Aula", "Brutus")]
    organiser, url = client(make.staff(event, "organiser")), "/events/vestalia/roster/together/place"
    preview_digest = re.search(r'name="preview_digest" value="(\w+)"', organiser.get(url).text)[1]
    assert "Brutus: " in organiser.post(url, data={"preview_digest": preview_digest}).text
    assert [each.status for each in waiting] == [Status.CANCELLED] * 2
    assert session.scalars(sa.select(Mail)).all() == []


def test_history_shows_each_role_only_its_own_kinds_of_change(event, organiser, client):
    person = make.registration(event)
    payments.record_payment(HOST, person, 1250)
    cancel(person.account, person)
    add(AuditEntry(action="read.flags", subject_id=person.account_id, event_id=event.id, detail={}))
    url = f"/events/vestalia/roster/{person.id}"
    assert "Payment recorded: €12.50" in organiser.get(url).text
    seen_by_director = client(make.staff(event, "director")).get(url).text
    assert "Cancelled<p" in seen_by_director
    assert "Payment" not in seen_by_director
    assert "flags" not in organiser.get(url).text.partition("History")[2]


def test_the_kitchen_gets_whole_answers_counted_and_crew_too(event, client):
    crew = add(TicketType(event_id=event.id, name="Crew", plays=False))
    make.registration(event, "Aula", diet="Vegan", health="Epilepsy")
    make.registration(event, "Brutus", diet="vegan ", ticket_type=crew)
    make.registration(event, "Cato")
    make.registration(event, "Gone", diet="Nuts", status=Status.CANCELLED)
    page = client(make.staff(event, "kitchen")).get("/events/vestalia/kitchen")
    assert names_on(page) == ["Aula", "Brutus"]
    assert "<bdi>Vegan</bdi> <strong>2</strong>" in page.text
    assert "Epilepsy" in client(make.staff(event, "medic")).get("/events/vestalia/medic").text
    assert "Epilepsy" not in page.text


@pytest.mark.parametrize("path", ["roster", "dashboard", "kitchen", "rooms"])
def test_a_page_makes_as_many_queries_for_many_people_as_for_few(event, organiser, path):
    counts = []
    for more in (3, 60):
        for _person in range(more):
            make.registration(event, diet="Vegan")
        with counted_queries() as queries:
            assert organiser.get(f"/events/vestalia/{path}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@on_both_databases
def test_the_api_pages_through_everyone(event, api_client):
    for number in range(101):
        make.registration(event, f"Player {number:03}")
    make.registration(event, "Half way", status=Status.DRAFT)
    script = api_client(make.staff(event, "caster"))
    first = script.get("/api/v1/events/vestalia/roster").json
    second = script.get(first["next"]).json
    assert (len(first["items"]), second["next"]) == (100, None)
    [last] = second["items"]
    expected = {"name": "Player 100", "status": "confirmed", "faction": None, "archetype": None, "checked_in": False}
    assert last.items() >= expected.items()
    assert api_client(make.staff(event, "door")).get("/api/v1/events/vestalia/roster").status_code == 403
