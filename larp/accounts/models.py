import secrets
from datetime import datetime
from typing import Final, TypeAlias

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp import mail
from larp.database import Base, belongs_to


def new_session_key() -> str:
    return secrets.token_hex(16)


class Account(Base):
    """A person. One made by an import or an invitation has no password, and waits to be claimed."""

    __tablename__ = "account"

    email: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    password_hash: Mapped[str | None]
    proven_at: Mapped[datetime | None]
    # The events at which staff have signed this address up. What is filed there waits until the address is proven.
    closed_event_ids: Mapped[list[int]] = mapped_column(default=list)
    may_start_campaigns: Mapped[bool] = mapped_column(default=False)
    owns_site: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    # The language that they chose, and the one that their browser asked for when they last signed in.
    language: Mapped[str | None]
    browser_language: Mapped[str | None]
    # Every sign-in cookie carries this, so that changing it signs the account out everywhere.
    session_key: Mapped[str] = mapped_column(default=new_session_key)
    # The sign-ins that were ended one by one: when each cookie would have expired, by its id.
    ended_sign_ins: Mapped[dict[str, int]] = mapped_column(default=dict)

    second_factor: Mapped["SecondFactor | None"] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    @property
    def claimed(self) -> bool:
        return self.password_hash is not None or self.proven_at is not None

    @property
    def must_prove(self) -> bool:
        """Whether the account is closed until its owner follows a mailed link."""
        return self.proven_at is None and mail.is_set_up()


class Host:
    """Whoever runs commands on the server, and scheduled work. They hold the database, so they may do anything."""

    id = None


HOST: Final = Host()
Actor: TypeAlias = Account | Host


class MailedLink(Base):
    __tablename__ = "mailed_link"

    account_id: Mapped[int] = belongs_to("account")
    digest: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    next_path: Mapped[str]

    account: Mapped[Account] = relationship()


class ApiToken(Base):
    __tablename__ = "api_token"

    account_id: Mapped[int] = belongs_to("account")
    digest: Mapped[str] = mapped_column(unique=True)
    label: Mapped[str]


class SecondFactor(Base):
    __tablename__ = "second_factor"

    account_id: Mapped[int] = belongs_to("account", unique=True)
    # Empty after a restore, until ``backup_key`` recovers it from the encrypted copy.
    secret: Mapped[str]
    encrypted_secret: Mapped[str] = mapped_column(server_default="", default="")
    # The half minute of the last code accepted. Only a later one is accepted next.
    last_step: Mapped[int]
    recovery_digests: Mapped[list[str]] = mapped_column(default=list)
