"""People ready for the door."""

from larp.accounts.models import HOST
from larp.consent.agreements import record_paper_signature
from larp.registration import codes
from larp.registration.models import CodeKind
from tests.support import make


def guest(event, name=None, *, signed=True, **columns):
    """Someone who would be admitted, unless ``signed``, ``price`` or ``born`` says otherwise."""
    registration = make.registration(event, name, **columns)
    if signed:
        record_paper_signature(HOST, registration)
    return registration


def code_of(registration, kind="ticket"):
    return codes.live_codes([registration.id], CodeKind(kind))[registration.id]


def qr_of(registration, kind="ticket"):
    return codes.qr_text(code_of(registration, kind))
