"""Days and times, written as the current language writes them."""

import functools
from datetime import date, datetime

from babel.dates import format_date, format_skeleton

from larp.foundation.languages import ENGLISH, current_language

# By CLDR's skeleton. Its own English is American, with the month first.
_IN_ENGLISH = {"long": "d MMMM y", "yMMMd": "d MMM y", "yMMMEd": "EEE d MMM y", "MMMMEd": "EEEE d MMMM"}


def full_date(day: date) -> str:
    """15 March 2027"""
    return _written(day, "long", current_language())


def short_date(day: date) -> str:
    """15 Mar 2027"""
    return _written(day, "yMMMd", current_language())


def weekday_and_date(day: date) -> str:
    """Monday 15 March"""
    return _written(day, "MMMMEd", current_language())


def date_and_time(local: datetime) -> str:
    """Mon 15 Mar 2027, 18:30"""
    return f"{_written(local.date(), 'yMMMEd', current_language())}, {local:%H:%M}"


# Every packet names the same few days, and Babel's formatting is a quarter of the print desk's CPU without this.
@functools.lru_cache(maxsize=1024)
def _written(day: date, skeleton: str, language: str) -> str:
    if language == ENGLISH:
        return format_date(day, _IN_ENGLISH[skeleton], locale=language)
    if skeleton == "long":
        return format_date(day, "long", locale=language)
    return format_skeleton(skeleton, datetime.combine(day, datetime.min.time()), locale=language)
