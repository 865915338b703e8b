"""The page that volunteers keep on their phones. It holds nobody's data: that comes through ``phone_sync``."""

import json

from flask import jsonify, url_for

from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.holds import LONGEST_REASON
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.foundation.languages import (
    language_tag,
)
from larp.foundation.settings import RESOURCES
from larp.foundation.text import fingerprint
from larp.registration.scanner_keyboards import LAYOUTS
from larp.web.kit.access import staff
from larp.web.kit.pages import Response, page, pages
from larp.web.kit.templating import asset

blueprint = pages("door", "/events/<slug:event>/door")

KEPT_FILES = (
    "css/dramatis.css",
    "css/door.css",
    "icon.svg",
    "vendor/cinzel.woff2",
    "vendor/zxing-reader.js",
    "vendor/zxing_reader.wasm",
)


@blueprint.get("/scan")
@staff(*AT_THE_DOOR)
def scan(event: Event) -> Response:
    return page("door/phone.html", event=event, longest_reason=LONGEST_REASON, layouts=list(LAYOUTS.values()))


@blueprint.get("/app.webmanifest")
@staff(*AT_THE_DOOR)
def manifest(event: Event) -> Response:
    here = url_for("door.scan", event=event)
    icons = [
        {"src": asset(f"door/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    response = jsonify(
        id=here,
        start_url=here,
        scope="/",
        name=_("%(event)s: the door", event=event.name),
        short_name=_("Door"),
        lang=language_tag(),
        display="standalone",
        theme_color=event.genre.accent,
        background_color="#f8f4ec",
        icons=icons,
    )
    response.content_type = "application/manifest+json"
    return response


@blueprint.get("/worker.js")
@staff(*AT_THE_DOOR)
def service_worker(event: Event) -> Response:
    """Its text changes with the page or any of its files, which is what makes a phone fetch them again."""
    modules = [f"js/door/{path.name}" for path in sorted((RESOURCES / "static/js/door").glob("*.js"))]
    files = [asset(name) for name in (*KEPT_FILES, *modules)]
    files.append(url_for("site.accent", colour=event.genre.accent.lstrip("#")))
    version = fingerprint([files, scan(event).get_data(as_text=True)])[:12]
    kept = {"page": url_for("door.scan", event=event), "files": files, "version": version}
    script = f"const KEPT = {json.dumps(kept)};\nimportScripts({json.dumps(asset('js/door/service-worker.js'))});\n"
    return Response(script, mimetype="text/javascript")
