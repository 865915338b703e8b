import pytest

from larp.accounts.models import HOST
from larp.database import session
from larp.events.rights import Privacy
from larp.foundation.errors import Conflict, Forbidden
from larp.registration import answers, payments, questions, sections
from larp.registration.copying import copy_form_and_tickets
from larp.registration.form_models import QuestionKind
from larp.registration.models import Status
from larp.registration.questions import OptionDetails
from tests.support import make
from tests.support.registration import fill_in, mails_to, question, sign_up, ticket


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def editor(event, client):
    """Saves a question as the organiser's page does."""
    browser = client(make.staff(event, "organiser"))

    def save(existing=None, options=(), **fields):
        rows = {f"options-{number}-{key}": value for number, row in enumerate(options) for key, value in row.items()}
        section = next((each.id for each in questions.sections_of(event)), 0)
        usual = {"kind": "short-text", "privacy": "contact", "shown_after": 0, "section_id": section}
        path = f"/events/{event.slug}/form/questions/{existing.id if existing else 'new'}"
        response = browser.post(path, data=usual | rows | fields)
        session.expire_all()
        return response

    save.browser = browser
    return save


def said(registration):
    return [(each.asked, each.text) for each in answers.own_answers(registration).values()]


def section_page(asked):
    return f"/sign-up/section-{asked.section_id}"


def test_every_kind_of_question_is_added_previewed_answered_and_shown_again(event, editor, client):
    rows = [{"text": "Red", "price": "2,50", "places": "3"}, {"text": "<b>Blue</b>"}, {"text": ""}]
    for kind in QuestionKind:
        assert editor(title="Which?", kind=kind, options=rows).status_code == 303
    asked = {each.kind: each for each in questions.questions_of(event)}
    typed = {
        QuestionKind.SHORT_TEXT: "Hi",
        QuestionKind.LONG_TEXT: "a\nb",
        QuestionKind.NUMBER: "1,5",
        QuestionKind.DATE: "2027-03-15",
    }
    data = {
        f"question_{each.id}": typed.get(kind) or [option.id for option in reversed(each.options)]
        for kind, each in asked.items()
    }
    registration = sign_up(client, event, **data)
    both = "Red; <b>Blue</b>"
    expected = ["Hi", "a\nb", "1.5", "2027-03-15", "<b>Blue</b>", both, "<b>Blue</b>; Red", both]
    assert [text for _asked, text in said(registration)] == expected
    assert payments.balance_of(registration).owed == 250

    own = [section_page(asked[QuestionKind.ONE]), "/sign-up/review"]
    staffs = ["/form", "/form/preview", f"/form/questions/{asked[QuestionKind.EXTRAS].id}"]
    for browser, paths in ((client(registration.account), own), (editor.browser, staffs)):
        for path in paths:
            text = browser.get(f"/events/{event.slug}{path}").text
            assert ("&lt;b&gt;Blue" in text, "<b>Blue" in text) == (True, False), path


def test_a_follow_up_is_asked_and_kept_only_after_its_answer(event, client):
    travel = question(event, "Travel", QuestionKind.ONE, ["Car", "Train"])
    car, train = (option.id for option in travel.options)
    seats = question(event, "Seats", QuestionKind.NUMBER, required=True, shown_after=car)
    later = sections.add_section(HOST, event, "Parking")
    question(event, "Plate", shown_after=car, section_id=later.id)
    registration = sign_up(client, event, **{f"question_{travel.id}": train, f"question_{seats.id}": "4"})
    assert said(registration) == [("Travel", "Train")]
    assert f"section-{later.id}" not in registration.steps_done

    def send(way, count):
        data = {f"question_{travel.id}": way, f"question_{seats.id}": count}
        return client(registration.account).post(f"/events/{event.slug}{section_page(travel)}", data=data)

    assert "needs an answer" in send(car, "").text
    assert send(car, "2").location.endswith(f"section-{later.id}")
    assert said(registration) == [("Travel", "Car"), ("Seats", "2")]
    send(train, "2")
    assert said(registration) == [("Travel", "Train")]


def test_no_edit_loses_an_answer_or_changes_what_it_says(event, editor, client):
    meal = question(event, "Meal", QuestionKind.ONE, ["Fish", "Fowl"], Privacy.DIET)
    fish, fowl = (option.id for option in meal.options)
    registration = sign_up(client, event, **{f"question_{meal.id}": fish})
    same = {"title": "Supper", "kind": "one", "privacy": "diet"}
    editor(meal, [{"option": fish, "text": "Eel"}, {"option": fowl, "text": "Fowl"}], **same)
    path = f"/events/{event.slug}{section_page(meal)}"
    assert "Fish (now called “Eel”)" in client(registration.account).get(path).text
    editor(meal, [{"option": fish, "text": ""}, {"option": fowl, "text": "Fowl"}], **same)
    assert client(registration.account).post(path, data={f"question_{meal.id}": fish}).status_code == 303
    assert "kind cannot change" in editor(meal, title="Supper", privacy="diet").text
    assert "cannot gain any" in editor(meal, [{"text": "Fowl"}], **same | {"privacy": "basics"}).text
    assert editor(meal, title="Supper", afresh="1").status_code == 303
    assert meal.retired
    assert said(registration) == [("Meal", "Fish")]
    assert "Fish" in client(registration.account).get(f"/events/{event.slug}/sign-up/review").text


def test_a_new_required_question_locks_nobody_out(event, client):
    old = question(event, "Tent")
    registration = sign_up(client, event)
    halfway = client(make.account())
    review = fill_in(halfway, event)
    new = question(event, "Tent", required=True)
    path = f"/events/{event.slug}{section_page(old)}"
    assert client(registration.account).post(path, data={f"question_{old.id}": "Mine"}).status_code == 303
    assert (registration.status, said(registration)) == (Status.CONFIRMED, [("Tent", "Mine")])
    assert halfway.get(f"/events/{event.slug}/sign-up").location == path
    assert halfway.post(path, data={f"question_{new.id}": "Yours"}).location == review
    assert halfway.post(review).status_code == 303


def test_the_last_bunk_goes_to_whoever_gets_a_place_first(event, client):
    bed = question(event, "Bed", QuestionKind.EXTRAS, [OptionDetails("Bunk", 1000, 1)])
    bunk = {f"question_{bed.id}": bed.options[0].id}
    slow_person = make.account()
    fill_in(client(slow_person), event, **bunk)
    quick, slow = sign_up(client, event, **bunk), sign_up(client, event, slow_person)
    assert [payments.balance_of(each).due for each in (quick, slow)] == [1000, 0]
    assert "An option has run out" in mails_to(slow)[0].subject
    assert "no places left" in client(slow_person).post(f"/events/{event.slug}{section_page(bed)}", data=bunk).text


def test_staff_read_only_the_answers_meant_for_them(event, client):
    pills = question(event, "Pills", privacy=Privacy.HEALTH)
    registration = sign_up(client, event, **{f"question_{pills.id}": "Insulin"})
    organiser = make.staff(event, "organiser")
    assert answers.answers_of(make.staff(event, "medic"), event) == {registration.id: {pills.id: "Insulin"}}
    assert answers.answers_of(organiser, event) == {}
    with pytest.raises(Forbidden):
        answers.answers_of(organiser, event, questions=[pills])


def test_a_follow_up_cannot_come_first_or_give_away_a_private_answer(event):
    ill = question(event, "Ill?", QuestionKind.ONE, ["Yes"], Privacy.HEALTH)
    how = question(event, "How?", privacy=Privacy.HEALTH, shown_after=ill.options[0].id)
    session.commit()
    with pytest.raises(Conflict, match="stay earlier"):
        sections.move(HOST, event, how, up=True)
    session.rollback()
    with pytest.raises(Conflict, match="could work out"):
        question(event, "Ground floor?", shown_after=ill.options[0].id)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "from 1 to 60 options"),
        ([{"text": "Tea"}, {"text": "TEA"}], "read the same"),
        ([{"text": "Tea", "price": "1,000"}], "Write the amount"),
        ([{"text": "Tea", "places": "-1"}], "between 0"),
    ],
)
def test_a_faulty_question_is_refused_and_keeps_what_was_typed(event, editor, rows, cause):
    response = editor(title="Drinks", kind="extras", options=rows)
    assert (response.status_code, cause in response.text, 'value="Drinks"' in response.text) == (422, True, True)
    assert not questions.questions_of(event)


def test_sections_and_standard_questions_are_edited_from_their_pages(event, editor):
    def post(path, **data):
        return editor.browser.post(f"/events/{event.slug}/form/{path}", data=data, follow_redirects=True)

    post("sections/new", title="Travel")
    post("sections/new", title="Beds")
    travel, beds = questions.sections_of(event)
    post(f"sections/{beds.id}/move", to="up")
    assert [each.title for each in questions.sections_of(event)] == ["Beds", "Travel"]
    post(f"sections/{travel.id}/remove")
    assert questions.sections_of(event) == [beds]
    assert "Pronouns" in editor.browser.get(f"/events/{event.slug}/form/preview").text
    post("standard/pronouns", title="Pronouns", mode="hidden")
    assert "Pronouns" not in editor.browser.get(f"/events/{event.slug}/form/preview").text
    assert post("standard/health", title="Health", mode="required").status_code == 422


def test_the_next_run_gets_the_form_and_tickets_with_their_conditions(event):
    travel = question(event, "Travel", QuestionKind.ONE, ["Car"])
    question(event, "Seats", shown_after=travel.options[0].id)
    ticket(event, "Crew", plays=False)
    later = make.event(event.campaign)
    copy_form_and_tickets(event, later)
    session.expire_all()
    first, second = questions.questions_of(later)
    assert second.shown_after == first.options[0].id != travel.options[0].id
