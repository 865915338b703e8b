"""A form for any part of a pack, made from its shapes: the controls to show, and reading back what was sent."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from werkzeug.datastructures import MultiDict

from larp.database import Json
from larp.events.models import STRENGTHS
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.genres.editing import FieldClash, marks_of
from larp.genres.field_shapes import Shape, ShapeKind, names_in
from larp.web.genres.hints import HINTS
from larp.web.genres.labels import FOLDS, LABELS, OPTIONS

SPARE_ROWS = 3
MOST_ROWS = 200
# Tells "every Skill" from a Skill whose id is "skills".
EVERY = "*"
_PARAGRAPHS = {"summary", "text", "pitch", "audience", "briefing", "beyond_human", "costume"}
_STRENGTHS = {"PackIngredient.strength", "Archetype.content", "Faction.content", "Themed.content"}
Sent: TypeAlias = MultiDict[str, str]


@dataclass
class Control:
    shape: Shape
    name: str
    value: Any
    options: dict[str, str] = field(default_factory=dict)
    # A group's fields, or a list's rows, each of which is a group.
    parts: list["Control"] = field(default_factory=list)

    @property
    def label(self) -> str:
        return LABELS.get(self.shape.key, self.shape.name.replace("_", " ").capitalize())

    @property
    def hint(self) -> str:
        return HINTS.get(self.shape.key, "")

    @property
    def is_paragraph(self) -> bool:
        return self.shape.name in _PARAGRAPHS or "\n" in str(self.value)

    @property
    def strengths(self) -> dict[int, str]:
        return STRENGTHS if self.shape.key in _STRENGTHS else {}

    @property
    def in_use(self) -> bool:
        return bool(self.value != self.shape.default)


class PackForm:
    """A new item's ``stored`` has no id. ``sent`` is None until the form comes back."""

    def __init__(self, shapes: Sequence[Shape], content: Json, stored: Json | None, sent: Sent | None) -> None:
        self.shapes, self.content, self.is_new = shapes, content, not (stored or {}).get("id")
        self.values = (stored or {}) if sent is None else read(shapes, sent)
        self.seen = marks_of(stored or {}) if sent is None else _marks(sent.get("seen", ""))
        self.error, self.faulty = "", ""
        self.theirs: dict[str, str] = {}

    def refuse(self, refusal: Refused) -> None:
        self.error = refusal.message
        names = [each.name for each in _flattened(self.controls)]
        self.faulty = max((each for each in names if f"{refusal.field}.".startswith(f"{each}.")), key=len, default="")
        if isinstance(refusal, FieldClash):
            # Now that the writer has been shown theirs, saving again is a choice to replace it.
            self.seen |= marks_of(refusal.theirs)
            labels = {each.name: str(each.label) for each in self.controls}
            self.theirs = {labels[name]: _in_words(value) for name, value in refusal.theirs.items()}

    @property
    def controls(self) -> list[Control]:
        return self._controls(self.shapes, self.values, "")

    @property
    def folds(self) -> list[tuple[str, list[Control]]]:
        """The controls under their headings. The first part has none."""
        parts: list[tuple[str, list[Control]]] = [("", [])]
        for control in self.controls:
            if control.shape.key in FOLDS:
                parts.append((FOLDS[control.shape.key], []))
            parts[-1][1].append(control)
        return parts

    def _controls(self, shapes: Iterable[Shape], values: Json, prefix: str) -> list[Control]:
        return [self._control(each, prefix + each.name, values.get(each.name, each.default)) for each in shapes]

    def _control(self, shape: Shape, name: str, value: Any) -> Control:
        if shape.kind is ShapeKind.GROUP:
            return Control(shape, name, value, parts=self._controls(shape.parts, value or {}, f"{name}."))
        if shape.kind is ShapeKind.ROWS:
            rows = [
                Control(shape, f"{name}.{at}", row, parts=self._controls(shape.parts, row or {}, f"{name}.{at}."))
                for at, row in enumerate([*(value or ()), *[None] * SPARE_ROWS])
            ]
            return Control(shape, name, value, parts=rows)
        mark = EVERY if shape.kind is ShapeKind.PICKS else ""
        options = {mark + each: OPTIONS[each] for each in shape.options}
        named = names_in(self.content, shape.refers)
        options |= dict(sorted(named.items(), key=lambda each: each[1])) if len(named) > 25 else named
        if mark and isinstance(value, str):
            value = [mark + value]
        if shape.refers:
            held = [value] if isinstance(value, str) else value or ()
            options |= {each: _("%(id)s (missing)", id=each) for each in held if each not in options}
        return Control(shape, name, value, options)


def read(shapes: Iterable[Shape], sent: Sent, prefix: str = "") -> Json:
    """Read a form's values. What is not a number stays as typed, for the schema to refuse."""
    values = {shape.name: _read(shape, sent, prefix + shape.name) for shape in shapes}
    return {name: value for name, value in values.items() if value is not None}


def _read(shape: Shape, sent: Sent, name: str) -> Any:
    text = _text(sent.get(name, ""))
    match shape.kind:
        case ShapeKind.ID | ShapeKind.CHOICE:
            return text or None
        case ShapeKind.TEXT:
            return text or (None if shape.optional or shape.default is None else "")
        case ShapeKind.NUMBER:
            return _number(text) if text else None
        case ShapeKind.FLAG:
            return bool(text)
        case ShapeKind.LINES:
            return _lines(text)
        case ShapeKind.NUMBERS:
            return list(map(_number, text.replace(",", " ").split()))
        case ShapeKind.PICKS:
            picks = list(dict.fromkeys(filter(None, sent.getlist(name))))
            return next((each for each in shape.options if picks[-1:] == [EVERY + each]), None) or [
                each for each in picks if not each.startswith(EVERY)
            ]
        case ShapeKind.AMOUNTS | ShapeKind.TEXTS:
            given = {key.removeprefix(f"{name}."): _text(sent[key]) for key in sent if key.startswith(f"{name}.")}
            found = {
                key: each if shape.kind is ShapeKind.TEXTS else _number(each) for key, each in given.items() if each
            }
            return found or (None if shape.optional else {})
        case ShapeKind.LISTS:
            pairs = zip(sent.getlist(f"{name}.name"), sent.getlist(f"{name}.lines"), strict=False)
            return {_text(key).strip("{}"): _lines(lines) for key, lines in pairs if _text(key + lines)}
        case ShapeKind.GROUP:
            return read(shape.parts, sent, f"{name}.") if text or not shape.optional else None
        case ShapeKind.ROWS:
            if len(rows := sent.getlist(name)) > MOST_ROWS:
                raise Refused(_("A list in a form has up to %(most)s rows.", most=MOST_ROWS))
            return [read(shape.parts, sent, f"{row}.") for row in rows]


def _text(typed: str) -> str:
    return typed.replace("\r\n", "\n").strip()


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _number(text: str) -> int | float | str:
    if re.fullmatch(r"-?[0-9]{1,9}", text):
        return int(text)
    return float(text) if re.fullmatch(r"[0-9]{0,9}\.[0-9]{1,20}", text) else text


def _marks(sent: str) -> dict[str, str]:
    return dict(pair.partition(":")[::2] for pair in sent.split())


def _flattened(controls: Iterable[Control]) -> list[Control]:
    return [each for control in controls for each in (control, *_flattened(control.parts))]


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key.replace('_', ' ')}: {_in_words(each)}" for key, each in value.items() if each)
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return "" if value is None else str(value)
