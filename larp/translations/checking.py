"""What is wrong with a catalogue."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

# Python's placeholders and any stray %, the scripts' placeholders, and what could break out of HTML.
_CODE = re.compile(r"%\(\w+\)[-+.\d]*[a-z]|%%?|\{\w+\}|</?\w*|\"")
_COUNT = re.compile(r"%\((num|min|max)\)[sd]")


def find_faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Yield a line for each message that is missing, fuzzy, broken or no longer used."""
    for wanted in template:
        if wanted.id and (fault := _fault_of(catalogue.get(wanted.id, wanted.context), wanted, catalogue.num_plurals)):
            yield f"{fault}: {_name_of(wanted)}"
    for each in catalogue:
        if each.id and template.get(each.id, each.context) is None:
            yield f"no longer used: {_name_of(each)}"


def _name_of(message: Message) -> str:
    return f"{message.id!r} ({message.context})" if message.context else repr(message.id)


def _fault_of(message: Message | None, wanted: Message, plural_forms: int) -> str | None:
    if message is None or (_forms(message.id), message.auto_comments) != (_forms(wanted.id), wanted.auto_comments):
        return "not in the catalogue as it is in the source"
    english, translations = _forms(wanted.id), _forms(message.string)
    if not all(each.strip() for each in translations) or (wanted.pluralizable and len(translations) != plural_forms):
        return "not translated"
    if message.fuzzy:
        return "fuzzy"
    allowed = {code for text in english for code in _CODE.findall(text)}
    # A plural form may spell its number out.
    needed = {code for code in allowed if code not in ("%%", '"') and not (wanted.pluralizable and _COUNT.match(code))}
    needed &= set(_CODE.findall(english[0]))
    if not all(needed <= set(_CODE.findall(each)) <= allowed for each in translations):
        return "placeholders, % signs, tags or straight quotes differ from the English"
    return None


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]
