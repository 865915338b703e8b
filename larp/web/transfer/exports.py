"""Downloading the roster."""

from flask import request

from larp.events import rights
from larp.events.models import Event
from larp.registration.models import Status
from larp.roster.listing import Roster
from larp.transfer.roster_export import roster_table, withheld_columns
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, download, page, pages
from larp.web.roster.people import asked_view

blueprint = pages("exports", "/events/<slug:event>/export")


@blueprint.route("", methods=["GET", "POST"])
@staff()
def index(event: Event) -> Response:
    """The choices, or the file once they are posted. The form posts to its own address, so a filter there holds."""
    view = asked_view()
    conditions = Roster(me(), event).conditions(view) if view.q or view.filters else []
    if request.method == "POST":
        kind = request.form.get("kind", "")
        restricted, unfinished = "restricted" in request.form, "unfinished" in request.form
        roster = roster_table(me(), event, *conditions, restricted=restricted, unfinished=unfinished)
        return download(roster.as_file(kind), f"{event.slug}-roster.{kind}")
    readable = rights.readable_kinds(me(), event)
    never = withheld_columns(me(), event, restricted=True)
    return page(
        "transfer/export.html",
        event=event,
        readable=readable,
        filtered=bool(conditions),
        asks_for_unfinished=view.status == Status.DRAFT,
        withheld=never,
        withheld_unless_asked=[each for each in withheld_columns(me(), event, restricted=False) if each not in never],
    )
