"""The answers given to forms, kept so that a form that is sent again gets the same answer and does nothing more.

An answer may name people or show a token, and a report may be anonymous. So a row holds no account and no time of day,
and its answer is encrypted with a key that only the sender's form can give.
"""

import base64
import hmac
import json
from datetime import timedelta

import sqlalchemy as sa
from cryptography.fernet import Fernet

from larp.database import Json, add, session
from larp.foundation import clock
from larp.submitted_forms.models import Submission

KEPT = timedelta(days=7)
_ANSWER = sa.select(Submission.answer).filter_by(digest=sa.bindparam("digest"))


def find_answer(key: bytes) -> Json | None:
    """What ``record_answer`` kept under this key, if anything."""
    stored = session.scalar(_ANSWER, {"digest": _derive(key, "digest").hex()})
    return json.loads(_cipher(key).decrypt(stored)) if stored else None


def record_answer(key: bytes, answer: Json) -> None:
    """Keep the answer with the transaction's work. Of two that race with one key, the second gets an IntegrityError."""
    today = clock.now().replace(hour=0, minute=0, second=0, microsecond=0)
    encrypted = _cipher(key).encrypt_at_time(json.dumps(answer).encode(), int(today.timestamp()))
    add(Submission(digest=_derive(key, "digest").hex(), answer=encrypted.decode(), created_at=today))


def forget_old_answers() -> None:
    session.execute(sa.delete(Submission).where(Submission.created_at < clock.now() - KEPT))


def _cipher(key: bytes) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(_derive(key, "cipher")))


def _derive(key: bytes, purpose: str) -> bytes:
    return hmac.digest(key, purpose.encode(), "sha256")
