"""The codes on badges, and which printed badges and envelope labels are stale.

The printed format is version 1: a URL that ends in ``/b/1/`` and 32 hexadecimal digits.
"""

import re
import secrets
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from larp.casting.models import Placement
from larp.characters.models import Character
from larp.database import has_rows, insert, lock, session
from larp.events.models import Event
from larp.foundation.settings import settings
from larp.foundation.text import fingerprint
from larp.printing.badge_models import Badge, BadgeCopy
from larp.printing.models import PrintRun, Product
from larp.printing.selection import PrintedPerson, Selection, select_people
from larp.printing.staleness import PrintStatus
from larp.registration import scanner_keyboards
from larp.registration.models import Registration

PATH = "/b/1/"
_TOKEN = re.compile(rf"{PATH}([0-9a-f]{{32}})/?$", re.IGNORECASE)


def badge_urls(event: Event, character_ids: Collection[int]) -> dict[int, str]:
    """Return the URL in each character's QR code, by character id. A reprint gets the same."""
    given = sa.select(Badge.character_id, Badge.token).filter_by(event_id=lock(event).id)
    tokens = dict(session.execute(given).all())
    new = {key: secrets.token_hex(16) for key in character_ids if key not in tokens}
    session.add_all(Badge(event_id=event.id, character_id=key, token=token) for key, token in new.items())
    return {key: f"{settings().base_url}{PATH}{token}" for key, token in (tokens | new).items()}


def find_wearer(text: str) -> Character | None:
    """Whose badge a scanned text is, whatever host it names. It lapses when the character leaves the published cast."""
    if not (match := next(filter(None, map(_TOKEN.search, scanner_keyboards.possible_readings(text.strip()))), None)):
        return None
    cast = sa.exists().where(Placement.event_id == Badge.event_id, Placement.character_id == Badge.character_id)
    worn = sa.select(Character).join(Badge, Badge.character_id == Character.id)
    return session.scalar(worn.where(Badge.token == match[1].lower(), cast))


def fingerprint_of(person: PrintedPerson) -> str:
    """Return a digest of what this person's badge shows. Only a badge with no character shows the ticket."""
    shown = (person.character_id, person.character, person.faction) if person.character_id else person.ticket
    return fingerprint([person.name, person.pronouns, shown])


def label_fingerprint(person: PrintedPerson, inside: str) -> str:
    """An envelope's label shows what a badge does, and what goes inside."""
    return fingerprint([fingerprint_of(person._replace(pronouns="")), inside])


def record(run: PrintRun, fingerprints: Mapping[int, str]) -> None:
    """Store which badges or labels a run printed, apart from those of people who were erased meanwhile."""
    existing = session.scalars(sa.select(Registration.id).where(Registration.id.in_(fingerprints))).all()
    shared = {"event_id": run.event_id, "run_id": run.id}
    insert(BadgeCopy, [shared | {"registration_id": key, "fingerprint": fingerprints[key]} for key in existing])


def badge_status(event: Event) -> PrintStatus:
    """Return whose badges are unprinted, stale or up to date, among everyone with a place."""
    now = {person.id: fingerprint_of(person) for person in select_people(event, Selection())}
    return status_against(event, Product.BADGES, now)


def status_against(event: Event, product: Product, now: Mapping[int, str]) -> PrintStatus:
    """Compare the latest printed copies with the fingerprints that they should have, by registration id."""
    latest = dict(session.execute(_copies(event, product).order_by(BadgeCopy.id)).all())
    printed = latest.keys() & now.keys()
    return PrintStatus(set(now), printed, {key for key in printed if latest[key] != now[key]}, set())


def any_printed(event: Event, product: Product) -> bool:
    return has_rows(_copies(event, product))


def _copies(event: Event, product: Product) -> sa.Select[int, str]:
    copies = sa.select(BadgeCopy.registration_id, BadgeCopy.fingerprint).filter_by(event_id=event.id)
    return copies.join(PrintRun, PrintRun.id == BadgeCopy.run_id).where(PrintRun.product == product)
