"""Who owns the installation, and who may start events and campaigns on it."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp import audit
from larp.accounts.addresses import find_account
from larp.accounts.models import Account, Actor, Host
from larp.database import has_rows, lock, session
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.foundation.i18n import _

_OWNERS = sa.select(Account).where(Account.owns_site).order_by(Account.id)


def has_owner() -> bool:
    return has_rows(_OWNERS)


def require_owner(actor: Actor) -> None:
    if not isinstance(actor, Host) and not actor.owns_site:
        raise Forbidden(_("Only an owner of this site can do that."))


def list_founders(actor: Actor) -> Sequence[Account]:
    """Those who may start events and campaigns. Every owner is among them."""
    require_owner(actor)
    return session.scalars(sa.select(Account).where(Account.may_start_campaigns).order_by(Account.id)).all()


def add_founder(actor: Actor, email: str, *, as_owner: bool) -> Account:
    """Let someone start events and campaigns, and perhaps own the site. They lose nothing that they had."""
    require_owner(actor)
    account = find_account(email)
    if account is None or account.proven_at is None:
        message = _(
            "Nobody has proven that this address is theirs. Once mail is set up, ask them to make an account here "
            "and follow the link that they get."
        )
        raise Refused(message, field="email")
    account.may_start_campaigns, account.owns_site = True, as_owner or account.owns_site
    audit.record("staff.site-right-given", actor.id, subject_id=account.id, owner=as_owner)
    return account


def remove_founder(actor: Actor, account: Account) -> None:
    """Take both rights away. Their staff roles stay."""
    require_owner(actor)
    require_another_owner(account)
    account.may_start_campaigns = account.owns_site = False
    audit.record("staff.site-right-taken", actor.id, subject_id=account.id)


def require_another_owner(account: Account) -> None:
    """Refuse if the site would be left with no owner without this account."""
    if [owner for owner in session.scalars(_OWNERS).all() if lock(owner).owns_site] == [account]:
        raise Conflict(_("This account is the site's only owner. Add another first, under Site, Organisers."))
