"""Something to find at the demo's table: a scene's Call Sheet, and someone who is hurt."""

from larp.accounts.models import Account
from larp.casting.publishing import placements_of
from larp.events.models import Event
from larp.foundation.database import session
from larp.play import call_sheets, consequences
from larp.play.consequences import Blow

IN_THE_SCENE = 4


def set_a_scene(event: Event, director: Account, spared: Account) -> None:
    """The character of ``spared`` is left out, so that their sheet stays as the manual describes it."""
    placements = session.scalars(placements_of(event).limit(IN_THE_SCENE + 1))
    cast = [each.character for each in placements if each.character.player_id != spared.id][:IN_THE_SCENE]
    brawl = call_sheets.start(director, event, "A brawl on the Senate steps", "demo")
    for character in cast:
        call_sheets.call(director, brawl, character, "body", "fighting", 0)
    for character in cast[-1:]:
        consequences.suffer(director, character, Blow("Split lip", "body", 1), "demo")
