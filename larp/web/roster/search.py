"""The search in the menu: a person, a role or a page."""

from dataclasses import dataclass

from flask import request, url_for

from larp.events.models import Event, Staff
from larp.foundation.i18n import _l
from larp.foundation.text import fold
from larp.roster.filters import LONGEST_SEARCH
from larp.roster.search import MOST_SHOWN, Match, search_event
from larp.web.kit.access import may_use, staff
from larp.web.kit.identity import me
from larp.web.kit.navigation import Link, menu
from larp.web.kit.pages import Response, page, pages
from larp.web.roster.page_names import OTHER_WORDS, PAGES_OFF_THE_MENU

blueprint = pages("search", "/events/<slug:event>")


@dataclass(frozen=True)
class ResultGroup:
    heading: str
    # The page that lists every match.
    list_endpoint: str


GROUPS = {
    "people": ResultGroup(_l("People"), "roster.index"),
    "payers": ResultGroup(_l("Payments"), "payments.index"),
    "roles": ResultGroup(_l("Roles"), "roles.index"),
    "characters": ResultGroup(_l("Characters"), "characters.index"),
    "story": ResultGroup(_l("Story"), "writing.index"),
}


@blueprint.get("/search")
@staff(*Staff)
def index(event: Event) -> Response:
    text = request.args.get("q", "").strip()[:LONGEST_SEARCH]
    results = [
        (GROUPS[kind], [(each, _url_of(event, kind, each)) for each in found[:MOST_SHOWN]], len(found) > MOST_SHOWN)
        for kind, found in search_event(me(), event, text).items()
    ]
    return page("roster/search.html", event=event, text=text, results=results, links=_pages_called(event, text))


def _url_of(event: Event, kind: str, match: Match) -> str:
    if kind == "characters":
        return url_for("character.show", character_id=match.id)
    if kind == "roles":
        return url_for("roles.edit", event=event, role_id=match.id)
    if kind == "story":
        return url_for("pieces.show_page", event=event, page_id=match.id)
    return url_for("roster.person" if kind == "people" else "places.person", event=event, registration_id=match.id)


def _pages_called(event: Event, text: str) -> list[Link]:
    """The viewer's pages that have every word in their name, and then those that are known by them."""
    words, own_menu = fold(text).split(), menu()
    if not (words and own_menu):
        return []
    links = own_menu.links + [
        Link(label, url_for(endpoint, event=event))
        for endpoint, label in PAGES_OFF_THE_MENU.items()
        if may_use(endpoint)
    ]
    other = {url_for(endpoint, event=event): known_as for endpoint, known_as in OTHER_WORDS.items()}

    def has_words(name: str) -> bool:
        # From the start of a word, or "Ann" would find the scanner.
        return all(f" {word}" in f" {fold(name)}" for word in words)

    found = [link for link in links if has_words(f"{link.label} {other.get(link.url, '')}")]
    return sorted(found, key=lambda link: not has_words(str(link.label)))
