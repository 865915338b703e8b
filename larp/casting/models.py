import enum
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.characters.models import Character
from larp.consent.models import Case
from larp.database import Base, Json, belongs_to, refers_to
from larp.foundation.i18n import _l
from larp.registration.models import Registration


class Need(enum.StrEnum):
    """How much the story depends on a role having a player."""

    ESSENTIAL = "essential"
    WANTED = "wanted"
    OPTIONAL = "optional"

    @property
    def label(self) -> str:
        return _NEED_LABELS[self]


_NEED_LABELS = {Need.ESSENTIAL: _l("Essential"), Need.WANTED: _l("Wanted"), Need.OPTIONAL: _l("Optional")}


class Role(Base):
    """A written role is one seat with a prewritten character. An open role's players each get their own."""

    __tablename__ = "role"

    event_id: Mapped[int] = belongs_to("event")
    # Empty in a Genre that has none, and while a written role's writer has not chosen.
    faction: Mapped[str]
    archetype: Mapped[str]
    house: Mapped[str] = mapped_column(default="")
    # None takes as many players as the quotas allow.
    seats: Mapped[int | None]
    # How strong each topic is, from 1 to 3. A key is a topic, or a topic and one side of it: "torture:to-me".
    content: Mapped[dict[str, int]] = mapped_column(default=dict)
    name: Mapped[str] = mapped_column(default="")
    teaser: Mapped[str] = mapped_column(default="")
    character_id: Mapped[int | None] = refers_to("character")
    need: Mapped[Need] = mapped_column(default=Need.OPTIONAL, server_default=Need.OPTIONAL)
    # For staff, in the group's own words.
    writer: Mapped[str] = mapped_column(default="", server_default="")
    status: Mapped[str] = mapped_column(default="", server_default="")
    # The text of each ``RoleField``, by its title.
    fields: Mapped[Json] = mapped_column(default=dict, server_default="{}")

    character: Mapped[Character | None] = relationship()
    request: Mapped["ContentRequest | None"] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    @property
    def written(self) -> bool:
        return self.character_id is not None


class RoleField(Base):
    """A field of the group's own on an event's written roles, such as Costume notes."""

    __tablename__ = "role_field"
    __table_args__ = (sa.UniqueConstraint("event_id", "title"),)

    event_id: Mapped[int] = belongs_to("event")
    title: Mapped[str]
    # Otherwise only those who write roles read it.
    for_player: Mapped[bool] = mapped_column(default=False)


class PlotContent(Base):
    """Content that a page of the story adds to a faction's roles, or to some written ones. ``larp.story`` writes it."""

    __tablename__ = "plot_content"

    event_id: Mapped[int] = belongs_to("event")
    faction: Mapped[str]
    character_ids: Mapped[list[int]]
    content: Mapped[dict[str, int]]


class ContentRequest(Base):
    """Content that a writer added to a role, tie, page or scene that is cast. It counts once a caster releases it."""

    __tablename__ = "content_request"

    event_id: Mapped[int] = belongs_to("event")
    role_id: Mapped[int | None] = belongs_to("role", unique=True)
    tie_id: Mapped[int | None] = belongs_to("tie", unique=True)
    page_id: Mapped[int | None] = belongs_to("story_page", unique=True)
    scene_id: Mapped[int | None] = belongs_to("scene", unique=True)
    # A role stays as it was, and this holds the changes. A piece holds its own changes, unreleased, and this holds
    # what casting counted before them: nothing, for a new one.
    details: Mapped[Json]
    # Whether it is before the casters. Otherwise it is a draft, or they have sent it back.
    sent: Mapped[bool]


class Group(enum.StrEnum):
    FACTION = "faction"
    HOUSE = "house"
    ARCHETYPE = "archetype"


class Quota(Base):
    __tablename__ = "quota"
    __table_args__ = (sa.UniqueConstraint("event_id", "group", "key"),)

    event_id: Mapped[int] = belongs_to("event")
    group: Mapped[Group]
    # An id in the Genre. A house's is "faction/house".
    key: Mapped[str]
    least: Mapped[int] = mapped_column(default=0)
    most: Mapped[int | None]


class Preference(Base):
    """What casting knows of a player beyond their sign-up."""

    __tablename__ = "casting_preference"

    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    # By role id, and by faction. 1 is best, and ranks may be shared.
    role_ranks: Mapped[dict[str, int]] = mapped_column(default=dict)
    faction_ranks: Mapped[dict[str, int]] = mapped_column(default=dict)
    refused_roles: Mapped[list[int]] = mapped_column(default=list)
    wants_new_character: Mapped[bool] = mapped_column(default=False)
    # What other players may see on the cast list.
    shown: Mapped[list[str]] = mapped_column(default=list)
    # Set by a caster. None follows from how the player fared last time.
    weight: Mapped[int | None]


class Draft(Base):
    """A cast that players cannot see."""

    __tablename__ = "draft"

    event_id: Mapped[int] = belongs_to("event")
    name: Mapped[str]
    # Counts edits, so that long work can tell whether someone else got there first.
    version: Mapped[int] = mapped_column(default=0)
    # The fingerprint of the players, their limits and their flags when it was last solved.
    inputs: Mapped[str] = mapped_column(default="")
    seed: Mapped[int]
    proven: Mapped[bool] = mapped_column(default=False)
    # The solver's lower bound on the cost. None once the draft has been edited by hand.
    bound: Mapped[float | None]
    # The automatic faction maximums that the solver worked with.
    balance: Mapped[dict[str, int]] = mapped_column(default=dict)
    # Whether solving moves as few people as it can from their published roles.
    keeps_published: Mapped[bool] = mapped_column(default=True)
    # The event's one open proposal, which follows every change to the published cast until it is published.
    proposal: Mapped[bool] = mapped_column(default=False)
    # A proposal that was published and has not been edited since. It goes when the next cast is published.
    spent: Mapped[bool] = mapped_column(default=False, server_default=sa.false())


class DraftSeat(Base):
    __tablename__ = "draft_seat"
    __table_args__ = (sa.UniqueConstraint("draft_id", "registration_id"),)

    draft_id: Mapped[int] = belongs_to("draft")
    registration_id: Mapped[int] = belongs_to("registration")
    role_id: Mapped[int] = belongs_to("role")
    locked: Mapped[bool] = mapped_column(default=False)


class DraftStep(Base):
    """One edit of a draft, kept so that its author can undo it."""

    __tablename__ = "draft_step"

    draft_id: Mapped[int] = belongs_to("draft")
    author_id: Mapped[int | None] = refers_to("account")
    # By registration id: [role id, locked], or null for no role.
    before: Mapped[Json]
    after: Mapped[Json]
    # The quotas changed to allow it, by "group:key": [least, most] before, and after.
    quotas: Mapped[Json] = mapped_column(default=dict, server_default="{}")


class RoleReply(enum.StrEnum):
    AWAITED = "awaited"
    ACCEPTED = "accepted"
    WANTS_ANOTHER = "wants-another"

    @property
    def label(self) -> str:
        return _REPLY_LABELS[self]


_REPLY_LABELS = {
    RoleReply.AWAITED: _l("No reply yet"),
    RoleReply.ACCEPTED: _l("Accepted"),
    RoleReply.WANTS_ANOTHER: _l("Asked for another"),
}


class Placement(Base):
    """One player's role in the published cast. Drafts are kept apart, so nothing here is unpublished."""

    __tablename__ = "placement"

    event_id: Mapped[int] = belongs_to("event")
    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    role_id: Mapped[int] = mapped_column(sa.ForeignKey("role.id"), index=True)
    character_id: Mapped[int] = mapped_column(sa.ForeignKey("character.id"), index=True)
    # The player brought the character, so it stays theirs through a recast.
    returning: Mapped[bool] = mapped_column("is_returning", default=False)
    reply: Mapped[RoleReply] = mapped_column(default=RoleReply.AWAITED)
    # How far the role is from their wishes. A poor result raises their weight at the next event.
    regret: Mapped[int] = mapped_column(default=0)
    # The ties that they have been told of, each as "tie id:partner's registration id".
    told_ties: Mapped[list[str]] = mapped_column(default=list)
    # When casters and the safety team heard that it no longer fits.
    reported_at: Mapped[datetime | None]

    registration: Mapped[Registration] = relationship()
    role: Mapped[Role] = relationship()
    character: Mapped[Character] = relationship()


class Publication(Base):
    """One publishing of the cast."""

    __tablename__ = "publication"

    event_id: Mapped[int] = belongs_to("event")
    draft_name: Mapped[str]
    told: Mapped[int]
    # The ``Snapshot.recast_fingerprint`` for which this cast was published, or a recast of it was last proposed.
    checked_inputs: Mapped[str | None]


class FlagClash(Base):
    """Two players who are kept apart and cannot both stay where they are.

    It tells of a flag, so it is for the safety team alone: never for either player, even in their own download.
    """

    __tablename__ = "flag_clash"
    __table_args__ = (sa.UniqueConstraint("one_id", "other_id"),)

    event_id: Mapped[int] = belongs_to("event")
    one_id: Mapped[int] = belongs_to("registration")
    other_id: Mapped[int] = belongs_to("registration")
    mover_id: Mapped[int | None] = refers_to("registration")
    # The notice on the safety desk. Whoever may see that may see this.
    case_id: Mapped[int] = belongs_to("safety_case")

    one: Mapped[Registration] = relationship(foreign_keys=[one_id])
    other: Mapped[Registration] = relationship(foreign_keys=[other_id])
    case: Mapped[Case] = relationship()
