import enum
import secrets
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

import rules
from larp.accounts.models import Account
from larp.database import LARGEST_ID, Base, Json, always_loaded, belongs_to, refers_to, session
from larp.foundation.i18n import _l
from larp.foundation.languages import ENGLISH
from larp.foundation.settings import settings

_genres: dict[str, rules.Genre] = {}


class StoredPack(Base):
    """A Genre's pack as it stood when a campaign took it, so that upgrading Dramatis changes no campaign's rules."""

    __tablename__ = "pack"

    digest: Mapped[str] = mapped_column(unique=True)
    content: Mapped[Json] = mapped_column(deferred=True)


class Campaign(Base):
    __tablename__ = "campaign"

    slug: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    pack_digest: Mapped[str] = mapped_column(sa.ForeignKey("pack.digest"))
    requires_second_factor: Mapped[bool] = mapped_column(default=False)
    # It was made for one event, and no page speaks of it until that event gets a sequel.
    one_off: Mapped[bool] = mapped_column(default=False, server_default=sa.false())

    events: Mapped[list["Event"]] = relationship(
        back_populates="campaign", order_by="Event.starts_at", passive_deletes="all"
    )

    @property
    def genre(self) -> rules.Genre:
        if self.pack_digest not in _genres:
            content = session.scalars(sa.select(StoredPack.content).where(StoredPack.digest == self.pack_digest)).one()
            _genres[self.pack_digest] = rules.genre_from_pack(content)
        return _genres[self.pack_digest]


class EventState(enum.StrEnum):
    DRAFT = "draft"
    OPEN = "open"
    PLAYED = "played"
    ARCHIVED = "archived"


class EventFeature(enum.StrEnum):
    """A part of the product that has no pages at an event until the event turns it on."""

    SHIFTS = "shifts"
    PROPS = "props"
    SURVEYS = "surveys"
    LANGUAGES = "languages"

    @property
    def label(self) -> str:
        return _FEATURE_WORDS[self][0]

    @property
    def summary(self) -> str:
        return _FEATURE_WORDS[self][1]


_FEATURE_WORDS = {
    EventFeature.LANGUAGES: (
        _l("Several languages"),
        _l("Your own questions, topics, agreement and pages, translated."),
    ),
    EventFeature.SHIFTS: (_l("Shifts and run sheet"), _l("A rota for the crew, and the whole event on one timeline.")),
    EventFeature.PROPS: (_l("Props and handouts"), _l("Who brings what, and what goes into which envelope.")),
    EventFeature.SURVEYS: (_l("Surveys and debrief"), _l("Questions for your players, before or after the event.")),
}


class Event(Base):
    __tablename__ = "event"

    campaign_id: Mapped[int] = belongs_to("campaign")
    slug: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    description: Mapped[str] = mapped_column(default="")
    venue: Mapped[str] = mapped_column(default="")
    # Where answers to its mail go. Empty leaves that to ``roster.reply_to_and_opt_outs.reply_address``.
    reply_to: Mapped[str] = mapped_column(default="")
    state: Mapped[EventState] = mapped_column(default=EventState.DRAFT)
    time_zone: Mapped[str]
    # Of its paper, and of mail to those whose own language is not known.
    language: Mapped[str] = mapped_column(default=ENGLISH, server_default=ENGLISH)
    starts_at: Mapped[datetime]
    ends_at: Mapped[datetime]
    # The end of signing up and of editing answers. Limits can be tightened, and flags raised, at any time.
    deadline: Mapped[datetime | None]
    capacity: Mapped[int]
    minimum_age: Mapped[int]
    rating: Mapped[str]
    # Settles ties in casting, so that neither sign-up order nor name does.
    seed: Mapped[int] = mapped_column(default=lambda: secrets.randbelow(LARGEST_ID))
    # How long after its end these answers are erased.
    health_days: Mapped[int] = mapped_column(default=30)
    calibration_days: Mapped[int] = mapped_column(default=90)
    # How often, and when last, its calendar file changed. A calendar takes a second file only if these have moved on.
    calendar_sequence: Mapped[int] = mapped_column(default=0)
    calendar_changed_at: Mapped[datetime | None]
    # None for its game's. ``larp.events.safety_words`` reads and writes them.
    safety_words: Mapped[list[Json] | None] = mapped_column(sa.JSON(none_as_null=True))
    # The runs of one written game share it. None for an event with one run.
    series: Mapped[int | None] = mapped_column(index=True)
    features: Mapped[list[str]] = mapped_column(default=list, server_default="[]")

    campaign: Mapped[Campaign] = always_loaded(back_populates="events")
    ingredients: Mapped[list["Ingredient"]] = relationship(
        order_by="Ingredient.id", cascade="all, delete-orphan", passive_deletes=True
    )
    translations: Mapped[list["Translation"]] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    @property
    def genre(self) -> rules.Genre:
        return self.campaign.genre

    @property
    def folder(self) -> Path:
        """Where the event's files go. It is deleted with the event."""
        return settings().data_dir / "events" / str(self.id)

    @property
    def first_day(self) -> date:
        return self.local(self.starts_at).date()

    @property
    def health_kept_until(self) -> datetime:
        return self.ends_at + timedelta(days=self.health_days)

    @property
    def calibration_kept_until(self) -> datetime:
        return self.ends_at + timedelta(days=self.calibration_days)

    def uses(self, feature: EventFeature) -> bool:
        return feature in self.features

    def locked_together(self) -> sa.Select[int] | None:
        # People and corrections pass between runs in every direction, so no order of separate locks would do.
        return sa.select(Event.id).filter_by(series=self.series).order_by(Event.id) if self.series else None

    def url(self, path: str = "") -> str:
        """The whole address of one of its pages, for mail and files: ``event.url("/me")``."""
        return f"{settings().base_url}/events/{self.slug}{path}"

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone))


class Ingredient(Base):
    """A topic that the event may hold, and that every player is asked about."""

    __tablename__ = "ingredient"
    __table_args__ = (sa.UniqueConstraint("event_id", "topic"),)

    event_id: Mapped[int] = belongs_to("event")
    topic: Mapped[str]
    name: Mapped[str]
    summary: Mapped[str] = mapped_column(default="")
    strength: Mapped[int]
    avoidable: Mapped[bool]


class Translation(Base):
    """An event's own texts in one language, or the club's."""

    __tablename__ = "translation"
    __table_args__ = (sa.UniqueConstraint("event_id", "language"), sa.UniqueConstraint("club_id", "language"))

    event_id: Mapped[int | None] = belongs_to("event")
    club_id: Mapped[int | None] = belongs_to("club")
    language: Mapped[str]
    # By the whole of the original.
    texts: Mapped[Json]


STRENGTHS = {1: _l("In the background"), 2: _l("Possible, and negotiable"), 3: _l("Central")}


class Staff(enum.StrEnum):
    """A staff role. ``Role`` is kept for what players are cast in."""

    ORGANISER = "organiser"
    DIRECTOR = "director"
    CASTER = "caster"
    SAFETY = "safety"
    SECOND_CONTACT = "second-contact"
    MEDIC = "medic"
    KITCHEN = "kitchen"
    DOOR = "door"
    TREASURER = "treasurer"

    @property
    def label(self) -> str:
        return _STAFF_LABELS[self]


_STAFF_LABELS = {
    Staff.ORGANISER: _l("Organiser"),
    Staff.DIRECTOR: _l("Director"),
    Staff.CASTER: _l("Caster"),
    Staff.SAFETY: _l("Safety team"),
    Staff.SECOND_CONTACT: _l("Second contact"),
    Staff.MEDIC: _l("Medic"),
    Staff.KITCHEN: _l("Kitchen"),
    Staff.DOOR: _l("Door"),
    Staff.TREASURER: _l("Treasurer"),
}


class StaffGrant(Base):
    """A staff role for one event, or for the whole campaign when it names none."""

    __tablename__ = "staff_grant"

    account_id: Mapped[int] = belongs_to("account")
    campaign_id: Mapped[int] = belongs_to("campaign")
    event_id: Mapped[int | None] = belongs_to("event")
    role: Mapped[Staff]
    granted_by_id: Mapped[int | None] = refers_to("account")

    account: Mapped[Account] = relationship(foreign_keys=[account_id])


class Invitation(Base):
    """Staff roles for whoever brings its link, where no mail can prove an address. It signs nobody in."""

    __tablename__ = "staff_invitation"

    campaign_id: Mapped[int] = belongs_to("campaign")
    event_id: Mapped[int | None] = belongs_to("event")
    roles: Mapped[list[str]]
    # Whom the organiser meant it for, as they typed it.
    invitee: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    invited_by_id: Mapped[int | None] = belongs_to("account")

    campaign: Mapped[Campaign] = relationship()
    event: Mapped[Event | None] = relationship()
    invited_by: Mapped[Account | None] = relationship()

    @property
    def scope(self) -> Event | Campaign:
        return self.event or self.campaign

    @property
    def staff_roles(self) -> list[Staff]:
        return [Staff(role) for role in self.roles]
