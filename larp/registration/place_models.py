"""Caps that ticket types share, places held during the form, and invitations to sign up early."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from larp.database import Base, belongs_to
from larp.foundation import clock


class SharedCap(Base):
    """The most places that several ticket types have between them."""

    __tablename__ = "shared_cap"

    event_id: Mapped[int] = belongs_to("event")
    name: Mapped[str]
    capacity: Mapped[int]
    ticket_type_ids: Mapped[list[int]]


class PlaceHold(Base):
    """Someone's place, or their turn for one, while they fill in the form. It is deleted when it runs out."""

    __tablename__ = "place_hold"
    __table_args__ = (sa.UniqueConstraint("event_id", "account_id"),)

    event_id: Mapped[int] = belongs_to("event")
    # Not a registration: there is none until they have read the agreement and accepted it.
    account_id: Mapped[int] = belongs_to("account")
    ticket_type_id: Mapped[int] = belongs_to("ticket_type")
    # In one order with ``Registration.queue_number``.
    queue_number: Mapped[int]
    has_place: Mapped[bool]
    expires_at: Mapped[datetime]

    @property
    def minutes_left(self) -> int:
        return max(1, round((self.expires_at - clock.now()).total_seconds() / 60))


class InvitedPlayer(Base):
    """Someone from an earlier event, who may sign up before everyone else."""

    __tablename__ = "invited_player"
    __table_args__ = (sa.UniqueConstraint("event_id", "account_id"),)

    event_id: Mapped[int] = belongs_to("event")
    account_id: Mapped[int] = belongs_to("account")
