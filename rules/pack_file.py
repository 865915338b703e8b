"""One file of a pack: reading it, within limits, and writing it."""

import json
import re
from math import isfinite
from typing import Any

import yaml

from rules.errors import BadInput, quoted
from rules.ledger import Json

MAX_PACK_BYTES = 2_000_000
MAX_PACK_DEPTH = 20
MAX_LIST = 1_000
MAX_TEXT = 100_000

Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RESOLVER: Any = yaml.resolver.Resolver()
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# YAML reads 1:2:3 as a number in base 60, in time that grows with the square of its length.
_LONG_NUMBER = re.compile(r"[-+]?[0-9][0-9a-fA-Fx_:]{100}")


def parse_pack(source: bytes) -> Json:
    """One file of a pack, in YAML or JSON, not yet merged or checked."""
    _check_size(source)
    text = _decoded(source)
    try:
        pack = _load(text)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BadInput(line, f"not valid YAML or JSON ({quoted(error.problem, '')})") from None
    except yaml.reader.ReaderError as error:
        number = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise BadInput(f"line {number}", f"holds a control character (U+{error.character:04X}); delete it") from None
    except RecursionError:
        raise BadInput("", "This pack is nested too deeply.") from None
    if pack is None:
        raise BadInput("", "The file is empty.")
    if not isinstance(pack, dict):
        raise BadInput("", "A pack must be an object with named fields.")
    _check_limits(pack, "", 1)
    return pack


def pack_file(pack: Json) -> bytes:
    """The pack as JSON. One that ``parse_pack`` would refuse is refused here."""
    _check_limits(pack, "", 1)
    source = json.dumps(pack, ensure_ascii=False, indent=1).encode() + b"\n"
    _check_size(source)
    return source


def _check_size(source: bytes) -> None:
    if len(source) > MAX_PACK_BYTES:
        raise BadInput("", f"A pack's file may be at most {MAX_PACK_BYTES // 1_000_000} MB.")


def _decoded(source: bytes) -> str:
    try:
        return source.decode(json.detect_encoding(source)).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}", "is not UTF-8 text. Save the pack as YAML or JSON, in UTF-8.") from None


def _load(text: str) -> Any:
    try:
        # JSON first: YAML reads neither its tabs nor its escaped emoji.
        return json.loads(text, object_pairs_hook=_without_repeats)
    except BadInput:
        raise
    except ValueError:
        # Not JSON, or it has a number too long for Python, whose line the next check names.
        _refuse_runaway_yaml(text)
        return json.loads(json.dumps(yaml.load(text, Loader), default=str))


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise BadInput(quoted(key, ""), "is given twice in one object; keep one")
        found[key] = value
    return found


def _refuse_runaway_yaml(text: str) -> None:
    """Refuse aliases (which can blow up a small file), deep nesting and repeated keys."""
    # For each open collection: None for a list, or else a mapping's keys and values so far.
    opened: list[list[str] | None] = []
    for event in yaml.parse(text, Loader):
        line = f"line {event.start_mark.line + 1}" if event.start_mark else ""
        value = event.value if isinstance(event, yaml.ScalarEvent) else ""
        if isinstance(event, yaml.AliasEvent):
            raise BadInput(line, "YAML aliases are not read; write the value out")
        if getattr(event, "tag", None):
            raise BadInput(line, "YAML tags are not read; put text that starts with ! in quotes")
        if _LONG_NUMBER.match(value):
            raise BadInput(line, "this number is too long")
        if isinstance(event, yaml.ScalarEvent) and event.implicit[0]:
            _check_unquoted(value, line, opened[-1] if opened else None)
        if isinstance(event, yaml.NodeEvent) and opened and (seen := opened[-1]) is not None:
            if len(seen) % 2 == 0 and value in seen[::2]:
                raise BadInput(line, f"{quoted(value)} is given twice; keep one")
            seen.append(value)
            if len(seen) > 2 * MAX_LIST:
                raise BadInput(line, f"an object may have at most {MAX_LIST:,} fields")
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append([] if isinstance(event, yaml.MappingStartEvent) else None)
        elif isinstance(event, yaml.CollectionEndEvent):
            opened.pop()
        if len(opened) > MAX_PACK_DEPTH:
            raise BadInput(line, "nested too deeply")


def _check_unquoted(value: str, line: str, fields: list[str] | None) -> None:
    """Refuse, with its place, unquoted text that YAML takes for a date or a number and cannot read as one."""
    tag = _RESOLVER.resolve(yaml.ScalarNode, value, (True, False))
    if not tag.endswith((":int", ":float", ":timestamp")):
        return
    is_key = fields is not None and len(fields) % 2 == 0
    place = f"{line}, {quoted(fields[-1], '')}" if fields and not is_key else line
    try:
        read = yaml.load(value, Loader)
    except (ValueError, OverflowError):
        raise BadInput(
            place, f"{quoted(value)} looks like a date or a number, but is not one; put it in quotes"
        ) from None
    if (is_key and tag.endswith(":timestamp")) or (isinstance(read, float) and not isfinite(read)):
        raise BadInput(place, f"{quoted(value)} is not read as text; put it in quotes")


def _check_limits(value: object, place: str, depth: int) -> None:
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise BadInput(place, f"may have at most {MAX_TEXT:,} characters")
        if _UNSTORABLE.search(value):
            raise BadInput(place, "holds a null character or half an emoji, which cannot be stored")
    elif isinstance(value, dict | list):
        if depth > MAX_PACK_DEPTH:
            raise BadInput(place, "nested too deeply")
        if len(value) > MAX_LIST:
            raise BadInput(place, f"may have at most {MAX_LIST:,} items")
        if isinstance(value, dict):
            for key, each in value.items():
                _check_limits(key, place, depth)
                _check_limits(each, f"{place}.{quoted(key, '')}".lstrip("."), depth + 1)
        else:
            for index, each in enumerate(value):
                name = each.get("id", index) if isinstance(each, dict) else index
                _check_limits(each, f"{place}[{quoted(name, '')}]", depth + 1)
