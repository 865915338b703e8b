import sqlalchemy as sa

from larp.characters import drafts, lifecycle, reversals
from larp.characters.models import Character
from larp.database import session
from larp.play import consequences, ledger_entries
from larp.play.consequences import Blow
from tests.support.app import on_both_databases
from tests.support.characters import character


@on_both_databases
def test_the_builder_is_closed_only_while_an_entry_from_the_table_stands(event, director):
    who = character(event)
    drafts.open_draft(who.player, who)

    def is_open():
        listed = session.scalars(sa.select(Character).where(drafts.is_unfinished(event))).all() == [who]
        assert listed == (not drafts.why_closed(who.player, who)) == (not drafts.why_closed(director, who))
        return listed

    first, second = (
        consequences.take_consequence(director, who, Blow(name, "body", 1), name) for name in ("Cut", "Bruise")
    )
    assert not is_open()
    ledger_entries.undo(director, second)
    assert not is_open()
    reversals.reverse(director, first, "A slip")
    assert is_open()

    third = consequences.take_consequence(director, who, Blow("Cut", "body", 1), "again")
    lifecycle.enter_play([who.id])
    ledger_entries.undo(director, third)
    assert not is_open()
