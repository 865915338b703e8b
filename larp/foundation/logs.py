"""The server's log. Each line carries a request id, and none holds what a person typed or was sent.

An exception's message may quote anything, so the log has its kind and where it arose, and never its words.
"""

import logging
import os
import re
import secrets
import sys
import threading
import traceback
from collections.abc import Iterator

import flask

LEVELS = ("info", "warning", "error")
OUR_LOGGERS = ("larp", "worker")
_URL_PASSWORD = re.compile(r"(?<=://)\S*@")
_PATH = re.compile(r"(?<![\w:/])/\S+")
# What the mail server, SQLite and PostgreSQL call a failure.
_CODES = ("smtp_code", "sqlite_errorname", "sqlstate")


def request_id() -> str:
    """The id of the request in hand. A job has that of the request that caused it."""
    if "request_id" not in flask.g:
        flask.g.request_id = secrets.token_hex(6)
    return str(flask.g.request_id)


def adopt_request_id(earlier: str) -> None:
    flask.g.request_id = earlier


def start(level: str) -> None:
    """Send this process's log to standard error."""
    stream = logging.StreamHandler()
    stream.setFormatter(DiscreetFormatter())
    # Below warnings, libraries log keys and arguments.
    logging.basicConfig(
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level.upper()]), handlers=[stream], force=True
    )
    for name in OUR_LOGGERS:
        logging.getLogger(name).setLevel(level.upper())
    log = logging.getLogger(__name__)
    threading.excepthook = lambda crash: log.error("A thread stopped", exc_info=crash.exc_value)
    sys.excepthook = lambda _kind, error, _frames: log.error("The process stopped", exc_info=error)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        request = flask.g.get("request_id", "-") if flask.has_app_context() else "-"
        line = f"{self.formatTime(record)} {record.levelname} [{request}] {record.name}: {_message(record)}"
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([line, *_trace(error, set())])


def describe_error(error: BaseException) -> str:
    """Name an error's class and code without its message, which may hold what a person typed."""
    facts = [str(code) for name in _CODES if (code := getattr(error, name, None))]
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0 and not facts:
        facts.append(os.strerror(error.errno) if type(error).__module__ == "builtins" else str(error.errno))
    if isinstance(error, AttributeError | NameError | ImportError) and error.name:
        facts.append(error.name)
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return f"{name} ({', '.join(facts)})" if facts else name


def _message(record: logging.LogRecord) -> str:
    ours = record.name.partition(".")[0] in OUR_LOGGERS
    if isinstance(record.args, tuple) and record.args:
        text = str(record.msg) % tuple(
            describe_error(arg) if isinstance(arg, BaseException) else arg for arg in record.args
        )
    else:
        # Celery hands over a failed task's error as text, in a mapping, so that is left unfilled.
        text = str(record.msg)
    # Web servers name the path that they failed on, and a path may be a sign-in link or a ticket.
    return " ".join(_URL_PASSWORD.sub("…@", text if ours else _PATH.sub("/…", text)).split())


def _trace(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield from _trace(error.__cause__ or error.__context__, seen)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield describe_error(error)
