"""The health check, and the accent colour of a Genre, an event or the club."""

import re

import sqlalchemy as sa
from flask import abort, jsonify

from larp.database import session
from larp.web.kit.access import public
from larp.web.kit.pages import Response, pages
from larp.web.kit.templating import A_YEAR
from larp.website.colours import on_dark, on_light

blueprint = pages("site")


@blueprint.get("/healthz")
@public
def health() -> Response:
    session.execute(sa.select(1))
    return jsonify(status="ok")


@blueprint.get("/accent/<colour>.css")
@public
def accent(colour: str) -> Response:
    """A stylesheet of its own, because the content security policy allows no inline style."""
    if not re.fullmatch(r"[0-9a-fA-F]{6}", colour):
        abort(404)
    headers = {"Cache-Control": f"public, max-age={A_YEAR}, immutable"}
    light, dark = on_light(f"#{colour}"), on_dark(f"#{colour}")
    sheet = (
        f":root {{ --genre: #{colour}; --accent: {light}; }}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ :root {{ --accent: {dark}; }} }}"
    )
    return Response(sheet, mimetype="text/css", headers=headers)
