"""The list and the map of ties."""

from flask import request

from larp.casting.content import topic_names
from larp.casting.quotas import WRITERS
from larp.events.models import Event
from larp.story.reading import matches
from larp.story.release import states_of
from larp.ties import tie_writing
from larp.ties.models import Tie
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages, paginate_list
from larp.web.story import forms
from larp.web.story.editing import KINDS, editor
from larp.web.story.tie_map import map_of

blueprint = pages("ties", "/events/<slug:event>/writing/ties")


@blueprint.get("")
@staff(*WRITERS)
def index(event: Event) -> Response:
    written, search = tie_writing.ties_of(me(), event), request.args.get("q", "")[:100]
    factions = {each.id: each.name for each in event.genre.factions}

    def is_wanted(tie: Tie) -> bool:
        sides = (factions.get(each.faction, "") for each in (tie.character, tie.other_character))
        return matches(search, tie.title, tie.text, tie.own_text, tie.other_text, *sides)

    paged = paginate_list(list(filter(is_wanted, written)))
    context = {"states": states_of(me(), event, paged.items), "topics": topic_names(event), "factions": factions}
    return page(
        "story/ties.html", event=event, paged=paged, map=map_of(paged.items), any_written=bool(written), **context
    )


@blueprint.route("/new", methods=["GET", "POST"])
@staff(*WRITERS)
def add(event: Event) -> Response:
    def save(form: Form) -> Tie:
        return tie_writing.add_tie(me(), event, int(form["one"].data), int(form["other"].data), forms.tie_in(form))

    return editor(event, KINDS[Tie], tie_writing.TieDetails(), save, one=request.args.get("character", ""))
