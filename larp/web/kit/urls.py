"""The parts of our URLs, and where it is safe to send someone."""

import re
from urllib.parse import urlsplit

from flask import Flask, request
from werkzeug.routing import BaseConverter, IntegerConverter

from larp.events.campaigns import SLUG
from larp.events.models import Campaign, Event


class SlugConverter(BaseConverter):
    """``<slug:event>`` and ``<slug:campaign>``. The view gets the row, and ``url_for`` takes one."""

    regex = SLUG

    def to_url(self, value: Event | Campaign | str) -> str:
        return super().to_url(value if isinstance(value, str) else value.slug)


class IdConverter(IntegerConverter):
    # Longer numbers would overflow the database's ids.
    regex = r"[0-9]{1,9}"


def install(app: Flask) -> None:
    app.url_map.converters |= {"slug": SlugConverter, "int": IdConverter}


def id_in(text: str | None) -> int:
    """The id that a form or a query sent. Anything else gives 0, which no row has."""
    return int(text) if text and re.fullmatch(IdConverter.regex, text) else 0


def local_path(wanted: str | None, otherwise: str = "/") -> str:
    """A path on this site. Anything that could lead elsewhere gives ``otherwise``."""
    return wanted if wanted and re.fullmatch(r"/(?![/\\])[!-~]{0,2000}", wanted) else otherwise


def next_path(otherwise: str = "/") -> str:
    """Where ``?next=`` asks to go on to."""
    return local_path(request.args.get("next"), otherwise)


def previous_page() -> str | None:
    """The page of ours that this request came from."""
    try:
        referrer = urlsplit(request.referrer or "")
    except ValueError:
        return None
    if referrer.netloc != request.host:
        return None
    return local_path(f"{referrer.path}?{referrer.query}".removesuffix("?"))
