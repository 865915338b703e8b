"""Telling a shop's tickets from its T-shirts, whose rows are not people."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from larp.foundation.i18n import _
from larp.transfer.signups.cell_questions import PRODUCT, Answers, CellQuestion
from larp.transfer.signups.words import Options, fold, mentions


class Sale(NamedTuple):
    product: str
    name: str
    buyer: str
    """What the rows of one order have in common."""
    has_birth_date: bool


def sort_products(
    sales: Sequence[Sale], tickets: Mapping[str, str], answers: Answers
) -> tuple[set[str], list[CellQuestion]]:
    """The products that give no place, and the questions about those that may or may not."""
    by_product: dict[str, list[Sale]] = defaultdict(list)
    bought: dict[str, set[str]] = defaultdict(set)
    for sale in sales:
        if sale.product:
            by_product[sale.product].append(sale)
            if sale.name:
                bought[sale.buyer].add(sale.product)
    own = Options(tickets)
    kinds = {product: "ticket" if own.one(product) else _kind(product) for product in by_product}
    holders = {product: {(sale.buyer, fold(sale.name)) for sale in by_product[product]} for product in by_product}
    held = set().union(*(holders[product] for product, kind in kinds.items() if kind == "ticket"))
    has_dates = any(sale.has_birth_date for sale in sales)
    extras, unsettled = set(), []
    for product, kind in kinds.items():
        theirs, is_doubtful = by_product[product], False
        if not kind and len(kinds) > 1:
            beside = [
                (sale.buyer, fold(sale.name)) in held if sale.name else bool(bought[sale.buyer] - {product})
                for sale in theirs
            ]
            # Bought only beside a ticket, it admits nobody. Bought alone as well, it might.
            kind = "extra" if all(beside) else ""
            is_bare = has_dates and not any(sale.has_birth_date for sale in theirs)
            is_doubtful = not kind and (any(beside) or is_bare or mentions("services", product))
        said = answers.to(product, PRODUCT, ["product", product])
        if said or is_doubtful or kind == "extra":
            group = _("Which of these products give a place at the event?")
            asked = answers.ask(CellQuestion(product, product, group, PRODUCT, said or kind))
            unsettled += [] if asked.chosen else [asked]
        if (said or kind) == "extra":
            extras.add(product)
    return extras, unsettled


def is_merchandise(text: str) -> bool:
    return _kind(text) == "extra"


def _kind(product: str) -> str:
    is_ticket = mentions("admission", product)
    # "Ticket with T-shirt" gives a place, "Crew T-shirt" does not, and "Bus ticket" may be either.
    is_bundle = mentions("included", product) or "+" in product or "&" in product
    if mentions("merchandise", product) and not is_bundle:
        return "extra"
    return "ticket" if is_ticket and (is_bundle or not mentions("services", product)) else ""
