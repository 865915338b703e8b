"""``larp serve`` and ``larp worker``."""

import contextlib
import signal
import socket
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from larp.cli import https, web_server
from larp.cli.installation import installation
from larp.database import db
from larp.foundation import logs
from larp.foundation.settings import DEFAULT_PORT, settings
from larp.hosting.first_run import setup_link
from worker.celery_app import start_workers

Command = TypeVar("Command", bound=Callable[..., None])
A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
MOST_PROCESSES = 16


def address_options(command: Command) -> Command:
    host = click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the whole network.")
    port = click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535))
    return host(port(command))


@click.command()
@address_options
@click.option("--https", "secure", is_flag=True, help="Serve HTTPS, which phones need for their cameras.")
@click.option("--certificate", type=A_FILE, help="Serve HTTPS with this PEM certificate chain, instead of making one.")
@click.option("--key", type=A_FILE, help="The certificate's private key, if it is in a file of its own.")
@click.option(
    "--processes",
    default=1,
    show_default=True,
    envvar="LARP_PROCESSES",
    type=click.IntRange(1, MOST_PROCESSES),
    help="Web processes. One for each core is plenty.",
)
def serve(host: str, port: int, secure: bool, certificate: Path | None, key: Path | None, processes: int) -> None:
    """Serve the site. Without REDIS_URL, background jobs run here too."""
    if key and not certificate:
        raise click.UsageError("--key needs --certificate.")
    serve_forever(host, port, processes, secure=secure, certificate=certificate, key=key)


@click.command()
def worker() -> None:
    """Run background jobs from the Redis in REDIS_URL."""
    with installation() as app:
        if not settings().redis_url:
            raise click.ClickException("REDIS_URL is not set. Without it, `larp serve` runs the jobs itself.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    web_server.prepare_process(app)
    threads = start_workers(app)
    click.echo("The worker is running. Stop it with Ctrl-C.", err=True)
    with contextlib.suppress(KeyboardInterrupt):
        while all(thread.is_alive() for thread in threads):
            time.sleep(1)
        raise click.ClickException("A worker thread stopped; the log above says why. No job is lost.")


def serve_forever(
    host: str,
    port: int,
    processes: int = 1,
    *,
    secure: bool = False,
    certificate: Path | None = None,
    key: Path | None = None,
) -> None:
    """Bring the database up to date, say where the site is, and serve it."""
    with installation():
        port, tls = web_server.free_port(host, port), None
        names = [socket.gethostname() if host in https.EVERY_ADDRESS else host]
        if secure or certificate:
            names = https.names_for_phones(host)
            tls = https.own_certificate(certificate, key) if certificate else https.make_certificate(names)
        first, *others = (_address("https" if tls else "http", name, port) for name in names)
        settings().remember_address(first)
        lines = [f"Dramatis is at {first} (stop it with Ctrl-C)"]
        if others:
            lines.append(f"It is also at {', '.join(others)}")
        if link := setup_link():
            lines.append(f"It has no organiser yet. Set it up with this link, which works once: {link}")
        base_url, engine = settings().base_url, db.engine
        logs.start(settings().log_level)
    # The web processes may be copies of this one, and must not share its connections.
    engine.dispose()

    def announce() -> None:
        click.echo("\n".join(lines))
        if tls:
            https.invite_phones(tls, host, base_url)

    web_server.run(host, port, tls, processes, announce)


def _address(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
