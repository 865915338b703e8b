"""A full disk, a lost database, and jobs that cannot be done."""

import contextlib
import resource
import signal
import subprocess
import sys
from io import BytesIO

import pytest
import sqlalchemy as sa
from PIL import Image

from larp.app import create_app
from larp.characters import portraits, spends
from larp.characters.models import SpendState
from larp.database import db, session
from larp.foundation import files
from larp.foundation.settings import Settings, settings
from larp.jobs import outbox
from larp.jobs.models import JobState, Lane
from larp.mail.models import MailState
from larp.transfer.backup import saving
from tests.support import casting, characters, make
from tests.support.backups import everything
from tests.support.live import Larp
from tests.support.servers import free_port
from worker import sweeper
from worker.jobs import LEASE, MOST_INTERRUPTIONS, RETRY_AFTER, TASKS, Task

DYING_WORKER = """
import os, signal, sys
from larp.app_setup import create_bare_app
from worker.jobs import run_job, task
task("fatal")(lambda run: os.kill(os.getpid(), signal.SIGKILL))
app = create_bare_app()
for job_id in sys.stdin:
    if (child := os.fork()) == 0:
        with app.app_context():
            run_job(int(job_id))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


@contextlib.contextmanager
def no_room_in_the_database():
    def stop_growth(driver, *_rest):
        driver.execute("PRAGMA max_page_count=1")

    session.commit()
    with db.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM")
    sa.event.listen(db.engine, "checkout", stop_growth)
    try:
        yield
    finally:
        session.rollback()
        sa.event.remove(db.engine, "checkout", stop_growth)
        db.engine.dispose()


def files_stop_at(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.fixture
def no_room_for_files(monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    return lambda full: monkeypatch.setattr(files.os, "fsync", fail if full else lambda _descriptor: None)


@pytest.mark.parametrize("database", ["sqlite"])
def test_a_full_database_is_named_on_the_page_and_in_the_api_and_saves_nothing(client, api_client):
    character = characters.character(event := make.event(), xp=9)
    make.registration(event, person=character.player)
    report = {"text": "A loose stair. 🦶" * 300, "readers": make.staff(event, "safety").id}
    browser, script = client(character.player), api_client(character.player)
    path, spend = f"/api/v1/characters/{character.id}", {"spend": [{"raise": "stunts"}], "montage": "Drill. " * 2500}
    before = everything()
    with no_room_in_the_database():
        answer = script.post(f"{path}/spends", json=spend)
        page = browser.post(f"/events/{event.slug}/report", data=report)
        assert script.get(path).json["balance"] == 9
    assert (answer.status_code, answer.content_type) == (507, "application/problem+json")
    assert "disk is full" in answer.json["detail"]
    assert (page.status_code, "disk is full" in page.text, "reloading it" in page.text) == (507, True, True)
    assert everything() == before
    assert script.post(f"{path}/spends", json=spend).status_code == 202


def test_a_portrait_that_finds_no_room_leaves_the_old_one(client, no_room_for_files):
    def upload(colour):
        picture = BytesIO()
        Image.new("RGB", (8, 8), colour).save(picture, "PNG")
        sent = {"portrait": (BytesIO(picture.getvalue()), "me.png")}
        return client(character.player).post(f"/characters/{character.id}/portrait", data=sent)

    character = characters.character(make.event())
    upload("red")
    path = portraits.portrait_path(character)
    old = path.read_bytes()
    no_room_for_files(True)
    page = upload("blue")
    assert (page.status_code, "disk is full" in page.text) == (507, True)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], old)


def test_commands_name_a_full_disk_and_leave_no_half_written_file(larp, elsewhere, tmp_path):
    event = make.event()
    casting.player(event)
    casting.publish(event)
    session.commit()
    saving.save(tmp_path / "whole.zip")
    (out := tmp_path / "out").mkdir()
    (out / "backup.zip").write_text("Yesterday's")
    target, limited = elsewhere(), {"check": False, "preexec_fn": files_stop_at(20_000)}
    results = [
        larp("backup", out / "backup.zip", **limited),
        larp("packets", "--event", event.slug, "--out", out / "packets.pdf", **limited),
        Larp(target.environment)("restore", tmp_path / "whole.zip", **limited),
    ]
    for result in results:
        assert (result.returncode, result.stdout, "disk is full" in result.stderr) == (1, "", True), result.stderr
    assert {path.name: path.read_text() for path in out.iterdir()} == {"backup.zip": "Yesterday's"}
    with target.opened():
        assert sa.inspect(db.engine).get_table_names() == []


def test_a_job_outlasts_a_full_disk_however_long_it_stays_full(run_jobs, wait, no_room_for_files):
    mail = make.mail(make.account(), "Salve", "Text")
    for full in [True] * (len(RETRY_AFTER) + 2) + [False]:
        no_room_for_files(full)
        assert mail.state is MailState.WAITING
        run_jobs()
        wait(hours=1)
        sweeper.sweep()
    assert mail.state is MailState.KEPT


def test_a_watched_job_tells_its_owner_of_a_full_disk(run_jobs, monkeypatch, no_room_for_files, tmp_path):
    monkeypatch.setitem(TASKS, "trial", Task(lambda run: files.write_whole(tmp_path / "x.pdf", b"x"), None))
    job = outbox.enqueue("trial", Lane.LONG, owner_id=make.account().id)
    no_room_for_files(True)
    run_jobs()
    assert (job.state, job.note) == (JobState.FAILED, "x.pdf could not be written: the disk is full.")


def test_what_a_killed_process_was_writing_goes_after_a_day(app, wait):
    (left := settings().data_dir / "mail" / f"{files.PARTIAL}x").mkdir(parents=True)
    for hours, stays in ((23, True), (2, False)):
        wait(hours=hours)
        files.delete_abandoned(settings().data_dir)
        assert left.exists() is stays


def test_pages_and_the_api_say_that_the_database_is_away(tmp_path):
    url = f"postgresql://larp@127.0.0.1:{free_port()}/larp"
    visitor = create_app(Settings.from_environment({"LARP_DATA_DIR": str(tmp_path), "DATABASE_URL": url})).test_client()
    with visitor.session_transaction() as cookie:
        cookie["_user_id"] = "1:key"
    for path in ("/", "/events/saturnalia", "/healthz", "/api/v1/me/characters"):
        answer = visitor.get(path, headers={"Authorization": "Bearer larp_token"})
        assert (answer.status_code, "not answering" in answer.text, "Retry-After" in answer.headers) == (503, 1, 1)


def test_a_job_that_always_fails_holds_up_no_spend(run_jobs, monkeypatch):
    monkeypatch.setitem(TASKS, "trial", Task(lambda run: 1 / 0, None))
    broken, character = outbox.enqueue("trial"), characters.character(make.event(), xp=9)
    spend = spends.submit(character.player, character, [{"raise": "stunts"}])
    run_jobs(may_fail=True)
    assert (broken.attempts, spend.outcome) == (1, SpendState.APPLIED)


@pytest.mark.parametrize("lane", [Lane.QUICK, Lane.LONG])
def test_a_job_that_kills_its_worker_is_set_aside_and_holds_up_no_other(larp, run_jobs, wait, lane):
    fatal, character, endings = outbox.enqueue("fatal", lane), characters.character(make.event(), xp=9), []
    session.commit()
    options = {"env": larp.environment, "text": True, "stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", DYING_WORKER], **options) as worker:
        for _ in range(MOST_INTERRUPTIONS + 1):
            print(fatal.id, file=worker.stdin, flush=True)
            endings.append(int(worker.stdout.readline()))
            spend = spends.submit(character.player, character, [{"raise": "stunts"}])
            run_jobs(may_fail=True)
            assert spend.outcome is not SpendState.QUEUED
            wait(seconds=LEASE.total_seconds())
            sweeper.sweep()
    assert endings == [-signal.SIGKILL] * MOST_INTERRUPTIONS + [0]
    assert (fatal.state, fatal.attempts) == (JobState.FAILED, 1)
