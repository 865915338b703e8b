"""What one person's row would change in their registration."""

import enum
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from larp.foundation.i18n import _l
from larp.foundation.text import fingerprint, one_line
from larp.registration.answer_checks import Reply
from larp.registration.form_models import Question
from larp.registration.models import Registration
from larp.transfer.signup_fields import TEXTS
from larp.transfer.signups.column_targets import SignupLayout
from larp.transfer.signups.person import SheetPerson


class ImportOutcome(enum.StrEnum):
    CONFIRMED = "confirmed"
    WAITING = "waiting"
    TOO_YOUNG = "too-young"
    KNOWN = "already-here"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    ImportOutcome.CONFIRMED: _l("Gets a place"),
    ImportOutcome.WAITING: _l("Joins the waiting list"),
    ImportOutcome.TOO_YOUNG: _l("Too young"),
    ImportOutcome.KNOWN: _l("Already here"),
}


@dataclass
class RegistrationChange:
    person: SheetPerson
    registration: Registration | None
    ticket_type_id: int
    outcome: ImportOutcome = ImportOutcome.KNOWN
    columns: dict[str, Any] = field(default_factory=dict)
    """New values for the registration."""
    replies: dict[Question, Reply] = field(default_factory=dict)
    earlier_replies: Mapping[int, Reply] = field(default_factory=dict)

    @cached_property
    def fingerprint(self) -> str:
        person = self.person
        wishes = [person.archetypes, person.factions, person.never]
        said = [person.name, person.born, person.submitted, wishes, person.texts, person.answers]
        return fingerprint([*said, *person.other_limits])


def columns_for(
    person: SheetPerson, form: SignupLayout, here: Registration | None, *, only_blanks: bool = False
) -> dict[str, Any]:
    """The values that differ from those here. A blank changes nothing, and refusals add up."""
    given: dict[str, Any] = {column: person.texts.get(kind, "") for column, kind in TEXTS.items()}
    given |= {"name": person.name, "born": person.born}
    given |= {"wished_archetypes": person.archetypes, "wished_factions": person.factions}
    if here:
        stored = {column: getattr(here, column) for column in given}
        given = {key: stored[key] if not new or (only_blanks and stored[key]) else new for key, new in given.items()}
    for kind, choices in (("archetypes", form.archetypes), ("factions", form.factions)):
        refused = {*(getattr(here, f"refused_{kind}") if here else ()), *(choices.keys() & person.never)}
        given[f"refused_{kind}"] = sorted(refused)
        given[f"wished_{kind}"] = [wish for wish in given[f"wished_{kind}"] if wish not in refused]
    if here is None:
        return given
    return {
        key: new
        for key, new in given.items()
        if not is_same(new, getattr(here, key), ranked=key == "wished_archetypes")
    }


def is_same(new: object, old: object, *, ranked: bool) -> bool:
    """Apart from what a trip through a spreadsheet alters."""
    if isinstance(new, list) and isinstance(old, list) and not ranked:
        return set(new) == set(old)
    if isinstance(new, str) and isinstance(old, str):
        return new == old or one_line(new) == one_line(unicodedata.normalize("NFC", old))
    return new == old
