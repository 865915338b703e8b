"""Holding a file while its preview is open.

It has everyone's limits, flags and health in it, and erasure cannot reach into a file. So it is stored encrypted, with
a key that the server does not keep, and is deleted once imported, or after two hours.
"""

from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa
from cryptography.fernet import Fernet, InvalidToken

from larp.accounts.models import Account
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.database import add, session
from larp.transfer.models import Upload

LIFETIME = timedelta(hours=2)


@dataclass(frozen=True)
class HeldFile:
    id: int
    name: str
    content: bytes


def hold(account: Account, event: Event, name: str, content: bytes) -> str:
    """Keep the file in place of any earlier one, and give the key to it."""
    require(account, event, Staff.ORGANISER)
    discard(account, event)
    key = Fernet.generate_key()
    add(Upload(event_id=event.id, account_id=account.id, file_name=name, sealed=Fernet(key).encrypt(content).decode()))
    return key.decode()


def held(account: Account, event: Event, key: str | None) -> HeldFile | None:
    upload = session.scalar(sa.select(Upload).filter_by(event_id=event.id, account_id=account.id).where(~_expired()))
    if upload is None or key is None:
        return None
    try:
        return HeldFile(upload.id, upload.file_name, Fernet(key).decrypt(upload.sealed))
    except InvalidToken:
        return None


def discard(account: Account, event: Event) -> None:
    session.execute(sa.delete(Upload).filter_by(event_id=event.id, account_id=account.id))


def discard_expired() -> None:
    session.execute(sa.delete(Upload).where(_expired()))


def _expired() -> sa.ColumnElement[bool]:
    return Upload.created_at < clock.now() - LIFETIME
