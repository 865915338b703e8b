"""Reading back the controls of ``characters/controls.html``, and choosing which offers they show."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import request

import rules
from larp.characters.rule_refusals import bad_input_refused, check_storable
from larp.database import Json
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from rules.answers import answer_to

MOST_FOUND = 60


def answers_sent(prefix: str = "") -> rules.Answers:
    """The posted answers to fields that were rendered with this prefix."""
    return {name.removeprefix(prefix): texts for name, texts in request.form.lists() if name.startswith(prefix)}


def with_answers(fields: Sequence[rules.SheetField], answers: rules.Answers) -> list[rules.SheetField]:
    """The fields holding what was typed, for a form that failed."""
    with bad_input_refused():
        typed = {each.key: answer_to(each, answers[each.key]) for each in fields if each.key in answers}
    values = {key: tuple(value) if isinstance(value, list) else value for key, value in typed.items()}
    return [replace(each, value=values.get(each.key, each.value)) for each in fields]


def purchase_sent(name: str = "add") -> Json | None:
    """The purchase of the offer whose button was pressed, if one was."""
    purchases = purchases_sent(name)
    return purchases[0] if purchases else None


def purchases_sent(name: str) -> list[Json]:
    """Purchases posted as JSON, one a value. The rules have yet to check them."""
    try:
        purchases = [json.loads(text) for text in request.form.getlist(name)]
        if all(isinstance(purchase, dict) for purchase in purchases):
            check_storable(purchases)
            return purchases
    except (ValueError, RecursionError):
        pass
    raise Refused(_("A purchase in this form cannot be read. Reload the page and choose it again."))


@dataclass(frozen=True)
class OfferList:
    """The offers to show: one group's, or every group's that match a search."""

    offers: list[rules.Offer]
    groups: list[str]
    group: str
    search: str
    within_reach: bool
    left_out: int = 0
    """How many more match the search."""


def filter_offers(offers: Sequence[rules.Offer]) -> OfferList:
    """Apply the request's ``search``, ``group`` and ``within_reach``. What can be taken comes first."""
    search, within_reach = request.values.get("search", "")[:100], bool(request.values.get("within_reach"))
    groups = list(dict.fromkeys(offer.group for offer in offers))
    group = request.values.get("group", "")
    if group not in groups:
        group = groups[0] if groups else ""
    if words := fold(search).split():
        found = [offer for offer in offers if _mentions(words, offer.name, offer.summary, *offer.aliases)]
        found.sort(key=lambda offer: not _mentions(words, offer.name, *offer.aliases))
    else:
        found = sorted((offer for offer in offers if offer.group == group), key=lambda offer: bool(offer.locked))
    if within_reach:
        found = [offer for offer in found if offer.affordable and not offer.locked]
    shown = found[:MOST_FOUND] if words else found
    return OfferList(shown, groups, group, search, within_reach, len(found) - len(shown))


def _mentions(words: list[str], *texts: str) -> bool:
    folded = fold(" ".join(texts))
    return all(word in folded for word in words)
