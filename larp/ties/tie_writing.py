"""Adding, editing, removing and copying ties."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Actor
from larp.casting import content
from larp.casting.quotas import WRITERS, mark_drafts_unproven
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.story import release_requests, revisions
from larp.story.participants import check_characters
from larp.story.safety_checks import SafetyCheck
from larp.story.size_limits import LONGEST_NOTE, check_text
from larp.ties.models import Tie

LONGEST_TEXT = 1_000


@dataclass(frozen=True)
class TieDetails:
    text: str = ""
    own_text: str = ""
    other_text: str = ""
    content: dict[str, int] = field(default_factory=dict)
    own_unaware: bool = False
    other_unaware: bool = False

    def reversed(self) -> "TieDetails":
        """The same tie, seen from its other side."""
        return TieDetails(self.text, self.other_text, self.own_text, self.content, self.other_unaware, self.own_unaware)


def ties_of(actor: Actor, event: Event, character_id: int | None = None) -> Sequence[Tie]:
    """List an event's ties, or one character's."""
    require(actor, event, *WRITERS)
    query = sa.select(Tie).filter_by(event_id=event.id).order_by(Tie.id)
    if character_id is not None:
        query = query.where((Tie.character_id == character_id) | (Tie.other_character_id == character_id))
    return session.scalars(query).all()


def add_tie(actor: Actor, event: Event, one_id: int, other_id: int, details: TieDetails) -> Tie:
    """A draft tie between two characters. ``own_text`` is the first one's."""
    require(actor, event, *WRITERS)
    lock(event)
    if one_id == other_id:
        raise Refused(_("A tie joins two different characters."), field="other")
    check_characters(event, (one_id, other_id), "other")
    if one_id > other_id:
        details = details.reversed()
    ends = _ends(event, one_id, other_id)
    if session.scalar(sa.select(Tie.id).filter_by(**ends)):
        raise Conflict(_("These two are tied already. Add your words to that tie."), field="other")
    _store(actor, event, tie := Tie(**ends), details)
    return tie


def write_tie(actor: Actor, event: Event, details: TieDetails, tie: Tie, version: int | None = None) -> Tie:
    require(actor, event, *WRITERS)
    lock(event)
    _store(actor, event, tie, revisions.merge_with_saved(tie, details, version))
    tie.imported = False
    return tie


def remove_tie(actor: Actor, event: Event, tie: Tie) -> None:
    require(actor, event, *WRITERS)
    lock(event)
    _note_change(actor, event, tie)
    session.delete(tie)


def copy_ties(actor: Actor, source: Event, target: Event, characters: Mapping[int, int]) -> None:
    """Copy ties to an event's clone, unreleased and without history. ``characters`` is what ``copy_roles`` gave."""
    for tie in ties_of(HOST, source):
        if all(each in characters for each in tie.character_ids):
            one_id, other_id = (characters[each] for each in tie.character_ids)
            details = revisions.details_of(tie, TieDetails)
            copy = Tie(**_ends(target, one_id, other_id))
            revisions.store(actor, copy, details if one_id < other_id else details.reversed())


def check_words(details: TieDetails) -> None:
    check_text("text", details.text, LONGEST_TEXT)
    check_text("own_text", details.own_text, LONGEST_NOTE)
    check_text("other_text", details.other_text, LONGEST_NOTE)


def _ends(event: Event, *character_ids: int) -> dict[str, int]:
    return {"event_id": event.id, "character_id": min(character_ids), "other_character_id": max(character_ids)}


def _store(actor: Actor, event: Event, tie: Tie, details: TieDetails) -> None:
    details = replace(
        details, text=one_line(details.text), content=content.check_content(event, details.content, sides=False)
    )
    check_words(details)
    SafetyCheck(event, [tie]).refuse_own(actor, tie)
    earlier = release_requests.reach_of(tie)
    if details.content != tie.content:
        _note_change(actor, event, tie)
    revisions.store(actor, tie, details)
    release_requests.vet_saved(actor, event, tie, earlier)


def _note_change(actor: Actor, event: Event, tie: Tie) -> None:
    audit.record("safety.tie_changed", actor.id, event_id=event.id, characters=tie.character_ids)
    mark_drafts_unproven(event)
