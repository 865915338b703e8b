"""The demo's stories. The next event's words are in story.yaml, and the played one's in lupercalia.yaml."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import yaml

from larp.accounts.models import HOST, Account
from larp.casting import preferences, role_fields, roles
from larp.casting.content import is_within_limits
from larp.casting.models import Need, Role
from larp.casting.publishing import placement_of
from larp.casting.role_summaries import summarise_roles
from larp.consent.calibration import limits_of
from larp.database import Json
from larp.events.models import Event
from larp.registration.models import Registration
from larp.story import caster_review, downtime, pages, pitches, scenes
from larp.story.models import Audience, DowntimeKind, PageKind, Piece, PitchKind
from larp.story.release import release
from larp.ties import tie_writing

PLAYER = "player"
# Whether each of the group's own fields is for the player.
FIELDS = {"Costume notes": True, "Director's notes": False}


def write_roles(
    event: Event, director: Account, newcomers: Sequence[Registration], script: str = "story"
) -> dict[str, int]:
    """Add the script's written roles, before casting. Return the characters' ids, by key."""
    for title, for_player in FIELDS.items():
        role_fields.add_field(director, event, title, for_player=for_player)
    listed = _script(script)["roles"]
    wanted = [roles.RoleDetails(written=True, **each | {"need": Need(each["need"])}) for each in listed.values()]
    written = roles.add_roles(director, event, [roles.with_usual_content(event, each) for each in wanted])
    characters = {key: role.character_id or 0 for key, role in zip(listed, written, strict=True)}
    _write_pages(event, director, characters, script, naming_the_player=False)
    _write_ties(event, director, characters, script, naming_the_player=False)
    _fit_to_players(event, written, newcomers)
    return characters


def write_story(
    event: Event, director: Account, characters: Mapping[str, int], everyone: Sequence[Registration]
) -> None:
    """Add the story that needs a published cast."""
    player = everyone[0]
    if placement := placement_of(player):
        characters = {**characters, PLAYER: placement.character_id}
    _write_pages(event, director, characters, "story", naming_the_player=True)
    _write_ties(event, director, characters, "story", naming_the_player=True)
    pieces: list[Piece] = [
        page
        for page in pages.pages_of(director, event)
        if page.audience is not Audience.STAFF and page.kind is not PageKind.SECRET
    ]
    for scene in _script("story")["scenes"]:
        plan = {name: scene[name] for name in ("title", "place", "minutes", "briefing", "announced") if name in scene}
        starts, cast = (
            scene["day"] * scenes.A_DAY + scene["hour"] * 60,
            [characters[key] for key in scene["characters"]],
        )
        pieces.append(
            scenes.write_scene(director, event, scenes.SceneDetails(starts=starts, character_ids=cast, **plan))
        )
    release(director, event, pieces)
    caster_review.release_waiting(HOST, event, [item.key for item in caster_review.list_waiting(HOST, event)])
    idea = "What if the veterans are let in on Saturday night, so that the Senate meets with an audience?"
    pitch = pitches.make_pitch(everyone[-1].account, event, PitchKind.STORY, "Open the gate a day early", idea)
    pitches.comment(
        player.account, event, pitch, "Yes, and one of us should have to steal the key.", counter_pitch=True
    )
    letter = "I ask at every wharf in Ostia whether anyone has ever unloaded the Fortunate Heron."
    downtime.send(player.account, player, DowntimeKind.ACTION, "Asking after a ship", letter)


@cache
def _script(name: str) -> Json:
    return dict(yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes()))


def _write_pages(
    event: Event, director: Account, characters: Mapping[str, int], script: str, *, naming_the_player: bool
) -> None:
    for page in _script(script)["pages"]:
        if (PLAYER in (named := page.get("characters", []))) == naming_the_player:
            words = {name: page[name] for name in ("title", "body", "faction", "content") if name in page}
            readers: Json = {
                "audience": Audience(page["audience"]),
                "character_ids": [characters[key] for key in named],
            }
            pages.write_page(director, event, pages.PageDetails(PageKind(page["kind"]), **words | readers))


def _write_ties(
    event: Event, director: Account, characters: Mapping[str, int], script: str, *, naming_the_player: bool
) -> None:
    written = [
        tie_writing.add_tie(director, event, characters[one], characters[other], tie_writing.TieDetails(*words))
        for one, other, *words in _script(script)["ties"]
        if (PLAYER in (one, other)) == naming_the_player
    ]
    release(director, event, written)


def _fit_to_players(event: Event, written: Sequence[Role], newcomers: Sequence[Registration]) -> None:
    """A role for which a small demo has nobody becomes optional. Every third is somebody's first wish."""
    free, parts = list(newcomers[:100]), summarise_roles(event)
    limits = limits_of(event, [each.id for each in free])
    for number, role in enumerate(written):
        willing = (each for each in free if role.archetype not in each.refused_archetypes)
        if taker := next((each for each in willing if is_within_limits(parts[role.id].content, limits[each.id])), None):
            free.remove(taker)
            if number % 3 == 0:
                preferences.rank_roles(HOST, taker, {str(role.id): 1})
        else:
            role.need = Need.OPTIONAL
