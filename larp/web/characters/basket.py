"""A basket that lives in its form, so that it needs no script and no storage."""

from dataclasses import dataclass

from flask import request

import rules
from larp.characters.rule_refusals import bad_input_refused
from larp.database import Json
from larp.web.characters.controls import answers_sent, purchases_sent


@dataclass(frozen=True)
class Basket:
    purchases: list[Json]
    # Whether its lines or their questions differ from those that were posted.
    reshaped: bool = True


def prefix_of(place: int) -> str:
    return f"line{place}."


def basket_sent(genre: rules.Genre) -> Basket:
    """The posted lines with their answers, and with the one added or removed."""
    with bad_input_refused():
        lines = purchases_sent("line")
        rules.check_basket_size(lines)
        filled = [genre.fill_purchase(line, answers_sent(prefix_of(place))) for place, line in enumerate(lines)]
        kept = [line for place, line in enumerate(filled) if request.form.get("remove") != str(place)]
        kept += purchases_sent("add")
        rules.check_basket_size(kept)
        same = _questions(genre, kept) == _questions(genre, lines)
    return Basket(kept, reshaped=not same)


def _questions(genre: rules.Genre, purchases: list[Json]) -> list[object]:
    return [[(field.key, field.options) for field in genre.purchase_fields(each)] for each in purchases]
