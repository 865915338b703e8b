"""One search of an event for staff. Each kind is read by its own service, so nobody finds what they may not see."""

from dataclasses import dataclass

from larp.accounts.models import Actor
from larp.books.figures import Books, PayerFilter
from larp.casting.quotas import WRITERS
from larp.casting.role_summaries import summarise_roles
from larp.characters.access import SEEING
from larp.characters.character_search import find_characters
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import BOOKKEEPERS, is_general_staff, require, roles_of
from larp.registration.payments import reference_of
from larp.roster.filters import RosterFilter
from larp.roster.listing import Roster
from larp.story.pages import pages_of
from larp.story.reading import matches

MOST_SHOWN = 8
# One more than is shown tells that there are more.
_WINDOW = slice(MOST_SHOWN + 1)


@dataclass(frozen=True)
class Match:
    id: int
    name: str
    detail: str


def search_event(actor: Actor, event: Event, text: str) -> dict[str, list[Match]]:
    """Return the first matches of each kind that has any: people, payers, roles, characters and story."""
    require(actor, event, *Staff)
    held, found = roles_of(actor, event), {}
    if not any(letter.isalnum() for letter in text):
        return {}
    if is_general_staff(actor, event):
        found["people"] = _people(actor, event, text)
    # The books also know people by their payment reference, and are all that a treasurer has.
    if not held.isdisjoint(BOOKKEEPERS) and not found.get("people"):
        found["payers"] = _payers(actor, event, text)
    if not held.isdisjoint(WRITERS):
        roles = [each for each in summarise_roles(event).values() if each.written and matches(text, each.title)]
        found["roles"] = [Match(each.id, each.title, each.kind) for each in roles[_WINDOW]]
    if not held.isdisjoint(SEEING) and event.genre.has_sheets:
        characters = session.scalars(find_characters(actor, event, text).limit(_WINDOW.stop))
        found["characters"] = [
            Match(each.id, each.name, each.player.name if each.player else "") for each in characters
        ]
    if not held.isdisjoint(WRITERS):
        pages = [each for each in pages_of(actor, event) if matches(text, each.title, each.body)]
        found["story"] = [Match(each.id, each.title, each.kind.label) for each in pages[_WINDOW]]
    return {kind: each for kind, each in found.items() if each}


def _people(actor: Actor, event: Event, text: str) -> list[Match]:
    roster = Roster(actor, event)
    name, *details = columns = [roster.columns[key] for key in ("name", "status", "character") if key in roster.columns]
    return [
        Match(row.registration_id, row.text(name), " · ".join(filter(None, map(row.text, details))))
        for row in roster.lines(columns, roster.conditions(RosterFilter(q=text)), window=_WINDOW)
    ]


def _payers(actor: Actor, event: Event, text: str) -> list[Match]:
    payers = Books(actor, event).payers(PayerFilter(search=text), _WINDOW)
    return [
        Match(each.registration_id, each.name, reference_of(each.registration_id))
        for each in payers
        if each.registration_id
    ]
