"""Giving each request an id, and a line in the log."""

import logging
import re
import time

from flask import Flask, Response, g, request

from larp.foundation import logs

log = logging.getLogger("larp.request")

_CONVERTER = re.compile(r"<\w+:")
# Health checks and files would drown the rest.
_ROUTINE = ("static", "site.health", "site.accent")
# A time and an address would give away who sent an anonymous report, or an anonymous answer.
_UNLOGGED = ("reports.new", "own_surveys.answer")


def install(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def route() -> str:
    """The request as the log names it: by its route's pattern, since a path or query may hold a link or a code."""
    if request.url_rule is None:
        return "(no such route)"
    return f"{request.method} {_CONVERTER.sub('<', request.url_rule.rule)}"


def _begin() -> None:
    logs.request_id()
    g.began = time.perf_counter()


def _end(response: Response) -> Response:
    response.headers["X-Request-Id"] = logs.request_id()
    if request.endpoint in _UNLOGGED:
        return response
    level = logging.ERROR if response.status_code >= 500 else logging.INFO
    if log.isEnabledFor(level) and (response.status_code >= 400 or request.endpoint not in _ROUTINE):
        milliseconds = (time.perf_counter() - g.began) * 1000
        log.log(level, "%s %s %.0f ms from %s", route(), response.status_code, milliseconds, request.remote_addr)
    return response
