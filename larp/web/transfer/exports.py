"""Downloading the roster."""

import sqlalchemy as sa
from flask import request

from larp.events import rights
from larp.events.models import Event
from larp.transfer.exports import roster_table
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, download, page, pages

blueprint = pages("exports", "/events/<slug:event>/export")


@blueprint.route("", methods=["GET", "POST"])
@staff()
def index(event: Event) -> Response:
    return export_page(event)


def export_page(event: Event, *conditions: sa.ColumnElement[bool]) -> Response:
    """The choices, or the file once they are posted. The form posts to its own address, so a filter there holds."""
    if request.method == "POST":
        kind = request.form.get("kind", "")
        roster = roster_table(me(), event, *conditions, restricted="restricted" in request.form)
        return download(roster.as_file(kind), f"{event.slug}-roster.{kind}")
    readable = rights.readable(me(), event)
    return page("transfer/export.html", event=event, readable=readable, filtered=bool(conditions))
