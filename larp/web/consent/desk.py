"""The safety team's desk: flags to match, and the log."""

from flask import request

from larp.consent import desk, log
from larp.consent.sight import Sight, sight_of
from larp.events.models import Event, Staff
from larp.events.rights import DESK
from larp.foundation.i18n import _
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, leaf_of, page, pages

blueprint = pages("desk", "/events/<slug:event>/safety")
# Each is compared with every name in the campaign.
TO_MATCH_A_PAGE = 10


def desk_page(template: str, sight: Sight, **context: object) -> Response:
    return page(f"consent/desk/{template}.html", event=sight.event, sight=sight, waiting=desk.waiting(sight), **context)


@blueprint.get("/to-match")
@staff(*DESK)
def to_match(event: Event) -> Response:
    sight = sight_of(me(), event)
    leaf = leaf_of(desk.list_flags(sight, to_match=True), TO_MATCH_A_PAGE)
    return desk_page("to_match", sight, leaf=leaf, flags=desk.in_full(event, leaf.items, suggest=True))


@blueprint.get("/flags")
@staff(*DESK)
def flags(event: Event) -> Response:
    sight = sight_of(me(), event)
    leaf = leaf_of(desk.list_flags(sight, to_match=False))
    return desk_page("flags", sight, leaf=leaf, flags=desk.in_full(event, leaf.items, suggest=False))


@blueprint.get("/flags/<flag_key>")
@staff(*DESK)
def flag(event: Event, flag_key: str) -> Response:
    sight, search = sight_of(me(), event), request.args.get("q", "")[:200]
    [full] = desk.in_full(event, [desk.read_flag(sight, flag_key)], suggest=True, search=search)
    return desk_page("flag", sight, full=full, search=search)


@blueprint.post("/flags/<flag_key>/match")
@staff(*DESK)
def match(event: Event, flag_key: str) -> Response:
    matched = desk.match(me(), event, flag_key, request.form.get("account_id", 0, type=int))
    more = _("Matched. It may name someone else too: match them as well, then mark it as seen.")
    return done(_("Matched.") if matched.seen_at else more, "desk.to_match", event=event)


@blueprint.post("/flags/<flag_key>/dismiss")
@staff(*DESK)
def dismiss(event: Event, flag_key: str) -> Response:
    desk.dismiss_guess(me(), event, flag_key, request.form.get("account_id", 0, type=int))
    return done(
        _("The flag does not apply to them. It stays hidden from them."), "desk.flag", event=event, flag_key=flag_key
    )


@blueprint.post("/flags/seen")
@staff(*DESK)
def mark_seen(event: Event) -> Response:
    desk.mark_seen(me(), event, request.form.getlist("key")[:TO_MATCH_A_PAGE])
    return done(_("Marked as seen. It still applies if someone of that name signs up."), "desk.to_match", event=event)


@blueprint.get("/log")
@staff(Staff.SAFETY)
def read_log(event: Event) -> Response:
    sight = sight_of(me(), event)
    view = "changes" if request.args.get("show") == "changes" else "reading"
    leaf = leaf_of(log.entries(sight).where(~log.IS_READING if view == "changes" else log.IS_READING))
    people = desk.people_by_id(event, {who for each in leaf.items for who in (each.actor_id, each.subject_id) if who})
    return desk_page("log", sight, leaf=leaf, view=view, people=people, describe=log.describe)
