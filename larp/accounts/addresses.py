"""Mail addresses, and finding or making the account that has one."""

import sqlalchemy as sa
from email_validator import EmailNotValidError, validate_email

from larp.accounts.models import Account
from larp.database import add, session
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.languages import (
    ENGLISH,
    current_language,
)
from larp.foundation.text import one_line

LONGEST_NAME = 200


def normalise_address(typed: str) -> str:
    """The address as it is stored: checked, trimmed and in lower case."""
    try:
        return validate_email(typed.strip(), check_deliverability=False, test_environment=True).normalized.lower()
    except EmailNotValidError as error:
        # The library gives its reasons in English only.
        cause = error if current_language() == ENGLISH else _("Write it like name@example.org.")
        raise Refused(_("That is not a mail address. %(cause)s", cause=cause), field="email") from error


def normalise_name(typed: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(_("A name has from 1 to %(most)s characters.", most=LONGEST_NAME), field="name")
    return name


def find_account(email: str) -> Account | None:
    return session.scalar(sa.select(Account).filter_by(email=normalise_address(email)))


def get_account(email: str) -> Account:
    """Return the address's account, or refuse. For commands only: no page says whether an address has one."""
    if (account := find_account(email)) is None:
        raise NotFound(_("No account has the address %(email)s.", email=email))
    return account


def get_or_create_account(email: str, name: str) -> Account:
    """The address's account, or a new one for its owner to claim."""
    return find_account(email) or add(Account(email=normalise_address(email), name=normalise_name(name)))
