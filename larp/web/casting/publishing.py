"""Reviewing and publishing a draft, the published cast, and the safety team's choice of who moves."""

import sqlalchemy as sa
from flask import request

from larp.casting import cast_changes, cast_check, drafts, flag_clashes, publishing, suggested_characters
from larp.casting.board import Board
from larp.casting.models import Draft, Placement, RoleReply
from larp.casting.role_summaries import summarise_roles
from larp.casting.snapshot import Snapshot
from larp.database import fetch, session
from larp.events.models import Event, Staff
from larp.events.rights import DESK, READERS, Privacy
from larp.foundation.i18n import _
from larp.printing.models import PrintedCopy
from larp.printing.selection import Selection, select_people
from larp.printing.staleness import packet_status
from larp.recasting import recast
from larp.web.casting.drafts import start
from larp.web.kit.access import my_roles, staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, paginate_list

blueprint = pages("publishing", "/events/<slug:event>")


@blueprint.get("/casting/drafts/<int:draft_id>/publish")
@staff(Staff.CASTER)
def review(event: Event, draft_id: int) -> Response:
    board = Board(me(), event, fetch(Draft, draft_id, event_id=event.id))
    snapshot = board.snapshot
    planned = cast_changes.changes_of(snapshot, board.cast)
    return page(
        "casting/review.html",
        event=event,
        draft=board.draft,
        snapshot=snapshot,
        obstacles=cast_changes.reasons_not_to_publish(event, board.draft, snapshot, board.cast),
        mendable=drafts.is_stale(board.draft, snapshot) or bool(snapshot.violations(board.cast)),
        warnings=suggested_characters.Houses(
            snapshot, planned, suggested_characters.published_houses(event)
        ).warnings(),
        uncast=len(snapshot.entrants) - len(board.cast),
        paged=paginate_list([change for change in planned if change.player in snapshot.entrants]),
        preview_digest=cast_changes.digest_of_changes(snapshot, board.cast, planned),
        empty=board.layout.unplayed,
    )


@blueprint.post("/casting/drafts/<int:draft_id>/publish")
@staff(Staff.CASTER)
def publish(event: Event, draft_id: int) -> Response:
    draft = fetch(Draft, draft_id, event_id=event.id)
    options = {"seal": request.form["preview_digest"][:64], "allow_empty": "allow_empty" in request.form}
    return start(event, recast.PUBLISH, _("Publishing the cast"), draft_id=draft.id, **options)


@blueprint.get("/casting/published")
@staff(*READERS[Privacy.WISHES])
def published(event: Event) -> Response:
    placements = publishing.placements_of(event)
    latest, replies = publishing.latest_publication(event), publishing.reply_counts(event)
    printed = latest and session.scalar(sa.select(PrintedCopy.id).filter_by(event_id=event.id).limit(1))
    box, cast = (packet_status(event), select_people(event, Selection(), cast_only=True)) if printed else (None, [])
    total = sum(replies.values())
    if (reply := request.args.get("reply", "")) in tuple(RoleReply):
        placements, total = placements.where(Placement.reply == reply), replies[RoleReply(reply)]
    return page(
        "casting/published.html",
        event=event,
        latest=latest,
        reprints=[person for person in cast if box and person.id in box.stale],
        unprinted=[person for person in cast if box and person.id not in box.printed],
        empty=cast_check.unplayed_roles(event) if latest else [],
        fits=cast_check.fits_limits(me(), event) if Staff.CASTER in my_roles() else None,
        replies=replies,
        parts=summarise_roles(event),
        paged=paginate(placements, total=total),
    )


@blueprint.get("/who-moves")
@staff(*DESK)
def clashes(event: Event) -> Response:
    found = flag_clashes.clashes_for(me(), event)
    snapshot = Snapshot(event) if found else None
    held = {player: snapshot.parts[role] for player, role in snapshot.standing.items()} if snapshot else {}
    return page("casting/clashes.html", event=event, clashes=found, held=held)


@blueprint.post("/who-moves")
@staff(*DESK)
def choose_mover(event: Event) -> Response:
    flag_clashes.choose_mover(me(), event, request.form["clash"], request.form.get("mover", 0, int))
    return done(_("The casters can now recast. They are not told why."), "publishing.clashes", event=event)
