"""Ending sign-ins."""

from datetime import timedelta

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Account, Actor, MailedLink, new_session_key
from larp.database import lock, session
from larp.foundation import clock

MOST_ENDED = 200


def sign_out(account: Account, sign_in_id: str | None, cookie_lifetime: timedelta) -> None:
    """End one browser's sign-in, so that a copy of its cookie opens nothing.

    A cookie that has no id of its own, or one too many to list, can be ended only with all the others.
    """
    now = int(clock.now().timestamp())
    ended = {each: until for each, until in lock(account).ended_sign_ins.items() if until > now}
    if sign_in_id is None or len(ended) >= MOST_ENDED:
        account.session_key, account.ended_sign_ins = new_session_key(), {}
    else:
        account.ended_sign_ins = ended | {sign_in_id: now + int(cookie_lifetime.total_seconds())}


def sign_out_everywhere(actor: Actor, account: Account) -> None:
    """End every browser's sign-in, and the mailed links that could start another."""
    account.session_key = new_session_key()
    session.execute(sa.delete(MailedLink).filter_by(account_id=account.id))
    audit.record("account.signed-out", actor.id, subject_id=account.id)
