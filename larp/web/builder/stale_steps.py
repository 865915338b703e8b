"""A step that is saved from a page older than the draft: another tab's, or one that was left without signal."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import request

import rules
from larp.database import Json
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from larp.web.builder.page_data import STORY, DraftView
from rules.words import joined


def values_of(draft_view: DraftView, step_id: str, creation: Json, story: str) -> dict[str, object]:
    """What each field of a step holds, by key."""
    if step_id == STORY:
        return {STORY: story.replace("\r\n", "\n").strip()}
    steps = draft_view.steps if creation is draft_view.creation else draft_view.builder.steps(creation)
    fields = [each for step in steps if step.id == step_id for each in step.fields if each.key not in draft_view.fixed]
    return {each.key: creation.get(each.key) if each.kind.startswith("purchase") else each.value for each in fields}


def drawn_from(draft_view: DraftView, step: rules.BuilderStep) -> str:
    """For a step's page to send back: a digest of each of its fields."""
    values = values_of(draft_view, step.id, draft_view.creation, draft_view.story)
    return json.dumps({key: _digest(value) for key, value in values.items()}, separators=(",", ":"))


@dataclass
class StaleFields:
    """The fields that have changed since the page was drawn. They keep their newer values."""

    keys: set[str] = field(default_factory=set)
    # For each that was also changed on the page: what happened, with what was typed.
    clashes: list[str] = field(default_factory=list)


def find_stale_fields(draft_view: DraftView, step: rules.BuilderStep, creation: Json, story: str) -> StaleFields:
    """Compare the page's digests with the draft, and with ``creation`` and ``story`` as the page has them."""
    drawn, found = _digests_sent(), StaleFields()
    # A page whose last answer was lost has overtaken only itself.
    if drawn is None or (draft_view.draft and draft_view.draft.saved_from == (request.form.get("page") or None)):
        return found
    sent = values_of(draft_view, step.id, creation, story)
    for key, stored in values_of(draft_view, step.id, draft_view.creation, draft_view.story).items():
        was = drawn.get(key, _digest(None))
        if _digest(stored) not in (was, _digest(sent.get(key))):
            found.keys.add(key)
            if _digest(sent.get(key)) != was:
                found.clashes.append(_clash(draft_view, step, key, sent.get(key)))
    return found


def _digests_sent() -> Mapping[str, object] | None:
    try:
        digests = json.loads(request.form.get("drawn", ""))
    except (ValueError, RecursionError):
        return None
    return digests if isinstance(digests, dict) else None


def _digest(value: object) -> str:
    return fingerprint(value)[:8] if value else "-"


def _clash(draft_view: DraftView, step: rules.BuilderStep, key: str, typed: object) -> str:
    asked = next((each for each in step.fields if each.key == key), None)
    names = {option.id: option.name for option in asked.options} if asked else {}
    parts = typed if isinstance(typed, list | tuple) else [typed or ""]
    words = [
        draft_view.genre.describe(each) if isinstance(each, dict) else names.get(str(each), str(each)) for each in parts
    ]
    return _(
        "%(field)s was changed in another tab or on another device, and the newer version is kept."
        " Enter yours again if you want it instead: %(typed)s",
        field=asked.name if asked else _("Backstory"),
        typed=joined(", ", words) or "—",
    )
