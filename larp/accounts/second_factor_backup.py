"""The copy of a second factor's key that goes into backups, encrypted with its owner's password.

Backups leave out the key itself. After a restore, the owner's first sign-in with their password brings it back.
"""

import base64
import contextlib
import hashlib

from cryptography.fernet import Fernet, InvalidToken

from larp.accounts.models import Account


def sync_backup_key(account: Account, password: str) -> None:
    """Given the right password, recover a key that a restore left out, and bring the encrypted copy up to date."""
    if (factor := account.second_factor) is None or account.password_hash is None:
        return
    salt, _separator, encrypted = factor.encrypted_secret.partition(":")
    if encrypted and not factor.secret:
        with contextlib.suppress(InvalidToken):
            factor.secret = _cipher(password, salt).decrypt(encrypted).decode()
    # The salt follows the password's hash, which shows whether the copy is for the present password.
    present = hashlib.sha256(account.password_hash.encode()).hexdigest()
    if factor.secret and salt != present:
        factor.encrypted_secret = f"{present}:{_cipher(password, present).encrypt(factor.secret.encode()).decode()}"


def _cipher(password: str, salt: str) -> Fernet:
    # As costly to guess at as the password's own hash.
    key = hashlib.scrypt(password.encode(), salt=salt.encode(), n=2**15, r=8, p=1, maxmem=2**26, dklen=32)
    return Fernet(base64.urlsafe_b64encode(key))
