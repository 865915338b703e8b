import re
from dataclasses import replace
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.audit.models import AuditEntry
from larp.database import count_rows, session
from larp.event_lifecycle.adding_runs import add_run
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails
from larp.events.rights import Privacy
from larp.foundation import clock
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.privacy import retention
from larp.privacy.download import data_of
from larp.privacy.erasure import erase
from larp.registration.form_models import Answer, Question, QuestionKind
from larp.registration.models import Status
from larp.registration.questions import questions_of, sections_of
from larp.roster.columns import columns_of
from larp.runs.correction_triggers import share_corrections
from larp.surveys import editing, results, sending
from tests.support import casting, make, surveys
from tests.support.registration import mails_to


def test_an_organiser_writes_sends_and_reads_a_survey_in_the_sign_up_forms_editor(app, client):
    event = make.event()
    asked, other = casting.player(event, "Livia Asked"), casting.player(event, "Marcus Other")
    survey = surveys.survey(event, "Travel")
    staff, at = client(make.staff(event, "organiser")), f"/events/{event.slug}"
    question = {"title": "How do you come", "kind": "one", "privacy": "wishes", "shown_after": 0}
    question |= {"section_id": sections_of(event, survey.id)[0].id, "options-0-text": "Bus", "options-1-text": "Car"}
    saved = staff.post(f"{at}/form/questions/new?survey={survey.id}", data=question)
    assert saved.location == f"{at}/surveys/{survey.id}"
    assert "How do you come" in staff.get(saved.location).text
    assert "How do you come" not in staff.get(f"{at}/form").text
    assert not any(column.question for column in columns_of(event))

    digest = re.search(r'name="people" value="([^"]+)"', staff.get(f"{at}/surveys/send?q=Livia").text)[1]
    assert staff.post(f"{at}/surveys/send", data={"survey": survey.id, "people": digest}).status_code == 422
    assert staff.post(f"{at}/surveys/send?q=Livia", data={"survey": survey.id, "people": digest}).status_code == 303
    own = f"{at}/me/surveys/{survey.id}"
    assert own in mails_to(asked)[-1].body
    assert client(other.account).get(own).status_code == 404

    [travel], player = questions_of(event, survey_id=survey.id), client(asked.account)
    assert own in player.get(f"{at}/me").text
    assert f"{at}/report" in player.get(own).text
    for option in travel.options:
        assert player.post(own, data={f"question_{travel.id}": option.id}).status_code == 303
    assert results.results_of(HOST, survey)[0].bars == [("Bus", 0), ("Car", 1)]
    assert "Livia Asked,Car" in staff.get(f"{at}/surveys/{survey.id}/sheet?as=csv").text
    assert surveys.send(survey) == 1


@pytest.fixture
def sent(app):
    event = make.event()
    people = [casting.player(event) for _ in range(3)]
    survey = surveys.survey(event)
    asked = {kind: surveys.ask(survey, kind, privacy=kind) for kind in (Privacy.WISHES, Privacy.DIET, Privacy.HEALTH)}
    surveys.send(survey)
    surveys.answer(survey, people[0], {each: f"zq{kind}" for kind, each in asked.items()})
    return survey, people


def test_each_role_reads_its_own_rows_and_health_only_on_a_logged_request(sent):
    survey, _people = sent
    readings = sa.select(AuditEntry).filter_by(action="read.health")

    def read(role, **how):
        return [each.question.title for each in results.results_of(make.staff(survey.event, role), survey, **how)]

    assert read("organiser", restricted=True) == ["wishes", "diet"]
    assert (read("director"), read("door"), read("medic")) == (["wishes"], [], ["diet"])
    assert count_rows(readings) == 0
    assert (read("medic", restricted=True), count_rows(readings)) == (["diet", "health"], 1)


def test_named_answers_are_downloaded_expire_and_are_erased_like_any_other(sent, monkeypatch):
    survey, people = sent
    assert "zqhealth" in repr(data_of(people[0].account))
    monkeypatch.setattr(clock, "now", lambda: survey.event.health_kept_until)
    retention.forget_expired()
    assert set(session.scalars(sa.select(Answer.text))) == {"zqwishes", "zqdiet"}
    erase(people[0].account)
    assert count_rows(sa.select(Answer)) == 0


def test_a_reminder_goes_once_and_only_to_those_still_coming_who_have_not_answered(sent, monkeypatch):
    survey, people = sent
    people[2].status, start = Status.CANCELLED, clock.now()

    def reminders(days):
        monkeypatch.setattr(clock, "now", lambda: start + timedelta(days=days))
        sending.send_due_reminders()
        return [sum("reminder" in each.subject for each in mails_to(person)) for person in people]

    assert sending.remind(HOST, survey) == 0
    assert [reminders(days) for days in (4, 5, 20)] == [[0, 0, 0], [0, 1, 0], [0, 1, 0]]
    assert [sending.remind(HOST, survey) for _twice in range(2)] == [1, 0]


def test_a_required_question_is_asked_only_after_the_answer_that_leads_to_it(app):
    event = make.event()
    person, survey = casting.player(event), surveys.survey(event)
    travel = surveys.ask(survey, "Travel", QuestionKind.ONE, ["Bus", "Car"])
    seats = surveys.ask(survey, "Seats", QuestionKind.NUMBER, required=True, shown_after=travel.options[1].id)
    surveys.send(survey)
    with pytest.raises(Refused, match="needs an answer"):
        surveys.answer(survey, person, {travel: "Car"})
    surveys.answer(survey, person, {travel: "Car", seats: "3"})
    assert results.results_of(HOST, survey)[1].median == 3
    surveys.answer(survey, person, {travel: "Bus", seats: "3"})
    assert results.results_of(HOST, survey)[1].replies == []
    editing.close(HOST, survey)
    with pytest.raises(Conflict, match="has closed"):
        surveys.answer(survey, person, {travel: "Bus"})


def test_a_clone_and_a_new_run_get_their_own_unsent_copy_of_each_survey(sent):
    survey, _people = sent
    event = survey.event
    editing.add_debrief(HOST, event)
    details = EventDetails(**{key: getattr(event, key) for key in EventDetails.__dataclass_fields__})
    copies = [make_one(HOST, event, replace(details, slug=slug, name=slug)) for make_one, slug in COPIES]
    surveys.ask(survey, "Only here")
    share_corrections()
    for copy in copies:
        found = [(each.sent_at, len(questions_of(copy, survey_id=each.id))) for each in editing.surveys_of(copy)]
        assert (found, questions_of(copy), sections_of(copy)) == ([(None, 3), (None, 8)], [], [])


COPIES = ((clone_event, "again"), (add_run, "second"))


def test_deleting_a_survey_takes_its_questions_and_answers(sent):
    survey, people = sent
    editing.delete(HOST, survey)
    assert count_rows(sa.select(Question)) == count_rows(sa.select(Answer)) == 0
    with pytest.raises(NotFound):
        surveys.answer(survey, people[1], {})
