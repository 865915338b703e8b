import logging
import re
import time
import zipfile
from io import BytesIO

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.database import Base, session
from larp.events.rights import Privacy
from larp.foundation.errors import Conflict, Refused
from larp.privacy.download import data_of
from larp.privacy.erasure import erase
from larp.registration import questions
from larp.registration.form_models import Question, QuestionKind
from larp.registration.models import Registration
from larp.surveys import anonymous as sealing
from larp.surveys import answering, editing, results, sending
from larp.transfer.backup.rows import batches_of
from tests.support import casting, crew, make, surveys
from tests.support.app import on_both_databases


def anonymous(count=7):
    event = make.event()
    people = [casting.player(event, f"Player {number}") for number in range(count)]
    survey = surveys.survey(event, anonymous=True)
    words, rare = surveys.ask(survey, "Words"), surveys.ask(survey, "Rare")
    surveys.send(survey)
    return survey, people, words, rare


def database():
    """Every row in its order on the disk, and on PostgreSQL with the transaction that wrote it."""
    session.commit()
    hidden = [sa.text("xmin::text"), sa.text("ctid::text")] if session.get_bind().name == "postgresql" else []
    return {
        table.name: repr(session.execute(sa.select(table, *hidden)).all()) for table in Base.metadata.tables.values()
    }


def backed_up():
    session.commit()
    tables = [table for table in Base.metadata.tables.values() if table.name != "account"]
    return repr([list(batches_of(session.connection(), table, None)) for table in tables])


@pytest.mark.slow
@on_both_databases
def test_one_answer_leaves_no_trace_of_its_author_in_the_database_a_backup_or_the_log(app, client, caplog):
    survey, people, words, _rare = anonymous()
    path = f"/events/{survey.event.slug}/me/surveys/{survey.id}"
    caplog.set_level(logging.INFO, "larp")
    for number, person in enumerate(people[:5]):
        browser, before, backup = client(person.account), database(), backed_up()
        caplog.clear()
        sent = {f"question_{words.id}": f"zq{9 - number}", "_key": f"key{number}"}
        for _double_click in range(2):
            assert "are saved" in browser.post(path, data=sent, follow_redirects=True).text
        assert caplog.text == ""
        after = database()
        changed = {name for name in after if after[name] != before[name]}
        if number < 4:
            assert changed == {"sealed_answers", "submission"}
            assert "zq9" not in repr(after)
            assert backed_up() == backup
    assert changed == {"sealed_answers", "submission", "survey", "survey_recipient"}
    assert survey.pool == {str(words.id): ["zq5", "zq6", "zq7", "zq8", "zq9"]}
    assert "zq9" in backed_up()
    browser.get(f"/events/{survey.event.slug}/me")
    assert "GET" in caplog.text


def test_staff_see_the_same_page_from_one_answer_to_the_next_and_results_only_once(app, client):
    survey, people, words, rare = anonymous()
    staff, path = client(make.staff(survey.event, "organiser")), f"/events/{survey.event.slug}/surveys/{survey.id}"
    seen = []
    for number, person in enumerate(people):
        surveys.answer(survey, person, {words: f"zq{9 - number}", rare: "zqrare" if number < 4 else ""})
        seen.append(re.sub(r'<(input type="hidden"|meta name="csrf-token")[^>]*>', "", staff.get(path).text))
        assert "zq9" not in seen[-1]
        assert person.name not in seen[-1]
        assert staff.get(f"{path}/sheet?as=csv").status_code >= 300
    assert (len(set(seen[:4])), len(set(seen[4:])), len(set(seen))) == (1, 1, 2)

    closed = staff.post(f"{path}/close", follow_redirects=True).text
    assert "7 of 7" in closed
    assert "zq3" in closed
    assert "zqrare" not in closed
    sheet = staff.get(f"{path}/sheet?as=csv").data.decode("utf-8-sig").split()
    assert sheet == ["Words,Rare", *(f"zq{number}," for number in range(3, 10))]
    assert zipfile.is_zipfile(BytesIO(staff.get(f"{path}/sheet").data))
    assert session.scalar(sa.text("SELECT count(*) FROM survey_recipient WHERE answered")) == 0
    with pytest.raises(Conflict, match="results are out"):
        editing.reopen(HOST, survey)


def test_closed_with_four_it_shows_nothing_and_can_be_opened_for_a_fifth(app):
    survey, people, words, _rare = anonymous()
    for person in people[:4]:
        surveys.answer(survey, person, {words: "Fine"})
    editing.close(HOST, survey)
    assert (results.results_of(HOST, survey), results.turnout(HOST, survey).answered) == ([], 0)
    editing.reopen(HOST, survey)
    with pytest.raises(Conflict, match="answered already"):
        surveys.answer(survey, people[0], {words: "Again"})
    surveys.answer(survey, people[4], {words: "Fine"})
    editing.close(HOST, survey)
    assert [each.text for each in results.results_of(HOST, survey)[0].replies] == ["Fine"] * 5


def test_once_sent_neither_its_promise_nor_its_questions_change(app):
    survey, _people, words, _rare = anonymous(5)
    with pytest.raises(Conflict, match="cannot change"):
        editing.edit_survey(HOST, survey, editing.SurveyDetails(title="Named"))
    with pytest.raises(Conflict, match="cannot change"):
        surveys.ask(survey, "Only for latecomers")
    with pytest.raises(Conflict, match="cannot change"):
        questions.remove_question(HOST, survey.event, words)


def test_it_needs_five_people_and_asks_nothing_that_someone_may_have_to_act_on(app):
    with pytest.raises(Refused, match="fewer than five"):
        anonymous(4)
    survey = surveys.survey(make.event(), anonymous=True)
    for privacy, cause in ((Privacy.HEALTH, "anonymously"), (Privacy.FLAGS, "safety team")):
        with pytest.raises(Refused, match=cause):
            surveys.ask(survey, "Tell us", QuestionKind.LONG_TEXT, privacy=privacy)


def test_a_download_holds_no_anonymous_answer_and_an_erasure_changes_no_result(app):
    survey, people, words, _rare = anonymous(6)
    for person in people:
        surveys.answer(survey, person, {words: "zqsaid"})
    assert answering.has_answered(answering.recipient_of(people[5].account, people[5], survey.id))
    assert "zqsaid" not in repr(data_of(people[0].account))
    erase(people[5].account)
    editing.close(HOST, survey)
    assert [each.text for each in results.results_of(HOST, survey)[0].replies] == ["zqsaid"] * 6


def test_a_reminder_does_not_show_who_has_answered(app, wait):
    survey, people, words, _rare = anonymous()
    for person in people[:5]:
        surveys.answer(survey, person, {words: "Fine"})
    wait(days=2)
    assert sending.remind(HOST, survey) == 7
    assert {sum("answered already" in body for body in crew.mail_to(each.account)) for each in people} == {1}


def race_to_answer(at_once):
    """Six people each answer twice. Gives how many were refused, and the answers that came out."""
    survey, people, words, _rare = anonymous(6)
    ids, survey_id, question_id = [each.id for each in people], survey.id, words.id

    def answer(number):
        person = session.get(Registration, ids[number % 6])
        answering.answer(person.account, person, survey_id, {session.get(Question, question_id): str(number % 6)})

    refused = sum(isinstance(each, Conflict) for each in at_once(12, answer))
    editing.close(HOST, survey)
    return refused, [each.text for result in results.results_of(HOST, survey) for each in result.replies or ()]


@on_both_databases
def test_answers_sent_at_one_moment_are_each_kept_once(app, at_once):
    assert race_to_answer(at_once) == (6, list("012345"))


@on_both_databases
def test_the_same_race_without_the_lock_loses_answers(app, at_once, monkeypatch):
    seal = sealing._seal

    def linger_then_seal(*args):
        time.sleep(0.5)
        seal(*args)

    monkeypatch.setattr(answering, "lock", lambda row: row)
    monkeypatch.setattr(sealing, "_seal", linger_then_seal)
    assert set(race_to_answer(at_once)[1]) < set("012345")
