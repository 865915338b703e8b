"""What is left for an event's writers to do."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.cast_check import is_published
from larp.casting.models import Role
from larp.casting.roles import roles_of
from larp.database import session
from larp.events.models import Event
from larp.foundation.text import fold
from larp.story import scenes
from larp.story.models import Audience, Page, PageKind, Piece, Scene
from larp.story.pages import pages_of
from larp.story.participants import StoryCharacter, list_characters
from larp.story.release import ReleaseState, states_of
from larp.story.scenes import Overlap
from larp.ties.models import Tie

DONE = ("done", "final", "finished", "complete", "completed", "ready", "approved", "fertig", "fini", "klaar", "klar")


@dataclass(frozen=True)
class LooseEnds:
    # Written roles with no backstory, with no sheet, and with a status other than done.
    unwritten: list[Role]
    without_sheet: list[Role]
    unfinished: list[Role]
    not_allowed: list[Piece]
    # Each with those of its characters whom nobody plays. Empty until a cast is published.
    uncast: dict[Piece, list[StoryCharacter]]
    overlaps: list[Overlap]
    outside_hours: list[Scene]
    unread: list[Page]
    unreleased: list[Piece]
    without_plot: list[StoryCharacter]
    # A tie that a character does not know of gives its player nothing to play.
    without_tie: list[StoryCharacter]

    def __bool__(self) -> bool:
        return any(vars(self).values())


def loose_ends(actor: Actor, event: Event) -> LooseEnds:
    pages, schedule = pages_of(actor, event), scenes.scenes_of(actor, event)
    ties = session.scalars(sa.select(Tie).filter_by(event_id=event.id).order_by(Tie.id)).all()
    pieces: Sequence[Piece] = [*pages, *ties, *schedule]
    states, company = states_of(actor, event, pieces), list_characters(event).values()
    named = list_characters(event, {each for piece in pieces for each in piece.character_ids})
    plots = [page for page in pages if page.kind in (PageKind.PLOT, PageKind.SECRET)]
    plotted = {each for page in plots for each in page.character_ids}
    tied = {each for tie in ties for each in tie.character_ids if tie.is_known_to(each)}
    written = [(role, role.character) for role in roles_of(event) if role.character]
    absent = {
        piece: [named[each] for each in piece.character_ids if each in named and not named[each].cast]
        for piece in (pieces if is_published(event) else ())
    }
    return LooseEnds(
        unwritten=[role for role, character in written if not character.backstory.strip()],
        without_sheet=[role for role, character in written if character.creation is None],
        unfinished=[role for role, _character in written if role.status and fold(role.status) not in DONE],
        not_allowed=[piece for piece in pieces if states[piece] is ReleaseState.NOT_ALLOWED],
        uncast={piece: figures for piece, figures in absent.items() if figures},
        overlaps=list(scenes.overlaps(schedule)),
        outside_hours=[scene for scene in schedule if scenes.is_outside(event, scene)],
        unread=[page for page in pages if page.audience is Audience.CHARACTERS and not page.character_ids],
        unreleased=[piece for piece in pieces if states[piece] in (ReleaseState.DRAFT, ReleaseState.WAITING)],
        without_plot=[figure for figure in company if figure.id not in plotted],
        without_tie=[figure for figure in company if figure.id not in tied],
    )
