import os
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from larp.cli import main
from larp.database import session
from larp.foundation.settings import settings
from larp.hosting.doctor import environment
from larp.jobs import heartbeat, outbox
from larp.jobs.models import JobState
from tests.support.app import on_both_databases
from tests.support.servers import eventually, free_port

SECRET = "hunter2hunter2"


def doctor(variables):
    """The exit code, each part's verdict, and the text."""
    unset = dict.fromkeys(name for name in os.environ if name.startswith(("LARP_", "DATABASE_URL", "REDIS_URL")))
    result = CliRunner().invoke(main, ["doctor"], env=unset | variables, catch_exceptions=False)
    verdicts = {part: verdict for verdict, part in re.findall(r"^(\w+) +(\w+)", result.stdout, re.MULTILINE)}
    assert result.stdout.count("To mend it: ") == sum(verdict != "ok" for verdict in verdicts.values())
    assert SECRET not in result.output
    return result.exit_code, verdicts, result.stdout


def broken_parts(variables):
    code, verdicts, _text = doctor(variables)
    parts = {part for part, verdict in verdicts.items() if verdict == "BROKEN"}
    assert code == (1 if parts else 0)
    return parts


@pytest.fixture(autouse=True)
def roomy_disk(monkeypatch):
    """The machine's own free space must not decide a test."""
    monkeypatch.setattr(environment, "LITTLE_FREE", 1)


@on_both_databases
def test_a_whole_installation_is_well_once_its_worker_runs(larp, environment, redis, smtp_server):
    variables = environment | {
        "REDIS_URL": redis.url,
        "LARP_SMTP_URL": smtp_server.url,
        "LARP_MAIL_FROM": "larp@example.org",
        "LARP_BASE_URL": "https://larp.example.org",
        "LARP_PROXIES": "1",
    }
    assert broken_parts(variables) == {"worker"}
    larp.environment |= variables
    larp.start("worker")
    eventually(lambda: heartbeat.seconds_since_last(settings()) is not None)
    code, verdicts, text = doctor(variables)
    assert verdicts.keys() == {
        *["address", "database", "migrations", "jobs", "backups", "broker", "worker", "mail", "fonts", "disk"]
    }
    assert (code, set(verdicts.values()), smtp_server.messages) == (0, {"ok"}, []), text


def test_it_creates_nothing_where_there_is_no_installation(tmp_path):
    code, verdicts, text = doctor({"LARP_DATA_DIR": str(tmp_path / "data")})
    assert (code, verdicts["database"], list(tmp_path.iterdir())) == (0, "warning", [])
    assert "open the link that it prints" in text


def test_each_server_that_is_away_is_named_without_its_password(tmp_path):
    place = f"larp:{SECRET}@127.0.0.1:{free_port()}"
    variables = {
        "LARP_DATA_DIR": str(tmp_path),
        "DATABASE_URL": f"postgresql://{place}/larp",
        "REDIS_URL": f"redis://{place}/0",
        "LARP_SMTP_URL": f"smtp://{place}",
    }
    assert broken_parts(variables) == {"database", "broker", "worker", "mail"}
    assert broken_parts(variables | {"REDIS_URL": place}) == {"settings"}


def test_a_mail_server_without_the_security_asked_for_is_broken(tmp_path, smtp_server):
    url = smtp_server.url.replace("smtp:", "smtp+starttls:")
    code, _verdicts, text = doctor({"LARP_DATA_DIR": str(tmp_path), "LARP_SMTP_URL": url})
    assert (code, "cannot be used securely" in text) == (1, True)


def test_a_newer_or_damaged_database_is_broken_and_left_as_it_is(tmp_path):
    file, variables = tmp_path / "dramatis.sqlite3", {"LARP_DATA_DIR": str(tmp_path)}
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE alembic_version AS SELECT '9999' version_num")
    for content, part in ((file.read_bytes(), "migrations"), (b"not a database " * 99, "database")):
        file.write_bytes(content)
        assert broken_parts(variables) == {part}
        assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {file.name: content}


def test_a_full_disk_and_missing_fonts_are_broken(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "FONTS", tmp_path)
    for limit in ("LEAST_FREE", "LITTLE_FREE"):
        monkeypatch.setattr(environment, limit, shutil.disk_usage(tmp_path).total + 1)
    assert broken_parts({"LARP_DATA_DIR": str(tmp_path)}) == {"fonts", "disk"}


def test_failed_jobs_and_a_silent_worker_are_warned_of(app, environment):
    job = outbox.enqueue("trial")
    job.state, job.attempts = JobState.FAILED, 5
    session.commit()
    heartbeat.beat(settings())
    os.utime(settings().run_dir / "heartbeat", (0, 0))
    _code, verdicts, _text = doctor(environment)
    assert (verdicts["jobs"], verdicts["worker"]) == ("warning", "warning")
