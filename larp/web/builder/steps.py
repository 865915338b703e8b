"""The builder's steps. Each post carries the whole of its step, so sending one twice changes nothing more."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import flash, request, url_for

import rules
from larp.casting import player_made_characters
from larp.characters import drafts, portraits, reviews
from larp.characters.access import character_for
from larp.characters.models import Character
from larp.database import Json, lock
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.foundation.i18n import _
from larp.foundation.pictures import LARGEST_FILE
from larp.web.builder.overview import upload_limit
from larp.web.builder.page_data import FINISH, STORY, DraftView, purchases_in, shopping_field, with_purchases
from larp.web.builder.stale_steps import StaleFields, drawn_from, find_stale_fields
from larp.web.characters.controls import answers_sent, filter_offers, purchase_sent, purchases_sent
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, is_htmx, page, pages

# Past what any game takes, so that the rules refuse a longer list and none is cut short unseen.
MOST_LINES = 5 * rules.MAX_BASKET
LONGEST_PAGE_NAME = 32

blueprint = pages("steps", "/characters/<int:character_id>/build/steps")


@blueprint.get("")
@signed_in
def show(character_id: int) -> Response:
    draft_view = DraftView(me(), character_for(me(), character_id))
    if draft_view.closed or draft_view.submitted:
        return done(None, "builder.start", character_id=character_id)
    return _step_page(draft_view, [], StaleFields())


@blueprint.post("")
@signed_in
@upload_limit
def save(character_id: int) -> Response:
    character = character_for(me(), character_id)
    faults: list[str] = []
    # The picture first: it is slow, and saving the rest takes a lock.
    if upload := request.files.get("portrait"):
        with _noted(faults):
            portraits.save(me(), character, upload.read())
    overtaken = _take_answers(DraftView(me(), lock(character)), faults)
    if not faults and not overtaken.clashes and (onward := _act(character)):
        return onward
    return _step_page(DraftView(me(), character), faults, overtaken)


def _step_page(draft_view: DraftView, faults: list[str], overtaken: StaleFields) -> Response:
    step = draft_view.step(request.args.get("step"))
    field = shopping_field(step)
    offers = draft_view.offers(field) if field else []
    return page(
        "builder/step.html",
        draft_view=draft_view,
        genre=draft_view.genre,
        step=step,
        faults=faults,
        field=field,
        chosen=draft_view.chosen(field, offers) if field else [],
        offer_list=filter_offers(offers),
        overtaken=overtaken,
        drawn=drawn_from(draft_view, step),
        page_name=request.form.get("page") or secrets.token_hex(8),
        story=draft_view.story if overtaken.keys else request.form.get("story", draft_view.story),
        longest_story=drafts.LONGEST_BACKSTORY,
        portrait=portraits.portrait_path(draft_view.character),
        largest_file=LARGEST_FILE,
        seed=secrets.token_hex(4),
    )


def _take_answers(draft_view: DraftView, faults: list[str]) -> StaleFields:
    """Save all that can be read, except over what is newer than the page. What cannot be read is put in ``faults``."""
    character, step, page_name = (
        draft_view.character,
        draft_view.step(request.args.get("step")),
        request.form.get("page", ""),
    )
    if step.id == FINISH:
        return StaleFields()
    if step.id == STORY:
        story = request.form.get("story", draft_view.story)
        if not (overtaken := find_stale_fields(draft_view, step, draft_view.creation, story)).keys:
            with _noted(faults):
                drafts.save_backstory(me(), character, story, page_name[:LONGEST_PAGE_NAME])
        return overtaken
    answers, field = answers_sent("answer."), shopping_field(step) if "listed" in request.form else None
    purchases = _purchases(draft_view.genre, faults) if field else []
    creation = _filled(draft_view.builder.fill, draft_view.creation, answers, faults)
    overtaken = find_stale_fields(
        draft_view, step, with_purchases(creation, field, purchases) if field else creation, draft_view.story
    )
    if overtaken.keys:
        answers = {key: texts for key, texts in answers.items() if key not in overtaken.keys}
        creation = _filled(draft_view.builder.fill, draft_view.creation, answers, faults)
    if field:
        added = [each] if (each := purchase_sent()) else []
        if field.key in overtaken.keys:
            purchases = purchases_in(draft_view.creation, field)
            added = [each for each in added if each not in purchases]
        creation = with_purchases(creation, field, [*purchases, *added])
    with _noted(faults):
        # A page that was behind must show the newer values before it may vouch for itself.
        drafts.save_choices(me(), character, creation, "" if overtaken.keys else page_name[:LONGEST_PAGE_NAME])
    return overtaken


def _purchases(genre: rules.Genre, faults: list[str]) -> list[Json]:
    return [
        _filled(genre.fill_purchase, purchase, answers_sent(f"chosen-{place}."), faults)
        for place, purchase in enumerate(purchases_sent("chosen")[:MOST_LINES])
        if place != request.form.get("remove", type=int)
    ]


def _filled(
    fill: Callable[[Json, rules.Answers], Json], start: Json, answers: rules.Answers, faults: list[str]
) -> Json:
    try:
        return fill(start, answers)
    except rules.BadInput:
        # One bad answer must not cost the others.
        for key, texts in list(answers.items())[: rules.MAX_BASKET]:
            with _noted(faults):
                start = fill(start, {key: texts})
        return start


@contextmanager
def _noted(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except (Conflict, Forbidden):
        raise
    except (Refused, rules.BadInput) as fault:
        faults.append(str(fault))


def _act(character: Character) -> Response | None:
    """Do what the pressed button asks, if it leads to another page."""
    step = request.form.get("go")
    match request.form.get("do"):
        case "suggest":
            player_made_characters.suggest(me(), character, request.form.get("seed", ""))
            step = FINISH
        case "undo":
            drafts.undo_suggestion(me(), character)
            step = FINISH
        case "submit":
            reviews.submit(me(), character)
            if drafts.saved_draft(me(), character) is None:
                flash(_("This is now the character's sheet."), "success")
            return _go(url_for("builder.start", character_id=character.id))
    return _go(url_for("steps.show", character_id=character.id, step=step)) if step else None


def _go(address: str) -> Response:
    if is_htmx():
        return Response(status=204, headers={"HX-Redirect": address})
    return Response(status=303, headers={"Location": address})
