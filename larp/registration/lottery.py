"""The order of a draw, which anyone can work out again from its seed."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from larp.database import session
from larp.events.models import Event
from larp.registration.models import Draw


def new_seed() -> str:
    # Never chosen by a person, who could try seeds until their friends won.
    return secrets.token_hex(16)


def drawn_order(seed: str, entries: Iterable[int]) -> list[int]:
    """Order the entries by a hash of the seed, which anyone can repeat in any language."""
    return sorted(entries, key=lambda entry: hashlib.sha256(f"{seed}:{entry}".encode()).digest())


def is_reproducible(draw: Draw) -> bool:
    return drawn_order(draw.seed, draw.entries) == draw.entries


def record_of(draw: Draw) -> str:
    """What an organiser can publish for others to check. It names nobody."""
    return json.dumps({"seed": draw.seed, "order": draw.entries, "winners": draw.winners})


def draws_of(event: Event) -> Sequence[Draw]:
    return session.scalars(sa.select(Draw).filter_by(event_id=event.id).order_by(Draw.id.desc())).all()
