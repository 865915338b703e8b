import enum
from datetime import datetime
from typing import TypeAlias

from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.accounts.models import Account
from larp.characters.models import Character
from larp.database import Base, Json, belongs_to, refers_to
from larp.events.models import Event
from larp.foundation.i18n import _l
from larp.ties.models import Tie


class Labelled(enum.StrEnum):
    @property
    def label(self) -> str:
        return _LABELS[self]


class PageKind(Labelled):
    BIBLE = "bible"
    BRIEFING = "briefing"
    PLOT = "plot"
    SECRET = "secret"
    HANDOUT = "handout"


class Audience(Labelled):
    STAFF = "staff"
    CHARACTERS = "characters"
    FACTION = "faction"
    EVERYONE = "everyone"
    FINDER = "finder"


class Page(Base):
    """A page of the Story Bible, a briefing, a plot, a secret or a handout."""

    __tablename__ = "story_page"

    event_id: Mapped[int] = belongs_to("event")
    kind: Mapped[PageKind]
    title: Mapped[str]
    body: Mapped[str]
    audience: Mapped[Audience]
    faction: Mapped[str]
    # Who reads it; or, on a page for staff, whom it involves.
    character_ids: Mapped[list[int]]
    content: Mapped[dict[str, int]]
    in_packets: Mapped[bool]
    released: Mapped[bool] = mapped_column(default=False)


class Scene(Base):
    """Its time is told from the event's first day, so that the schedule moves with the event."""

    __tablename__ = "scene"

    event_id: Mapped[int] = belongs_to("event")
    title: Mapped[str]
    place: Mapped[str]
    # Minutes on the local clock, from the midnight that begins the first day.
    starts: Mapped[int]
    minutes: Mapped[int]
    briefing: Mapped[str]
    crew_notes: Mapped[str]
    character_ids: Mapped[list[int]]
    # Of registrations.
    crew_ids: Mapped[list[int]]
    content: Mapped[dict[str, int]]
    # Its title, time and place are on everyone's schedule.
    announced: Mapped[bool]
    released: Mapped[bool] = mapped_column(default=False)

    @property
    def ends(self) -> int:
        return self.starts + self.minutes


Piece: TypeAlias = Page | Tie | Scene
"""Something that writers write, and release."""


class KeptStory(Base):
    """The pieces that were within one player's limits when those were erased, so that they go on seeing them."""

    __tablename__ = "kept_story"

    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    # Each one's content, by "table:id".
    pieces: Mapped[Json]


class Revision(Base):
    """A page, a tie or a scene as it was once saved."""

    __tablename__ = "story_revision"

    page_id: Mapped[int | None] = belongs_to("story_page")
    tie_id: Mapped[int | None] = belongs_to("tie")
    scene_id: Mapped[int | None] = belongs_to("scene")
    author_id: Mapped[int | None] = refers_to("account")
    details: Mapped[Json]

    author: Mapped[Account | None] = relationship()


class PitchKind(Labelled):
    CHARACTER = "character"
    STORY = "story"
    GENRE = "genre"


class Ruling(Labelled):
    ACCEPTED = "accepted"
    AMENDED = "amended"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Incentive(Labelled):
    AWARD = "award"
    CONSEQUENCES = "consequences"
    FLAW = "flaw"
    QUALITY = "quality"


class Pitch(Base):
    """It outlives its author's account, as a character does, so that the decision is kept."""

    __tablename__ = "pitch"

    event_id: Mapped[int] = belongs_to("event")
    author_id: Mapped[int | None] = refers_to("account")
    kind: Mapped[PitchKind]
    title: Mapped[str]
    body: Mapped[str]
    # Only its author and the Directors read it.
    confidential: Mapped[bool]
    ruling: Mapped[Ruling | None]
    decision: Mapped[str] = mapped_column(default="")
    incentives: Mapped[list[str]] = mapped_column(default=list)
    settled_by_id: Mapped[int | None] = refers_to("account")
    settled_at: Mapped[datetime | None]


class Comment(Base):
    __tablename__ = "pitch_comment"

    pitch_id: Mapped[int] = belongs_to("pitch")
    author_id: Mapped[int] = belongs_to("account")
    body: Mapped[str]
    counter_pitch: Mapped[bool]


class DowntimeKind(Labelled):
    LETTER = "letter"
    ACTION = "action"
    # On what the character did at the event. It has no title, and needs no answer.
    RECAP = "recap"


class DowntimeMessage(Base):
    """A letter or a downtime action. It is its author's: whoever plays the character next does not see it."""

    __tablename__ = "missive"

    event_id: Mapped[int] = belongs_to("event")
    author_id: Mapped[int] = belongs_to("account")
    character_id: Mapped[int] = belongs_to("character")
    kind: Mapped[DowntimeKind]
    title: Mapped[str]
    body: Mapped[str]
    answer: Mapped[str] = mapped_column(default="")
    answered_at: Mapped[datetime | None]

    author: Mapped[Account] = relationship()
    character: Mapped[Character] = relationship()
    event: Mapped[Event] = relationship()


_LABELS: dict[str, str] = {
    PageKind.BIBLE: _l("Story Bible"),
    PageKind.BRIEFING: _l("Briefing"),
    PageKind.PLOT: _l("Plot"),
    PageKind.SECRET: _l("Secret"),
    PageKind.HANDOUT: _l("Handout"),
    Audience.STAFF: _l("Staff only"),
    Audience.CHARACTERS: _l("Chosen characters"),
    Audience.FACTION: _l("A faction"),
    Audience.EVERYONE: _l("Everyone"),
    Audience.FINDER: _l("Whoever scans its prop"),
    PitchKind.CHARACTER: _l("A character"),
    PitchKind.STORY: _l("A change to the story"),
    PitchKind.GENRE: _l("A change to the game"),
    Ruling.ACCEPTED: _l("Accepted"),
    Ruling.AMENDED: _l("Accepted with changes"),
    Ruling.DECLINED: _l("Declined"),
    Ruling.WITHDRAWN: _l("Withdrawn"),
    Incentive.AWARD: _l("One story's award"),
    Incentive.CONSEQUENCES: _l("Consequences are to be lifted"),
    Incentive.FLAW: _l("The chance to be rid of a Flaw"),
    Incentive.QUALITY: _l("The chance to buy an unusual Quality"),
    DowntimeKind.LETTER: _l("Letter"),
    DowntimeKind.RECAP: _l("What the character did"),
    DowntimeKind.ACTION: _l("Downtime action"),
}
