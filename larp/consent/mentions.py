"""People's names in what Dramatis itself writes on the safety desk: finding them, and erasing them."""

import re
from collections.abc import Collection

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.consent.models import Case, CaseNote
from larp.database import Json, session
from larp.events.models import Event
from larp.foundation.i18n import _en
from larp.registration.models import Registration


def find_names(event: Event, text: str) -> Json:
    """The names of this event's people that a text holds, by account id, for ``Case.mentions``."""
    people = sa.select(Registration.account_id, Registration.name).filter_by(event_id=event.id)
    found = dict(
        session.execute(people.where(Registration.name != "", sa.literal(text).contains(Registration.name))).all()
    )
    whole = set(_pattern(found.values()).findall(text)) if found else set()
    return {str(account_id): name for account_id, name in found.items() if name in whole}


def erase_name(account: Account) -> None:
    """Take a person out of every notice and refused move. What people wrote stays with the safety team."""
    key = str(account.id)
    for case in session.scalars(sa.select(Case).where(Case.mentions[key].as_string().is_not(None))).all():
        _erase_from(case, key)


def erase_names(event: Event, account_ids: Collection[int]) -> None:
    """Take these people out of one event's notices and refused moves."""
    keys = set(map(str, account_ids))
    for case in session.scalars(sa.select(Case).filter_by(event_id=event.id)).all():
        for key in keys.intersection(case.mentions or ()):
            _erase_from(case, key)


def _erase_from(case: Case, key: str) -> None:
    name, pattern, erased = case.mentions[key], _pattern(case.mentions.values()), _en("An erased account")
    # Older databases hold the note on who moves under the name of whoever chose.
    is_ours = CaseNote.author_id.is_(None) | (CaseNote.text == f"{name} moves.")
    own_notes = sa.select(CaseNote).filter_by(case_id=case.id).where(is_ours)
    texts: list[Case | CaseNote] = [case, *session.scalars(own_notes)]
    for each in texts:
        each.text = "".join(erased if part == name else part for part in pattern.split(each.text))
    case.mentions = {other: theirs for other, theirs in case.mentions.items() if other != key}


def _pattern(names: Collection[str]) -> re.Pattern[str]:
    # The longest first, so that "Ann Lee" is not found in "Mary Ann Lee".
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![A-Za-z])({either})(?![A-Za-z])")
