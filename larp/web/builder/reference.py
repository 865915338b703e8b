"""The public rules reference: of a campaign's own pack, and of each built-in Genre."""

from functools import lru_cache

from flask import request

import rules
from larp.characters.access import DIRECTING
from larp.events.models import Campaign
from larp.events.rights import Scope, roles_of
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Paged, Response, page, page_number, pages
from rules.setting import secrets_of
from rules.views import ReferenceEntry

blueprint = pages("reference")
Found = tuple[rules.ReferenceSection, ReferenceEntry]


@blueprint.get("/rules")
@public
def index() -> Response:
    return page("builder/genres.html", genres=[rules.load_genre(each) for each in rules.builtin_ids()])


@blueprint.get("/rules/<slug:genre_id>")
@public
def builtin(genre_id: str) -> Response:
    if genre_id not in rules.builtin_ids():
        raise NotFound(_("There is no Genre called “%(id)s”.", id=genre_id))
    return _reference(rules.load_genre(genre_id))


@blueprint.get("/campaigns/<slug:campaign>/rules")
@public
def show(campaign: Campaign) -> Response:
    return _reference(campaign.genre, secrets=_directs(campaign))


def _directs(campaign: Campaign) -> bool:
    """Whether the reader directs the campaign or one of its events."""
    scopes: list[Scope] = [campaign, *campaign.events] if (account := viewer()) else []
    return account is not None and any(roles_of(account, each).intersection(DIRECTING) for each in scopes)


def _reference(genre: rules.Genre, *, secrets: bool = False) -> Response:
    sections, search = _sections(genre), request.args.get("search", "")[:100].strip()
    if secrets and (hidden := secrets_of(genre.pack)).entries:
        sections += (hidden,)
    found = _search(genre, search) if search else []
    number = page_number(len(found), size := 30)
    return page(
        "builder/reference.html",
        genre=genre,
        sections=sections,
        section=next((each for each in sections if each.id == request.args.get("section")), None),
        search=search,
        paged=Paged(found[(number - 1) * size : number * size], number, len(found), size),
    )


def _search(genre: rules.Genre, search: str) -> list[Found]:
    """Entries with every word. Those with the words in a name come first, the shortest name first."""
    words = fold(search).split()
    hits = [(names, found) for names, text, found in _index(genre) if all(word in text for word in words)]
    named = sorted((hit for hit in hits if all(word in hit[0] for word in words)), key=lambda hit: len(hit[1][1].name))
    return [found for _names, found in named + [hit for hit in hits if hit not in named]]


@lru_cache(maxsize=16)
def _sections(genre: rules.Genre) -> tuple[rules.ReferenceSection, ...]:
    return genre.reference()


@lru_cache(maxsize=16)
def _index(genre: rules.Genre) -> list[tuple[str, str, Found]]:
    index = []
    for section in _sections(genre):
        for entry in section.entries:
            names = fold(" ".join((entry.name, *entry.aliases)))
            rest = fold(
                " ".join((section.name, entry.summary, *(f"{each.label} {each.value}" for each in entry.facts)))
            )
            index.append((names, f"{names} {rest}", (section, entry)))
    return index
