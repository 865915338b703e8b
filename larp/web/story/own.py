"""A player's side of the story: what they may read, their schedule, and the words that stop a scene."""

from flask import request
from markupsafe import Markup

from larp.casting.content import topic_names
from larp.crew.schedules import calendar_of, own_schedule
from larp.events.models import Event, EventState
from larp.events.safety_words import safety_words_of
from larp.foundation.i18n import _
from larp.registration.lookup import own_registration
from larp.registration.models import Registration, Status
from larp.story import stop_scene_alert
from larp.story.models import PageKind
from larp.story.reading import own_place, own_story
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, fragment, page, pages, paginate_list

blueprint = pages("story", "/events/<slug:event>/me")

PAGES_AT_ONCE = 20


def contract_card(registration: Registration) -> Markup | None:
    if registration.status is not Status.CONFIRMED or registration.event.state is not EventState.OPEN:
        return None
    return fragment("story/_contract_card.html", event=registration.event, words=safety_words_of(registration.event))


def card(registration: Registration) -> Markup | None:
    return fragment("story/_card.html", event=registration.event) if registration.status is Status.CONFIRMED else None


@blueprint.get("/story")
@signed_in
def read(event: Event) -> Response:
    search = request.args.get("q", "")[:100].strip()
    story = own_story(me(), own_place(me(), event)).matching(search)
    paged = paginate_list(
        [each for kind in reversed(PageKind) for each in story.pages if each.kind is kind], PAGES_AT_ONCE
    )
    return page(
        "story/read.html",
        event=event,
        story=story,
        paged=paged,
        search=search,
        topics=topic_names(event, for_players=True),
    )


@blueprint.get("/schedule")
@signed_in
def schedule(event: Event) -> Response:
    appointments = own_schedule(me(), own_place(me(), event))
    return page(
        "story/own_schedule.html", event=event, appointments=appointments, topics=topic_names(event, for_players=True)
    )


@blueprint.get("/schedule.ics")
@signed_in
def calendar(event: Event) -> Response:
    registration = own_place(me(), event)
    file = calendar_of(event, registration, own_schedule(me(), registration))
    return download(file, f"{event.slug}-schedule.ics", "text/calendar")


@blueprint.post("/not-in-my-contract")
@signed_in
def not_in_my_contract(event: Event) -> Response:
    if stop_scene_alert.call_safety_team(me(), own_registration(me(), event)):
        message = _("The safety team has been alerted. They may not see it at once: say the words, or step out.")
        return done(message, "me.show", event=event)
    message = _("This event has nobody on its safety team to alert. Say the words, and find any member of staff.")
    return done(message, "me.show", tone="warning", event=event)
