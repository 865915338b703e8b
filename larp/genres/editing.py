"""Changing a draft, a few fields at a time, so that two writers never overwrite each other."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import count
from typing import Any

from pydantic import BaseModel, ValidationError, create_model

from larp.accounts.models import Actor
from larp.database import Json
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint, fold
from larp.genres.drafts import id_for, lock_content, save_content
from larp.genres.field_shapes import ShapeKind, items_at, model_at, name_of, shapes_of, with_items, with_mentions
from larp.genres.models import GenreDraft
from rules.errors import bad_input
from rules.games import workshop_for
from rules.pack import Data

Marks = Mapping[str, str]
"""By field: a fingerprint of its value when the writer opened the form."""


class FieldClash(Conflict):
    """Someone else has changed the same fields. ``theirs`` is what they made of each."""

    def __init__(self, theirs: Json) -> None:
        super().__init__(_("Someone else changed the same thing while you were writing. Nothing was saved."))
        self.theirs = theirs


def marks_of(values: Json) -> dict[str, str]:
    return {name: fingerprint(_trimmed(value))[:12] for name, value in values.items()}


def fields_of(draft: GenreDraft, group: str, names: tuple[str, ...]) -> Json:
    """Some fields of the pack, or of a group such as "numbers", with their defaults."""
    stored = draft.content.get(group, {}) if group else draft.content
    return _checked(_part(draft.game, group, names), {name: stored[name] for name in names if name in stored})


def item_of(draft: GenreDraft, path: str, item_id: str) -> Json:
    """One item of a list, with its defaults."""
    for item in items_at(draft.content, path):
        if item["id"] == item_id:
            return _checked(model_at(draft.game, path), item)
    raise NotFound(_("That is not in the draft. Someone may have removed it."))


def save_fields(actor: Actor, draft: GenreDraft, group: str, names: tuple[str, ...], typed: Json, seen: Marks) -> None:
    content, now = lock_content(actor, draft), fields_of(draft, group, names)
    merged = _merged(now, _checked(_part(draft.game, group, names), typed), seen)
    changed = {name: value for name, value in merged.items() if value != now[name]}
    if changed:
        save_content(draft, content | ({group: content.get(group, {}) | changed} if group else changed))


def add_item(actor: Actor, draft: GenreDraft, path: str, typed: Json) -> str:
    """Add an item and return its id, which is made from its name and never changes."""
    content, model = lock_content(actor, draft), model_at(draft.game, path)
    items, name = items_at(content, path), name_of(typed)
    naming = next(each for each in ("name", "title", "id") if each in model.model_fields)
    if not name:
        raise Refused(_("Give it a name."), field=naming)
    _refuse_second(name, items, naming)
    rivals = (
        items_at(content, "attributes") + items_at(content, "skills") if path in ("attributes", "skills") else items
    )
    item_id = _free_id(name, {each["id"] for each in rivals})
    item = _checked(model, _with_ids(model, typed) | {"id": item_id})
    save_content(draft, with_items(content, path, [*items, _brief(model, item)]))
    return item_id


def save_item(actor: Actor, draft: GenreDraft, path: str, item_id: str, typed: Json, seen: Marks) -> None:
    content, model, now = lock_content(actor, draft), model_at(draft.game, path), item_of(draft, path, item_id)
    merged = _merged(now, _checked(model, _with_ids(model, typed) | {"id": item_id}), seen)
    others = (each for each in items_at(content, path) if each["id"] != item_id)
    if name_of(merged) != name_of(now):
        _refuse_second(name_of(merged), others, "name")
    if merged != now:
        items = [_brief(model, merged) if each["id"] == item_id else each for each in items_at(content, path)]
        changed, spreadsheet = with_items(content, path, items), workshop_for(draft.game).spreadsheet
        save_content(draft, spreadsheet.follow_renaming(content, changed) if spreadsheet else changed)


def remove_item(actor: Actor, draft: GenreDraft, path: str, item_id: str, seen: Marks) -> None:
    """Remove an item and the mentions of it. Items that need it are left for the checks to name."""
    content = lock_content(actor, draft)
    if marks_of(item_of(draft, path, item_id)) != seen:
        raise Conflict(_("Someone has just changed it, so it was not removed. Look at it again first."))
    content = with_items(content, path, [each for each in items_at(content, path) if each["id"] != item_id])
    pack = model_at(draft.game, "")
    save_content(draft, with_mentions(pack, content, lambda lists, key: key != item_id or path not in lists))


def _refuse_second(name: str, items: Iterable[Json], field: str) -> None:
    if any(fold(name_of(each)) == fold(name) for each in items):
        raise Refused(_("“%(name)s” is already on this list. Give this one another name.", name=name), field=field)


def _merged(now: Json, mine: Json, seen: Marks) -> Json:
    """A field that the writer left alone keeps whatever others have made of it."""
    theirs, ours = marks_of(now), marks_of(mine)
    changed = [name for name in now if ours[name] not in (seen.get(name), theirs[name])]
    if clashes := {name: now[name] for name in changed if theirs[name] != seen.get(name)}:
        raise FieldClash(clashes)
    return now | {name: mine[name] for name in changed}


def _checked(model: type[BaseModel], values: Json) -> Json:
    try:
        return model.model_validate(values).model_dump(mode="json")
    except ValidationError as error:
        fault = error.errors()[0]
        cause = bad_input(fault, values).cause
        raise Refused(f"{cause[0].upper()}{cause[1:]}.", field=".".join(map(str, fault["loc"]))) from None


def _brief(model: type[BaseModel], item: Json) -> Json:
    return model.model_validate(item).model_dump(mode="json", exclude_defaults=True)


def _with_ids(model: type[BaseModel], typed: Json) -> Json:
    """Give an id to each new row that needs one, such as a house."""
    for shape in shapes_of(model):
        if shape.kind is ShapeKind.ROWS and any(part.kind is ShapeKind.ID for part in shape.parts):
            rows = [dict(row) for row in typed.get(shape.name, ())]
            for index, row in enumerate(rows):
                taken = {other.get("id", "") for other in (rows[:index] if row.get("id") else rows)}
                if not row.get("id") or row["id"] in taken:
                    row["id"] = _free_id(name_of(row), taken)
            typed = typed | {shape.name: rows}
    return typed


def _free_id(name: str, taken: Collection[str]) -> str:
    wanted = id_for(name)
    return next(each for number in count(1) if (each := f"{wanted}-{number}" if number > 1 else wanted) not in taken)


def _trimmed(value: object) -> object:
    """Forms drop the space around a text, and that is no change."""
    if isinstance(value, dict):
        return {key: _trimmed(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_trimmed, value))
    return value.strip() if isinstance(value, str) else value


@cache
def _part(game: str, group: str, names: tuple[str, ...]) -> type[BaseModel]:
    known = model_at(game, group).model_fields
    fields: dict[str, Any] = {name: (known[name].annotation, known[name]) for name in names}
    return create_model("Part", __base__=Data, **fields)
