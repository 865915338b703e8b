"""The builder's steps. Each post carries the whole of its step, so sending one twice changes nothing more."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import flash, request, url_for

import rules
from larp.casting import own_character
from larp.characters import drafts, portraits, reviews
from larp.characters.access import character_for
from larp.characters.models import Character
from larp.database import Json, lock
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.foundation.i18n import _
from larp.web.builder.bench import FINISH, STORY, Bench, holding, purchases_in, shopping_field
from larp.web.builder.overtaken import Overtaken, drawn_from, overtaken_fields
from larp.web.builder.overview import upload_limit
from larp.web.characters.controls import answers_sent, purchase_sent, purchases_sent, shelf_of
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
    bench = Bench(me(), character_for(me(), character_id))
    if bench.closed or bench.submitted:
        return done(None, "builder.start", character_id=character_id)
    return _step_page(bench, [], Overtaken())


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
    overtaken = _take_answers(Bench(me(), lock(character)), faults)
    if not faults and not overtaken.clashes and (onward := _act(character)):
        return onward
    return _step_page(Bench(me(), character), faults, overtaken)


def _step_page(bench: Bench, faults: list[str], overtaken: Overtaken) -> Response:
    step = bench.step(request.args.get("step"))
    field = shopping_field(step)
    offers = bench.offers(field) if field else []
    return page(
        "builder/step.html",
        bench=bench,
        genre=bench.genre,
        step=step,
        faults=faults,
        field=field,
        chosen=bench.chosen(field, offers) if field else [],
        shelf=shelf_of(offers),
        overtaken=overtaken,
        drawn=drawn_from(bench, step),
        page_name=request.form.get("page") or secrets.token_hex(8),
        story=bench.story if overtaken.keys else request.form.get("story", bench.story),
        longest_story=drafts.LONGEST_BACKSTORY,
        portrait=portraits.portrait_path(bench.character),
        largest_file=portraits.LARGEST_FILE,
        seed=secrets.token_hex(4),
    )


def _take_answers(bench: Bench, faults: list[str]) -> Overtaken:
    """Save all that can be read, except over what is newer than the page. What cannot be read is put in ``faults``."""
    character, step, page_name = bench.character, bench.step(request.args.get("step")), request.form.get("page", "")
    if step.id == FINISH:
        return Overtaken()
    if step.id == STORY:
        story = request.form.get("story", bench.story)
        if not (overtaken := overtaken_fields(bench, step, bench.creation, story)).keys:
            with _noted(faults):
                drafts.save_backstory(me(), character, story, page_name[:LONGEST_PAGE_NAME])
        return overtaken
    answers, field = answers_sent("answer."), shopping_field(step) if "listed" in request.form else None
    purchases = _purchases(bench.genre, faults) if field else []
    creation = _filled(bench.builder.fill, bench.creation, answers, faults)
    overtaken = overtaken_fields(bench, step, holding(creation, field, purchases) if field else creation, bench.story)
    if overtaken.keys:
        answers = {key: texts for key, texts in answers.items() if key not in overtaken.keys}
        creation = _filled(bench.builder.fill, bench.creation, answers, faults)
    if field:
        added = [each] if (each := purchase_sent()) else []
        if field.key in overtaken.keys:
            purchases = purchases_in(bench.creation, field)
            added = [each for each in added if each not in purchases]
        creation = holding(creation, field, [*purchases, *added])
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
            own_character.suggest(me(), character, request.form.get("seed", ""))
            step = FINISH
        case "undo":
            drafts.undo_suggestion(me(), character)
            step = FINISH
        case "submit":
            reviews.submit(me(), character)
            if drafts.saved_draft(me(), character) is None:
                flash(_("The sheet is now in force."), "success")
            return _go(url_for("builder.start", character_id=character.id))
    return _go(url_for("steps.show", character_id=character.id, step=step)) if step else None


def _go(address: str) -> Response:
    if is_htmx():
        return Response(status=204, headers={"HX-Redirect": address})
    return Response(status=303, headers={"Location": address})
