"""Carrying an event's roles over to its clone."""

import sqlalchemy as sa

from larp.casting.cast_changes import is_over
from larp.casting.models import Placement, Quota, Role, RoleField
from larp.casting.roles import add_with_characters, columns_of, roles_of
from larp.characters.originals import as_written
from larp.database import session
from larp.events.models import Event


def copy_roles(source: Event, target: Event) -> dict[int, int]:
    """Replace a new event's roles and quotas with another's of the same Genre.

    After a played event of the same campaign, written characters carry on. Otherwise they are copied.
    Gives the id that each character has from now on, by its old one.
    """
    session.execute(sa.delete(Role).filter_by(event_id=target.id))
    sequel = source.campaign_id == target.campaign_id and is_over(source)
    copies, characters = {}, {}
    originals = roles_of(source)
    for role in originals:
        copies[role.id] = copy = Role(event_id=target.id, **columns_of(role, "event_id", "character_id"))
        if (original := role.character) and sequel:
            copy.character = original
        elif original:
            own = as_written(original)
            creation = own["creation"] and own["creation"] | {"name": own["name"]}
            characters[copy] = own["name"], creation, own["backstory"], original.secrets
    add_with_characters(target, list(copies.values()), characters)
    for model in (Quota, RoleField):
        for row in session.scalars(sa.select(model).filter_by(event_id=source.id).order_by(model.id)).all():
            session.add(model(event_id=target.id, **columns_of(row, "event_id")))
    played = session.scalars(sa.select(Placement.character_id).filter_by(event_id=source.id)).all() if sequel else []
    written = {
        role.character_id: new for role in originals if role.character_id and (new := copies[role.id].character_id)
    }
    return {each: each for each in played} | written
