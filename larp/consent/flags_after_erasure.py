"""Keeping a flag in force when the person whom it names erases their account and signs up again.

So a flag keeps keyed fingerprints of the address and names of whoever it bound. They can be compared, never read.
"""

import hmac
from collections.abc import Collection

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.consent import matching
from larp.consent.models import BINDING, Flag, FlagKind, FlagMatch, FlagTrace, MatchBasis
from larp.database import session
from larp.events.models import Event
from larp.foundation.settings import settings
from larp.foundation.text import fold
from larp.registration.models import Registration


def leave_traces(account: Account) -> None:
    """Store what lets the flags on this account match its owner again. Call it before deleting the account."""
    binds = FlagMatch.basis.in_(BINDING) & (Flag.kind != FlagKind.PLAY_WITH)
    flags = session.scalars(sa.select(Flag).join(FlagMatch).where(FlagMatch.account_id == account.id, binds)).all()
    for flag in flags:
        in_campaign = sa.select(Registration.account_id).join(Event).where(Event.campaign_id == flag.campaign_id)
        owners = _digests([account.id, *session.scalars(in_campaign)], settings().flag_key())
        # A name that someone else has too would bind the wrong person.
        digests = [digest for digest, accounts in owners.items() if accounts == {account.id}]
        # It was matched, so it does not now go back to the team and hold up a cast.
        flag.seen_at = flag.seen_at or flag.created_at
        session.add_all(FlagTrace(flag_id=flag.id, digest=digest) for digest in digests)


def match_returning(campaign_id: int, account_ids: Collection[int]) -> None:
    traces = session.execute(sa.select(Flag, FlagTrace.digest).join(FlagTrace).where(Flag.campaign_id == campaign_id))
    if found := traces.all():
        # The first release made its traces with the secret key itself.
        owners = _digests(account_ids, settings().flag_key()) | _digests(account_ids, settings().secret_key().encode())
        matching.match_flags(
            ((flag, each) for flag, digest in found for each in owners.get(digest, ())), MatchBasis.BY_TEAM
        )


def _digests(account_ids: Collection[int], key: bytes) -> dict[str, set[int]]:
    """The accounts that have each fingerprint."""
    owners: dict[str, set[int]] = {}
    known = sa.select(Account.id, Account.email, Account.name, Registration.folded_name).outerjoin(Registration)
    for account_id, email, name, folded_name in session.execute(known.where(Account.id.in_(account_ids))):
        for text in filter(None, {email, fold(name), folded_name}):
            owners.setdefault(hmac.new(key, f"flag:{text}".encode(), "sha256").hexdigest(), set()).add(account_id)
    return owners
