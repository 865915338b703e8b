"""What of the story reaches each player. Their pages, their search and their packets all start here."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.casting.content import Content
from larp.casting.models import Placement, Publication
from larp.casting.role_fields import player_fields
from larp.characters.models import Character
from larp.consent.self_only_checks import require_own
from larp.database import session
from larp.events.models import Event, EventFeature
from larp.foundation import clock
from larp.foundation.errors import Forbidden
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.lookup import own_registration
from larp.registration.models import Registration, Status
from larp.story.content_limits import ContentLimits, key_of
from larp.story.models import Audience, KeptStory, Page, PageKind, Piece, Scene
from larp.story.safety_checks import SafetyCheck
from larp.ties.models import Tie

NEW_FLAGS_WAIT = timedelta(days=1)


class Reader(NamedTuple):
    registration_id: int
    # In the published cast.
    character_id: int | None = None
    faction: str = ""


class HeldTie(NamedTuple):
    """A tie as one side reads it."""

    name: str
    text: str
    content: Content


class ScheduledScene(NamedTuple):
    """A scene on someone's schedule, with the part of its text that is theirs."""

    scene: Scene
    text: str
    # False for an announced scene that they are not in.
    called: bool


@dataclass
class Story:
    # The role's own fields that are for its player, by title.
    fields: dict[str, str] = field(default_factory=dict)
    pages: list[Page] = field(default_factory=list)
    ties: list[HeldTie] = field(default_factory=list)
    calls: list[ScheduledScene] = field(default_factory=list)

    def matching(self, search: str) -> "Story":
        return Story(
            {title: text for title, text in self.fields.items() if matches(search, title, text)},
            [page for page in self.pages if matches(search, page.title, page.body)],
            [tie for tie in self.ties if matches(search, tie.name, tie.text)],
            [call for call in self.calls if matches(search, call.scene.title, call.scene.place, call.text)],
        )


def matches(search: str, *texts: str) -> bool:
    """Whether every word is there, whatever its case and accents."""
    words = fold(search).split()
    whole = fold(" ".join(texts)) if words else ""
    return all(word in whole for word in words)


def own_place(account: Account, event: Event) -> Registration:
    registration = own_registration(account, event)
    if registration.status is not Status.CONFIRMED:
        raise Forbidden(_("The story is for those who have a place at this event."))
    return registration


def own_story(actor: Actor, registration: Registration) -> Story:
    require_own(actor, registration)
    played = sa.select(Character.id, Character.faction).join(Placement).filter_by(registration_id=registration.id)
    reader = Reader(registration.id, *session.execute(played).first() or ())
    return stories_of(registration.event, [reader], for_players=True)[registration.id]


def stories_of(event: Event, readers: Sequence[Reader], *, for_players: bool = False) -> dict[int, Story]:
    """Return each reader's story by registration id: what is released to them and keeps to limits and flags.

    In what players fetch for themselves, a new flag counts from the next publishing, or after a day. A tie that went
    at once would tell the flag's author that it matched, and the other player that there is one.
    """
    fields = player_fields(event, [reader.registration_id for reader in readers])
    stories = {reader.registration_id: Story(fields.get(reader.registration_id, {})) for reader in readers}
    playing = {reader.character_id: reader.registration_id for reader in readers if reader.character_id}
    pages, ties, scenes = _candidates(event, readers)
    vetting = SafetyCheck(
        event, [*ties, *scenes], as_of=_flags_count_from(event) if for_players and (ties or scenes) else None
    )
    _hand_out(event, pages, readers, stories)
    for tie in filter(vetting.allows, ties):
        for own, other in ((tie.character, tie.other_character), (tie.other_character, tie.character)):
            if own.id in playing and vetting.is_cast(other.id) and tie.is_told_to(own.id):
                stories[playing[own.id]].ties.append(HeldTie(other.name, tie.text_for(own.id), tie.content))
    for scene in filter(vetting.allows, scenes):
        cast = {playing[each]: scene.briefing for each in scene.character_ids if each in playing}
        texts = cast | dict.fromkeys(scene.crew_ids, f"{scene.briefing}\n\n{scene.crew_notes}".strip())
        for key in stories if scene.announced else texts.keys() & stories.keys():
            stories[key].calls.append(ScheduledScene(scene, texts.get(key, ""), key in texts))
    return stories


def withheld_among(event: Event, scenes: Collection[Scene], *, for_players: bool) -> set[Scene]:
    """Return those that are released, but that ``stories_of`` gives to nobody because of a limit or a flag."""
    if not (released := [scene for scene in scenes if scene.released]):
        return set()
    vetting = SafetyCheck(event, released, as_of=_flags_count_from(event) if for_players else None)
    return {scene for scene in released if not vetting.allows(scene)}


def keep_stories(event: Event, registration_ids: Collection[int]) -> None:
    """Store what these players may read now, so that erasing their limits later shows them no more or less."""
    played = sa.select(Placement.registration_id, Character.id, Character.faction).join(Placement.character)
    cast = {row[0]: Reader(*row) for row in session.execute(played.where(Placement.event_id == event.id))}
    readers = [cast.get(each, Reader(each)) for each in registration_ids]
    _pages, ties, scenes = _candidates(event, readers)
    kept: dict[int, list[Piece]] = {key: [*story.pages] for key, story in stories_of(event, readers).items()}
    shared: list[Piece] = [*ties, *scenes]
    vetting = SafetyCheck(event, shared)
    for piece in shared:
        for key in (vetting.people(piece) - vetting.past_limits(piece)) & kept.keys():
            kept[key].append(piece)
    session.execute(sa.delete(KeptStory).where(KeptStory.registration_id.in_(registration_ids)))
    for key, pieces in kept.items():
        if with_content := {key_of(piece): piece.content for piece in pieces if piece.content}:
            session.add(KeptStory(registration_id=key, pieces=with_content))


def _flags_count_from(event: Event) -> datetime:
    published = session.scalar(sa.select(sa.func.max(Publication.created_at)).filter_by(event_id=event.id))
    return max(filter(None, (published, clock.now() - NEW_FLAGS_WAIT)))


def _hand_out(event: Event, pages: Collection[Page], readers: Sequence[Reader], stories: dict[int, Story]) -> None:
    allowance = ContentLimits(event, stories)
    factions, playing = defaultdict(list), defaultdict(list)
    for reader in readers:
        factions[reader.faction].append(reader.registration_id)
        playing[reader.character_id].append(reader.registration_id)
    for page in pages:
        audiences: dict[Audience, Collection[int]] = {
            Audience.EVERYONE: stories,
            Audience.FACTION: factions[page.faction],
            Audience.CHARACTERS: [key for each in page.character_ids for key in playing[each]],
        }
        for key in audiences.get(page.audience, ()):
            if allowance.fits(page, key):
                stories[key].pages.append(page)


def _candidates(event: Event, readers: Sequence[Reader]) -> tuple[Sequence[Page], Sequence[Tie], Sequence[Scene]]:
    pages = sa.select(Page).filter_by(event_id=event.id, released=True).order_by(Page.id)
    ties = sa.select(Tie).filter_by(event_id=event.id, released=True).order_by(Tie.id)
    scenes = sa.select(Scene).filter_by(event_id=event.id, released=True).order_by(Scene.starts, Scene.id)
    if not event.uses(EventFeature.PROPS):
        pages = pages.where(Page.kind != PageKind.HANDOUT)
    if len(readers) == 1:
        # It runs in every scan at the door, so most rows are ruled out here. What is left is judged exactly.
        registration_id, character_id, faction = readers[0]
        pages = pages.where(
            (Page.audience == Audience.EVERYONE)
            | ((Page.audience == Audience.FACTION) & (Page.faction == faction))
            | _may_hold(Page.character_ids, character_id)
        )
        ties = ties.where((Tie.character_id == character_id) | (Tie.other_character_id == character_id))
        scenes = scenes.where(
            Scene.announced | _may_hold(Scene.character_ids, character_id) | _may_hold(Scene.crew_ids, registration_id)
        )
    return session.scalars(pages).all(), session.scalars(ties).all(), session.scalars(scenes).all()


def _may_hold(ids: sa.SQLColumnExpression[list[int]], wanted: int | None) -> sa.ColumnElement[bool]:
    return sa.cast(ids, sa.Text).contains(str(wanted))
