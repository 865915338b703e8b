"""The columns of a skill list's spreadsheet, and the headers by which they are known."""

import re
from difflib import get_close_matches

from rules.ids import loose_key

CLASS_COST = "class_costs"
HEADERS = {
    "name": "Name",
    "category": "Category",
    "cost": "Cost",
    "ranks": "Ranks",
    "requires": "Requires",
    "excludes": "Excludes",
    "approval": "Approval",
    "summary": "Description",
}
"""By field of ``ListedSkill``."""

_SPELLINGS = {
    "name": "name skill skills skill-name ability",
    "category": "category group type section tree",
    "cost": "cost costs price xp cp points xp-cost cost-xp cp-cost cost-cp point-cost cost-points base-cost",
    "ranks": "ranks rank max-ranks max-rank levels max-level max",
    "requires": "requires required requirements prerequisite prerequisites prereq prereqs pre-requisites needs",
    "excludes": "excludes exclusions conflicts conflicts-with incompatible incompatible-with not-with",
    "approval": "approval needs-approval requires-approval restricted",
    "summary": "description effect summary rules text",
}
_FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_CLASS_HEADERS = (r"(?:cost|price)\s*(?:[:：]|\s[-–]\s)\s*(.*)", r"(?:cost|price)\s*\((.*)\)", r"(.+)\s(?:cost|price)")


def field_of(header: str) -> str:
    """What a column with this header holds. Empty if it is not known."""
    key = loose_key(header[:200])
    if re.match(_CLASS_HEADERS[0], header, re.IGNORECASE) and class_in(header):
        return CLASS_COST
    if key in _FIELDS:
        return _FIELDS[key]
    if class_in(header) != header:
        return CLASS_COST
    close = get_close_matches(key, _FIELDS, n=1, cutoff=0.85)
    return _FIELDS[close[0]] if close else ""


def class_in(header: str) -> str:
    """The class that a column of prices is for: "Warrior" for "Cost: Warrior", and for "Warrior"."""
    found = (re.fullmatch(pattern, header[:200], re.IGNORECASE) for pattern in _CLASS_HEADERS)
    return next((each[1].strip() for each in found if each), header)
