"""Mailed links. One kind serves to prove an address, claim an account, sign in and reset a password."""

import secrets
from datetime import timedelta

import sqlalchemy as sa

from larp.accounts.addresses import find_account
from larp.accounts.models import Account, MailedLink, new_session_key
from larp.accounts.tokens import digest, revoke_all
from larp.accounts.writing_to import Occasion, writing_to
from larp.database import lock, session
from larp.foundation import clock
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.foundation.languages import current_language
from larp.foundation.settings import settings

SIGN_IN_LIFETIME = timedelta(hours=1)
CLAIM_LIFETIME = timedelta(days=30)


def make_link(account: Account, next_path: str = "/", lifetime: timedelta = SIGN_IN_LIFETIME) -> str:
    """Return a URL that signs its holder in, once. Give it to the account's address or the host, never a page."""
    secret = secrets.token_urlsafe(32)
    expires_at = clock.now() + lifetime
    session.add(MailedLink(account_id=account.id, digest=digest(secret), expires_at=expires_at, next_path=next_path))
    return f"{settings().base_url}/account/link/{secret}"


def ask_for_link(email: str, next_path: str = "/") -> None:
    """Mail a link if the address has an account. The caller is not told whether it has."""
    if account := find_account(email):
        mail_sign_in_link(account, next_path)


def mail_sign_in_link(account: Account, next_path: str = "/") -> None:
    # Someone who has never signed in is most likely the one who is asking.
    account.browser_language = account.browser_language or current_language()
    with writing_to(account) as reader:
        body = _(
            "Follow this link to sign in to Dramatis. You can choose a password there.\n\n%(link)s\n\n"
            "It works once, for an hour. If you did not ask for it, ignore this mail.",
            link=make_link(account, next_path),
        )
        reader.send(_("Your link to sign in"), body, secret=True)


def mail_claim_link(account: Account, subject: str, why: str, next_path: str, *, event: Occasion | None = None) -> None:
    """Invite someone whom staff have entered to take over their account. Give the words with ``_l``."""
    with writing_to(account, event) as reader:
        body = _(
            "%(why)s\n\n%(link)s\n\nThe link works once, for %(days)s days. Then ask for another on the sign-in page.",
            why=why,
            link=make_link(account, next_path, CLAIM_LIFETIME),
            days=CLAIM_LIFETIME.days,
        )
        reader.send(subject, body, secret=True)


def live_link(secret: str) -> MailedLink:
    link = session.scalar(sa.select(MailedLink).filter_by(digest=digest(secret)))
    if link is None or link.expires_at < clock.now():
        raise NotFound(_("This link has been used or has expired. Ask for a new one on the sign-in page."))
    return link


def follow_link(secret: str, password_hash: str | None = None) -> tuple[Account, str]:
    """Use up a link: the account, now proven, and the page to go on to."""
    account = lock(live_link(secret).account)
    next_path = live_link(secret).next_path
    mark_address_proven(account)
    if password_hash:
        account.password_hash, account.session_key = password_hash, new_session_key()
    session.execute(sa.delete(MailedLink).filter_by(account_id=account.id))
    return account, next_path


def mark_address_proven(account: Account) -> None:
    """Mark the address as proven. The first time, end the account's earlier password, sessions and tokens."""
    if account.proven_at is None:
        end_access(account)
        account.proven_at, account.closed_event_ids = clock.now(), []


def end_access(account: Account) -> None:
    """End the account's password, sessions and API tokens.

    A proven account's second factor stays, since a mailbox must not be enough. Any other may be a stranger's.
    """
    if account.proven_at is None:
        account.second_factor = None
    account.password_hash, account.session_key = None, new_session_key()
    revoke_all(account)
