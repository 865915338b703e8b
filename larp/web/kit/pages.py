"""Helpers for pages' routes: blueprints, rendering, redirects, downloads and pagination."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Generic, TypeVar

import sqlalchemy as sa
from apiflask import APIBlueprint
from flask import flash, make_response, redirect, render_template, request, send_file, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response as Response
from wtforms import Form

from larp.database import count_rows, session
from larp.events.models import EventFeature
from larp.foundation.errors import Forbidden, NotFound, Refused, TooOften
from larp.foundation.rule_words import worded
from larp.runs.correction_triggers import share_corrections

Item = TypeVar("Item")
ROWS_A_PAGE = 50


def pages(name: str, url_prefix: str | None = None, *, feature: EventFeature | None = None) -> APIBlueprint:
    """A blueprint of pages. Name it ``blueprint``, and the app finds it.

    With ``feature``, its pages exist only at an event that has turned that on.
    """
    blueprint = APIBlueprint(name, __name__, url_prefix=url_prefix, enable_openapi=False)
    blueprint.__dict__["feature"] = feature
    return blueprint


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def page(template: str, **context: object) -> Response:
    """Render a page. One that shows a form with errors is a 422, which also undoes the request's writes."""
    failed = any(isinstance(value, Form) and value.errors for value in context.values())
    return make_response(render_template(template, **context), 422 if failed else 200)


def created(template: str, **context: object) -> Response:
    """Render what a form has just made, in place of a redirect. Sending that form again gives this page again."""
    return make_response(render_template(template, **context), 201)


def fragment(template: str, **context: object) -> Markup:
    """Part of a page, for another feature's page to hold."""
    return Markup(render_template(template, **context))


def done(message: str | None, endpoint: str, *, tone: str = "success", **values: object) -> Response:
    """Say what happened, and go on to another page."""
    # Not left to the commit: if another run cannot follow, the form must say so instead, and keep what was typed.
    share_corrections()
    if message:
        flash(worded(message), tone)
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def download(content: bytes, name: str, mimetype: str | None = None) -> Response:
    response = send_file(BytesIO(content), mimetype, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


@contextmanager
def refusals_shown_on(form: Form) -> Iterator[None]:
    """Put a service's refusal on the form, which keeps what was typed, and carry on after the block."""
    try:
        yield
    except (Forbidden, NotFound, TooOften):
        raise
    except Refused as refusal:
        session.rollback()
        if refusal.field and refusal.field in form:
            field = form[refusal.field]
            field.errors = [*field.errors, refusal.message]
        else:
            form.form_errors.append(refusal.message)


@dataclass(frozen=True)
class Paged(Generic[Item]):
    """One page of a long list, for the ``pager`` macro."""

    items: Sequence[Item]
    number: int
    total: int
    size: int = ROWS_A_PAGE

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))


def page_number(total: int, size: int = ROWS_A_PAGE) -> int:
    """The page that ``?page=`` asks for, or the nearest there is."""
    return max(1, min(request.args.get("page", 1, type=int), -(-total // size)))


def paginate_list(items: Sequence[Item], size: int = ROWS_A_PAGE) -> Paged[Item]:
    number = page_number(len(items), size)
    return Paged(items[(number - 1) * size : number * size], number, len(items), size)


def paginate(
    query: sa.Select[Item], size: int = ROWS_A_PAGE, *, number: int | None = None, total: int | None = None
) -> Paged[Item]:
    total = count_rows(query) if total is None else total
    number = number or page_number(total, size)
    return Paged(session.scalars(query.limit(size).offset((number - 1) * size)).all(), number, total, size)
