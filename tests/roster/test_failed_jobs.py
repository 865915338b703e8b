import pytest

from larp import print_runs
from larp.characters import spends
from larp.foundation.errors import Refused
from larp.jobs import outbox
from larp.jobs.models import JobState, Lane
from larp.roster.failed_jobs import failures
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.characters import balance, character
from worker import jobs
from worker.jobs import TASKS, Task

ANSWER = "severe-asthma"


@pytest.fixture
def event(app, monkeypatch):
    monkeypatch.setattr(jobs, "RETRY_AFTER", [])
    return make.event()


def failing(error):
    def work(run, **arguments):
        raise error

    return Task(work, None)


def counts(organiser, event):
    return {key: group.count for key, group in failures(organiser, event).items()}


@on_both_databases
def test_an_organiser_finds_a_failed_spend_and_has_it_settled(event, client, run_jobs, monkeypatch):
    organiser, path = make.staff(event, "organiser"), f"/events/{event.slug}/failed-jobs"
    ours, foreign = character(event, xp=12), character(make.event(), xp=12)
    browser = client(organiser)
    assert "Nothing has failed" in browser.get(path).text
    with monkeypatch.context() as patch:
        patch.setitem(TASKS, spends.SETTLE, failing(ValueError(ANSWER)))
        for each in (ours, foreign):
            spends.submit(each.player, each, [{"raise": "crime"}], "")
        run_jobs(may_fail=True)
    assert path in browser.get(f"/events/{event.slug}/dashboard").text.partition('id="main"')[2]
    page = browser.get(path).text
    assert counts(organiser, event) == {"spends": 1}
    assert failures(organiser, event)["spends"].request_id in page
    assert not any(private in page for private in (ANSWER, ours.name))

    assert browser.post(f"{path}/drop", data={"jobs": "spends"}).status_code == 409
    assert browser.post(f"{path}/retry", data={"jobs": "no such"}).status_code == 404
    browser.post(f"{path}/retry", data={"jobs": "spends"})
    run_jobs(may_fail=True)
    assert (balance(ours) < 12, balance(foreign), counts(organiser, event)) == (True, 12, {})


def test_failed_mail_is_sent_again_without_showing_what_it_says(event, client, run_jobs, smtp):
    organiser, reader, path = make.staff(event, "organiser"), make.account(), f"/events/{event.slug}/failed-jobs"
    smtp.refuses.add(reader.email)
    make.mail(reader, ANSWER, ANSWER, event=event)
    run_jobs(may_fail=True)
    assert counts(organiser, event) == {"mail": 1}
    assert ANSWER in client(reader).get("/messages").text
    assert ANSWER not in client(organiser).get(path).text
    smtp.refuses.clear()
    client(organiser).post(f"{path}/retry", data={"jobs": "mail"})
    run_jobs()
    assert len(smtp.to(reader.email)) == 1


def test_a_refusal_is_not_listed_and_a_broken_print_can_be_given_up(event, client, run_jobs, monkeypatch):
    organiser, made = make.staff(event, "organiser"), []
    for error in (Refused("Nobody is cast yet."), OSError()):
        monkeypatch.setitem(TASKS, print_runs.MAKE, failing(error))
        made.append(outbox.enqueue(print_runs.MAKE, Lane.LONG, owner_id=organiser.id, event_id=event.id))
        run_jobs(may_fail=True)
    assert counts(organiser, event) == {"printing": 1}
    client(organiser).post(f"/events/{event.slug}/failed-jobs/drop", data={"jobs": "printing"})
    assert [job.state for job in made] == [JobState.FAILED, JobState.CANCELLED]


def test_the_whole_sites_routine_is_for_those_who_start_campaigns(event, run_jobs, monkeypatch):
    for name in ("trial", "another"):
        monkeypatch.setitem(TASKS, name, failing(OSError()))
        outbox.enqueue(name)
    run_jobs(may_fail=True)
    founder = make.staff(event, "organiser", person=make.account(may_start_campaigns=True))
    assert (counts(founder, event), counts(make.staff(event, "organiser"), event)) == ({"routine": 2}, {})
