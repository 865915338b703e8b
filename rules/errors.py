"""BadInput, the only exception that the rules raise, and the wording of its messages."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.words import joined

Model = TypeVar("Model", bound=BaseModel)

CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field; check its spelling",
    "model_type": "must be an object with named fields",
    "dict_type": "must be an object with named fields",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "int_type": "must be a whole number",
    "string_type": "must be text",
    "bool_type": "must be true or false",
    "string_pattern_mismatch": "must be an id: lower-case letters and digits, with hyphens between words",
    "int_parsing": "must be a whole number",
    "too_short": "needs at least {min_length}",
    "too_long": "may have at most {max_length}",
    "string_too_short": "must not be empty",
    "recursion_loop": "is nested too deeply",
}


class BadInput(ValueError):
    """Malformed input: not a character, a purchase or a pack at all. An illegal character gets a verdict instead."""

    def __init__(self, place: str, cause: str) -> None:
        self.message = joined(": ", (place, cause))
        super().__init__(self.message)
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        """With its code, where the cause has one."""
        return self.message


def parse(model: type[Model], data: object, place: str = "") -> Model:
    """Validate ``data``, or raise BadInput for its first fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise bad_input(error.errors(include_url=False, include_input=False)[0], data, place) from None


def bad_input(fault: ErrorDetails, data: object, place: str = "") -> BadInput:
    """A pydantic error as BadInput, with its place and a plain message."""
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "must")
    if fault["type"] in CAUSES:
        cause = CAUSES[fault["type"]].format_map(fault.get("ctx", {}))
    return BadInput(_place(place, data, fault["loc"]), cause)


def _place(start: str, data: Any, path: tuple[int | str, ...]) -> str:
    """Name a list's item by its id where it has one: ``qualities[lucky].points``."""
    place = start
    for step in path[:12]:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
            place += f"[{quoted(data.get('id', step), '') if isinstance(data, dict) else step}]"
        else:
            data = data.get(step) if isinstance(data, dict) else None
            place += ("." if place else "") + quoted(step, "")
    return place


def quoted(text: object, mark: str = '"') -> str:
    """Untrusted text in quotes, shortened and made printable for a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[:61])
    return f"{mark}{shown[:60]}{'…' if len(shown) > 60 else ''}{mark}"
