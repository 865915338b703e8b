"""A column for another service's keys, which a copy of the database alone does not give away."""

import hmac

import sqlalchemy as sa
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from larp.foundation.settings import settings


class SecretText(sa.TypeDecorator[str]):
    """Encrypted with the data folder's secret key. Without that key it reads as empty."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and _cipher().encrypt(value.encode(), None).hex()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> str | None:
        try:
            return value and _cipher().decrypt(bytes.fromhex(value), None).decode()
        except (InvalidTag, ValueError):
            return ""


def _cipher() -> AESSIV:
    # The same text always comes out the same, so a query can still compare it.
    return AESSIV(hmac.digest(settings().secret_key().encode(), b"stored secrets", "sha512"))
