"""Real servers: behind a proxy, several at once, and with Redis away."""

import http.client
import os
import re
import signal
import socket
import subprocess
from urllib.parse import urlencode, urlsplit

import pytest
import sqlalchemy as sa
from redis import Redis

from larp.accounts.tokens import issue_token
from larp.cli.web_server import REQUESTS_AT_ONCE
from larp.database import session
from larp.foundation.errors import Refused
from larp.foundation.settings import Settings
from larp.jobs.models import Job, JobState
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


def web_processes_of(command):
    listed = subprocess.run(["ps", "-Aww", "-o", "pid=,ppid=,args="], capture_output=True, text=True, check=True).stdout
    return [int(pid) for pid in re.findall(rf"^ *(\d+) +{command.pid} (?!.*resource_tracker)", listed, re.MULTILINE)]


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
def test_several_processes_share_schedules_and_none_outlives_the_command(larp):
    address = larp.serve("--processes", 2)
    command = larp.processes[-1]
    workers = eventually(lambda: len(found := web_processes_of(command)) == 2 and found)

    def scheduled():
        session.commit()
        done = session.scalars(sa.select(Job.task).where(Job.key.is_not(None), Job.state == JobState.DONE)).all()
        return set(done) == {name for name, task in TASKS.items() if task.every} and done

    assert eventually(scheduled).count("jobs.forget") == 1

    os.kill(workers[0], signal.SIGKILL)
    eventually(lambda: set(web_processes_of(command)) - set(workers))
    command.kill()
    eventually(lambda: not is_listening(urlsplit(address).port))


def test_servers_share_their_limits_through_redis_which_holds_no_address(larp, redis, email):
    larp.environment["REDIS_URL"] = redis.url
    one, other = larp.serve(), larp.serve()
    assert [wrong_password(one, email) for _ in range(10)] + [wrong_password(other, email)] == [422] * 10 + [429]
    keys = b" ".join(Redis.from_url(redis.url).keys("LIMITS*"))
    assert (b"entry.sign_in" in keys, email.encode() in keys) == (True, False)


def test_pages_answer_and_limits_hold_while_redis_is_away(larp, redis, email):
    larp.environment["REDIS_URL"] = redis.url
    address = larp.serve()
    assert wrong_password(address, email) == 422
    redis.stop()
    assert [wrong_password(address, email) for _ in range(11)] == [422] * 10 + [429]
    assert ask(address, "/healthz").status == 200


def test_phones_that_lose_their_signal_in_mid_request_hold_up_nobody(larp):
    address = larp.serve()
    stalled = [socket.create_connection(("127.0.0.1", urlsplit(address).port)) for _ in range(3 * REQUESTS_AT_ONCE)]
    for each in stalled:
        each.sendall(b"POST /account/sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n")
        each.sendall(b"Content-Type: application/x-www-form-urlencoded\r\n\r\nemail=")
    assert [ask(address, "/healthz").status for _ in range(3)] == [200] * 3
    for each in stalled:
        each.close()


def test_a_body_in_chunks_is_read_whole_and_held_to_the_same_limit(larp):
    event = make.event()
    headers = {"Authorization": f"Bearer {issue_token(make.staff(event, 'door'), 'Scanner')}"}
    path = f"/api/v1/events/{event.slug}/scans"
    session.commit()
    netloc = urlsplit(larp.serve()).netloc
    for padding, status in ((10, 200), (2_000_000, 413)):
        connection = http.client.HTTPConnection(netloc, timeout=60)
        connection.request("POST", path, iter([b'{"code": "x", "nonce": "n"}', b" " * padding]), headers)
        assert connection.getresponse().status == status
        connection.close()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_second_server_is_refused_the_port_until_the_first_has_stopped(larp, ending):
    port = urlsplit(larp.serve()).port
    refused = larp("serve", "--port", port, check=False, timeout=60)
    assert (refused.returncode, "Cannot listen" in refused.stderr) == (1, True)
    larp.processes[-1].send_signal(ending)
    eventually(lambda: not is_listening(port))
