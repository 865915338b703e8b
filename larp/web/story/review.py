"""Where casters release what writers have added to a published cast."""

from flask import request

from larp.casting.content import topic_names
from larp.casting.parts import parts_of
from larp.events.models import Event
from larp.foundation.i18n import _, ngettext
from larp.story import review
from larp.story.allowance import key_of
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages

blueprint = pages("content_review", "/events/<slug:event>/content-to-release")


@blueprint.get("")
@staff(*review.REVIEWERS)
def index(event: Event) -> Response:
    items = review.list_waiting(me(), event)
    return page(
        "story/review.html",
        event=event,
        items=items,
        names=review.names_of(items),
        parts=parts_of(event) if any(item.is_role for item in items) else {},
        withheld={key_of(piece): piece for piece in review.list_withheld(me(), event)},
        topics=topic_names(event),
    )


@blueprint.post("/release")
@staff(*review.REVIEWERS)
def release(event: Event) -> Response:
    keys = set(request.form.getlist("item"))
    if (count := review.release_waiting(me(), event, keys)) < len(keys):
        news = _("%(count)s released. The rest had changed since you opened the page.", count=count)
        return done(news, "content_review.index", tone="warning", event=event)
    return done(ngettext("It is released.", "%(num)s are released.", count), "content_review.index", event=event)


@blueprint.post("/send-back")
@staff(*review.REVIEWERS)
def send_back(event: Event) -> Response:
    review.send_back(me(), event, request.form["item"])
    return done(_("It is back with its writers, who are given no reason."), "content_review.index", event=event)
