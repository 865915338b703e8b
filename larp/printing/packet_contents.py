"""What one player's packet is made from. Packets and their fingerprints both start here, so they cannot disagree."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from larp.casting.models import Placement
from larp.characters.models import Character, LedgerEntry, Standing
from larp.consent.models import Agreement
from larp.database import Json, session
from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.foundation.languages import (
    ENGLISH,
    in_language,
)
from larp.foundation.text import fingerprint
from larp.printing.models import PacketPart
from larp.registration.models import CheckinCode, CodeKind, Registration
from larp.story import scenes
from larp.story.models import PageKind
from larp.story.reading import Reader, Story, stories_of

BACKSTORY, SECRETS = _l("Backstory"), _l("Secrets")


class PacketText(NamedTuple):
    """A titled piece of Markdown. A packet prints any number of these, in the order of their parts."""

    part: PacketPart
    # Says what the text is, in any language: a fingerprint takes this, and not the title.
    key: str
    title: str
    body: str
    secret: bool = False
    # It is printed last, on paper of its own, so that it can be handed to someone in play.
    handout: bool = False
    # For the fingerprint, where the body holds words of ours, which a corrected translation would change.
    english_body: str | None = None


@dataclass(slots=True)
class PacketContents:
    player: str
    pronouns: str
    # None until a packet is first printed, and again after a recast.
    code_id: int | None
    character_id: int
    character: str
    faction: str
    # What the event gives every packet.
    edition: str
    agreement_id: int | None
    # None for the game's own.
    safety_words: list[Json] | None
    # By character id, companions too: all that a sheet is worked out from.
    sheets: dict[int, tuple[object, ...]] = field(default_factory=dict)
    texts: list[PacketText] = field(default_factory=list)

    def fingerprint(self, parts: Collection[str]) -> str:
        """Return a digest that changes when a packet of these parts would."""
        return fingerprint(
            [
                (self.edition, self.player, self.pronouns, self.code_id, self.character, self.faction),
                self.sheets if PacketPart.SHEET in parts or PacketPart.QUALITIES in parts else None,
                [(text.key, text.english_body or text.body) for text in self.texts if text.part in parts],
                self.agreement_id if PacketPart.SAFETY in parts else None,
                # Left out where they are the game's own, which older stored fingerprints take for granted.
                *([self.safety_words] if self.safety_words and PacketPart.SAFETY in parts else []),
            ]
        )


def contents_of(
    event: Event, registration_id: int | None = None, *, for_players: bool = False
) -> dict[int, PacketContents]:
    """Return what goes in each packet of the cast, or in one, by registration id. No sheet is worked out."""
    query = _placed_characters(event)
    if registration_id is not None:
        query = query.where(Placement.registration_id == registration_id)
    edition = f"{event.name} {event.starts_at} {event.ends_at}"
    # English goes unsaid, as in the fingerprints that were stored before events had a language.
    edition += "" if event.language == ENGLISH else f" {event.language}"
    found: dict[int, PacketContents] = {}
    sheets: dict[int, dict[int, tuple[object, ...]]] = defaultdict(dict)
    for row in session.execute(query).all():
        key, player, pronouns, code_id, agreement_id, lead_id, character_id, name, faction = row[:9]
        backstory, secrets, creation, last_entry, archetype = row[9:]
        sheets[key][character_id] = (name, faction, creation, last_entry)
        if character_id == lead_id:
            cover = player, pronouns, code_id, lead_id, name, faction
            found[key] = contents = PacketContents(
                *cover,
                f"{edition} {_game_edition(event, faction, archetype)}",
                agreement_id,
                event.safety_words,
                sheets[key],
            )
            if backstory.strip():
                contents.texts.append(PacketText(PacketPart.STORY, "backstory", BACKSTORY, backstory))
            if secrets.strip():
                contents.texts.append(PacketText(PacketPart.STORY, "secrets", SECRETS, secrets, secret=True))
    readers = [Reader(key, contents.character_id, contents.faction) for key, contents in found.items()]
    with in_language(event.language):
        for key, story in stories_of(event, readers, for_players=for_players).items():
            found[key].texts += _texts_of(event, story)
    return found


def _game_edition(event: Event, faction: str, archetype: str) -> object:
    """What a packet takes from the game. With no sheets that is only its own groups, so others may change."""
    if (genre := event.genre).has_sheets:
        return event.campaign.pack_digest
    return [
        (each.name, each.summary) for each in (*genre.factions, *genre.archetypes) if each.id in (faction, archetype)
    ]


def _texts_of(event: Event, story: Story) -> Iterator[PacketText]:
    for title, text in story.fields.items():
        yield PacketText(PacketPart.STORY, f"field {title}", title, text)
    for tie in story.ties:
        yield PacketText(PacketPart.STORY, f"tie {tie.name}", _("You and %(name)s", name=tie.name), tie.text)
    for page in story.pages:
        if page.in_packets:
            part = PacketPart.BRIEFING if page.kind in (PageKind.BIBLE, PageKind.BRIEFING) else PacketPart.STORY
            secret, handout = page.kind is PageKind.SECRET, page.kind is PageKind.HANDOUT
            yield PacketText(part, f"{page.kind} {page.title}", page.title, page.body, secret, handout)
    for scene, text, _called in story.calls:
        when = f"{scenes.day_name(event, scene.starts)}, {scenes.hours(scene)}"
        with in_language(ENGLISH):
            in_english = f"**{scenes.day_name(event, scene.starts)}, {scenes.hours(scene)}**\n\n{text}"
        key = f"scene {scene.starts} {scene.ends} {scene.title!r} {scene.place}"
        title = " · ".join(filter(None, (scene.title, scene.place)))
        yield PacketText(PacketPart.STORY, key, title, f"**{when}**\n\n{text}", english_body=in_english)


def _placed_characters(event: Event) -> sa.Select[*tuple[Any, ...]]:
    """A row for each character in the published cast, and for each of their companions."""
    live = (
        (CheckinCode.registration_id == Registration.id)
        & (CheckinCode.kind == CodeKind.PACKET)
        & CheckinCode.revoked_at.is_(None)
    )
    companion = (
        (Character.owner_id == Placement.character_id)
        & (Character.standing == Standing.ACTIVE)
        & Character.creation.is_not(None)
    )
    return (
        sa.select(
            Registration.id,
            Registration.name,
            Registration.pronouns,
            CheckinCode.id,
            sa.select(sa.func.max(Agreement.id)).where(Agreement.event_id == event.id).scalar_subquery(),
            Placement.character_id,
            Character.id,
            Character.name,
            Character.faction,
            Character.backstory,
            Character.secrets,
            sa.cast(Character.creation, sa.Text),
            # A ledger only grows, so its last entry stands for all of it.
            sa.select(sa.func.max(LedgerEntry.id)).where(LedgerEntry.character_id == Character.id).scalar_subquery(),
            Character.archetype,
        )
        .select_from(Placement)
        .join(Registration, Registration.id == Placement.registration_id)
        .join(Character, (Character.id == Placement.character_id) | companion)
        .outerjoin(CheckinCode, live)
        .where(Placement.event_id == event.id)
    )
