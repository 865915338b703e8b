"""A player's own page for one event. Each feature adds a card."""

from collections.abc import Callable

from markupsafe import Markup

from larp.events.models import Event
from larp.registration.lookup import own_registration
from larp.registration.models import Registration
from larp.web.builder import overview as builder
from larp.web.casting.players import role_card
from larp.web.consent.own import consent_card
from larp.web.door import tickets as door_tickets
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages
from larp.web.printing.own import printing_card
from larp.web.privacy import retention
from larp.web.registration import own_place
from larp.web.roster import inbox, rooms
from larp.web.story import own as story

blueprint = pages("me")

CARDS: list[Callable[[Registration], Markup | None]] = [
    own_place.card,
    story.contract_card,
    consent_card,
    role_card,
    story.card,
    builder.card,
    door_tickets.card,
    printing_card,
    rooms.card,
    inbox.card,
    retention.card,
]


@blueprint.get("/events/<slug:event>/me")
@signed_in
def show(event: Event) -> Response:
    registration = own_registration(me(), event)
    return page("me.html", event=event, cards=[card for render in CARDS if (card := render(registration))])
