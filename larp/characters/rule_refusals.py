"""Turning what the rules say into a service's refusal, and the checks that several services share."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import rules
from larp.characters.models import Character, Standing
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.rule_words import worded
from rules.words import Words, sentences

LONGEST_REASON = 1000
LONGEST_KEY = 255


@contextmanager
def bad_input_refused() -> Iterator[None]:
    try:
        yield
    except rules.BadInput as error:
        raise Refused(worded(error.message)) from None


def refuse_for(problems: Iterable[rules.RuleProblem]) -> None:
    if messages := list(dict.fromkeys(problem.message for problem in problems)):
        raise Refused(worded(sentences(*messages)))


def check_storable(value: object) -> None:
    """Refuse null characters and half an emoji, which JSON can carry and a database's text cannot."""
    written = json.dumps(value, ensure_ascii=False).replace("\\\\", "")
    if "\\u0000" in written or any("\ud800" <= letter <= "\udfff" for letter in written):
        raise Refused(_("What was sent holds a character that cannot be stored. Type it again."))


def checked_key(key: str | None) -> str | None:
    if key and len(key) > LONGEST_KEY:
        raise Refused(_("An idempotency key has up to %(most)s characters.", most=LONGEST_KEY))
    check_storable(key)
    return key or None


def checked_reason(typed: str) -> str:
    reason = typed if isinstance(typed, Words) else typed.strip()
    if not 0 < len(reason) <= LONGEST_REASON:
        message = _("Give a reason of up to %(most)s characters. It goes in the ledger.", most=LONGEST_REASON)
        raise Refused(message, field="reason")
    check_storable(reason)
    return reason


def require_sheet(character: Character) -> None:
    if character.creation is None:
        raise Conflict(_("This character has no approved sheet yet."))


def require_playable(character: Character) -> None:
    require_sheet(character)
    if character.standing is not Standing.ACTIVE:
        standing = character.standing.label.lower()
        raise Conflict(_("%(name)s is %(standing)s, so the sheet is closed.", name=character.name, standing=standing))
