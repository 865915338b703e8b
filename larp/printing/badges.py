"""The codes on badges. The printed format is version 1: a URL that ends in ``/b/1/`` and 32 hexadecimal digits."""

import re
import secrets
from collections.abc import Collection

import sqlalchemy as sa

from larp.casting.models import Placement
from larp.characters.models import Character
from larp.events.models import Event
from larp.foundation.database import lock, session
from larp.foundation.settings import settings
from larp.printing.badge_models import Badge

PATH = "/b/1/"
_TOKEN = re.compile(rf"{PATH}([0-9a-f]{{32}})/?$", re.IGNORECASE)


def addresses(event: Event, character_ids: Collection[int]) -> dict[int, str]:
    """What each character's QR code holds. A reprint gets the same."""
    given = sa.select(Badge.character_id, Badge.token).filter_by(event_id=lock(event).id)
    tokens = dict(session.execute(given).all())
    new = {key: secrets.token_hex(16) for key in character_ids if key not in tokens}
    session.add_all(Badge(event_id=event.id, character_id=key, token=token) for key, token in new.items())
    return {key: f"{settings().base_url}{PATH}{token}" for key, token in (tokens | new).items()}


def wearer(text: str) -> Character | None:
    """Whose badge a scanned text is, whatever host it names. It lapses when the character leaves the published cast."""
    if not (match := _TOKEN.search(text.strip())):
        return None
    cast = sa.exists().where(Placement.event_id == Badge.event_id, Placement.character_id == Badge.character_id)
    worn = sa.select(Character).join(Badge, Badge.character_id == Character.id)
    return session.scalar(worn.where(Badge.token == match[1].lower(), cast))
