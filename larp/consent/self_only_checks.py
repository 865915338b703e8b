"""Checks that only a person themselves gives or changes their consent."""

import sqlalchemy as sa

from larp.accounts.models import Account, Actor, Host
from larp.accounts.unproven_addresses import require_proof_for
from larp.foundation.errors import Forbidden
from larp.foundation.i18n import _
from larp.registration.models import Registration


def is_own(actor: Actor, registration: Registration) -> bool:
    return isinstance(actor, Host) or actor.id == registration.account_id


def require_own(actor: Actor, registration: Registration) -> None:
    if not is_own(actor, registration):
        raise Forbidden(_("Only the player can do this. No staff role can do it for them."))
    require_proof_for(actor, registration.event_id)


def is_claimed() -> sa.ColumnElement[bool]:
    """Holds for an account whose answers no import may change."""
    return Account.password_hash.is_not(None) | Account.proven_at.is_not(None)
