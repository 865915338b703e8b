"""``larp serve`` and ``larp worker``."""

import contextlib
import signal
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click
import waitress
from flask import Flask

from larp.cli import https, processes
from larp.cli.installation import installation, plain_refusals
from larp.foundation import logs
from larp.foundation.settings import DEFAULT_PORT, Settings
from worker.celery_app import send_jobs_to_celery, start_workers

Command = TypeVar("Command", bound=Callable[..., None])
A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
THREADS = 8
# After each query, whoever holds an event's lock waits this long for every busy thread. Python's own figure is 0.005.
THREADS_TAKE_TURNS_SECONDS = 0.0003
MOST_PROCESSES = 16
LARGEST_REQUEST = 64 * 1024 * 1024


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
    "count",
    default=1,
    show_default=True,
    envvar="LARP_PROCESSES",
    type=click.IntRange(1, MOST_PROCESSES),
    help="Web processes. One for each core is plenty.",
)
def serve(host: str, port: int, secure: bool, certificate: Path | None, key: Path | None, count: int) -> None:
    """Serve the site. Without REDIS_URL, background jobs run here too."""
    if key and not certificate:
        raise click.UsageError("--key needs --certificate.")
    if count > 1 and (secure or certificate):
        raise click.UsageError("HTTPS is served by one process. For more, put a proxy in front.")
    with installation():
        pass
    serve_forever(host, port, https.Tls(certificate, key) if secure or certificate else None, count)


@click.command()
def worker() -> None:
    """Run background jobs from the Redis in REDIS_URL."""
    with installation() as app:
        if not app.config["SETTINGS"].redis_url:
            raise click.ClickException("REDIS_URL is not set. Without it, `larp serve` runs the jobs itself.")
    _prepare_process(app)
    threads = start_workers(app)
    click.echo("The worker is running. Stop it with Ctrl-C.", err=True)
    with contextlib.suppress(KeyboardInterrupt):
        while all(thread.is_alive() for thread in threads):
            time.sleep(1)
        raise click.ClickException("A worker thread stopped; the log above says why. No job is lost.")


@plain_refusals()
def serve_forever(host: str, port: int, tls: https.Tls | None = None, count: int = 1) -> None:
    app, listener = _web_app(), _listen(host, port)
    port = listener.getsockname()[1]
    if tls:
        _serve_https(app, listener, host, port, tls)
        return
    _open(app, _address("http", socket.gethostname() if host in https.EVERY_ADDRESS else host, port))
    with processes.alongside(count - 1, _serve_too, listener):
        _serve_http(app, listener)


def _web_app() -> Flask:
    # Imported here, so that a worker, or a demo that is only created, does not load the pages.
    from larp.app import create_app

    return create_app()


def _serve_too(listener: socket.socket) -> None:
    app = _web_app()
    _prepare_web_process(app)
    _serve_http(app, listener)


def _serve_http(app: Flask, listener: socket.socket) -> None:
    waitress.serve(
        app,
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=LARGEST_REQUEST,
        ident="",
        asyncore_use_poll=True,
        connection_limit=500,
        # The app decides whether to believe them.
        clear_untrusted_proxy_headers=False,
    )


def _serve_https(app: Flask, listener: socket.socket, host: str, port: int, tls: https.Tls) -> None:
    server, names = https.prepare(app, listener, host, tls)
    server.max_request_body_size = LARGEST_REQUEST
    first, *others = (_address("https", name, port) for name in names)
    _open(app, first)
    if others:
        click.echo(f"It is also at {', '.join(others)}")
    https.invite(app, app.config["SETTINGS"].base_url)
    if listener.getsockname()[0] in ("127.0.0.1", "::1"):
        click.echo("Only this computer can reach it. For phones, add --host 0.0.0.0.", err=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.safe_start()


def _open(app: Flask, address: str) -> None:
    settings: Settings = app.config["SETTINGS"]
    settings.remember_address(address)
    _prepare_web_process(app)
    click.echo(f"Dramatis is at {address} (stop it with Ctrl-C)")


def _prepare_web_process(app: Flask) -> None:
    _prepare_process(app)
    if not app.config["SETTINGS"].redis_url:
        start_workers(app)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --host or --port."
        ) from error


def _address(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _prepare_process(app: Flask) -> None:
    logs.start(app.config["SETTINGS"].log_level)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.setswitchinterval(THREADS_TAKE_TURNS_SECONDS)
    send_jobs_to_celery(app)
