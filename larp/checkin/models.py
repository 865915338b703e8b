import enum
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.accounts.models import Account
from larp.database import Base, belongs_to, refers_to
from larp.foundation.i18n import _l
from larp.registration.models import CheckinCode, Registration


class Admission(Base):
    """That someone has come, even if they have left again. The constraint is what admits a person once."""

    __tablename__ = "admission"

    event_id: Mapped[int] = belongs_to("event")
    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    # The character whose free rebuilding this ended, so that an undo can give it back.
    began_character_id: Mapped[int | None] = refers_to("character")


class Movement(enum.StrEnum):
    ARRIVED = "arrived"
    LEFT = "left"


class ScanResult(enum.StrEnum):
    ADMITTED = "admitted"
    ALREADY_IN = "already-in"
    HELD = "held"
    REVOKED = "revoked"
    WRONG_EVENT = "wrong-event"
    UNKNOWN = "unknown"

    @property
    def label(self) -> str:
        return _RESULT_LABELS[self]


_RESULT_LABELS = {
    ScanResult.ADMITTED: _l("Admitted"),
    ScanResult.ALREADY_IN: _l("Already in"),
    ScanResult.HELD: _l("Held"),
    ScanResult.REVOKED: _l("Revoked"),
    ScanResult.WRONG_EVENT: _l("Another event"),
    ScanResult.UNKNOWN: _l("Unknown code"),
}


class UnknownCodeCause(enum.StrEnum):
    """Why a code is unknown."""

    FOREIGN = "foreign"
    DAMAGED = "damaged"
    UNLISTED = "unlisted"


class Hold(enum.StrEnum):
    AGREEMENT = "agreement"
    PAYMENT = "payment"
    AGE = "age"
    WRONG_PACKET = "wrong-packet"

    @property
    def label(self) -> str:
        return _HOLD_LABELS[self]


_HOLD_LABELS = {
    Hold.AGREEMENT: _l("Agreement not signed"),
    Hold.PAYMENT: _l("Payment missing"),
    Hold.AGE: _l("Age not known"),
    Hold.WRONG_PACKET: _l("Wrong packet"),
}


class Deferral(Base):
    """Leave to come in before a hold is settled. What is owed stays owed."""

    __tablename__ = "deferral"
    __table_args__ = (sa.UniqueConstraint("registration_id", "hold"),)

    registration_id: Mapped[int] = belongs_to("registration")
    hold: Mapped[Hold]
    reason: Mapped[str]
    by_id: Mapped[int | None] = refers_to("account")

    registration: Mapped[Registration] = relationship()
    by: Mapped[Account | None] = relationship()


class ActKind(enum.StrEnum):
    SCAN = "scan"
    UNDO = "undo"
    CHECK_OUT = "check-out"
    SIGNATURE = "signature"
    PAYMENT = "payment"
    DEFERRAL = "deferral"
    BIRTH_DATE = "birth-date"
    STAFF_IN = "staff-in"
    STAFF_OUT = "staff-out"
    # Stands in for someone who erased their account while on site. It is undone when they leave.
    ERASED = "erased"

    @property
    def label(self) -> str:
        return _ACT_LABELS[self]


_ACT_LABELS = {
    ActKind.SCAN: _l("Scan"),
    ActKind.UNDO: _l("Undo"),
    ActKind.CHECK_OUT: _l("Checked out"),
    ActKind.SIGNATURE: _l("Signed on paper"),
    ActKind.PAYMENT: _l("Payment"),
    ActKind.DEFERRAL: _l("Hold deferred"),
    ActKind.BIRTH_DATE: _l("Date of birth recorded"),
    ActKind.STAFF_IN: _l("Staff arrived"),
    ActKind.STAFF_OUT: _l("Staff left"),
    ActKind.ERASED: _l("Someone on site erased their account"),
}


class DoorTrouble(enum.StrEnum):
    """What an offline phone did that an organiser must look into."""

    CLASH = "clash"
    CANCELLED = "cancelled"
    OLD_CODE = "old-code"
    HELD = "held"
    PAID_TWICE = "paid-twice"
    NOT_RECORDED = "not-recorded"

    @property
    def label(self) -> str:
        return _TROUBLE_LABELS[self]


_TROUBLE_LABELS = {
    DoorTrouble.CLASH: _l("Let in by two phones"),
    DoorTrouble.CANCELLED: _l("Let in on a cancelled ticket"),
    DoorTrouble.OLD_CODE: _l("Let in on a revoked code"),
    DoorTrouble.HELD: _l("Let in while held"),
    DoorTrouble.PAID_TWICE: _l("Paid twice, or too much"),
    DoorTrouble.NOT_RECORDED: _l("Could not be recorded"),
}


class DoorAct(Base):
    """One thing done at the door, kept so that sending it again gives the same answer and changes nothing."""

    __tablename__ = "door_act"
    __table_args__ = (sa.UniqueConstraint("event_id", "nonce"),)

    event_id: Mapped[int] = belongs_to("event")
    nonce: Mapped[str]
    kind: Mapped[ActKind]
    # Whom it is about. A member of staff may have no registration.
    account_id: Mapped[int | None] = belongs_to("account")
    registration_id: Mapped[int | None] = belongs_to("registration")
    movement: Mapped[Movement | None]
    code_id: Mapped[int | None] = refers_to("code")
    by_id: Mapped[int | None] = refers_to("account")
    # A random name that each phone gives itself.
    phone: Mapped[str] = mapped_column(default="")
    happened_at: Mapped[datetime]
    # What a scanner's own clock said. It orders acts whose times were in the future.
    claimed_at: Mapped[datetime | None]
    offline: Mapped[bool] = mapped_column(default=False)

    result: Mapped[ScanResult | None]
    cause: Mapped[UnknownCodeCause | None]
    reasons: Mapped[list[str]] = mapped_column(default=list)
    reprint: Mapped[bool] = mapped_column(default=False)
    # Whoever scanned was told “Admitted”, by the server or by their own phone.
    brought_in: Mapped[bool] = mapped_column(default=False)
    # The person had checked out, so undoing this puts them out again rather than among those still to come.
    came_back: Mapped[bool] = mapped_column(default=False)
    undone: Mapped[bool] = mapped_column(default=False)

    trouble: Mapped[DoorTrouble | None]
    refusal: Mapped[str] = mapped_column(default="")
    reviewed_at: Mapped[datetime | None]

    registration: Mapped[Registration | None] = relationship()
    code: Mapped[CheckinCode | None] = relationship()
    account: Mapped[Account | None] = relationship(foreign_keys=[account_id])
    by: Mapped[Account | None] = relationship(foreign_keys=[by_id])

    @property
    def holds(self) -> list[Hold]:
        return [Hold(reason) for reason in self.reasons]
