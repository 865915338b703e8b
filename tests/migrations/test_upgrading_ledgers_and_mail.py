"""Ledgers, awards and unsent mail as the first release stored them."""

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.characters import reversals
from larp.characters.models import Character, LedgerEntry
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.event_lifecycle import closing
from larp.mail.models import Mail
from tests.support.app import on_both_databases
from tests.support.characters import GLADIATOR


@on_both_databases
def test_a_closed_event_awards_nobody_again_and_an_old_inheritance_follows_a_reversal(upgraded):
    def fill(old):
        player = old.account("livia")
        person = old.person("livia", player)
        old.add("admission", registration_id=person)
        old.add("closing", exceptions={str(person): 8}, awarded={str(person): 8})
        own = {"campaign_id": 1, "player_id": player, "creation": GLADIATOR, "kind": "lead"}
        heir = old.add("character", name="Heir", standing="active", **own)
        gone = old.add("character", name="Gone", standing="dead", carry_percent=50, heir_id=heir, **own)
        old.add("ledger_entry", character_id=gone, kind="episode", amount=8, data={}, key=f"episode:{old.event}")
        old.add("ledger_entry", character_id=heir, kind="award", amount=4, data={"carried_from": gone})
        # One more than it has room for, as a reversal could leave it.
        crowded = {"specializations": {"fighting": ["Net", "Trident"]}}
        old.add("ledger_entry", character_id=heir, kind="details", data=crowded)

    event = upgraded(fill)
    heir = session.scalars(sa.select(Character).filter_by(name="Heir")).one()
    assert (closing.totals(event).given, closing.close_event(HOST, event), sheet_of(heir).balance) == (8, 0, 4)
    reversals.reverse(HOST, session.scalars(sa.select(LedgerEntry).filter_by(kind="episode")).one(), "Was not there")
    assert (closing.close_event(HOST, event), sheet_of(heir).balance) == (0, 0)
    assert sheet_of(heir).details.specializations == {"fighting": ("Net", "Trident")}


@on_both_databases
def test_an_offer_whose_mail_had_failed_is_known_as_one(upgraded):
    def fill(old):
        player = old.account("livia")
        for subject in ("Vestalia: A place is free for you", "Vestalia: You are on the waiting list"):
            old.add("mail", account_id=player, subject=subject, state="failed", failure="timed out")

    event = upgraded(fill)
    assert session.scalars(sa.select(Mail.offers_place).order_by(Mail.id)).all() == [True, False]
    assert event.calendar_sequence == 1
