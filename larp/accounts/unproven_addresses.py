"""Keeping an event from an account until its address is proven. Without mail, anyone can claim any address."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.database import session
from larp.foundation.errors import Forbidden
from larp.foundation.i18n import _


class NeedsProof(Forbidden):
    def __init__(self) -> None:
        super().__init__(
            _(
                "The organisers have filed a sign-up under your address, and it opens once you show that the address "
                "is yours. This site sends no mail, so ask them for a sign-in link: whoever runs the server can make "
                "one. Your other events are open as before."
            )
        )


def withhold_event(event_id: int, account_ids: Collection[int] | sa.Select[Any]) -> None:
    """Close the event to these accounts until their addresses are proven. Call it when staff sign people up.

    An account with no password needs nothing: the only way into it is a link, which proves it.
    """
    unproven = Account.id.in_(account_ids), Account.proven_at.is_(None), Account.password_hash.is_not(None)
    for account in session.scalars(sa.select(Account).where(*unproven)):
        account.closed_event_ids = sorted({*account.closed_event_ids, event_id})


def require_proof_for(actor: Actor, event_id: int) -> None:
    if isinstance(actor, Account) and event_id in actor.closed_event_ids:
        raise NeedsProof
