"""Real servers: behind a proxy, several at once, and with Redis away."""

import http.client
import os
import re
import signal
import subprocess
import time
from urllib.parse import urlencode, urlsplit

import pytest
import sqlalchemy as sa

from larp.foundation.database import session
from larp.foundation.errors import Refused
from larp.foundation.models import Job, JobState
from larp.foundation.settings import Settings
from larp.web.kit import rate_counts
from larp.web.kit.rate_counts import SharedCounts
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.servers import eventually, is_listening
from worker.jobs import TASKS

FORWARDED = {"X-Forwarded-For": "198.51.100.66, 203.0.113.7", "X-Forwarded-Proto": "https"}


@pytest.fixture
def email(app):
    """Of an account whose password is quick to check."""
    address = make.account().email
    session.commit()
    return address


def ask(address, path, headers=None, form=None):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    kind = {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
    connection.request("POST" if form else "GET", path, form and urlencode(form), (headers or {}) | kind)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def wrong_password(address, email):
    page = ask(address, "/account/sign-in")
    form = {"csrf_token": re.search(r'name="csrf_token" value="(.+?)"', page.text)[1], "email": email, "password": "x"}
    return ask(address, "/account/sign-in", {"Cookie": page.headers["Set-Cookie"].partition(";")[0]}, form).status


def web_processes_beside(first):
    listed = subprocess.run(["ps", "-Aww", "-o", "pid=,ppid=,args="], capture_output=True, text=True, check=True).stdout
    return [int(pid) for pid in re.findall(rf"^ *(\d+) +{first.pid} .*spawn_main", listed, re.MULTILINE)]


@pytest.mark.parametrize("behind_proxy", [True, False])
def test_forwarded_headers_count_only_behind_a_proxy(larp, capfd, behind_proxy):
    larp.environment["LARP_LOG_LEVEL"] = "info"
    if behind_proxy:
        larp.environment |= {"LARP_PROXIES": "1", "LARP_BASE_URL": "https://larp.example.org"}
    response = ask(larp.serve(), "/account/sign-in", FORWARDED)
    assert ("Secure" in response.headers["Set-Cookie"]) is behind_proxy
    assert ("Strict-Transport-Security" in response.headers) is behind_proxy
    logged = re.search(rf"\[{response.headers['X-Request-Id']}\] .* from (\S+)", capfd.readouterr().err)
    assert logged[1] == ("203.0.113.7" if behind_proxy else "127.0.0.1")


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"LARP_PROXIES": "1"}, "needs LARP_BASE_URL"),
        ({"LARP_PROXIES": "yes"}, "LARP_PROXIES must be one of 0, 1"),
        ({"LARP_LOG_LEVEL": "loud"}, "LARP_LOG_LEVEL must be one of info"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(variables, cause):
    with pytest.raises(Refused, match=cause):
        Settings.read(variables)


@on_both_databases
def test_several_processes_share_limits_and_schedules_and_none_outlives_the_first(larp, email):
    address = larp.serve("--processes", 2)
    first = larp.processes[-1]
    (second,) = eventually(lambda: web_processes_beside(first))
    assert [wrong_password(address, email) for _ in range(10)] == [422] * 10
    # With one process held still, the answer must come from the other.
    for held in (first.pid, second):
        os.kill(held, signal.SIGSTOP)
        try:
            assert wrong_password(address, email) == 429
        finally:
            os.kill(held, signal.SIGCONT)

    def scheduled():
        session.commit()
        done = session.scalars(sa.select(Job.task).where(Job.key.is_not(None), Job.state == JobState.DONE)).all()
        return set(done) == {name for name, task in TASKS.items() if task.every} and done

    assert eventually(scheduled).count("jobs.forget") == 1

    os.kill(second, signal.SIGKILL)
    eventually(lambda: set(web_processes_beside(first)) - {second})
    first.kill()
    eventually(lambda: not is_listening(urlsplit(address).port))


def test_pages_answer_and_limits_hold_while_redis_is_away(larp, redis, email):
    larp.environment["REDIS_URL"] = redis.url
    address = larp.serve()
    assert wrong_password(address, email) == 422
    redis.stop()
    assert [wrong_password(address, email) for _ in range(11)] == [422] * 10 + [429]
    assert ask(address, "/healthz").status == 200


def counts(folder, redis=None):
    return SharedCounts(rate_counts.URI, redis_url=redis and redis.url, folder=folder, secret="secret")


def test_counts_are_shared_through_redis_and_go_back_to_it(tmp_path, redis, monkeypatch):
    monkeypatch.setattr(rate_counts, "REST_AFTER_FAILURE_SECONDS", 0)
    one, other = counts(tmp_path / "one", redis), counts(tmp_path / "other", redis)
    assert [each.incr("key", 60) for each in (one, other)] == [1, 2]
    redis.stop()
    assert [each.incr("key", 60) for each in (one, other)] == [1, 1]
    redis.start()
    assert [each.incr("key", 60) for each in (one, other)] == [1, 2]


def test_counts_in_the_file_lose_no_race_end_on_time_and_name_nobody(tmp_path, at_once, monkeypatch):
    stores, key = [counts(tmp_path) for _ in range(4)], "livia@example.org"
    seen = at_once(4, lambda number: [stores[number].incr(key, 60) for _ in range(25)])
    assert sorted(count for each in seen for count in each) == list(range(1, 101))
    assert not any(key.encode() in file.read_bytes() for file in tmp_path.iterdir())
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert (stores[0].get(key), stores[0].incr(key, 60)) == (0, 1)


def test_counting_carries_on_when_the_file_cannot_be_written(tmp_path):
    (tmp_path / "not-a-folder").touch()
    store = counts(tmp_path / "not-a-folder")
    assert [store.incr("key", 60) for _ in range(2)] == [1, 2]
