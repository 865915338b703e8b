"""The writers' lists: pages, the schedule and loose ends."""

from collections import defaultdict

from flask import request

from larp.casting.content import topic_names
from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.events.models import Event
from larp.story import scenes
from larp.story.loose_ends import loose_ends
from larp.story.models import Audience, Page, PageKind, Scene
from larp.story.pages import PageDetails, pages_of, write_page
from larp.story.participants import crew_of, list_characters
from larp.story.reading import matches
from larp.story.release import states_of
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages, paginate_list
from larp.web.story import forms
from larp.web.story.editing import KINDS, editor

blueprint = pages("writing", "/events/<slug:event>/writing")

USUAL_AUDIENCES = {
    PageKind.BIBLE: Audience.EVERYONE,
    PageKind.BRIEFING: Audience.STAFF,
    PageKind.PLOT: Audience.CHARACTERS,
    PageKind.SECRET: Audience.CHARACTERS,
    PageKind.HANDOUT: Audience.CHARACTERS,
}


@blueprint.get("")
@staff(*WRITERS)
def index(event: Event) -> Response:
    written, search = pages_of(me(), event), request.args.get("q", "")[:100]
    kinds = forms.page_kinds(event)
    found = [each for kind in kinds for each in written if each.kind is kind]
    paged = paginate_list([each for each in found if matches(search, each.title, each.body)])
    context = {"states": states_of(me(), event, paged.items), "topics": topic_names(event), "kinds": kinds}
    return page("story/pages.html", event=event, paged=paged, any_written=bool(written), **context)


@blueprint.route("/pages/new", methods=["GET", "POST"])
@staff(*DIRECTING)
def add_page(event: Event) -> Response:
    kind = request.args.get("kind", PageKind.PLOT, PageKind)
    involved = [each for each in request.args.getlist("character", int)[:1] if each in list_characters(event)]
    details = PageDetails(kind, audience=USUAL_AUDIENCES[kind], character_ids=involved)
    return editor(event, KINDS[Page], details, lambda form: write_page(me(), event, forms.page_in(form)))


@blueprint.get("/scenes")
@staff(*WRITERS)
def schedule(event: Event) -> Response:
    planned = scenes.scenes_of(me(), event)
    paged, clashes = paginate_list(planned), defaultdict(list)
    for overlap in scenes.overlaps(planned):
        clashes[overlap.one].append((overlap.other, overlap))
        clashes[overlap.other].append((overlap.one, overlap))
    return page(
        "story/schedule.html",
        event=event,
        paged=paged,
        clashes=clashes,
        outside=[scene for scene in paged.items if scenes.is_outside(event, scene)],
        states=states_of(me(), event, paged.items),
        **_names(event, {each for scene in planned for each in scene.character_ids}),
    )


@blueprint.route("/scenes/new", methods=["GET", "POST"])
@staff(*DIRECTING)
def add_scene(event: Event) -> Response:
    details = scenes.SceneDetails(starts=scenes.hours_of(event)[0])
    return editor(event, KINDS[Scene], details, lambda form: scenes.write_scene(me(), event, forms.scene_in(form)))


@blueprint.get("/loose-ends")
@staff(*WRITERS)
def loose(event: Event) -> Response:
    ends = loose_ends(me(), event)
    names = _names(event, {each for overlap in ends.overlaps for each in overlap.character_ids})
    return page("story/loose_ends.html", event=event, ends=ends, **names)


def _names(event: Event, character_ids: set[int]) -> dict[str, object]:
    return {"figures": list_characters(event, character_ids), "crew": crew_of(event), "topics": topic_names(event)}
