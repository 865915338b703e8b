"""Importing and exporting in a line."""

import csv
import io
from pathlib import Path

import sqlalchemy as sa

from larp.accounts.models import HOST, Account
from larp.database import session
from larp.registration.models import Registration
from larp.transfer.sheets import Corrections, File
from larp.transfer.signup_import import import_sheet
from larp.transfer.signup_sheet import read_sheet

SAMPLES = Path(__file__).parents[1] / "transfer" / "signups"


def as_csv(*rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def imported(event, content, *, by=HOST, columns=None, answers=None, **options):
    """Import a file's bytes, its text or its path."""
    content = content.read_bytes() if isinstance(content, Path) else content
    file = File("people.csv", content.encode() if isinstance(content, str) else content)
    return import_sheet(by, read_sheet(by, event, file, Corrections(columns or {}, answers or {})), **options)


def roster(event):
    """Registrations by the part of their address before the @."""
    query = sa.select(Account.email, Registration).join(Registration.account).where(Registration.event_id == event.id)
    rows = session.execute(query.order_by(Registration.id).execution_options(populate_existing=True))
    return {email.partition("@")[0]: registration for email, registration in rows}
