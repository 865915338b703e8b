"""A player's own page for one event. Each feature adds a card."""

from collections.abc import Callable
from datetime import timedelta

from markupsafe import Markup

from larp.checkin import who_is_on_site
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.i18n import _l
from larp.registration.lookup import own_registration
from larp.registration.models import Registration, Status
from larp.web.builder import overview as builder
from larp.web.casting.players import role_card
from larp.web.consent.own import consent_card
from larp.web.crew import own as own_shifts
from larp.web.door import tickets as door_tickets
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages
from larp.web.printing.own import printing_card
from larp.web.privacy import retention
from larp.web.props import labels as prop_labels
from larp.web.registration import own_place
from larp.web.roster import own_messages, rooms
from larp.web.runs import ranking
from larp.web.story import own as story
from larp.web.surveys import own as surveys

blueprint = pages("me")

Card = Callable[[Registration], Markup | None]

# What asks something of the player comes first.
CARDS: list[Card] = [
    surveys.card,
    own_place.card,
    ranking.card,
    role_card,
    builder.card,
    consent_card,
    door_tickets.card,
    printing_card,
    story.card,
    own_shifts.card,
    prop_labels.card,
    rooms.card,
    own_messages.card,
    story.contract_card,
    retention.card,
]
ON_ARRIVING: list[Card] = [door_tickets.card, story.contract_card]
IN_PLAY: list[Card] = [story.contract_card, own_shifts.card, role_card, story.card]
TRAVEL = timedelta(days=1)
# The page is long on a phone, so it opens with links to these cards, by their ids.
JUMPS: dict[Card, tuple[str, str]] = {
    door_tickets.card: ("ticket", _l("Ticket")),
    role_card: ("role", _l("Role")),
    story.card: ("story", _l("Story")),
    consent_card: ("consent", _l("Safety")),
}


@blueprint.get("/events/<slug:event>/me")
@signed_in
def show(event: Event) -> Response:
    registration = own_registration(me(), event)
    order = dict.fromkeys([*_wanted_now(registration), *CARDS])
    cards = {render: card for render in order if (card := render(registration))}
    jumps = [jump for render, jump in JUMPS.items() if render in cards]
    return page("me.html", event=event, cards=cards.values(), jumps=jumps)


def _wanted_now(registration: Registration) -> list[Card]:
    """The cards that go to the top while the event is on."""
    event = registration.event
    if registration.status is not Status.CONFIRMED or not event.starts_at - TRAVEL <= clock.now() < event.ends_at:
        return []
    return IN_PLAY if who_is_on_site.where_is(registration).on_site else ON_ARRIVING
