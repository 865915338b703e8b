"""Undoing an event's latest import of roles. Whatever has been changed or cast since is kept, and named."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Actor
from larp.casting import role_fields, roles
from larp.casting.models import Need, Role, RoleField
from larp.casting.quotas import WRITERS
from larp.characters import lifecycle
from larp.database import Json, lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _
from larp.story import revisions
from larp.story.release import release
from larp.ties import tie_writing
from larp.ties.models import Tie
from larp.ties.tie_writing import TieDetails
from larp.transfer.role_models import RoleImport


@contextmanager
def recorded_for_undo(event: Event) -> Iterator[None]:
    """Keep what the block changes of the event's roles, ties and fields. One that changes nothing is not kept."""
    before = _values_in(event)
    yield
    after = _values_in(event)
    changes = {
        table: {
            key: [before[table].get(key), after[table].get(key)]
            for key in before[table] | after[table]
            if before[table].get(key) != after[table].get(key)
        }
        for table in after
    }
    if any(changes.values()):
        session.execute(sa.delete(RoleImport).filter_by(event_id=event.id))
        session.add(RoleImport(event_id=event.id, changes=changes))


def latest_import(event: Event) -> RoleImport | None:
    return session.scalar(sa.select(RoleImport).filter_by(event_id=event.id))


def undo_import(actor: Actor, event: Event, import_id: int) -> list[str]:
    """Take back the latest import. Gives the names of the roles that keep some of it."""
    require(actor, event, *WRITERS)
    record = latest_import(lock(event))
    if record is None or record.id != import_id:
        raise NotFound(_("Only the latest import can be undone, and only once."))
    undoing, changes = _Undoing(actor, event), record.changes
    for key, (before, after) in changes["tie"].items():
        if after:
            undoing.tie(key, before, after)
    for key, (before, after) in changes["role"].items():
        undoing.role(key, before, after)
    for before, after in changes["tie"].values():
        if not after:
            undoing.removed_tie(before)
    for key, (before, after) in changes["role_field"].items():
        undoing.field(key, before, after)
    session.delete(record)
    audit.record("roles.import-undone", actor.id, event_id=event.id)
    return sorted(undoing.kept)


class _Undoing:
    """Each step goes through the writer's own service, so content that comes back waits for a caster as any would."""

    def __init__(self, actor: Actor, event: Event) -> None:
        self.actor, self.event, self.now = actor, event, _values_in(event)
        self.kept: set[str] = set()

    def tie(self, key: str, before: Json | None, after: Json) -> None:
        if (now := self.now["tie"].get(key)) is None:
            return
        tie = session.get_one(Tie, int(key))
        if now["details"] != after["details"]:
            self.kept |= {tie.character.name, tie.other_character.name}
        elif before is None:
            tie_writing.remove_tie(self.actor, self.event, tie)
        else:
            tie_writing.write_tie(self.actor, self.event, TieDetails(**before["details"]), tie)
            tie.imported = before["imported"]
            if before["released"] and not tie.released:
                release(self.actor, self.event, [tie])

    def removed_tie(self, before: Json) -> None:
        written = sa.select(Role.character_id).filter_by(event_id=self.event.id)
        is_tied_again = any(each["ends"] == before["ends"] for each in self.now["tie"].values())
        if not is_tied_again and set(before["ends"]) <= set(session.scalars(written)):
            one, other = before["ends"]
            tie = tie_writing.add_tie(self.actor, self.event, one, other, TieDetails(**before["details"]))
            tie.imported = before["imported"]
            if before["released"]:
                release(self.actor, self.event, [tie])

    def role(self, key: str, before: Json | None, after: Json) -> None:
        if (now := self.now["role"].get(key)) is None:
            return
        role, is_whole = session.get_one(Role, int(key)), False
        with suppress(Refused), session.begin_nested():
            is_whole = self._restore(role, before, after, now) if before else self._remove(role, after, now)
        if not is_whole:
            self.kept.add(now["name"] or _("Open seats"))

    def field(self, key: str, before: Json | None, after: Json) -> None:
        if self.now["role_field"].get(key) != after:
            return
        field = session.get_one(RoleField, int(key))
        if before:
            role_fields.edit_field(self.actor, self.event, field, before["title"], for_player=before["for_player"])
        elif not any(field.title in roles.details_of(each).fields for each in roles.roles_of(self.event)):
            role_fields.remove_field(self.actor, self.event, field)

    def _remove(self, role: Role, after: Json, now: Json) -> bool:
        if now != after or (role.character and tie_writing.ties_of(HOST, self.event, role.character_id)):
            return False
        roles.remove_role(self.actor, self.event, role)
        return True

    def _restore(self, role: Role, before: Json, after: Json, now: Json) -> bool:
        changed = [name for name in after if before[name] != after[name]]
        back = {name: before[name] for name in changed if now[name] == after[name]}
        details: Json = {
            name: Need(value) if name == "need" else value for name, value in back.items() if name != "sheet"
        }
        roles.edit_role(self.actor, self.event, role, replace(roles.details_of(role), **details))
        if role.character and role.character.player_id is None and back.get("sheet"):
            lifecycle.install_creation(HOST, role.character, back["sheet"] | {"name": role.character.name})
        return len(back) == len(changed)


def _values_in(event: Event) -> Json:
    """The event's roles, ties and fields as JSON, by table and then by id."""
    session.flush()
    values = {
        "role": {
            each.id: asdict(roles.details_of(each)) | {"sheet": roles.sheet_choices(each)}
            for each in roles.roles_of(event)
        },
        "tie": {
            each.id: {
                "ends": each.character_ids,
                "details": asdict(revisions.details_of(each, TieDetails)),
                "released": each.released,
                "imported": each.imported,
            }
            for each in tie_writing.ties_of(HOST, event)
        },
        "role_field": {each.id: roles.columns_of(each, "event_id") for each in role_fields.fields_of(event)},
    }
    stored: Json = json.loads(json.dumps(values))
    return stored
