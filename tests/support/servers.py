"""Real PostgreSQL, PgBouncer, Redis and SMTP servers, on loopback, started by the tests that need them."""

import email
import email.policy
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(look, seconds=180):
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


class PostgresqlServer:
    def __init__(self, folder, *, fsync=False):
        self._fsync = "on" if fsync else "off"
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = Path(program("initdb", "postgresql", *versions)).resolve().parent
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder, self.port = folder, free_port()
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "larp", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -c fsync={self._fsync}"
        self._run("pg_ctl", "-l", f"{self._folder}/log", "-o", options, "start")

    def stop(self):
        """As abruptly as a crash."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(f"postgresql://larp@127.0.0.1:{self.port}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://larp@127.0.0.1:{self.port}/{name}"

    def _run(self, name, *arguments):
        command = [self._programs / name, "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="session")
def new_postgresql_database():
    """A function that makes an empty database and gives its URL."""
    with tempfile.TemporaryDirectory() as folder:
        server = PostgresqlServer(folder)
        yield server.new_database
        server.stop()


@contextmanager
def pgbouncer(database):
    """The URL of a pooler in transaction mode, in front of the database at this SQLAlchemy URL."""
    port = free_port()
    lines = ["[databases]", f"* = host={database.host} port={database.port} user={database.username}", "[pgbouncer]"]
    lines += ["listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir =", "auth_type = any"]
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as settings:
        print(*lines, "pool_mode = transaction", sep="\n", file=settings, flush=True)
        as_user = ["--user", "nobody"] if os.geteuid() == 0 else []
        with subprocess.Popen([program("pgbouncer", "pgbouncer", "/usr/sbin"), *as_user, settings.name]) as pooler:
            try:
                eventually(lambda: is_listening(port))
                yield str(database.set(drivername="postgresql", port=port))
            finally:
                pooler.kill()


class RedisServer:
    def __init__(self, folder, tls=None):
        """``tls`` is the paths of a certificate and its key."""
        self.port = free_port()
        self.url = f"{'rediss' if tls else 'redis'}://127.0.0.1:{self.port}/0"
        listen = ["--port", str(self.port)]
        if tls:
            listen = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            listen += ["--tls-cert-file", tls[0], "--tls-key-file", tls[1]]
        self._command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", *listen]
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
    """Keeps what it is sent. It refuses the addresses in ``refuses``, and answers the commands in ``replies`` so."""

    def __init__(self):
        self.messages, self.envelopes, self.refused_messages = [], [], []
        self.refuses, self.replies = set(), {}
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60, enable_SMTPUTF8=False
        )

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self.replies.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refuses:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return self.replies.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        if "DATA" in self.replies:
            self.refused_messages.append(message)
            return self.replies["DATA"]
        self.messages.append(message)
        self.envelopes.append(envelope)
        return "250 OK"

    async def handle_QUIT(self, server, session, envelope):  # noqa: N802
        return self.replies.get("QUIT", "221 Bye")

    def to(self, address):
        return [message for message in self.messages if message["To"] == address]


@pytest.fixture
def smtp_server():
    mailbox = Mailbox()
    mailbox.controller.start()
    yield mailbox
    mailbox.controller.stop()
