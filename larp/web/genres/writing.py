"""The pages that change a draft: its steps, their items, and crossovers."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request

from larp.characters.access import DIRECTING
from larp.database import session
from larp.events.models import Campaign
from larp.foundation.errors import Forbidden, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.genres import crossovers, editing
from larp.genres.field_shapes import items_at, model_at, name_of, names_in, shapes_of
from larp.genres.sources import source_named, sources_for
from larp.web.genres.controls import PackForm, Sent
from larp.web.genres.frame import draft_in, draft_page, url_values
from larp.web.genres.steps import step_named, step_with, steps_of
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages

blueprint = pages("genre_steps", "/campaigns/<slug:campaign>/genres/<int:genre_draft_id>")

LONGEST_UNSEARCHED = 40


@blueprint.route("/steps/<step_key>", methods=["GET", "POST"])
@staff(*DIRECTING)
def step(campaign: Campaign, genre_draft_id: int, step_key: str) -> Response:
    draft = draft_in(campaign, genre_draft_id)
    here, steps = step_named(draft.game, step_key), steps_of(draft.game)
    following = next(iter(steps[steps.index(here) + 1 :]), None)
    shapes = {each.name: each for each in shapes_of(model_at(draft.game, here.group))}
    stored = editing.fields_of(draft, here.group, here.fields)
    form = PackForm([shapes[name] for name in here.fields], draft.content, stored, _sent())
    if request.method == "POST":
        with _refusals_shown_on(form):
            editing.save_fields(me(), draft, here.group, here.fields, form.values, form.seen)
            if here.lists:
                return done(_("Saved."), ".step", tone="success", step_key=here.key, **url_values(draft))
            return done(None, ".step", tone="success", step_key=(following or here).key, **url_values(draft))
    search = request.args.get("search", "")[:100]
    return draft_page(
        "step",
        draft,
        refused=bool(form.error),
        step=here,
        following=following,
        form=form,
        items={path: sorted(items_at(draft.content, path), key=_own_first) for path in here.lists},
        archetypes=names_in(draft.content, ("archetypes",)),
        name_of=name_of,
        search=search,
        is_found=lambda item: fold(search) in fold(f"{name_of(item)} {item.get('category', '')}"),
        longest_unsearched=LONGEST_UNSEARCHED,
        sources=sources_for(me(), campaign) if here.key == "crossovers" else [],
    )


@blueprint.route("/lists/<path>", methods=["GET", "POST"])
@staff(*DIRECTING)
def add(campaign: Campaign, genre_draft_id: int, path: str) -> Response:
    draft = draft_in(campaign, genre_draft_id)
    here, like = step_with(draft.game, path), request.args.get("like")
    start = editing.item_of(draft, path, like) | {"id": "", "name": ""} if like else {"genre": True}
    form = PackForm(shapes_of(model_at(draft.game, path)), draft.content, start, _sent())
    if request.method == "POST":
        with _refusals_shown_on(form):
            editing.add_item(me(), draft, path, form.values)
            said = _("%(name)s is added.", name=name_of(form.values))
            return done(said, ".step", tone="success", step_key=here.key, **url_values(draft))
    return draft_page("item", draft, refused=bool(form.error), step=here, form=form, path=path, item_id="", name="")


@blueprint.route("/lists/<path>/<item_id>", methods=["GET", "POST"])
@staff(*DIRECTING)
def item(campaign: Campaign, genre_draft_id: int, path: str, item_id: str) -> Response:
    draft = draft_in(campaign, genre_draft_id)
    here, shapes = step_with(draft.game, path), shapes_of(model_at(draft.game, path))
    if request.method == "POST" and "remove" not in request.form and item_id not in names_in(draft.content, (path,)):
        form = PackForm(shapes, draft.content, None, request.form)
        form.refuse(Refused(_("Someone removed this while you were writing. Add it again to keep your work.")))
        return draft_page("item", draft, refused=True, step=here, form=form, path=path, item_id="", name="")
    stored = editing.item_of(draft, path, item_id)
    form, name = PackForm(shapes, draft.content, stored, _sent()), name_of(stored)
    if request.method == "POST":
        with _refusals_shown_on(form):
            if "remove" in request.form:
                editing.remove_item(me(), draft, path, item_id, form.seen)
                said = _("%(name)s is removed from the draft.", name=name)
            else:
                editing.save_item(me(), draft, path, item_id, form.values, form.seen)
                said = _("%(name)s is saved.", name=name)
            return done(said, ".step", tone="success", step_key=here.key, **url_values(draft))
    refused = bool(form.error)
    return draft_page("item", draft, refused=refused, step=here, form=form, path=path, item_id=item_id, name=name)


@blueprint.route("/crossover", methods=["GET", "POST"])
@staff(*DIRECTING)
def crossover(campaign: Campaign, genre_draft_id: int) -> Response:
    draft = draft_in(campaign, genre_draft_id)
    source = source_named(me(), request.args.get("source", ""), campaign)
    offered = crossovers.list_missing_items(draft, source.content)
    if request.method == "POST":
        chosen = [(path, key) for path in offered for key in request.form.getlist(path)]
        said = _(
            "Taken: %(names)s.", names=", ".join(crossovers.borrow_items(me(), draft, source.content, chosen))[:600]
        )
        return done(said, ".step", tone="success", step_key="crossovers", **url_values(draft))
    return draft_page("crossover", draft, step=step_named(draft.game, "crossovers"), source=source, offered=offered)


def _sent() -> Sent | None:
    return request.form if request.method == "POST" else None


def _own_first(item: dict[str, object]) -> bool:
    return not (item.get("genre") or item.get("archetype"))


@contextmanager
def _refusals_shown_on(form: PackForm) -> Iterator[None]:
    try:
        yield
    except (Forbidden, NotFound):
        raise
    except Refused as refusal:
        session.rollback()
        form.refuse(refusal)
