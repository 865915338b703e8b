"""Reviewing and publishing a draft, the published cast, and the safety team's choice of who moves."""

import sqlalchemy as sa
from flask import request

from larp.casting import changes, drafts, fit, flag_clashes, publishing, suggestions
from larp.casting.board import Board
from larp.casting.models import Draft, Placement, Reply
from larp.casting.parts import parts_of
from larp.casting.snapshot import Snapshot
from larp.database import fetch, session
from larp.events.models import Event, Staff
from larp.events.rights import DESK, READERS, Privacy
from larp.foundation.i18n import _
from larp.printing.models import Copy
from larp.printing.selection import Selection, people
from larp.printing.staleness import box_of
from larp.recasting import recast
from larp.web.casting.drafts import start
from larp.web.kit.access import my_roles, staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, leaf_in, leaf_of, page, pages

blueprint = pages("publishing", "/events/<slug:event>")


@blueprint.get("/casting/drafts/<int:draft_id>/publish")
@staff(Staff.CASTER)
def review(event: Event, draft_id: int) -> Response:
    board = Board(me(), event, fetch(Draft, draft_id, event_id=event.id))
    snapshot = board.snapshot
    planned = changes.changes_of(snapshot, board.cast)
    return page(
        "casting/review.html",
        event=event,
        draft=board.draft,
        snapshot=snapshot,
        obstacles=changes.obstacles(event, board.draft, snapshot, board.cast),
        mendable=drafts.is_stale(board.draft, snapshot) or bool(snapshot.violations(board.cast)),
        warnings=suggestions.Houses(snapshot, planned, suggestions.published_houses(event)).warnings(),
        uncast=len(snapshot.entrants) - len(board.cast),
        leaf=leaf_in([change for change in planned if change.player in snapshot.entrants]),
        seal=changes.seal(snapshot, board.cast, planned),
        empty=board.layout.unplayed,
    )


@blueprint.post("/casting/drafts/<int:draft_id>/publish")
@staff(Staff.CASTER)
def publish(event: Event, draft_id: int) -> Response:
    draft = fetch(Draft, draft_id, event_id=event.id)
    options = {"seal": request.form["seal"][:64], "allow_empty": "allow_empty" in request.form}
    return start(event, recast.PUBLISH, _("Publishing the cast"), draft_id=draft.id, **options)


@blueprint.get("/casting/published")
@staff(*READERS[Privacy.WISHES])
def published(event: Event) -> Response:
    placements = publishing.placements_of(event)
    latest, replies = publishing.latest_publication(event), publishing.reply_counts(event)
    printed = latest and session.scalar(sa.select(Copy.id).filter_by(event_id=event.id).limit(1))
    box, cast = (box_of(event), people(event, Selection(), cast_only=True)) if printed else (None, [])
    total = sum(replies.values())
    if (reply := request.args.get("reply", "")) in tuple(Reply):
        placements, total = placements.where(Placement.reply == reply), replies[Reply(reply)]
    return page(
        "casting/published.html",
        event=event,
        latest=latest,
        reprints=[person for person in cast if box and person.id in box.stale],
        unprinted=[person for person in cast if box and person.id not in box.printed],
        empty=fit.unplayed_roles(event) if latest else [],
        fits=fit.fits_limits(me(), event) if Staff.CASTER in my_roles() else None,
        replies=replies,
        parts=parts_of(event),
        leaf=leaf_of(placements, total=total),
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
