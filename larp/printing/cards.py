"""Badges, labels and cards. None has a code that can check anyone in."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from larp.characters.models import Character
from larp.characters.sheets import sheets_of
from larp.consent.limits import ANSWERS, CONTACTS, SIDES, Answers, answer_to
from larp.consent.models import Calibration
from larp.database import Json, session
from larp.events.models import Event
from larp.events.own_words import own_words
from larp.foundation.i18n import _
from larp.foundation.languages import translate_stored
from larp.foundation.rule_words import colon
from larp.printing import qr
from larp.printing.badge_codes import badge_urls, fingerprint_of, label_fingerprint
from larp.printing.character_sheets import blank_sheet, in_words, sheet_words
from larp.printing.pdf import Drawing, PrintDocument
from larp.printing.selection import PrintedPerson

# Each is a whole number of sheets, on either paper.
BATCHES = {"badge": 8 * 50, "label": 14 * 10 * 3, "item": 9 * 40, "calibration": 4 * 50}


def badges(event: Event, people: Sequence[PrintedPerson]) -> PrintDocument:
    # The code leads to the sheet, so it is of no use without one.
    coded = [person.character_id for person in people if person.character_id and event.genre.has_sheets]
    codes = badge_urls(event, coded)

    def badge(person: PrintedPerson) -> Json:
        return _shown(person) | {"qr": Drawing(qr.svg(url)) if (url := codes.get(person.character_id or 0)) else None}

    # Drawn as they are needed, which is after the event's lock is let go.
    printed = {person.id: fingerprint_of(person) for person in people}
    return PrintDocument(
        "cards", {"kind": "badge", "words": {}}, map(badge, people), len(people), BATCHES["badge"], badges=printed
    )


def labels(people: Sequence[PrintedPerson], contents: Mapping[int, str]) -> PrintDocument:
    """``contents`` says what is inside each envelope, by registration id."""
    document = _cards("label", [_shown(person) | {"inside": contents.get(person.id, "")} for person in people])
    document.badges.update({each.id: label_fingerprint(each, contents.get(each.id, "")) for each in people})
    return document


def _shown(person: PrintedPerson) -> Json:
    return person._asdict() | {"ticket": translate_stored(person.ticket)}


def item_cards(event: Event, cast: Sequence[PrintedPerson]) -> PrintDocument:
    """A card for each MacGuffin that a character of the cast holds."""
    characters = session.scalars(sa.select(Character).where(Character.id.in_([each.character_id for each in cast])))
    sheets = sheets_of(characters)
    items = [
        {
            "id": person.id,
            "name": item.name,
            "kind": item.kind,
            "bonuses": [in_words([bonus]) for bonus in item.bonuses],
            "detail": item.detail,
            "owner": _("Belongs to %(character)s", character=person.character),
        }
        for person in cast
        if person.character_id in sheets
        for item in event.genre.view(sheets[person.character_id]).items
        if item.kind != "Equipment"
    ]
    return _cards("item", items)


def calibration_cards(
    event: Event, people: Sequence[PrintedPerson], calibrations: dict[int, Calibration]
) -> PrintDocument:
    """Return a calibration card for each person who asked for one."""
    items = [
        {
            "id": person.id,
            "name": person.name,
            "pronouns": person.pronouns,
            "topics": [
                (own_words(event, each.name), _answer(calibration.answers, each.topic)) for each in event.ingredients
            ],
            "contact": [(label, ANSWERS[calibration.contact.get(kind, "no")]) for kind, label in CONTACTS.items()],
        }
        for person in people
        if (calibration := calibrations[person.id]).wants_card
    ]
    words = {
        "title": _("My limits"),
        "contact": _("Touch"),
        "reminder": _("Still ask. What I say in the moment counts for more than this card."),
    }
    return _cards("calibration", items, words)


def blank_sheets(event: Event) -> PrintDocument:
    return PrintDocument("blank", {"words": sheet_words()}, [blank_sheet(event.genre)], 1, 1)


def _answer(answers: Answers, topic: str) -> str:
    """Silence is printed as a no."""
    sides = {label: str(ANSWERS[answer_to(answers, f"{topic}:{side}") or "no"]) for side, label in SIDES.items()}
    if len(distinct := set(sides.values())) == 1:
        return distinct.pop()
    return "\n".join(f"{side}{colon()}{answer}" for side, answer in sides.items())


def _cards(kind: str, items: list[Json], words: Json | None = None) -> PrintDocument:
    return PrintDocument("cards", {"kind": kind, "words": words or {}}, items, len(items), BATCHES[kind])
