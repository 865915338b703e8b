"""Ticket and packet codes.

The printed format is version 1: a URL that ends in ``/c/1/`` and 32 hexadecimal digits, beside a short code.
"""

import re
import secrets
from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.database import Json, insert, session
from larp.foundation import clock
from larp.foundation.settings import settings
from larp.registration import scanner_keyboards
from larp.registration.models import CheckinCode, CodeKind

PATH = "/c/1/"
# No two of these look alike, in print or in a hurry.
SHORT_ALPHABET = "34679ACDEFHJKMNPRTWXY"
SHORT_LENGTH = 10
_TOKEN = re.compile(rf"{PATH}([0-9a-f]{{32}})/?(?:[?#].*)?$", re.IGNORECASE)


def live_codes(registration_ids: Collection[int], kind: CodeKind) -> dict[int, CheckinCode]:
    """Each registration's code of this kind, made where it has none. Asking again gives the same codes."""
    codes = {code.registration_id: code for code in session.scalars(_live(registration_ids, kind))}
    for registration_id in registration_ids:
        if registration_id not in codes:
            codes[registration_id] = CheckinCode(**_new_code(registration_id, kind))
            session.add(codes[registration_id])
    return codes


def issue(registration_ids: Collection[int], kind: CodeKind) -> None:
    """Make a code of this kind for each registration that has none."""
    held = set(session.scalars(_live(registration_ids, kind).with_only_columns(CheckinCode.registration_id)))
    insert(CheckinCode, [_new_code(each, kind) for each in registration_ids if each not in held])


def _new_code(registration_id: int, kind: CodeKind) -> Json:
    base = len(SHORT_ALPHABET)
    number = secrets.randbelow(base**SHORT_LENGTH)
    short = "".join(SHORT_ALPHABET[number // base**place % base] for place in range(SHORT_LENGTH))
    return {"registration_id": registration_id, "kind": kind, "token": secrets.token_hex(16), "short": short}


def revoke(registration_ids: Collection[int], kind: CodeKind) -> None:
    theirs = sa.update(CheckinCode).filter_by(kind=kind).where(CheckinCode.registration_id.in_(registration_ids))
    admitting = theirs.where(CheckinCode.revoked_at.is_(None) | CheckinCode.outdated)
    session.execute(admitting.values(revoked_at=clock.now(), outdated=False))


def outdate_packets(registration_ids: Collection[int]) -> None:
    """Make way for new packet codes. The old ones still check their owners in, and are known as old copies."""
    live = sa.update(CheckinCode).filter_by(kind=CodeKind.PACKET, revoked_at=None)
    session.execute(
        live.where(CheckinCode.registration_id.in_(registration_ids)).values(revoked_at=clock.now(), outdated=True)
    )


def find_code(text: str) -> CheckinCode | None:
    """The code in a QR code's text, whatever host it names, or in a short code, on any keyboard layout."""
    return session.scalar(_matching(text).options(joinedload(CheckinCode.registration, innerjoin=True)))


def owner_of(text: str) -> int | None:
    """The registration whose code ``find_code`` would find, without reading either."""
    return session.scalar(_matching(text).with_only_columns(CheckinCode.registration_id))


def _matching(text: str) -> sa.Select[CheckinCode]:
    if token := token_in(text):
        return sa.select(CheckinCode).filter_by(token=token)
    shorts = {
        each
        for each in map(normalise_short_code, scanner_keyboards.possible_readings(text))
        if len(each) == SHORT_LENGTH
    }
    as_typed = CheckinCode.short == normalise_short_code(text)[: SHORT_LENGTH + 1]
    return sa.select(CheckinCode).where(CheckinCode.short.in_(shorts)).order_by(as_typed.desc()).limit(1)


def token_in(text: str) -> str | None:
    matches = (_TOKEN.search(each) for each in scanner_keyboards.possible_readings(text.strip()))
    return next((match[1].lower() for match in matches if match), None)


def normalise_short_code(typed: str) -> str:
    """A short code as it is stored."""
    return re.sub(r"[\W_]", "", typed).upper()


def qr_text(code: CheckinCode) -> str:
    return url_of(code.token)


def url_of(token: str) -> str:
    return f"{settings().base_url}{PATH}{token}"


def printed_short(code: CheckinCode) -> str:
    half = SHORT_LENGTH // 2
    return f"{code.short[:half]}-{code.short[half:]}"


def _live(registration_ids: Collection[int], kind: CodeKind) -> sa.Select[CheckinCode]:
    return (
        sa.select(CheckinCode)
        .filter_by(kind=kind, revoked_at=None)
        .where(CheckinCode.registration_id.in_(registration_ids))
    )
