"""Content that waits for a caster.

A writer who may not read limits could learn one player's by adding content and watching what happens. So what they add
to something that is cast waits, whether it fits or not. This module does it for roles; ``larp.story`` does the rest.
"""

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.changes import is_over
from larp.casting.content import Content, strongest, within
from larp.casting.models import ContentRequest, Placement, Role
from larp.casting.notices import tell_casters
from larp.events.models import Event
from larp.events.rights import Privacy, readable
from larp.foundation.database import Json, session
from larp.foundation.i18n import _


def reads_limits(actor: Actor, event: Event) -> bool:
    return Privacy.CALIBRATION in readable(actor, event)


def send_to_casters(event: Event, request: ContentRequest) -> None:
    """Put a request before the casters. They are mailed about the first of those that wait."""
    waiting = sa.select(ContentRequest.id).filter_by(event_id=event.id, sent=True).limit(1)
    if not request.sent and session.scalar(waiting) is None:
        tell_casters(event, _("A writer's new content waits for you to release it."), path="/content-to-release")
    request.sent = True
    session.add(request)
    session.flush()


def hold_role_story(actor: Actor, event: Event, role: Role, story: Json) -> Json:
    """Give the story to save now: ``story`` itself, or the role's present one while the new one waits.

    The words wait with the content, because they are what describes it.
    """
    present = story_of(role)
    if within(story["content"], role.content) or reads_limits(actor, event) or not _is_being_played(event, role):
        role.request = None
        return story
    _request(event, role, {name: value for name, value in story.items() if value != present[name]})
    return present


def add_role_content(event: Event, role: Role, added: Content) -> None:
    """For content that a change of rules brings, whoever made the change."""
    if _is_being_played(event, role):
        waiting = role.request.details if role.request else {}
        _request(event, role, waiting | {"content": strongest(waiting.get("content", role.content), added)})
    else:
        role.content = strongest(role.content, added)


def story_of(role: Role) -> Json:
    """What of a role reaches its player, under the names that ``RoleDetails`` has."""
    backstory, secrets = (role.character.backstory, role.character.secrets) if role.character else ("", "")
    told = {"teaser": role.teaser, "backstory": backstory, "secrets": secrets, "fields": role.fields}
    return {"content": role.content, **told}


def _request(event: Event, role: Role, details: Json) -> None:
    if role.request is None:
        role.request = ContentRequest(event_id=event.id, details=details, sent=False)
    role.request.details = details
    send_to_casters(event, role.request)


def _is_being_played(event: Event, role: Role) -> bool:
    return (
        not is_over(event) and session.scalar(sa.select(Placement.id).filter_by(role_id=role.id).limit(1)) is not None
    )
