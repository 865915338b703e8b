"""Invented characters, and shorthands for their ledgers."""

from larp.accounts.models import HOST
from larp.characters import ledger, lifecycle, spends
from larp.characters.models import LedgerEntry
from larp.characters.sheets import sheet_of
from larp.checkin.models import Admission
from larp.database import add, session
from tests.support import make

GLADIATOR = {
    "name": "Spurius the Net",
    "archetype": "gladiator",
    "faction": "liberti",
    "budget": "prime-time",
    "attributes": {"body": 2, "heart": 2},
    "skills": {"fighting": 3, "knowledge": 2},
}


def character(at, player=None, *, xp=0, owner=None, **choices):
    """An approved character who appears in the event: in Mystical Rome a bare gladiator, elsewhere a suggestion."""
    player = player or (owner.player if owner else make.account())
    creation = GLADIATOR if at.genre.id == "mystical-rome" else at.genre.new_creation({}, seed=1)
    made = lifecycle.create_character(at.campaign, creation | choices, player.id, owner_id=owner and owner.id)
    lifecycle.add_to_event([made], at)
    if xp:
        ledger.award(HOST, made, xp, "To begin with")
    return made


def spent(who, *basket, montage=""):
    """A spend, sent and settled. A purchase that is a plain id raises that trait."""
    purchases = [{"raise": each} if isinstance(each, str) else each for each in basket]
    spend = spends.submit(who.player, who, purchases, montage)
    spends.settle(spend)
    return spend


def book(who):
    """The ledger's entries, oldest first."""
    return session.scalars(ledger.entries_in(who).order_by(LedgerEntry.id)).all()


def balance(who):
    return sheet_of(who).balance


def attending(at, name=None, *, checked_in=True, **columns):
    """A registration at the event, and its character."""
    registration = make.registration(at, name, **columns)
    if checked_in:
        add(Admission(event_id=at.id, registration_id=registration.id))
    return registration, character(at, registration.account)
