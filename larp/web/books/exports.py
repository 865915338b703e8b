"""The books as a file, for an accountant."""

from flask import request

from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.transfer.books_export import export_books
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, download, pages

blueprint = pages("books_export", "/events/<slug:event>/payments")


@blueprint.get("/export")
@staff(*BOOKKEEPERS)
def file(event: Event) -> Response:
    kind = request.args.get("format", "xlsx")
    return download(export_books(me(), event, kind), f"{event.slug}-books.{kind}")
