"""The demo's props, a letter for one packet, and a knife that tells its story to whoever scans it."""

from collections.abc import Mapping, Sequence

from larp.accounts.models import HOST, Account
from larp.casting.publishing import placement_of
from larp.events.features import turn_feature
from larp.events.models import Event, EventFeature
from larp.props.inventory import PropDetails, mark_packed, save_prop, scene_titles
from larp.registration.models import Registration
from larp.story.models import Audience, PageKind
from larp.story.pages import PageDetails, write_page
from larp.story.release import release

LETTER = """To the one who asks so many questions at the wharves,

The *Fortunate Heron* never left Ostia. Come to the shrine after dark, and bring the key that is with this letter.

A friend, for now"""
KNIFE = "The handle is olive wood, worn pale. Under the binding someone has scratched a baker's mark."


def add_props(event: Event, director: Account, characters: Mapping[str, int], everyone: Sequence[Registration]) -> None:
    turn_feature(HOST, event, EventFeature.PROPS)
    player, scenes = everyone[0], list(scene_titles(event))
    own = [placement.character_id] if (placement := placement_of(player)) else []
    letter = PageDetails(PageKind.HANDOUT, "A letter with no seal", LETTER, Audience.CHARACTERS, character_ids=own)
    clue = PageDetails(PageKind.HANDOUT, "A kitchen knife", KNIFE, Audience.FINDER, in_packets=False)
    handouts = [write_page(director, event, each) for each in (letter, clue)]
    release(director, event, handouts)
    wanted = [
        PropDetails(
            "Latex knife",
            1,
            "Red crate",
            director.id,
            "It is the baker's. The heir borrowed it.",
            [characters["heir"]],
            scenes[:1],
            "A kitchen knife",
            page_id=handouts[1].id,
        ),
        PropDetails(
            "Brass key",
            1,
            "Red crate",
            director.id,
            "Opens the chest in the shrine.",
            own,
            public_name="A small key",
            in_envelopes=True,
        ),
        PropDetails("Loaves", 12, "Bakery, to collect on the way", player.account_id, scene_ids=scenes[1:2]),
        PropDetails("Wax tablet and stylus", 2, "Club cupboard", character_ids=[characters["scribe"]]),
    ]
    props = [save_prop(director, event, each) for each in wanted]
    mark_packed(director, event, [props[0].id], packed=True)
