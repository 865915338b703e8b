"""The safety team's desk: flags to match, and the log."""

from flask import request

from larp.consent import access_log, flag_review
from larp.consent.visibility import DeskView, desk_view_for
from larp.events.models import Event, Staff
from larp.events.rights import DESK
from larp.foundation.i18n import _
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate

blueprint = pages("desk", "/events/<slug:event>/safety")
# Each is compared with every name in the campaign.
TO_MATCH_A_PAGE = 10


def desk_page(template: str, desk_view: DeskView, **context: object) -> Response:
    return page(
        f"consent/desk/{template}.html",
        event=desk_view.event,
        desk_view=desk_view,
        waiting=flag_review.count_waiting(desk_view),
        **context,
    )


@blueprint.get("/to-match")
@staff(*DESK)
def to_match(event: Event) -> Response:
    desk_view = desk_view_for(me(), event)
    paged = paginate(flag_review.list_flags(desk_view, to_match=True), TO_MATCH_A_PAGE)
    return desk_page(
        "to_match", desk_view, paged=paged, flags=flag_review.load_flag_details(event, paged.items, suggest=True)
    )


@blueprint.get("/flags")
@staff(*DESK)
def flags(event: Event) -> Response:
    desk_view = desk_view_for(me(), event)
    paged = paginate(flag_review.list_flags(desk_view, to_match=False))
    return desk_page(
        "flags", desk_view, paged=paged, flags=flag_review.load_flag_details(event, paged.items, suggest=False)
    )


@blueprint.get("/flags/<flag_key>")
@staff(*DESK)
def flag(event: Event, flag_key: str) -> Response:
    desk_view, search = desk_view_for(me(), event), request.args.get("q", "")[:200]
    [full] = flag_review.load_flag_details(
        event, [flag_review.read_flag(desk_view, flag_key)], suggest=True, search=search
    )
    return desk_page("flag", desk_view, full=full, search=search)


@blueprint.post("/flags/<flag_key>/match")
@staff(*DESK)
def match(event: Event, flag_key: str) -> Response:
    matched = flag_review.match(me(), event, flag_key, request.form.get("account_id", 0, type=int))
    more = _("Matched. It may name someone else too: match them as well, then mark it as seen.")
    return done(_("Matched.") if matched.seen_at else more, "desk.to_match", event=event)


@blueprint.post("/flags/<flag_key>/dismiss")
@staff(*DESK)
def dismiss(event: Event, flag_key: str) -> Response:
    flag_review.dismiss_guess(me(), event, flag_key, request.form.get("account_id", 0, type=int))
    return done(
        _("The flag does not apply to them. It stays hidden from them."), "desk.flag", event=event, flag_key=flag_key
    )


@blueprint.post("/flags/seen")
@staff(*DESK)
def mark_seen(event: Event) -> Response:
    flag_review.mark_seen(me(), event, request.form.getlist("key")[:TO_MATCH_A_PAGE])
    return done(_("Marked as seen. It still applies if someone of that name signs up."), "desk.to_match", event=event)


@blueprint.get("/log")
@staff(Staff.SAFETY)
def read_log(event: Event) -> Response:
    desk_view = desk_view_for(me(), event)
    view = "changes" if request.args.get("show") == "changes" else "reading"
    paged = paginate(
        access_log.entries(desk_view).where(~access_log.IS_READING if view == "changes" else access_log.IS_READING)
    )
    people = flag_review.people_by_id(
        event, {who for each in paged.items for who in (each.actor_id, each.subject_id) if who}
    )
    return desk_page("log", desk_view, paged=paged, view=view, people=people, describe=access_log.describe)
