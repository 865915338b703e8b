"""Where casters release what writers have added to a published cast."""

from flask import request

from larp.casting.content import topic_names
from larp.casting.role_summaries import summarise_roles
from larp.events.models import Event
from larp.foundation.i18n import _, ngettext
from larp.story import caster_review
from larp.story.content_limits import key_of
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages

blueprint = pages("content_review", "/events/<slug:event>/content-to-release")


@blueprint.get("")
@staff(*caster_review.REVIEWERS)
def index(event: Event) -> Response:
    items = caster_review.list_waiting(me(), event)
    return page(
        "story/review.html",
        event=event,
        items=items,
        names=caster_review.names_of(items),
        parts=summarise_roles(event) if any(item.is_role for item in items) else {},
        withheld={key_of(piece): piece for piece in caster_review.list_withheld(me(), event)},
        topics=topic_names(event),
    )


@blueprint.post("/release")
@staff(*caster_review.REVIEWERS)
def release(event: Event) -> Response:
    keys = set(request.form.getlist("item"))
    if (count := caster_review.release_waiting(me(), event, keys)) < len(keys):
        news = _("%(count)s released. The rest had changed since you opened the page.", count=count)
        return done(news, "content_review.index", tone="warning", event=event)
    return done(ngettext("It is released.", "%(num)s are released.", count), "content_review.index", event=event)


@blueprint.post("/send-back")
@staff(*caster_review.REVIEWERS)
def send_back(event: Event) -> Response:
    caster_review.send_back(me(), event, request.form["item"])
    return done(_("It is back with its writers, who are given no reason."), "content_review.index", event=event)
