"""Something to find at the demo's table: an act under way, one to come, and someone who is hurt."""

from larp.accounts.models import Account
from larp.casting.publishing import placements_of
from larp.database import session
from larp.events.models import Event
from larp.play import call_sheets, consequences
from larp.play.consequences import Blow

IN_THE_SCENE = 4


def set_a_scene(event: Event, director: Account, spared: Account) -> None:
    """Start an act and hurt a character, but not that of ``spared``, whose sheet the manual describes."""
    placements = session.scalars(placements_of(event).limit(IN_THE_SCENE + 1))
    cast = [each.character for each in placements if each.character.player_id != spared.id][:IN_THE_SCENE]
    brawl = call_sheets.start(director, event, "A brawl on the Senate steps", "demo")
    setup = "Dusk at the temple of Saturn. The cast has been asked to witness the counting of the treasury."
    conflict = "A third of the gold is lead, and the watch is at the door. Whoever is found inside takes the blame."
    cast_ids = [each.id for each in cast]
    call_sheets.start(director, event, "The empty vault", "vault", cast=cast_ids, setup=setup, conflict=conflict)
    for character in cast:
        call_sheets.add_character(director, brawl, character, "body", "fighting", 0)
    for character in cast[-1:]:
        consequences.take_consequence(director, character, Blow("Split lip", "body", 1), "demo")
