"""Purchases and holdings in a few words."""

from rules.errors import quoted
from rules.morra.inputs import BuyOff, Purchase, Raise
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import Holding
from rules.words import say

CONDITIONS = {"wound": say("Wound"), "taboo": say("Taboo"), "trigger": say("Trigger")}


def describe(book: Rulebook, purchase: Purchase) -> str:
    if isinstance(purchase, Raise):
        return f"{book.trait_name(purchase.trait)} +1"
    if isinstance(purchase, BuyOff):
        return say("Buy off %(flaw)s", flaw=quoted(purchase.buy_off))
    trait = purchase.skill or purchase.attribute
    choice = book.trait_name(trait) if trait else purchase.label
    name = book.quality_name(purchase.quality) + (f" ({choice})" if choice else "")
    return (
        say("%(quality)s, replacing %(old)s", quality=name, old=book.quality_name(purchase.replaces))
        if purchase.replaces
        else name
    )


def title(book: Rulebook, holding: Holding) -> str:
    choice = book.trait_name(holding.chosen) if holding.chosen else holding.label
    return f"{holding.quality.name} ({choice})" if choice else holding.quality.name


def subject(book: Rulebook, holding: Holding) -> str:
    """A holding's name to open a sentence with. A granted one also names the purchase behind it."""
    return (
        say("%(quality)s, from %(source)s,", quality=title(book, holding), source=holding.parent.quality.name)
        if holding.parent
        else title(book, holding)
    )
