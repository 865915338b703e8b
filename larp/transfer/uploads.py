"""Holding files while their preview is open.

One may have everyone's limits, flags and health in it, and erasure cannot reach into a file. So they are stored
encrypted, with a key that the server does not keep, and are deleted once imported, or after two hours.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa
from cryptography.fernet import Fernet, InvalidToken

from larp.accounts.models import Account
from larp.database import add, session
from larp.events.models import Event, Staff
from larp.events.rights import Scope, require
from larp.foundation import clock
from larp.transfer.models import Upload
from larp.transfer.sheets import File

LIFETIME = timedelta(hours=2)


def store_upload(account: Account, scope: Scope, files: Sequence[File]) -> str:
    """Keep the files in place of any earlier ones, and give the key to them."""
    require(account, scope, *Staff)
    discard(account, scope)
    key = Fernet.generate_key()
    packed = json.dumps([(file.name, b64encode(file.content).decode()) for file in files])
    sealed = Fernet(key).encrypt(packed.encode()).decode()
    add(Upload(file_name=files[0].name, sealed=sealed, **_owners(account, scope)))
    return key.decode()


def load_upload(account: Account, scope: Scope, key: str | None) -> list[File]:
    """The files that this key opens, if they are still here."""
    upload = session.scalar(sa.select(Upload).filter_by(**_owners(account, scope)).where(~_expired()))
    if upload is None or key is None:
        return []
    try:
        return [File(name, b64decode(content)) for name, content in json.loads(Fernet(key).decrypt(upload.sealed))]
    except InvalidToken:
        return []


def discard(account: Account, scope: Scope) -> None:
    session.execute(sa.delete(Upload).filter_by(**_owners(account, scope)))


def discard_expired() -> None:
    session.execute(sa.delete(Upload).where(_expired()))


def _owners(account: Account, scope: Scope) -> dict[str, int]:
    return {"account_id": account.id, "event_id" if isinstance(scope, Event) else "campaign_id": scope.id}


def _expired() -> sa.ColumnElement[bool]:
    return Upload.created_at < clock.now() - LIFETIME
