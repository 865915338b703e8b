"""Helpers for API routes: blueprints, and lists that come a page at a time."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from apiflask import APIBlueprint, APIFlask
from flask import request, url_for
from pydantic import BaseModel, Field

from larp.database import LARGEST_ID, Json
from larp.web.kit.guards import csrf, limiter, token_or_address

PREFIX = "/api/v1"
MOST_ITEMS = 100
RATE = "3000/minute"
PROBLEM: Json = {
    "type": "object",
    "description": "An RFC 9457 problem document.",
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "detail": {"type": "string"},
    },
}

Item = TypeVar("Item")
Source = TypeVar("Source")


def api(name: str) -> APIBlueprint:
    """A blueprint of API routes. They take tokens and never cookies, so they need no CSRF token."""
    blueprint = APIBlueprint(f"api_{name}", __name__, url_prefix=PREFIX, tag=name.capitalize())
    csrf.exempt(blueprint)
    limiter.shared_limit(RATE, "api", key_func=token_or_address)(blueprint)
    return blueprint


class Window(BaseModel):
    """Which part of a list to give."""

    offset: int = Field(0, ge=0, le=LARGEST_ID)
    limit: int = Field(MOST_ITEMS, ge=1, le=LARGEST_ID, description="Up to 100 are given, whatever is asked.")

    @property
    def size(self) -> int:
        return min(self.limit, MOST_ITEMS)

    @property
    def stop(self) -> int:
        """One past the page, which shows whether another follows."""
        return self.offset + self.size + 1


class Listing(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None


def listing(window: Window, rows: Sequence[Source], present: Callable[[Source], BaseModel]) -> Json:
    """A page of a list, from ``query.slice(window.offset, window.stop)``."""
    following = None
    if len(rows) > window.size:
        values: Json = {**(request.view_args or {}), "offset": window.offset + window.size, "limit": window.size}
        following = url_for(str(request.endpoint), _external=True, **values)
    return {"items": [present(row) for row in rows[: window.size]], "next": following}


def install(app: APIFlask) -> None:
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        AUTO_SERVERS=False,
        HTTP_ERROR_SCHEMA=PROBLEM,
        VALIDATION_ERROR_SCHEMA=PROBLEM,
        SECURITY_SCHEMES={"token": {"type": "http", "scheme": "bearer"}},
    )
    app.spec_processor(_describe_refusals)


def _describe_refusals(spec: Any) -> Any:
    refusal = {"description": "Refused", "content": {"application/problem+json": {"schema": PROBLEM}}}
    outage = refusal | {"description": "The database is away, or the disk is full"}
    spec["security"] = [{"token": []}]
    for path in spec["paths"].values():
        for operation in path.values():
            successes = {code: answer for code, answer in operation["responses"].items() if str(code) < "400"}
            operation["responses"] = successes | {"4XX": refusal, "503": outage, "507": outage}
    return spec
