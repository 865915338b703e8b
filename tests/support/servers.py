"""Real PostgreSQL, Redis and SMTP servers, on loopback, started by the tests that need them."""

import email
import email.policy
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(look, seconds=60):
    """The first true value that look() gives. The limit only ends a hang."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, package, *also_in):
    folders = os.pathsep.join([*map(str, also_in), os.environ["PATH"]])
    return shutil.which(name, path=folders) or pytest.skip(f"{name} is missing: apt-get install {package}")


@pytest.fixture(scope="session")
def new_postgresql_database():
    """A function that makes an empty database and gives its URL."""
    initdb = Path(program("initdb", "postgresql", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(name, *arguments):
            command = [initdb.resolve().with_name(name), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        def new_database():
            name = f"test_{secrets.token_hex(4)}"
            with psycopg.connect(f"postgresql://larp@127.0.0.1:{port}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"postgresql://larp@127.0.0.1:{port}/{name}"

        run("initdb", "-U", "larp", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "start")
        yield new_database
        run("pg_ctl", "-m", "immediate", "stop")


class RedisServer:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self._command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self._folder = folder
        self.start()

    def start(self):
        self._process = subprocess.Popen([*self._command, "--save", ""], cwd=self._folder, stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))

    def stop(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture
def redis(tmp_path):
    server = RedisServer(tmp_path)
    yield server
    server.stop()


class Mailbox:
    """Keeps what it is sent, and refuses the addresses in ``refuses``."""

    def __init__(self):
        self.messages = []
        self.refuses = set()
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refuses:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def to(self, address):
        return [message for message in self.messages if message["To"] == address]


@pytest.fixture
def smtp_server():
    mailbox = Mailbox()
    controller = Controller(
        mailbox, hostname="127.0.0.1", port=mailbox.port, server_hostname="localhost", ready_timeout=60
    )
    controller.start()
    yield mailbox
    controller.stop()
