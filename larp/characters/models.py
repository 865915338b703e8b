import enum
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, QueryableAttribute, aliased, mapped_column, relationship

import rules
from larp.accounts.models import Account
from larp.database import Base, Json, always_loaded, belongs_to, refers_to, session
from larp.database.stored_words import WordsJson, WordsText
from larp.events.models import Campaign, Event
from larp.foundation.i18n import _l

LEAD = "lead"


class Standing(enum.StrEnum):
    ACTIVE = "active"
    # Set aside by a recast, with its ledger.
    SHELVED = "shelved"
    RETIRED = "retired"
    DEAD = "dead"

    @property
    def label(self) -> str:
        return _STANDING_LABELS[self]


_STANDING_LABELS = {
    Standing.ACTIVE: _l("Active"),
    Standing.SHELVED: _l("Shelved"),
    Standing.RETIRED: _l("Retired"),
    Standing.DEAD: _l("Dead"),
}


class Character(Base):
    """Creation choices plus a ledger. It belongs to the campaign, and outlives both the event and its player."""

    __tablename__ = "character"
    __table_args__ = (sa.Index(None, "campaign_id", "standing", "name"),)

    campaign_id: Mapped[int] = belongs_to("campaign")
    # None for a written role's character that nobody holds, and after erasure.
    player_id: Mapped[int | None] = refers_to("account")
    name: Mapped[str]
    archetype: Mapped[str]
    # As it is now. The Director may have moved it since creation.
    faction: Mapped[str]
    standing: Mapped[Standing] = mapped_column(default=Standing.ACTIVE)
    # The last approved choices, as in a character file without its history. None until the first approval.
    creation: Mapped[Json | None]
    backstory: Mapped[str] = mapped_column(default="")
    secrets: Mapped[str] = mapped_column(default="")
    # It was written for a role, so its player has no free rebuild.
    written: Mapped[bool] = mapped_column(default=False)
    # What its writers had before a player changed it, each with a fingerprint of the change. See ``originals``.
    replaced: Mapped[Json | None]

    # The id of one of the Genre's character kinds.
    kind: Mapped[str] = mapped_column(default=LEAD)
    # For an Assistant or Sidekick: whose it is, and what they have earned since it joined them.
    owner_id: Mapped[int | None] = refers_to("character")
    owner_earned: Mapped[int] = mapped_column(default=0)

    # From its first check-in, or its first event's award. ``has_played`` also counts its ledger.
    in_play: Mapped[bool] = mapped_column(default=False)
    rebuild_allowed: Mapped[bool] = mapped_column(default=False)
    late_spend_allowed: Mapped[bool] = mapped_column(default=False)
    # A basket saved for later.
    plan: Mapped[list[Json]] = mapped_column(default=list)

    # Once retired or dead: how much of what it earned goes to its player's next character, and who got it.
    carry_percent: Mapped[int] = mapped_column(default=0)
    heir_id: Mapped[int | None] = refers_to("character")

    campaign: Mapped[Campaign] = always_loaded()
    player: Mapped[Account | None] = relationship(foreign_keys=[player_id])
    owner: Mapped["Character | None"] = relationship(foreign_keys=[owner_id], remote_side="Character.id")

    @property
    def genre(self) -> rules.Genre:
        return self.campaign.genre

    @property
    def playable(self) -> bool:
        return self.standing is Standing.ACTIVE and self.creation is not None

    @property
    def has_played(self) -> bool:
        """Whether it is in play, or has a purchase or an entry from the table that is not undone."""
        return self.in_play or bool(session.scalar(sa.select(marked_by_play(self.id))))

    @property
    def may_rebuild(self) -> bool:
        """Whether its player may change its creation choices."""
        free = self.creation is None or not (self.written or self.has_played)
        return self.standing is Standing.ACTIVE and (free or self.rebuild_allowed)


class Appearance(Base):
    """A character's part in an event, which opens the character to that event's staff."""

    __tablename__ = "appearance"
    __table_args__ = (sa.UniqueConstraint("character_id", "event_id"),)

    character_id: Mapped[int] = belongs_to("character")
    event_id: Mapped[int] = belongs_to("event")


class Milestone(enum.StrEnum):
    """Kinds of ledger entry that the rules never see. The first two keep the creation that they replaced."""

    REBUILD = "rebuild"
    FACTION = "faction"
    STANDING = "standing"
    PROMISE = "promise"
    GENRE = "genre"
    PLAYER = "player"


class LedgerEntry(Base):
    """One line of a ledger. It is never changed: a correction is a new entry."""

    __tablename__ = "ledger_entry"
    __table_args__ = (sa.UniqueConstraint("character_id", "key"),)

    character_id: Mapped[int] = belongs_to("character")
    # A rules.EntryKind or a Milestone.
    kind: Mapped[str]
    amount: Mapped[int]
    data: Mapped[Json]
    # In the words and at the prices of the day, whatever the pack says later.
    summary: Mapped[str] = mapped_column(WordsText)
    reason: Mapped[str] = mapped_column(WordsText)
    pack_version: Mapped[int]
    actor_id: Mapped[int | None] = refers_to("account")
    # Names its cause, such as "spend:7", so that one cause makes one entry.
    key: Mapped[str | None]

    actor: Mapped[Account | None] = relationship()


_REVERSAL = aliased(LedgerEntry)


def marked_by_play(character_id: int | QueryableAttribute[int]) -> sa.Exists:
    """Whether a character's ledger has a purchase or an entry from the table that still stands."""
    kinds = rules.EntryKind.SPEND, rules.EntryKind.ASSIGN, rules.EntryKind.PLAY
    undone = sa.exists().where(
        _REVERSAL.character_id == LedgerEntry.character_id,
        _REVERSAL.key == "reversal:" + sa.cast(LedgerEntry.id, sa.Text),
    )
    return sa.exists().where(LedgerEntry.character_id == character_id, LedgerEntry.kind.in_(kinds), ~undone)


@sa.event.listens_for(LedgerEntry, "before_update")
@sa.event.listens_for(LedgerEntry, "before_delete")
def _append_only(*_arguments: object) -> None:
    raise RuntimeError("A ledger entry is never changed or removed. Append a reversal instead.")


class SpendState(enum.StrEnum):
    QUEUED = "queued"
    APPLIED = "applied"
    NEEDS_APPROVAL = "needs-approval"
    REFUSED = "refused"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"

    @property
    def label(self) -> str:
        return _OUTCOME_LABELS[self]


_OUTCOME_LABELS = {
    SpendState.QUEUED: _l("Being checked"),
    SpendState.APPLIED: _l("Applied"),
    SpendState.NEEDS_APPROVAL: _l("Waiting for the Director"),
    SpendState.REFUSED: _l("Refused"),
    SpendState.DECLINED: _l("Declined"),
    SpendState.WITHDRAWN: _l("Withdrawn"),
}
WAITING = (SpendState.QUEUED, SpendState.NEEDS_APPROVAL)


class Spend(Base):
    """A basket that a player sent, and what became of it."""

    __tablename__ = "spend"
    __table_args__ = (sa.UniqueConstraint("character_id", "key"),)

    character_id: Mapped[int] = belongs_to("character")
    sent_by_id: Mapped[int | None] = refers_to("account")
    key: Mapped[str | None]
    basket: Mapped[list[Json]]
    montage: Mapped[str] = mapped_column(default="")
    # Paid for with the creation points of a risen Budget.
    assigning: Mapped[bool] = mapped_column(default=False)
    # It used the Director's leave to spend in a closed window.
    late: Mapped[bool] = mapped_column(default=False)

    outcome: Mapped[SpendState] = mapped_column(default=SpendState.QUEUED, index=True)
    summary: Mapped[str] = mapped_column(WordsText)
    cost: Mapped[int | None]
    problems: Mapped[list[str]] = mapped_column(default=list)
    # Why it was refused, or why it needs approval.
    messages: Mapped[list[str]] = mapped_column(WordsJson, default=list)
    comment: Mapped[str] = mapped_column(default="")
    decided_by_id: Mapped[int | None] = refers_to("account")

    character: Mapped[Character] = relationship()
    decided_by: Mapped[Account | None] = relationship(foreign_keys=[decided_by_id])

    @property
    def waiting(self) -> bool:
        return self.outcome in WAITING

    def drop(self, outcome: SpendState) -> None:
        """End it unapplied. A leave to spend late is not used up."""
        self.outcome = outcome
        if self.late:
            self.character.late_spend_allowed = True


class ClosedWindow(Base):
    """That the Director has closed spending in the gap before an event. It lapses once the event is played."""

    __tablename__ = "closed_window"

    event_id: Mapped[int] = belongs_to("event", unique=True)

    event: Mapped[Event] = relationship()


class Closing(Base):
    """An event's award of XP. What it has given is in the ledgers."""

    __tablename__ = "closing"

    event_id: Mapped[int] = belongs_to("event", unique=True)
    # By registration id: what the Director is going to give in place of the usual award.
    exceptions: Mapped[dict[str, int]] = mapped_column(default=dict)
    closed_at: Mapped[datetime | None]
    # Whether the usual award waits for the player's letter on what their character did.
    needs_recap: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
