"""Content that a writer adds to a role that is cast. It waits until a caster releases it.

A writer who may not read limits could learn one player's by adding content and watching what happens. So what they add
to something that is cast waits, whether it fits or not. This module does it for roles; ``larp.story`` does the rest.
"""

import sqlalchemy as sa

from larp.accounts.models import Actor, Host
from larp.casting.cast_changes import is_over
from larp.casting.content import Content, is_within_limits, strongest_content
from larp.casting.mails import tell_casters
from larp.casting.models import ContentRequest, Placement, Role
from larp.consent.calibration import limits_of
from larp.database import Json, session
from larp.events.models import Event
from larp.events.rights import Privacy, readable_kinds
from larp.foundation.i18n import _l

# Who brings a correction from another run. Its writer has not looked at this run's limits, whatever they may read.
OTHER_RUN = Host()


def reads_limits(actor: Actor, event: Event) -> bool:
    return actor is not OTHER_RUN and Privacy.CALIBRATION in readable_kinds(actor, event)


def send_to_casters(event: Event, request: ContentRequest) -> None:
    """Put a request before the casters. They are mailed about the first of those that wait."""
    waiting = sa.select(ContentRequest.id).filter_by(event_id=event.id, sent=True).limit(1)
    if not request.sent and session.scalar(waiting) is None:
        tell_casters(event, _l("A writer's new content waits for you to release it."), path="/content-to-release")
    request.sent = True
    session.add(request)
    session.flush()


def hold_role_story(actor: Actor, event: Event, role: Role, story: Json) -> Json:
    """Give the story to save now: ``story`` itself, or the role's present one while the new one waits.

    The words wait with the content, because they are what describes it. Content from someone who may read limits
    counts at once, but if it is past its player's limits the words wait for a player whom it fits.
    """
    present, adds = story_of(role), not is_within_limits(story["content"], role.content)
    changed = {name: value for name, value in story.items() if value != present[name]}
    if (adds or has_waiting_words(role)) and _is_being_played(event, role):
        sees = reads_limits(actor, event)
        if adds and not sees:
            _request(event, role, changed)
            return present
        changed.pop("content", None)
        if changed and not (sees and _fits_its_players(event, role, story["content"])):
            _request(event, role, changed)
            return present | {"content": story["content"]}
    role.request = None
    return story


def has_waiting_words(role: Role) -> bool:
    """Whether its content counts already, and only the words for it wait."""
    return role.request is not None and "content" not in role.request.details


def add_role_content(event: Event, role: Role, added: Content) -> None:
    """Add content that a change of rules brings to a role, whoever made the change."""
    if _is_being_played(event, role):
        waiting = role.request.details if role.request else {}
        _request(event, role, waiting | {"content": strongest_content(waiting.get("content", role.content), added)})
    else:
        role.content = strongest_content(role.content, added)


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


def _fits_its_players(event: Event, role: Role, content: Content) -> bool:
    players = session.scalars(sa.select(Placement.registration_id).filter_by(role_id=role.id)).all()
    return all(is_within_limits(content, limits) for limits in limits_of(event, players).values())


def _is_being_played(event: Event, role: Role) -> bool:
    return (
        not is_over(event) and session.scalar(sa.select(Placement.id).filter_by(role_id=role.id).limit(1)) is not None
    )
