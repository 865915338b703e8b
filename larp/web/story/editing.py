"""The one way that a page, a tie or a scene is written in a browser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from flask import url_for

from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.database import session
from larp.events.models import Event, Staff
from larp.foundation.i18n import _
from larp.story import pages, scenes
from larp.story.models import Page, Piece, Scene
from larp.story.revisions import EditClash
from larp.ties import tie_writing
from larp.ties.models import Tie
from larp.web.kit.fields import Form
from larp.web.kit.pages import Response, done, page, refusals_shown_on
from larp.web.story import forms


@dataclass(frozen=True)
class PieceKind:
    name: str
    index: str
    writers: tuple[Staff, ...]
    details: type[Any]
    form: Callable[[Event, Any, Any], tuple[forms.Fields, Mapping[str, object]]]
    read: Callable[[Form], Any]
    write: Callable[..., Piece]
    remove: Callable[..., None]


KINDS: dict[type[Piece], PieceKind] = {
    Page: PieceKind(
        "page",
        "writing.index",
        DIRECTING,
        pages.PageDetails,
        forms.page_form,
        forms.page_in,
        pages.write_page,
        pages.remove_page,
    ),
    Tie: PieceKind(
        "tie",
        "ties.index",
        WRITERS,
        tie_writing.TieDetails,
        forms.tie_form,
        forms.tie_in,
        tie_writing.write_tie,
        tie_writing.remove_tie,
    ),
    Scene: PieceKind(
        "scene",
        "writing.schedule",
        DIRECTING,
        scenes.SceneDetails,
        forms.scene_form,
        forms.scene_in,
        scenes.write_scene,
        scenes.remove_scene,
    ),
}


def key_of(piece: Piece) -> dict[str, Any]:
    """What names the piece in an address or a form."""
    return {f"{KINDS[type(piece)].name}_id": piece.id}


def piece_url(event: Event, piece: Piece, view: str = "show", **values: Any) -> str:
    return url_for(f"pieces.{view}_{KINDS[type(piece)].name}", event=event, **key_of(piece), **values)


def editor(
    event: Event,
    kind: PieceKind,
    details: object,
    save: Callable[[Form], Piece],
    piece: Piece | None = None,
    version: int = 0,
    **preset: object,
) -> Response:
    fields, data = kind.form(event, details, piece)
    form = forms.filled(fields, {**data, **preset}, version)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            try:
                saved = save(form)
            except EditClash as clash:
                session.rollback()
                form = forms.filled(*kind.form(event, clash.details, piece), clash.version, formdata=None)
                form.form_errors.append(clash.message)
            else:
                return done(_("It is saved."), f"pieces.show_{kind.name}", event=event, **key_of(saved))
    return page("story/edit.html", event=event, form=form, kind=kind, piece=piece)
