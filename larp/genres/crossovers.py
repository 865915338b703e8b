"""Taking things from another Genre of the same game, with whatever they need."""

from collections.abc import Iterable, Iterator
from itertools import islice

from larp.accounts.models import Actor
from larp.database import Json
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.genres.drafts import lock_content, save_content
from larp.genres.field_shapes import items_at, model_at, name_of, names_in, needs_of, with_items, with_mentions
from larp.genres.models import GenreDraft
from rules.names import PART

TAKEABLE = ("archetypes", "factions", "qualities", "talents", "events", "skills", "attributes", "equipment")


def list_missing_items(draft: GenreDraft, source: Json) -> dict[str, list[Json]]:
    """What the source has and the draft lacks, by list."""
    if source["game"] != draft.game:
        raise Refused(_("That Genre is for another game, so its rules would mean nothing here."))
    return {path: items for path in TAKEABLE if (items := _lacking(draft.content, source, path))}


def borrow_items(actor: Actor, draft: GenreDraft, source: Json, chosen: Iterable[tuple[str, str]]) -> list[str]:
    """Copy each chosen (list, id) and whatever it needs into the draft. Return the names of all that came."""
    content, offered = lock_content(actor, draft), list_missing_items(draft, source)
    waiting = [(path, key) for path, key in chosen if any(each["id"] == key for each in offered.get(path, ()))]
    if not waiting:
        raise Refused(_("Tick at least one thing that the Genre does not have yet."))
    taken: dict[tuple[str, str], Json] = {}
    for path, key in waiting:
        item = next((each for each in _lacking(content, source, path) if each["id"] == key), None)
        if item and (path, key) not in taken:
            taken[path, key] = item
            waiting += [(each, need) for lists, need in needs_of(model_at(draft.game, path), item) for each in lists]
            if path == "name_styles":
                waiting += [(path, lender) for lender in _lenders(source, item)]
            if path == "archetypes":
                waiting += [("qualities", e["id"]) for e in items_at(source, "qualities") if e.get("archetype") == key]

    def will_have(lists: tuple[str, ...], key: str) -> bool:
        return key in names_in(content, lists) or any((path, key) in taken for path in lists)

    for (path, _key), item in taken.items():
        fitted = with_mentions(model_at(draft.game, path), item, will_have)
        content = with_items(content, path, [*items_at(content, path), fitted])
    names = list(map(name_of, taken.values()))
    save_content(draft, _noted(content, source, names))
    return names


def _lacking(content: Json, source: Json, path: str) -> list[Json]:
    held = names_in(content, (path,))
    return [each for each in items_at(source, path) if each["id"] not in held]


def _lenders(source: Json, style: Json) -> Iterator[str]:
    """The name styles whose parts this one uses."""
    for part in PART.findall(" ".join(style["feminine"] + style["masculine"] + style["neutral"])):
        holders = (each["id"] for each in (style, *source["name_styles"]) if part in each.get("parts", ()))
        yield from islice(holders, 1)


def _noted(content: Json, source: Json, names: list[str]) -> Json:
    notes = {each["id"]: each for each in items_at(content, "crossovers")}
    note = notes.get(source["id"], {"id": source["id"], "title": source["name"], "text": ""})
    notes[source["id"]] = note | {"text": ", ".join(filter(None, (note["text"], *names)))}
    return with_items(content, "crossovers", list(notes.values()))
