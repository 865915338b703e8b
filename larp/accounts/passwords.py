"""Making an account, and signing in with a password."""

import functools

from werkzeug.security import check_password_hash, generate_password_hash

from larp import mail
from larp.accounts import links
from larp.accounts.addresses import find_account, get_or_create_account, normalise_name
from larp.accounts.models import Account, new_session_key
from larp.accounts.second_factor_backup import sync_backup_key
from larp.foundation.errors import Refused
from larp.foundation.i18n import _

SHORTEST, LONGEST = 10, 200


def hash_password(password: str) -> str:
    """Return the hash to store. It is slow, so call it before writing anything: SQLite has one writer at a time."""
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refused(
            _("A password has from %(least)s to %(most)s characters.", least=SHORTEST, most=LONGEST), field="password"
        )
    return generate_password_hash(password)


def create_account(email: str, name: str, password: str | None, next_path: str = "/") -> Account | None:
    """The new account, when it can be used at once. Otherwise None, and a link is mailed to the address.

    Where mail is set up the answer is always None, so it tells nobody which addresses are known. The password is then
    chosen after following the link, by the one person who can.
    """
    name = normalise_name(name)
    password_hash = None if mail.is_set_up() else hash_password(password or "")
    known = find_account(email)
    account = known or get_or_create_account(email, name)
    if known or password_hash is None:
        links.mail_sign_in_link(account, next_path)
        return None
    account.password_hash = password_hash
    return account


def create_proven_account(email: str, name: str, password: str) -> Account:
    """Create an account whose address counts as proven. For the host, who vouches for it."""
    password_hash = hash_password(password)
    account = get_or_create_account(email, name)
    links.end_access(account)
    links.mark_address_proven(account)
    account.password_hash = password_hash
    return account


def authenticate(email: str, password: str) -> Account:
    account = find_account(email)
    # An unknown address costs the same work as a known one, so that timing tells nothing.
    matches = check_password_hash((account and account.password_hash) or _decoy_hash(), password)
    if account is None or not matches:
        raise Refused(_("That address and password do not match. Try again, or ask for a link by mail."))
    sync_backup_key(account, password)
    return account


def confirm_password(account: Account, current: str | None) -> None:
    """Refuse unless this is the account's password. For changes that an unattended browser must not make."""
    if account.password_hash and not check_password_hash(account.password_hash, current or ""):
        raise Refused(_("That is not your current password."), field="current")


def change_password(account: Account, password: str, current: str | None) -> None:
    """Set a new password and sign out every other browser."""
    confirm_password(account, current)
    password_hash = hash_password(password)
    sync_backup_key(account, current or "")
    account.password_hash, account.session_key = password_hash, new_session_key()
    sync_backup_key(account, password)


def confirm_owner(account: Account, typed: str, *, field: str) -> None:
    """Refuse unless the account's password was typed, or its address if it has no password."""
    if account.password_hash is None:
        if typed.lower() != account.email:
            raise Refused(_("That is not this account's mail address."), field=field)
    elif not check_password_hash(account.password_hash, typed):
        raise Refused(_("That is not your password."), field=field)


@functools.cache
def _decoy_hash() -> str:
    return generate_password_hash(new_session_key())
