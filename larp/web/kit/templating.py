"""The globals and filters that every template can use."""

import functools
import hashlib
import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import nh3
from flask import Flask, Response, request
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from larp import mail
from larp.club.details import find_club
from larp.events.game_words import group_labels, kind_words
from larp.events.models import Event, Staff
from larp.events.own_words import own_words
from larp.foundation.languages import (
    is_model_translated,
    language_names,
    language_tag,
    translate_notice,
    translate_stored,
)
from larp.foundation.markdown import markdown_parser
from larp.foundation.rule_words import all_worded, colon, worded
from larp.foundation.settings import RESOURCES
from larp.web.kit.access import may_use, my_roles
from larp.web.kit.double_submit import new_form_key
from larp.web.kit.fields import option_list
from larp.web.kit.form import drawn_from
from larp.web.kit.identity import viewer, visitor
from larp.web.kit.navigation import menu
from larp.web.kit.page_language import readers_language
from larp.web.kit.times import day, moment
from rules.words import Words

A_YEAR = 365 * 24 * 60 * 60
# Python asks the system, and Windows' registry often calls a script plain text, which browsers then refuse to run.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
_MARKDOWN = markdown_parser()


def install(app: Flask) -> None:
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.finalize = worded
    for name in ("gettext", "ngettext", "pgettext"):
        app.jinja_env.globals[name] = _wording_values(app.jinja_env.globals[name])
    app.jinja_env.filters |= {
        "worded": worded,
        "rich": rich,
        "translated": translated,
        "notice": translate_notice,
        "day": day,
        "moment": moment,
    }
    app.jinja_env.tests["model_translated"] = is_model_translated
    shared: dict[str, Any] = {
        "Staff": Staff,
        "asset": asset,
        "colon": colon,
        "drawn_from": drawn_from,
        "group_labels": group_labels,
        "kind_words": kind_words,
        "find_club": find_club,
        "language_names": language_names,
        "locale": language_tag,
        "readers_language": readers_language,
        "mail_is_set_up": mail.is_set_up,
        "may_use": may_use,
        "new_form_key": new_form_key,
        "option_list": option_list,
        "menu": menu,
        "my_roles": my_roles,
        "url_with": url_with,
        "viewer": viewer,
        "visitor": visitor,
    }
    app.jinja_env.globals |= shared
    app.after_request(_keep_assets)


def rich(text: str) -> Markup:
    """Markdown that a person wrote, as safe HTML."""
    return Markup(nh3.clean(_MARKDOWN.render(text)))


def translated(text: str, event: Event | None = None) -> str:
    """A stored text in the reader's language, by the organisers of this event or of the page's, or else by us."""
    at = event or (request.view_args or {}).get("event")
    return own_words(at, text) if isinstance(at, Event) and not isinstance(text, Words) else translate_stored(text)


def asset(name: str) -> str:
    """A static file's URL, which changes with its content so that phones can keep it for good."""
    path = RESOURCES / "static" / name
    return f"{request.script_root}/static/{name}?v={_version(path, path.stat().st_mtime_ns)}"


def url_with(**changes: object) -> str:
    """This page's URL with some of its query changed."""
    query = request.args.copy()
    for name, value in changes.items():
        query.setlist(name, [] if value is None else [str(value)])
    return f"{request.path}?{urlencode(list(query.items(multi=True)))}"


def _wording_values(translate: Any) -> Callable[..., Any]:
    @pass_context
    def call(context: Context, /, *texts: object, **values: object) -> Any:
        return translate(context, *texts, **all_worded(values))

    return call


@functools.cache
def _version(path: Path, _modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:10]


def _keep_assets(response: Response) -> Response:
    if request.endpoint == "static" and "v" in request.args and response.status_code == 200:
        response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
    return response
