"""The story of the demo's next event. Its words are in story.yaml."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import yaml

from larp.accounts.models import HOST, Account
from larp.casting import preferences, roles
from larp.casting.content import within
from larp.casting.models import Role
from larp.casting.parts import parts_of
from larp.casting.publishing import placement_of
from larp.consent.calibration import limits_of
from larp.events.models import Event
from larp.foundation.database import Json
from larp.registration.models import Registration
from larp.story import downtime, pages, pitches, review, scenes, ties
from larp.story.models import Audience, MissiveKind, PageKind, Piece, PitchKind
from larp.story.release import release

PLAYER = "player"


def write_roles(event: Event, director: Account, hopefuls: Sequence[Registration]) -> dict[str, int]:
    """Before casting. Gives the characters' ids, by key. In a small demo some roles stay uncast, as loose ends."""
    wanted = [roles.RoleDetails(written=True, **each) for each in _script()["roles"].values()]
    written = roles.add_roles(director, event, [roles.with_usual_content(event, each) for each in wanted])
    characters = {key: role.character_id or 0 for key, role in zip(_script()["roles"], written, strict=True)}
    _write_pages(event, director, characters, naming_the_player=False)
    _find_takers(event, written, hopefuls)
    return characters


def tell(event: Event, director: Account, characters: Mapping[str, int], everyone: Sequence[Registration]) -> None:
    """After casting, when the first player has a character to write for."""
    player = everyone[0]
    if placement := placement_of(player):
        characters = {**characters, PLAYER: placement.character_id}
    _write_pages(event, director, characters, naming_the_player=True)
    pieces: list[Piece] = [
        page
        for page in pages.pages_of(director, event)
        if page.audience is not Audience.STAFF and page.kind is not PageKind.SECRET
    ]
    for one, other, *words in _script()["ties"]:
        pieces.append(ties.add_tie(director, event, characters[one], characters[other], ties.TieDetails(*words)))
    for scene in _script()["scenes"]:
        plan = {name: scene[name] for name in ("title", "place", "minutes", "briefing", "announced") if name in scene}
        starts, cast = (
            scene["day"] * scenes.A_DAY + scene["hour"] * 60,
            [characters[key] for key in scene["characters"]],
        )
        pieces.append(
            scenes.write_scene(director, event, scenes.SceneDetails(starts=starts, character_ids=cast, **plan))
        )
    release(director, event, pieces)
    review.release_waiting(HOST, event, [item.key for item in review.list_waiting(HOST, event)])
    idea = "What if the veterans are let in on Saturday night, so that the Senate meets with an audience?"
    pitch = pitches.make_pitch(everyone[-1].account, event, PitchKind.STORY, "Open the gate a day early", idea)
    pitches.comment(
        player.account, event, pitch, "Yes, and one of us should have to steal the key.", counter_pitch=True
    )
    letter = "I ask at every wharf in Ostia whether anyone has ever unloaded the *Fortunate Heron*."
    downtime.send(player.account, player, MissiveKind.ACTION, "Asking after a ship", letter)


@cache
def _script() -> Json:
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))


def _write_pages(event: Event, director: Account, characters: Mapping[str, int], *, naming_the_player: bool) -> None:
    for page in _script()["pages"]:
        if (PLAYER in (named := page.get("characters", []))) == naming_the_player:
            words = {name: page[name] for name in ("title", "body", "faction", "content") if name in page}
            readers: Json = {
                "audience": Audience(page["audience"]),
                "character_ids": [characters[key] for key in named],
            }
            pages.write_page(director, event, pages.PageDetails(PageKind(page["kind"]), **words | readers))


def _find_takers(event: Event, written: Sequence[Role], hopefuls: Sequence[Registration]) -> None:
    """For each role, someone whose limits allow it wishes for it above all."""
    free, parts = list(hopefuls[:100]), parts_of(event)
    limits = limits_of(event, [each.id for each in free])
    for role in written:
        if taker := next((each for each in free if within(parts[role.id].content, limits[each.id])), None):
            free.remove(taker)
            taker.wished_archetypes, taker.wished_factions = [role.archetype], [role.faction]
            taker.refused_archetypes = []
            preferences.rank_roles(HOST, taker, {str(role.id): 1})
