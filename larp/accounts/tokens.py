"""API tokens. Only their digests are stored."""

import hashlib
import secrets

import sqlalchemy as sa

from larp.accounts.models import Account, ApiToken
from larp.database import add, fetch, session


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(account: Account, label: str) -> str:
    token = f"larp_{secrets.token_urlsafe(32)}"
    add(ApiToken(account_id=account.id, digest=digest(token), label=label))
    return token


def account_with_token(token: str) -> Account | None:
    return session.scalar(sa.select(Account).join(ApiToken).where(ApiToken.digest == digest(token)))


def tokens_of(account: Account) -> list[ApiToken]:
    return list(session.scalars(sa.select(ApiToken).filter_by(account_id=account.id).order_by(ApiToken.id)))


def revoke_token(account: Account, token_id: int) -> None:
    session.delete(fetch(ApiToken, token_id, account_id=account.id))


def revoke_all(account: Account) -> None:
    session.execute(sa.delete(ApiToken).filter_by(account_id=account.id))
