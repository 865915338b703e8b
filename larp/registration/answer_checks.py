"""Checking a reply against its question, whether it comes from the form or from a spreadsheet's cell."""

import re
from datetime import date
from typing import TypeAlias

from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.form_models import Question, QuestionKind

# Text, or for a question with options their ids, in order. An empty one is no answer.
Reply: TypeAlias = str | list[int]
SEPARATOR = "; "
LONGEST_TEXT = 20_000


def field_of(question: Question) -> str:
    return f"question_{question.id}"


def check_reply(question: Question, reply: Reply) -> Reply:
    """The reply as it is stored."""
    if isinstance(reply, str):
        return from_text(question, reply)
    if not {option.id for option in question.options}.issuperset(reply):
        raise refusal(question, _("That is not one of the options. They may have changed: choose again."))
    if len(set(reply)) < len(reply):
        raise refusal(question, _("Choose each option only once."))
    if question.takes_one and len(reply) > 1:
        raise refusal(question, _("Choose only one option."))
    return (
        reply if question.kind is QuestionKind.RANKING else [each.id for each in question.options if each.id in reply]
    )


def from_text(question: Question, text: str) -> Reply:
    """Read what ``Answer.text`` holds, or what a person would type. Options are named by their labels."""
    if not (text := text.strip()):
        return [] if question.kind.has_options else ""
    if len(text) > LONGEST_TEXT:
        raise refusal(question, _("An answer has at most %(most)s characters.", most=LONGEST_TEXT))
    if question.kind.has_options:
        return check_reply(question, _options_named(question, text))
    if question.kind is QuestionKind.NUMBER:
        if not re.fullmatch(r"-?[0-9]{1,15}([.,][0-9]{1,6})?", text):
            raise refusal(question, _("Write a number, such as 12 or 1.5."))
        return text.replace(",", ".")
    if question.kind is QuestionKind.DATE:
        try:
            return date.fromisoformat(text).isoformat()
        except ValueError:
            raise refusal(question, _("Write a date as year-month-day, such as 2027-03-15.")) from None
    return text


def refusal(question: Question, message: str) -> Refused:
    return Refused(message, field=field_of(question))


def _options_named(question: Question, text: str) -> list[int]:
    ids = {fold(option.label): option.id for option in sorted(question.options, key=lambda each: not each.retired)}
    # The longest labels come first, since a label may itself hold a separator.
    label = re.compile(rf"({'|'.join(map(re.escape, sorted(ids, key=len, reverse=True)))})\s*(?:[;,]\s*|$)")
    folded, found, start = fold(text), [], 0
    while start < len(folded):
        if (match := label.match(folded, start)) is None:
            raise refusal(question, _("That is not one of the options."))
        found.append(ids[match[1]])
        start = match.end()
    return found
