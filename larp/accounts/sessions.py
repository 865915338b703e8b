"""Ending sign-ins."""

import sqlalchemy as sa

from larp.accounts.models import Account, Actor, MailedLink, new_session_key
from larp.foundation import audit
from larp.foundation.database import session


def sign_out_everywhere(actor: Actor, account: Account) -> None:
    """End every browser's sign-in, and the mailed links that could start another."""
    account.session_key = new_session_key()
    session.execute(sa.delete(MailedLink).filter_by(account_id=account.id))
    audit.record("account.signed-out", actor.id, subject_id=account.id)
