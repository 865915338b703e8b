"""Days, hours and people as a rota spells them."""

import re
from collections import defaultdict
from datetime import timedelta
from functools import cache

from babel.dates import get_day_names
from rapidfuzz import fuzz, process
from sqlalchemy.orm import joinedload

from larp.crew.shifts import MOST_DAYS_BEFORE
from larp.database import session
from larp.events.models import Event
from larp.foundation.text import fold
from larp.registration.lookup import confirmed
from larp.registration.models import Registration
from larp.story.scenes import A_DAY, MOST_DAYS, hours_of
from larp.transfer.signups.dates import possible_dates

_LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs"
_CLOCK = r"(\d{1,2})(?:[:.h]?(\d\d))?(?::\d\d)?\s*(?:([ap])\.?\s?m\.?|h|uhr)?"
_HOURS = re.compile(rf"(?:^|(?<=[\st])){_CLOCK}(?:\s*(?:[-–—−]+|to|until|till|bis|a)\s*{_CLOCK})?$")
_FRACTION = re.compile(r"0[.,]\d{3,}")
_DAY_NUMBER = re.compile(r"(?:(?:day|tag|jour|dia|dag) ?)?(\d)")
_BETWEEN_PEOPLE = re.compile(r"[,;/&+|\n]|\s(?:and|und|et)\s")
_NOBODY = re.compile(r"[\W_]*|tbd|tba|tbc|nobody|none|open|free|vacant|n/?a")
_LONGEST_TIME = 60


def split_hours(cell: str) -> tuple[str, list[int]]:
    """What stands before the hours, which may name a day, and the one or two times as minutes from midnight."""
    text = fold(cell).replace("midnight", "0:00").replace("noon", "12:00")
    if _FRACTION.fullmatch(text):
        return "", [round(float(text.replace(",", ".")) * A_DAY)]
    if len(text) > _LONGEST_TIME or not (found := _HOURS.search(text)):
        # A workbook gives midnight as a bare date.
        return text, [0] if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else []
    times = [_minutes(*found.groups()[at : at + 3]) for at in (0, 3) if found[at + 1]]
    if len(times) == 2 and found[6] and not found[3] and int(found[1]) <= 12:
        # "6-8pm", "11-1pm": the start is the last such hour before the end.
        times[0] = (times[1] - ((times[1] - times[0]) % 720 or 720)) % A_DAY
    is_sound = all(int(found[at] or 0) < 60 for at in (2, 5)) and max(times) <= A_DAY
    before = re.sub(r"(?<=\d)t$", "", text[: found.start()].strip(" ,"))
    # A workbook gives a bare time the date from which it counts.
    return ("" if before.startswith(("1899", "1900", "1904")) else before, times) if is_sound else (text, [])


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    return (int(hour) % 12 + 12 * (half == "p") if half else int(hour)) * 60 + int(minute or 0)


def days_around(event: Event) -> range:
    """The days that a rota may name, counted from the event's first."""
    return range(-MOST_DAYS_BEFORE, min(hours_of(event)[1] // A_DAY + MOST_DAYS_BEFORE, MOST_DAYS))


def day_in(event: Event, cell: str) -> int | None:
    """The one day around the event that a date, a weekday or "Day 2" can mean."""
    text, first, last = fold(cell), event.first_day, hours_of(event)[1] // A_DAY
    if number := _DAY_NUMBER.fullmatch(text):
        return int(number[1]) - 1
    if re.search(r"\d", text):
        spellings = [text] if possible_dates(text, first.year + 1) else [f"{text} {first.year + n}" for n in (0, 1)]
        days = {(date - first).days for each in spellings for date in possible_dates(each, first.year + 1).values()}
        days &= set(days_around(event))
    else:
        named = next((_weekdays()[word] for word in re.findall(r"\w+", text) if word in _weekdays()), None)
        days = {each for each in range(-2, last + 3) if (first + timedelta(each)).weekday() == named}
    during = {each for each in days if 0 <= each <= last} or days
    return during.pop() if len(during) == 1 else None


@cache
def _weekdays() -> dict[str, int]:
    days = {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
    for language in _LANGUAGES.split():
        for names in (get_day_names("wide", locale=language), get_day_names("abbreviated", locale=language)):
            for number, name in names.items():
                days.setdefault(fold(name).strip("."), number)
    return days


class Attendees:
    """Those who have a place, as a rota names them."""

    def __init__(self, event: Event) -> None:
        everyone = confirmed(event).options(joinedload(Registration.account)).order_by(Registration.folded_name)
        self.by_id = {each.id: each for each in session.scalars(everyone)}
        self._by_text: dict[str, list[Registration]] = defaultdict(list)
        for each in self.by_id.values():
            for text in {_sorted_words(each.name), fold(each.account.email)}:
                self._by_text[text].append(each)

    def exactly(self, text: str) -> list[Registration]:
        """Those with this address, or this whole name in any order."""
        address = re.search(r"[^\s<(]{1,64}@[^\s>)]+", text)
        return self._by_text.get(fold(address[0]) if address else _sorted_words(text), [])

    def like(self, text: str) -> list[Registration]:
        """To offer, never to decide."""
        names = {key: each.folded_name for key, each in self.by_id.items()}
        near = process.extract(fold(text), names, scorer=fuzz.WRatio, limit=8, score_cutoff=60)
        return [self.by_id[key] for _name, _score, key in near]

    def names_in(self, cell: str) -> list[str]:
        if _NOBODY.fullmatch(fold(cell)):
            return []
        is_one = cell.count("@") < 2 and self.exactly(cell) and not ("@" in cell and _BETWEEN_PEOPLE.search(cell))
        parts = [cell] if is_one else _BETWEEN_PEOPLE.split(cell)
        return [" ".join(each.split()) for each in parts if not _NOBODY.fullmatch(fold(each))]


def _sorted_words(name: str) -> str:
    return " ".join(sorted(fold(name).replace(",", " ").split()))
