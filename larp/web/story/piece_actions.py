"""What writers do with any page, tie or scene: read, edit, compare, restore, release and remove it."""

from collections.abc import Callable
from typing import Any

from flask import flash, redirect, request, url_for

from larp.casting.content import topic_names
from larp.casting.quotas import WRITERS
from larp.database import fetch, session
from larp.events.models import Event
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.story import release, revisions, scenes
from larp.story.merging import compare_texts
from larp.story.models import Piece, Revision
from larp.story.participants import crew_of, list_characters
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate
from larp.web.kit.urls import previous_page
from larp.web.story.editing import KINDS, PieceKind, editor, key_of, piece_url

blueprint = pages("pieces", "/events/<slug:event>/writing")
blueprint.add_app_template_global(piece_url)
blueprint.add_app_template_global(key_of, "piece_key")
blueprint.add_app_template_global(scenes.day_name, "scene_day")
blueprint.add_app_template_global(scenes.hours, "scene_hours")

PieceView = Callable[[Event, PieceKind, Piece], Response]
REVISIONS_A_PAGE = 20


def for_each_kind(suffix: str, *methods: str) -> Callable[[PieceView], PieceView]:
    """Make three routes of a view, such as ``edit_page``. Only a kind's own writers use one that takes a POST."""

    def add_route(view: PieceView, model: type[Piece], kind: PieceKind) -> None:
        @blueprint.route(
            f"/{kind.name}s/<int:{kind.name}_id>{suffix}", endpoint=f"{view.__name__}_{kind.name}", methods=methods
        )
        @staff(*(kind.writers if "POST" in methods else WRITERS))
        def route(event: Event, **key: int) -> Response:
            return view(event, kind, fetch(model, key[f"{kind.name}_id"], event_id=event.id))

    def register(view: PieceView) -> PieceView:
        for model, kind in KINDS.items():
            add_route(view, model, kind)
        return view

    return register


@for_each_kind("", "GET")
def show(event: Event, kind: PieceKind, piece: Piece) -> Response:
    figures = list_characters(event, piece.character_ids)
    return page(
        "story/piece.html",
        event=event,
        piece=piece,
        kind=kind,
        state=release.states_of(me(), event, [piece])[piece],
        figures=[figure for figure in figures.values() if figure.id in piece.character_ids],
        crew=crew_of(event),
        topics=topic_names(event),
    )


@for_each_kind("/edit", "GET", "POST")
def edit(event: Event, kind: PieceKind, piece: Piece) -> Response:

    def save(form: Form) -> Piece:
        return kind.write(me(), event, kind.read(form), piece, form["version"].data)

    # The version is read first: if someone saves in between, the form is joined with that save and does not undo it.
    version = revisions.version_of(piece)
    session.refresh(piece)
    return editor(event, kind, revisions.details_of(piece, kind.details), save, piece, version)


@for_each_kind("/history", "GET")
def history(event: Event, kind: PieceKind, piece: Piece) -> Response:
    all_of_them, latest = revisions.history_of(piece), revisions.version_of(piece)
    new = revisions.revision_of(piece, request.args.get("to", latest, int))
    if "from" in request.args:
        old: Revision | None = revisions.revision_of(piece, request.args.get("from", 0, int))
    else:
        old = session.scalar(all_of_them.where(Revision.id < new.id).limit(1))
    before = old.details if old else {}
    changed = [name for name, value in new.details.items() if value != before.get(name, "")]
    return page(
        "story/history.html",
        event=event,
        piece=piece,
        kind=kind,
        paged=paginate(all_of_them, REVISIONS_A_PAGE),
        latest=latest,
        old=old,
        new=new,
        words={
            name: compare_texts(before.get(name, ""), new.details[name]) for name in changed if name in revisions.WORDS
        },
        settings=[name for name in changed if old and name not in revisions.WORDS],
    )


@for_each_kind("/restore", "POST")
def restore(event: Event, kind: PieceKind, piece: Piece) -> Response:
    version = request.form.get("version", type=int)
    if version is None:
        raise Refused(_("Choose a version to restore from the history."))
    wanted = revisions.revision_of(piece, request.form.get("revision", 0, int))
    seen = kind.details(**revisions.revision_of(piece, version).details)
    try:
        kind.write(me(), event, revisions.with_words_of(wanted, seen), piece, version)
    except revisions.EditClash:
        raise Conflict(_("Someone saved this a moment ago, so nothing was restored. Look at it again.")) from None
    return done(
        _("The words are restored. The newer ones stay in the history."),
        f"pieces.show_{kind.name}",
        event=event,
        **key_of(piece),
    )


@for_each_kind("/remove", "POST")
def remove(event: Event, kind: PieceKind, piece: Piece) -> Response:
    kind.remove(me(), event, piece)
    return done(_("It is removed."), kind.index, event=event)


@blueprint.post("/release")
@staff(*WRITERS)
def set_released(event: Event) -> Response:
    chosen: list[Any] = [
        fetch(model, each, event_id=event.id)
        for model, kind in KINDS.items()
        for each in dict.fromkeys(request.form.getlist(f"{kind.name}_id", int))
    ]
    if not chosen:
        raise Refused(_("Choose something to release."))
    if request.form.get("take_back"):
        release.take_back(me(), event, chosen)
        flash(_("It is taken back. Those who have read it already will remember."), "success")
    else:
        refused = release.release(me(), event, chosen)
        waiting = list(release.states_of(me(), event, chosen).values()).count(release.ReleaseState.WAITING)
        if count := len(chosen) - len(refused) - waiting:
            flash(ngettext("It is released.", "%(num)s are released.", count), "success")
        if waiting:
            flash(ngettext("It waits for a caster to release it.", "%(num)s wait for a caster.", waiting), "info")
        if refused:
            flash(_("Not allowed: %(titles)s.", titles="; ".join(piece.title for piece in refused[:5])), "error")
    return redirect(previous_page() or url_for(KINDS[type(chosen[0])].index, event=event), 303)
