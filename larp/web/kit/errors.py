"""Presenting refusals and errors: as a page, a message on the page one came from, or a problem document."""

import logging
from http import HTTPStatus

import sqlalchemy as sa
from apiflask import APIFlask, HTTPError
from flask import flash, jsonify, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, Unauthorized
from werkzeug.wrappers import Response

from larp.database import session
from larp.events.rights import NeedsSecondFactor
from larp.foundation import logs
from larp.foundation.errors import Conflict, DiskFull, Forbidden, NotFound, Refused, TooOften, Unavailable
from larp.foundation.i18n import _, _l
from larp.foundation.outages import outage_behind
from larp.web.kit.identity import is_api_request, visitor
from larp.web.kit.pages import is_htmx
from larp.web.kit.urls import previous_page

log = logging.getLogger(__name__)

STATUS_OF = {Forbidden: 403, NotFound: 404, Conflict: 409, TooOften: 429, Refused: 422}
TITLES = {
    403: _l("That is not open to you"),
    404: _l("Not found"),
    413: _l("That is too large"),
    429: _l("Too many tries"),
    500: _l("Something broke"),
}
EXPLANATIONS = {
    400: _l("What was sent is incomplete or cannot be read. Reload the page and try again."),
    404: _l("There is nothing at this address. Check it for a slip, or start from the home page."),
    405: _l("This address does not take that kind of request."),
    413: _l("A file can be up to 10 MB, and anything else up to 1 MB."),
    429: _l("Wait a few minutes, then try again."),
    500: _l(
        "The fault is ours, and nothing was changed. It is in the server's log. Try again, or tell your organiser."
    ),
}


def install(app: APIFlask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(NeedsSecondFactor, _needs_second_factor)
    app.register_error_handler(Unauthorized, _unauthorised)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(HTTPError, _invalid_request)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(sa.exc.IntegrityError, _lost_race)
    app.register_error_handler(sa.exc.DataError, _unstorable)
    app.register_error_handler(UnicodeEncodeError, _unstorable)
    for kind in (Unavailable, OSError, sa.exc.OperationalError, sa.exc.TimeoutError):
        app.register_error_handler(kind, _outage)


def problem(status: int, detail: str, **more: object) -> Response:
    """An RFC 9457 problem document."""
    response = jsonify(type="about:blank", title=HTTPStatus(status).phrase, status=status, detail=str(detail), **more)
    response.status_code, response.content_type = status, "application/problem+json"
    return response


def _wants_json() -> bool:
    return is_api_request() or request.is_json or request.accept_mimetypes.best == "application/json"


def _present(status: int, detail: str) -> Response:
    session.rollback()
    if status >= 500:
        detail = f"{detail} {_('Reference: %(id)s.', id=logs.request_id())}"
    if _wants_json():
        return problem(status, detail)
    if is_htmx():
        response = make_response(render_template("kit/_error.html", detail=detail), status)
        response.headers.update({"HX-Retarget": "#messages", "HX-Reswap": "innerHTML", "HX-Reselect": ".message"})
        return response
    if status in (503, 507):
        # The usual frame asks the database who is signed in.
        return make_response(render_template("kit/outage.html", detail=detail), status)
    title = TITLES.get(status) or _("That did not work")
    return make_response(render_template("kit/error.html", title=title, detail=detail, back=previous_page()), status)


def _refused(error: Refused) -> Response:
    status = next(status for kind, status in STATUS_OF.items() if isinstance(error, kind))
    pressed_a_button = request.method == "POST" and status in (409, 422) and not (_wants_json() or is_htmx())
    if pressed_a_button and (page := previous_page()):
        flash(error.message, "error")
        return redirect(page, 303)
    return _present(status, error.message)


def _outage(error: Exception) -> Response:
    if (outage := outage_behind(error)) is None:
        raise error
    log.error("%s (%s)", outage.message, getattr(error, "orig", error))
    response = _present(507 if isinstance(outage, DiskFull) else 503, outage.message)
    response.headers["Retry-After"] = "60"
    return response


def _unauthorised(_error: Unauthorized) -> Response:
    if _wants_json():
        response = problem(
            401, _("Send a valid token as “Authorization: Bearer TOKEN”.") if is_api_request() else _("Sign in again.")
        )
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    return _go_first_to("entry.prove" if visitor() else "entry.sign_in")


def _needs_second_factor(error: NeedsSecondFactor) -> Response:
    if _wants_json():
        return problem(403, error.message, needs_second_factor=True)
    return _go_first_to("second_factor.show")


def _go_first_to(endpoint: str) -> Response:
    wanted = request.full_path.removesuffix("?") if request.method == "GET" and not is_htmx() else previous_page()
    target = url_for(endpoint, next=wanted)
    return Response(status=204, headers={"HX-Redirect": target}) if is_htmx() else redirect(target, 303)


def _stale_form(_error: CSRFError) -> Response:
    return _present(400, _("This form is out of date, or came from another site. Reload its page and send it again."))


def _invalid_request(error: HTTPError) -> Response:
    faults = {
        field: messages
        for fields in (error.detail.values() if isinstance(error.detail, dict) else [])
        for field, messages in fields.items()
    }
    detail = "; ".join(f"{field}: {' '.join(messages)}" for field, messages in faults.items())
    return problem(error.status_code, detail or error.message or "", errors=faults)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    unreadable_json = status == 400 and is_api_request()
    response = _present(
        status,
        _("The body is not JSON, or is nested too deep.") if unreadable_json else EXPLANATIONS.get(status, error.name),
    )
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or [])
    return response


def _lost_race(error: sa.exc.IntegrityError) -> Response:
    log.warning("%s refused a write in %s: %s", type(error.orig).__name__, request.endpoint, error.statement)
    return _present(409, _("That clashes with a change made a moment ago. Reload the page and look again."))


def _unstorable(_error: Exception) -> Response:
    return _present(422, _("What was sent holds a character or number that cannot be stored."))
