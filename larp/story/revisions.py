"""The history of a piece, and how a save joins what another writer saved first.

A piece's *details* are a dataclass whose fields are its columns.
"""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.database import add, fetch, session
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.story.merging import merge_texts
from larp.story.models import Page, Piece, Revision, Scene
from larp.ties.models import Tie

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Details = TypeVar("Details", bound="DataclassInstance")

_OWNER = {Page: "page_id", Tie: "tie_id", Scene: "scene_id"}
_PASSAGES = ("body", "own_text", "other_text", "briefing", "crew_notes")
_LINES = ("title", "place", "text")
WORDS = (*_LINES, *_PASSAGES)


class EditClash(Conflict):
    """Two writers changed the same thing. ``details`` holds the work of both, to be saved on top of ``version``."""

    def __init__(self, details: Any, version: int) -> None:
        super().__init__(
            _(
                "Another writer changed the same part while you worked, so this is not saved yet. Both versions of "
                "the words are below, and theirs is in the history. Keep what you want, then save again."
            )
        )
        self.details, self.version = details, version


def details_of(piece: Piece, kind: type[Details]) -> Details:
    return kind(**{field.name: getattr(piece, field.name) for field in fields(kind)})


def history_of(piece: Piece) -> sa.Select[Revision]:
    """Select a piece's revisions, the newest first."""
    query = sa.select(Revision).filter_by(**_owner(piece)).options(joinedload(Revision.author))
    return query.order_by(Revision.id.desc())


def revision_of(piece: Piece, revision_id: int) -> Revision:
    return fetch(Revision, revision_id, **_owner(piece))


def version_of(piece: Piece) -> int:
    """The id of its newest revision. A form sends it back, to say what its writer started from."""
    return session.scalar(sa.select(sa.func.max(Revision.id)).filter_by(**_owner(piece))) or 0


def merge_with_saved(piece: Piece, mine: Details, version: int | None) -> Details:
    """One writer's changes to ``version``, on top of all that was saved since. The caller has locked the event."""
    session.refresh(piece)
    if version is None or version == (latest := version_of(piece)):
        return mine
    # A revision may be older than one of the columns, which then had its default.
    base = asdict(type(mine)(**revision_of(piece, version).details))
    theirs = asdict(details_of(piece, type(mine)))
    settled = {name: _settled(name, base[name], theirs[name], value) for name, value in asdict(mine).items()}
    both = replace(mine, **{name: value for name, (value, _clash) in settled.items()})
    if any(clash for _value, clash in settled.values()):
        raise EditClash(both, latest)
    return both


def with_words_of(revision: Revision, details: Details) -> Details:
    """Return the details with an earlier revision's words. Their readers and content stay as they are."""
    return replace(details, **{name: text for name, text in revision.details.items() if name in WORDS})


def store(actor: Actor, piece: Piece, details: "DataclassInstance") -> None:
    """Write the details to a piece, new or old, and keep them in its history."""
    columns = asdict(details)
    if piece in session and columns == asdict(details_of(piece, type(details))):
        return
    for name, value in columns.items():
        setattr(piece, name, value)
    add(piece)
    add(Revision(author_id=actor.id, details=columns, **_owner(piece)))


def _settled(name: str, base: Any, theirs: Any, mine: Any) -> tuple[Any, bool]:
    if theirs in (base, mine):
        return mine, False
    if mine == base:
        return theirs, False
    if name in _PASSAGES:
        return merge_texts(base, theirs, mine)
    if name in _LINES:
        return f"{theirs} / {mine}", True
    if isinstance(mine, list):
        return _chosen(base, theirs, mine), False
    if isinstance(mine, dict):
        return {key: max(theirs.get(key, 0), mine.get(key, 0)) for key in theirs | mine}, True
    return mine, True


def _chosen(base: Sequence[int], theirs: Sequence[int], mine: Sequence[int]) -> list[int]:
    """Whoever either writer added, and nobody whom either took out."""
    return sorted({*theirs, *mine}.difference(base) | set(theirs).intersection(mine))


def _owner(piece: Piece) -> dict[str, int]:
    return {_OWNER[type(piece)]: piece.id}
