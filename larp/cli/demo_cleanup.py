"""Telling the demo from a real installation, and clearing it away, so that the two never share a database."""

import shutil
from pathlib import Path

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.database import Base, session
from larp.events.models import Campaign
from larp.foundation.settings import settings

SLUG, NAME = "the-eternal-city", "The Eternal City (a demo)"
DOMAIN = "@example.org"


def logins_file() -> Path:
    return settings().data_dir / "demo-logins.json"


def is_demo() -> bool:
    """Whether the demo made this database, and ``larp init`` has added no organiser to it."""
    first = session.scalar(sa.select(Campaign).order_by(Campaign.id).limit(1))
    founders = sa.select(Account.id).where(Account.may_start_campaigns, Account.email != f"organiser{DOMAIN}")
    return first is not None and (first.slug, first.name) == (SLUG, NAME) and not session.scalar(founders.limit(1))


def has_own_work() -> bool:
    """Whether someone has added a real address, or a campaign, while trying the demo."""
    people = sa.select(Account.id).where(~Account.email.endswith(DOMAIN))
    campaigns = sa.select(Campaign.id).where(Campaign.slug != SLUG)
    return any(session.scalar(query.limit(1)) for query in (people, campaigns))


def delete_rows() -> None:
    for table in reversed(Base.metadata.sorted_tables):
        session.execute(table.delete())
    session.expunge_all()


def delete_files() -> None:
    logins_file().unlink(missing_ok=True)
    for name in ("events", "mail", "portraits"):
        shutil.rmtree(settings().data_dir / name, ignore_errors=True)
