"""Sheets of an invented running campaign's characters, and importing them in a line."""

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.characters.models import Character
from larp.database import session
from larp.transfer.characters.importing import import_characters
from larp.transfer.characters.planning import Rulings, plan_import
from larp.transfer.sheets import Corrections, File

VETERANS = """\
Player,Email,Date of birth,Character,Faction,Archetype,Body,Heart,Mind,Soul,Fighting,Notice,Medicine,Qualities,XP
Ana Pike,ana@example.org,1991-03-21,Dacia,Liberti,Gladiator,5,3,2,3,6,2,,Specialized Training (Fighting); Sixth Sense,40
Ben Holt,ben@example.org,1985-08-15,Rufus,Plebeians,Merchant,2,4,4,3,1,3,1,Literacy (Greek); Literacy (Latin),21
"""
BREAKING = VETERANS + "Cy Dunn,cy@example.org,1979-12-30,Nerva,The Collegia,Criminal,3,3,4,3,2,3,4,,30\n"


def planned(event, content, *, by=HOST, columns=None, answers=None, **rulings):
    file = File("characters.csv", content.encode() if isinstance(content, str) else content)
    return plan_import(by, event, file, Corrections(columns or {}, answers or {}), Rulings(**rulings))


def brought_in(event, content=VETERANS, *, by=HOST, **options):
    """The import's record, or None if it changed nothing."""
    return import_characters(by, planned(event, content, by=by, **options))


def cast_of(event):
    """The campaign's characters, by name."""
    query = sa.select(Character).filter_by(campaign_id=event.campaign_id).execution_options(populate_existing=True)
    return {each.name: each for each in session.scalars(query.order_by(Character.id))}
