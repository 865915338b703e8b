"""Shorthands for roles and casts."""

from larp.accounts.models import HOST
from larp.casting import drafts, publishing, roles, solver_runs
from larp.consent import calibration
from larp.database import session
from larp.recasting import recast
from larp.story.release import release
from larp.ties import tie_writing
from tests.support import make


def publish(event):
    """Cast every confirmed player and publish it. Gives the placements, by registration. It commits."""
    recast.publish(HOST, event, solver_runs.new_draft(HOST, event), allow_empty=True)
    return published(event)


def published(event):
    session.commit()
    return {each.registration: each for each in session.scalars(publishing.placements_of(event))}


def player(event, name=None, *, archetype=None, faction=None, limits=None, **columns):
    """A confirmed player with these first wishes, who is fine with every topic but those in ``limits``."""
    wishes = {"wished_archetypes": [archetype] if archetype else [], "wished_factions": [faction] if faction else []}
    registration = make.registration(event, name, **wishes | columns)
    answers = {each.topic: "fine" for each in event.ingredients} | (limits or {})
    calibration.save_answers(HOST, registration, answers)
    return registration


def written_role(event, name="", faction=None, archetype=None, **details):
    faction, archetype = faction or event.genre.factions[0].id, archetype or event.genre.archetypes[0].id
    return roles.add_roles(HOST, event, [roles.RoleDetails(faction, archetype, True, name, **details)])[0]


def seats(draft):
    """Role ids, by registration id."""
    session.commit()
    return drafts.cast_of(drafts.seats_of(draft))


def tie(event, one, other, text, topics=None):
    """Tie two written roles with a text that both read, and release it if it is allowed."""
    made = tie_writing.add_tie(
        HOST, event, one.character_id, other.character_id, tie_writing.TieDetails(text, content=topics or {})
    )
    release(HOST, event, [made])
    return made
