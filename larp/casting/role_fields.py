"""The group's own fields on an event's written roles, each for the player or for staff."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting.models import Placement, Role, RoleField
from larp.casting.quotas import WRITERS
from larp.database import add, lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line

MOST_FIELDS = 100
LONGEST_TITLE = 100


def fields_of(event: Event) -> Sequence[RoleField]:
    return session.scalars(sa.select(RoleField).filter_by(event_id=event.id).order_by(RoleField.id)).all()


def player_fields(event: Event, registration_ids: Sequence[int]) -> dict[int, dict[str, str]]:
    """What each of these players may read of their published role's fields: texts by title, by registration id."""
    shown = sa.select(RoleField.title).filter_by(event_id=event.id, for_player=True).order_by(RoleField.id)
    if not (titles := session.scalars(shown).all()):
        return {}
    query = sa.select(Placement.registration_id, Role.fields).join(Role).where(Placement.event_id == event.id)
    if len(registration_ids) == 1:
        query = query.where(Placement.registration_id == registration_ids[0])
    wanted = set(registration_ids)
    return {
        player: {title: texts[title] for title in titles if title in texts}
        for player, texts in session.execute(query)
        if player in wanted
    }


def add_field(actor: Actor, event: Event, title: str, *, for_player: bool) -> RoleField:
    require(actor, event, *WRITERS)
    others = fields_of(lock(event))
    if len(others) >= MOST_FIELDS:
        raise Refused(_("Roles have at most %(most)s fields of your own.", most=MOST_FIELDS), field="title")
    return add(RoleField(event_id=event.id, title=_checked_title(title, others), for_player=for_player))


def edit_field(actor: Actor, event: Event, field: RoleField, title: str, *, for_player: bool) -> None:
    """Change a field's title or readers. Every role keeps its text."""
    require(actor, event, *WRITERS)
    others = [each for each in fields_of(lock(event)) if each is not field]
    session.refresh(field)
    if (title := _checked_title(title, others)) != field.title:
        for role in _roles_with(event, field):
            role.fields = {title if key == field.title else key: text for key, text in role.fields.items()}
    if for_player != field.for_player:
        audit.record("story.released" if for_player else "story.taken_back", actor.id, event_id=event.id, pieces=1)
    field.title, field.for_player = title, for_player


def remove_field(actor: Actor, event: Event, field: RoleField) -> None:
    """Delete a field, and every role's text in it."""
    require(actor, event, *WRITERS)
    for role in _roles_with(lock(event), field):
        role.fields = {key: text for key, text in role.fields.items() if key != field.title}
    session.delete(field)


def _roles_with(event: Event, field: RoleField) -> list[Role]:
    roles = session.scalars(sa.select(Role).filter_by(event_id=event.id).execution_options(populate_existing=True))
    return [role for role in roles if field.title in role.fields]


def _checked_title(title: str, others: Sequence[RoleField]) -> str:
    if not 0 < len(title := one_line(title)) <= LONGEST_TITLE:
        raise Refused(_("Give the field a title of up to %(most)s characters.", most=LONGEST_TITLE), field="title")
    if any(fold(each.title) == fold(title) for each in others):
        raise Conflict(_("There is a field called %(title)s already.", title=title), field="title")
    return title
