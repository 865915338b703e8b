"""The roles and story that runs share. Each is written through the service that a writer uses, as ``OTHER_RUN``.

So in a run that is cast, added content waits for a caster as it would if it had been typed there.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting import roles
from larp.casting.content_requests import OTHER_RUN
from larp.casting.mails import tell_casters
from larp.casting.models import Role
from larp.casting.written_characters import refuse_shared_names
from larp.characters import lifecycle
from larp.characters.originals import as_written
from larp.database import Json, session
from larp.events.models import Event
from larp.events.runs import Twins, has_begun
from larp.foundation.i18n import _l
from larp.runs.shared_setup import SharedRows
from larp.story import pages, release, revisions, scenes
from larp.story.models import Audience, Page, PageKind, Piece, Scene
from larp.story.release_requests import find_requests
from larp.ties import tie_writing
from larp.ties.models import Tie
from larp.ties.tie_writing import TieDetails

_OF_THE_CHARACTER = ("name", "backstory", "secrets")


class SharedRoles(SharedRows):
    """Each run has a character of its own for a written role."""

    def rows(self, run: Event) -> Sequence[Role]:
        return roles.roles_of(run)

    def read(self, twins: Twins, rows: Sequence[Role]) -> dict[Any, Json]:
        return {each: asdict(roles.details_of(each)) | {"creation": roles.sheet_choices(each)} for each in rows}

    def corrections(self, run: Event, row: Role, changes: Json) -> Json:
        if row.character is None or row.character.player_id is None:
            return changes
        # What its player has made of it in the builder is theirs.
        kept = ("creation", *(() if row.id in session.info.get(roles.EDITED_ROLES, ()) else _OF_THE_CHARACTER))
        return {name: value for name, value in changes.items() if name not in kept}

    def for_a_new_twin(self, run: Event, row: Role, values: Json) -> Json:
        if (character := row.character) is None:
            return values
        # New words that wait for a caster are a writer's too.
        waiting = [name for name in _OF_THE_CHARACTER if values[name] != getattr(character, name)]
        return values | as_written(character) | {name: values[name] for name in waiting}

    def add(self, twins: Twins, wanted: Sequence[Json]) -> Sequence[Role]:
        refuse_shared_names(twins.run, [each["name"] for each in wanted if each["written"]])
        added, characters = [], {}
        for values in wanted:
            columns = {name: value for name, value in values.items() if name in Role.__table__.c}
            added.append(role := Role(event_id=twins.run.id, **columns | ({"name": ""} if values["written"] else {})))
            if values["written"]:
                creation = values["creation"] and values["creation"] | {"name": values["name"]}
                characters[role] = values["name"], creation, values["backstory"], values["secrets"]
        roles.add_with_characters(twins.run, added, characters)
        return added

    def edit(self, twins: Twins, row: Role, changes: Json) -> None:
        if details := {name: value for name, value in changes.items() if name != "creation"}:
            roles.edit_role(OTHER_RUN, twins.run, row, replace(roles.details_of(row), **details))
        if row.character is None or changes.get("creation") in (None, roles.sheet_choices(row)):
            return
        if row.character.player_id is None:
            lifecycle.install_creation(HOST, row.character, changes["creation"] | {"name": row.character.name})
        else:
            # Its player may have built on it, and a new Quality may be past their limits.
            news = _l(
                "The sheet of %(name)s was corrected in another run. It has a player here, so it stays as it was.",
                name=row.character.name,
            )
            tell_casters(twins.run, news, path="/roles")

    def remove(self, run: Event, row: Role) -> None:
        roles.remove_role(OTHER_RUN, run, row)


class SharedPieces(SharedRows):
    """Pages, scenes or ties. They name written roles by their keys; players' own characters are each run's own."""

    def read(self, twins: Twins, rows: Sequence[Piece]) -> dict[Any, Json]:
        keys, requests = keys_by_character(twins), find_requests(twins.run, rows)
        return {
            each: values | {"released": each.released or (each in requests and requests[each].sent)}
            for each in rows
            if (values := self._values(each, keys, is_linked=twins.key_of(self.table, each.id) is not None))
        }

    def corrections(self, run: Event, row: Piece, changes: Json) -> Json:
        # What is revealed during play, or sent back by one run's caster, stays as it is in the others.
        if "released" in changes and (has_begun(run) or (not changes["released"] and find_requests(run, [row]))):
            return {name: value for name, value in changes.items() if name != "released"}
        return changes

    def for_a_new_twin(self, run: Event, row: Piece, values: Json) -> Json:
        return self.corrections(run, row, values)

    def add(self, twins: Twins, wanted: Sequence[Json]) -> Sequence[Piece]:
        keys = keys_by_character(twins)
        added = [self._write(twins.run, None, values, keys) for values in wanted]
        _release(twins.run, [each for each, values in zip(added, wanted, strict=True) if values.get("released")])
        return added

    def edit(self, twins: Twins, row: Piece, changes: Json) -> None:
        if changes.keys() - {"released"}:
            keys = keys_by_character(twins)
            self._write(twins.run, row, self._values(row, keys, is_linked=True) | changes, keys)
        if changes.get("released"):
            _release(twins.run, [row])
        elif "released" in changes:
            release.take_back(OTHER_RUN, twins.run, [row])

    def remove(self, run: Event, row: Piece) -> None:
        if isinstance(row, Tie):
            tie_writing.remove_tie(OTHER_RUN, run, row)
        elif isinstance(row, Page):
            pages.remove_page(OTHER_RUN, run, row)
        else:
            scenes.remove_scene(OTHER_RUN, run, row)

    def _values(self, piece: Any, keys: dict[int, int], *, is_linked: bool) -> Json:
        named = sorted(keys[each] for each in piece.character_ids if each in keys)
        if piece.character_ids and not named and not is_linked:
            return {}
        details = revisions.details_of(piece, pages.PageDetails if isinstance(piece, Page) else scenes.SceneDetails)
        return {name: value for name, value in asdict(details).items() if name != "crew_ids"} | {"character_ids": named}

    def _write(self, run: Event, piece: Any, values: Json, keys: dict[int, int]) -> Piece:
        named = [character for character, key in keys.items() if key in values["character_ids"]]
        own = [each for each in piece.character_ids if each not in keys] if piece else []
        columns: Json = {name: value for name, value in values.items() if name != "released"}
        columns["character_ids"] = named + own
        if self.model is Scene:
            plan = scenes.SceneDetails(**columns, crew_ids=piece.crew_ids if piece else [])
            return scenes.write_scene(OTHER_RUN, run, plan, piece)
        columns |= {"kind": PageKind(values["kind"]), "audience": Audience(values["audience"])}
        if columns["audience"] not in (Audience.CHARACTERS, Audience.STAFF):
            columns["character_ids"] = []
        return pages.write_page(OTHER_RUN, run, pages.PageDetails(**columns), piece)


class SharedTies(SharedPieces):
    """A tie's first side is that of the role with the lower key."""

    def corrections(self, run: Event, row: Piece, changes: Json) -> Json:
        # A new tie that its players may read is part of their roles, whenever it was written.
        return changes if "ends" in changes else super().corrections(run, row, changes)

    def _values(self, piece: Tie, keys: dict[int, int], *, is_linked: bool) -> Json:
        if not keys.keys() >= set(piece.character_ids):
            return {}
        one, other = (keys[each] for each in piece.character_ids)
        details = revisions.details_of(piece, TieDetails)
        sides = asdict(details if one < other else details.reversed())
        return sides | {"ends": sorted([one, other]), "imported": piece.imported}

    def _write(self, run: Event, piece: Tie | None, values: Json, keys: dict[int, int]) -> Tie:
        characters = {key: character for character, key in keys.items()}
        one, other = (characters.get(each, 0) for each in values["ends"])
        details = TieDetails(**{name: values[name] for name in TieDetails.__dataclass_fields__})
        if piece is None:
            piece = tie_writing.add_tie(OTHER_RUN, run, one, other, details)
        else:
            tie_writing.write_tie(OTHER_RUN, run, details if one < other else details.reversed(), piece)
        piece.imported = values["imported"]
        return piece


def keys_by_character(twins: Twins) -> dict[int, int]:
    """Return the key that all runs know each written role by, by its character's id."""
    written = session.execute(sa.select(Role.character_id, Role.id).filter_by(event_id=twins.run.id))
    return {each: key for each, role in written if each and (key := twins.key_of(Role.__tablename__, role))}


def _release(run: Event, pieces: Sequence[Piece]) -> None:
    if for_players := [each for each in pieces if not release.is_for_staff(each)]:
        release.release(OTHER_RUN, run, for_players)


ROLES = SharedRoles(Role, same_by=["written", "name", "faction", "archetype", "house"])
PAGES = SharedPieces(Page)
SCENES = SharedPieces(Scene)
TIES = SharedTies(Tie, same_by=["ends"])
