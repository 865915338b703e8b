"""What every page of one draft has: its steps, and what the checks have found."""

from dataclasses import dataclass

from flask import url_for

from larp.database import fetch
from larp.events.models import Campaign
from larp.genres.drafts import review_of
from larp.genres.field_shapes import model_at, names_in, shapes_of
from larp.genres.models import GenreDraft
from larp.web.genres.labels import LABELS
from larp.web.genres.steps import FieldLocation, lists_of, locate_field, steps_of
from larp.web.kit.pages import Response, page
from rules.games import workshop_for


@dataclass(frozen=True)
class PackFinding:
    place: FieldLocation
    where: str
    url: str
    cause: str
    is_fault: bool


def draft_in(campaign: Campaign, genre_draft_id: int) -> GenreDraft:
    return fetch(GenreDraft, genre_draft_id, campaign_id=campaign.id)


def url_values(draft: GenreDraft) -> dict[str, object]:
    """The part of a URL that names the draft."""
    return {"campaign": draft.campaign, "genre_draft_id": draft.id}


def draft_page(template: str, draft: GenreDraft, *, refused: bool = False, **context: object) -> Response:
    found = review_of(draft)
    findings = [_finding(draft, *note, is_fault=note in found.faults) for note in found.faults + found.advice]
    shared = {
        "draft": draft,
        "at": url_values(draft),
        "steps": steps_of(draft.game),
        "lists": lists_of(draft.game),
        "spreadsheet": workshop_for(draft.game).spreadsheet,
        "findings": findings,
    }
    response = page(f"genres/{template}.html", **({"step": None} | shared | context))
    if refused:
        response.status_code = 422
    return response


def _finding(draft: GenreDraft, named: str, cause: str, *, is_fault: bool) -> PackFinding:
    place = locate_field(draft.game, named)
    if place.step is None:
        return PackFinding(place, named, "", cause, is_fault)
    item = names_in(draft.content, (place.path,)).get(place.item_id) if place.path else None
    shapes = shapes_of(model_at(draft.game, place.path or place.step.group))
    label = next((LABELS.get(each.key) for each in shapes if each.name == place.field.partition(".")[0]), None)
    where = " › ".join(str(each) for each in (place.path and lists_of(draft.game)[place.path][0], item, label) if each)
    target = {"path": place.path, "item_id": place.item_id} if item else {"step_key": place.step.key}
    anchor = (place.field if item else place.path or place.field) or None
    endpoint = "genre_steps.item" if item else "genre_steps.step"
    url = url_for(endpoint, _anchor=anchor, **url_values(draft), **target)  # type: ignore[arg-type]
    return PackFinding(place, where, url, cause, is_fault)
