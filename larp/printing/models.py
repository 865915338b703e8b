import enum
import secrets
from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.database import Base, Json, belongs_to, refers_to
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l


class Paper(enum.StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def label(self) -> str:
        return _l("A4") if self is Paper.A4 else _l("US Letter")

    @classmethod
    def named(cls, text: str) -> "Paper":
        if text not in list(cls):
            raise Refused(_("The paper is A4 or US Letter."))
        return cls(text)


class PacketPart(enum.StrEnum):
    """A section that a packet may have, in the order printed. Every packet has its cover."""

    SHEET = "sheet"
    QUALITIES = "qualities"
    STORY = "story"
    BRIEFING = "briefing"
    RULES = "rules"
    SAFETY = "safety"

    @property
    def label(self) -> str:
        return _PART_LABELS[self]


_PART_LABELS = {
    PacketPart.SHEET: _l("Character sheet"),
    PacketPart.QUALITIES: _l("What each Quality or Talent does"),
    PacketPart.STORY: _l("Backstory, ties, plots, secrets and scenes"),
    PacketPart.BRIEFING: _l("Briefings and the Story Bible"),
    PacketPart.RULES: _l("One-page rules reference"),
    PacketPart.SAFETY: _l("Safety page"),
}


class PrintSetup(Base):
    """How an event's packets are made."""

    __tablename__ = "print_setup"

    event_id: Mapped[int] = belongs_to("event", unique=True)
    paper: Mapped[Paper]
    parts: Mapped[list[str]]
    # Whether players may download their own.
    released: Mapped[bool] = mapped_column(default=False)


class Product(enum.StrEnum):
    PACKETS = "packets"
    BADGES = "badges"
    LABELS = "labels"
    ITEM_CARDS = "item-cards"
    CALIBRATION_CARDS = "calibration-cards"
    BLANK_SHEET = "blank-sheet"
    DOOR_LIST = "door-list"
    KITCHEN_LIST = "kitchen-list"
    MEDIC_LIST = "medic-list"
    PACKING_LIST = "packing-list"
    PROP_LABELS = "prop-labels"
    OWN_PACKET = "own-packet"
    OWN_CARD = "own-card"

    @property
    def label(self) -> str:
        return _PRODUCT_LABELS[self]


_PRODUCT_LABELS = {
    Product.PACKETS: _l("Packets"),
    Product.BADGES: _l("Badges"),
    Product.LABELS: _l("Envelope labels"),
    Product.ITEM_CARDS: _l("MacGuffin cards"),
    Product.CALIBRATION_CARDS: _l("Calibration cards"),
    Product.BLANK_SHEET: _l("Blank character sheet"),
    Product.DOOR_LIST: _l("Door list"),
    Product.KITCHEN_LIST: _l("Kitchen list"),
    Product.MEDIC_LIST: _l("Medic's list"),
    Product.PACKING_LIST: _l("Packing list"),
    Product.PROP_LABELS: _l("Prop labels"),
    Product.OWN_PACKET: _l("Your packet"),
    Product.OWN_CARD: _l("Your calibration card"),
}


class PrintRun(Base):
    """One PDF that someone asked for. Its file is soon deleted; the row stays, to say what was printed."""

    __tablename__ = "print_run"

    event_id: Mapped[int] = belongs_to("event")
    # None for the command line.
    owner_id: Mapped[int | None] = refers_to("account")
    product: Mapped[Product]
    paper: Mapped[Paper]
    # A ``Selection``, until the PDF is made.
    selection: Mapped[Json]
    made_at: Mapped[datetime | None]
    items: Mapped[int] = mapped_column(default=0)
    pages: Mapped[int] = mapped_column(default=0)
    # The characters that no font has, by registration id. Under "" are those in what everyone shares.
    # None for someone whose pages could not be laid out at all.
    unprintable: Mapped[Json] = mapped_column(default=dict)
    # None while there is no file.
    kept_until: Mapped[datetime | None] = mapped_column(index=True)
    # Names the file, so that a restored database never finds a stranger's under its own id.
    file_key: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(16))

    event: Mapped[Event] = relationship()


class PrintedCopy(Base):
    """A packet on paper, with what its cover says, so that it can be found in the box after a recast."""

    __tablename__ = "packet_copy"

    event_id: Mapped[int] = belongs_to("event")
    run_id: Mapped[int] = belongs_to("print_run")
    registration_id: Mapped[int] = belongs_to("registration")
    code_id: Mapped[int] = belongs_to("code")
    parts: Mapped[list[str]]
    fingerprint: Mapped[str]
    player_name: Mapped[str]
    character_name: Mapped[str]
    faction_name: Mapped[str]
    # It has been taken out of the box.
    pulled: Mapped[bool] = mapped_column(default=False)
