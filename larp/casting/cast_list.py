"""The cast as players see it: only what each has agreed to show."""

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.casting.models import Group, Placement, Preference
from larp.casting.preferences import SHOWABLE
from larp.casting.quotas import group_names
from larp.characters.models import Character
from larp.database import session
from larp.events.models import Event
from larp.events.rights import is_general_staff
from larp.foundation.errors import Forbidden
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.lookup import find_registration
from larp.registration.models import Registration, Status


def cast_list(reader: Account, event: Event) -> list[dict[str, str]]:
    """Return the rows that this reader may see, sorted by what is shown so that the order tells nothing more."""
    if not is_general_staff(reader, event) and not (
        (own := find_registration(reader, event)) and own.status is Status.CONFIRMED
    ):
        raise Forbidden(_("The cast list is for those who have a place at this event."))
    columns = Registration.name, Registration.pronouns, Character.name, Character.faction, Character.archetype
    query = sa.select(Preference.shown, *columns).select_from(Placement).where(Placement.event_id == event.id)
    query = query.join(Placement.registration).join(Placement.character)
    names, entries = group_names(event.genre), []
    for shown, *values in session.execute(query.join(Preference, Preference.registration_id == Registration.id)):
        entry = {key: value if key in shown else "" for key, value in zip(SHOWABLE, values, strict=True)}
        if any(entry.values()):
            entries.append(entry | {g.value: names.get((g, entry[g]), "") for g in (Group.FACTION, Group.ARCHETYPE)})
    order = ("faction", "character", "name", "archetype", "pronouns")
    return sorted(entries, key=lambda entry: (not entry["faction"], *(fold(entry[key]) for key in order)))
