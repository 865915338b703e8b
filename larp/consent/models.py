import enum
import secrets
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.accounts.models import Account
from larp.database import Base, Json, belongs_to, refers_to
from larp.foundation.i18n import _l
from larp.foundation.languages import (
    ENGLISH,
)
from larp.registration.models import Registration


def new_key() -> str:
    """Return a random key for use in URLs. With ids, a gap would reveal a hidden row."""
    return secrets.token_hex(8)


class Calibration(Base):
    __tablename__ = "calibration"

    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    # An answer's id by topic, and by a topic's side where that differs: {"torture": "ask", "torture:to-me": "no"}.
    answers: Mapped[Json] = mapped_column(default=dict)
    # Touch between players, whatever the fiction: {"close": "ask"}.
    contact: Mapped[Json] = mapped_column(default=dict)
    # What an import said of a claimed account. It counts for nothing until the player confirms it.
    offered: Mapped[Json] = mapped_column(default=dict)
    # When the player last saved. None while all that is here came from an import.
    checked_at: Mapped[datetime | None]
    wants_card: Mapped[bool] = mapped_column(default=False)
    keep_for_next: Mapped[bool] = mapped_column(default=False)

    registration: Mapped[Registration] = relationship()


class CalibrationTotals(Base):
    """The totals as organisers last saw them. They stand until five people have come, gone or changed their answers."""

    __tablename__ = "tally"

    event_id: Mapped[int] = belongs_to("event", unique=True)
    registration_ids: Mapped[list[int]]
    # What is shown, by topic and answer: {"gore": {"fine": 15}}.
    at_least: Mapped[Json]


class Agreement(Base):
    """One version of all that players accept. It holds its own copy of the ingredients, so it reads the same later."""

    __tablename__ = "agreement"
    __table_args__ = (sa.UniqueConstraint("event_id", "version"),)

    event_id: Mapped[int] = belongs_to("event")
    version: Mapped[int]
    conduct: Mapped[str]
    privacy: Mapped[str]
    rating: Mapped[str]
    ingredients: Mapped[list[Json]]
    changes: Mapped[str] = mapped_column(default="")


class Acceptance(Base):
    __tablename__ = "acceptance"
    __table_args__ = (sa.UniqueConstraint("registration_id", "agreement_id"),)

    registration_id: Mapped[int] = belongs_to("registration")
    agreement_id: Mapped[int] = belongs_to("agreement")
    on_paper: Mapped[bool] = mapped_column(default=False)
    recorded_by_id: Mapped[int | None] = refers_to("account")
    language: Mapped[str] = mapped_column(default=ENGLISH, server_default=ENGLISH)
    # The texts as they were shown, since a translation may be corrected later. None where they are the agreement's own.
    words: Mapped[Json | None] = mapped_column(sa.JSON(none_as_null=True))

    agreement: Mapped[Agreement] = relationship()


class PhotoConsent(Base):
    """Present while the person agrees to be photographed."""

    __tablename__ = "photo_consent"

    registration_id: Mapped[int] = belongs_to("registration", unique=True)


class FlagKind(enum.StrEnum):
    PLAY_WITH = "play-with"
    KEEP_APART = "keep-apart"
    CANNOT_ATTEND = "cannot-attend"
    CONCERN = "concern"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def opens_case(self) -> bool:
        return self in (FlagKind.CANNOT_ATTEND, FlagKind.CONCERN)


class Flag(Base):
    """What one player has asked about another. It holds for the whole campaign."""

    __tablename__ = "flag"
    __table_args__ = (
        sa.UniqueConstraint("campaign_id", "author_id", "kind", "folded_name"),
        sa.Index(None, "campaign_id", "folded_name"),
    )

    key: Mapped[str] = mapped_column(unique=True, default=new_key)
    campaign_id: Mapped[int] = belongs_to("campaign")
    event_id: Mapped[int | None] = refers_to("event")
    author_id: Mapped[int] = belongs_to("account")
    kind: Mapped[FlagKind]
    name: Mapped[str]
    folded_name: Mapped[str]
    seen_at: Mapped[datetime | None]
    # The safety team decided its case, and the two need not be kept apart.
    lifted: Mapped[bool] = mapped_column(default=False)
    # It came after a cast was published, so it waits on the desk even if its name matched.
    late: Mapped[bool] = mapped_column(default=False)

    author: Mapped[Account] = relationship()


class MatchBasis(enum.StrEnum):
    """How a flag stands to an account. Unless it is ``NOT_MEANT``, that account never sees the flag."""

    EXACT = "exact"
    BY_TEAM = "by-team"
    # The name is like that of someone who works the desk. It binds nobody, and waits for another reader to decide.
    RESEMBLES = "resembles"
    # Only in older databases. It has been keeping two people apart, so it does until a reader decides.
    LIKELY = "likely"
    DISMISSED = "dismissed"
    # The author said that the name is someone else's.
    NOT_MEANT = "not-meant"

    @property
    def is_undecided(self) -> bool:
        return self in (MatchBasis.RESEMBLES, MatchBasis.LIKELY)


SURE = (MatchBasis.EXACT, MatchBasis.BY_TEAM)
BINDING = (*SURE, MatchBasis.LIKELY)


class FlagMatch(Base):
    __tablename__ = "flag_match"
    __table_args__ = (sa.UniqueConstraint("flag_id", "account_id"),)

    flag_id: Mapped[int] = belongs_to("flag")
    account_id: Mapped[int] = belongs_to("account")
    basis: Mapped[MatchBasis]

    account: Mapped[Account] = relationship()


class FlagTrace(Base):
    """A keyed fingerprint of the address, or a name, of someone whom a flag bound until they erased their account."""

    __tablename__ = "flag_trace"

    flag_id: Mapped[int] = belongs_to("flag")
    digest: Mapped[str]


class CaseKind(enum.StrEnum):
    CANNOT_ATTEND = "cannot-attend"
    CONCERN = "concern"
    REPORT = "report"
    NOTICE = "notice"
    REFUSED_MOVE = "refused-move"

    @property
    def label(self) -> str:
        return _LABELS[self]


class Decision(enum.StrEnum):
    KEEP_APART = "keep-apart"
    NOT_TOGETHER = "not-together"
    NO_RESTRICTION = "no-restriction"

    @property
    def label(self) -> str:
        return _DECISIONS[self]


class Case(Base):
    """Something for the safety team. It outlives its event, its flag and its reporter: only the team erases it."""

    __tablename__ = "safety_case"

    key: Mapped[str] = mapped_column(unique=True, default=new_key)
    campaign_id: Mapped[int] = belongs_to("campaign")
    event_id: Mapped[int | None] = refers_to("event")
    flag_id: Mapped[int | None] = refers_to("flag")
    kind: Mapped[CaseKind]
    reporter_id: Mapped[int | None] = refers_to("account")
    anonymous: Mapped[bool] = mapped_column(default=False)
    # Whom it is about, as the reporter typed them.
    names: Mapped[list[str]] = mapped_column(default=list)
    text: Mapped[str] = mapped_column(default="")
    decision: Mapped[Decision | None]
    closed_at: Mapped[datetime | None]
    # Its readers have yet to be told of it by mail, or it has none.
    unannounced: Mapped[bool] = mapped_column(default=False)
    # Nobody reads it but those whom the reporter chose, whoever joins the team later.
    chosen_only: Mapped[bool] = mapped_column(default=False)
    # The names that Dramatis wrote into it, by account id, so that each can be erased even after a renaming.
    mentions: Mapped[Json] = mapped_column(default=dict)

    flag: Mapped[Flag | None] = relationship()
    reporter: Mapped[Account | None] = relationship()


class Exclusion(Base):
    """An account that never sees a case: it is named there, or was kept out."""

    __tablename__ = "exclusion"
    __table_args__ = (sa.UniqueConstraint("case_id", "account_id"),)

    case_id: Mapped[int] = belongs_to("safety_case")
    account_id: Mapped[int] = belongs_to("account")


class ReaderChoice(Base):
    """Whether a reporter chose one of those who worked the desk when they wrote."""

    __tablename__ = "reader_choice"
    __table_args__ = (sa.UniqueConstraint("case_id", "account_id"),)

    case_id: Mapped[int] = belongs_to("safety_case")
    account_id: Mapped[int] = belongs_to("account")
    chosen: Mapped[bool]


class CaseNote(Base):
    __tablename__ = "case_note"

    case_id: Mapped[int] = belongs_to("safety_case")
    # None for what Dramatis itself notes.
    author_id: Mapped[int | None] = refers_to("account")
    text: Mapped[str]

    author: Mapped[Account | None] = relationship()


_LABELS: dict[str, str] = {
    FlagKind.PLAY_WITH: _l("Play with"),
    FlagKind.KEEP_APART: _l("Keep apart"),
    FlagKind.CANNOT_ATTEND: _l("Cannot attend together"),
    FlagKind.CONCERN: _l("Safety concern"),
    CaseKind.REPORT: _l("Incident report"),
    CaseKind.NOTICE: _l("Notice"),
    CaseKind.REFUSED_MOVE: _l("Refused move"),
}
_DECISIONS = {
    Decision.KEEP_APART: _l("Both may attend, kept apart"),
    Decision.NOT_TOGETHER: _l("They may not attend the same event"),
    Decision.NO_RESTRICTION: _l("No restriction is needed"),
}
