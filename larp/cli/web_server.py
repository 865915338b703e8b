"""Running the site in Granian, which has TLS and worker processes of its own."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click
from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces, SSLProtocols
from granian.log import LogLevels

from larp.app import create_app
from larp.cli.https import EVERY_ADDRESS, Tls
from larp.foundation import logs
from larp.hosting.first_run import is_backup_upload
from worker.celery_app import send_jobs_to_celery, start_workers

# In each process. A request that is being worked on holds a connection to the database.
REQUESTS_AT_ONCE = 8
OPEN_REQUESTS = 500
GRACE_SECONDS = 5
# After each query, whoever holds an event's lock waits this long for every busy thread. Python's own figure is 0.005.
THREADS_TAKE_TURNS_SECONDS = 0.0003


def free_port(host: str, port: int) -> int:
    """The port, or for 0 any that is free. Granian would share one that is in use without a word."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --host or --port."
        ) from error


def run(host: str, port: int, tls: Tls | None, processes: int, announce: Callable[[], None]) -> None:
    """Serve until stopped. ``announce`` is called once connections are accepted."""
    server = Granian(
        "dramatis",
        host if ":" in host else socket.gethostbyname(host),
        port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=processes,
        blocking_threads=OPEN_REQUESTS,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=GRACE_SECONDS,
        ssl_cert=tls.certificate if tls else None,
        ssl_key=tls.key if tls else None,
        # Older phones have nothing newer.
        ssl_protocol_min=SSLProtocols.tls12,
        # Its lines go through our log, which keeps people's words out.
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {}},
    )
    if sys.platform != "win32":
        # Granian takes a hang-up as an order to reload, and so would outlive its terminal.
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    threading.Thread(target=_when_listening, args=[host, port, announce], daemon=True).start()
    server.serve(target_loader=partial(_load_app, tls), wrap_loader=False)


def prepare_process(app: Flask) -> None:
    """Set up a process that serves pages or runs jobs."""
    logs.start(app.config["SETTINGS"].log_level)
    sys.setswitchinterval(THREADS_TAKE_TURNS_SECONDS)
    send_jobs_to_celery(app)


def _load_app(tls: Tls | None) -> WSGIApplication:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    app = create_app()
    if tls:
        app.config.update(SESSION_COOKIE_SECURE=True, LOCAL_AUTHORITY=tls.authority())
    prepare_process(app)
    if not app.config["SETTINGS"].redis_url:
        start_workers(app)
    return _taking_turns(app)


def _taking_turns(app: Flask) -> WSGIApplication:
    """The app, working on a few requests at a time. Each waits its turn only once all of it has arrived.

    Granian gives a request its thread before its body has come. With only a few threads, as many phones that lost their
    signal in mid-request would stop the site; with many, a rush would use up the database's connections.
    """
    turns, largest = threading.Semaphore(REQUESTS_AT_ONCE), app.config["MAX_CONTENT_LENGTH"]

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_backup_upload(app.config["SETTINGS"], environ["PATH_INFO"]):
            # Too large to hold in memory, and nobody else is using the site yet.
            return app(environ, start_response)
        body = environ["wsgi.input"].read(largest + 1)
        if environ.pop("HTTP_TRANSFER_ENCODING", None):
            environ["CONTENT_LENGTH"] = str(len(body))
        # Flask then holds the body to its stated length, and so refuses one that is too long or was cut short.
        del environ["wsgi.input_terminated"]
        environ["wsgi.input"] = BytesIO(body)
        with turns:
            return app(environ, start_response)

    return answer


def _stop_with_parent() -> None:
    # After a kill -9 of the command, its workers would go on answering on its port.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _when_listening(host: str, port: int, act: Callable[[], None]) -> None:
    while True:
        try:
            socket.create_connection((EVERY_ADDRESS.get(host, host), port)).close()
        except OSError:
            time.sleep(0.05)
        else:
            return act()
