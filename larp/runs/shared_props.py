"""The props that runs share. Who brings one, and whether it is packed, is each run's own."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from larp.database import Json, add
from larp.events.runs import Twins
from larp.props.inventory import details_of
from larp.props.models import Prop
from larp.runs.shared_setup import SharedRows
from larp.runs.shared_story import keys_by_character
from larp.story.models import Page, Scene


class SharedProps(SharedRows):
    def read(self, twins: Twins, rows: Sequence[Prop]) -> dict[Any, Json]:
        keys = _keys(twins) if rows else {}
        return {
            prop: {name: value for name, value in asdict(details_of(prop)).items() if name != "bringer_id"}
            | {"number": prop.number, "token": prop.token, "page_id": twins.key_of(Page.__tablename__, prop.page_id)}
            | {
                name: sorted(known[each] for each in getattr(prop, name) if each in known)
                for name, known in keys.items()
            }
            for prop in rows
        }

    def add(self, twins: Twins, wanted: Sequence[Json]) -> Sequence[Prop]:
        keys = _keys(twins)
        return [add(Prop(event_id=twins.run.id, **self._columns(twins, keys, values, None))) for values in wanted]

    def edit(self, twins: Twins, row: Prop, changes: Json) -> None:
        for name, value in self._columns(twins, _keys(twins), changes, row).items():
            setattr(row, name, value)

    def _columns(self, twins: Twins, keys: dict[str, dict[int, int]], values: Json, prop: Prop | None) -> Json:
        """Characters and scenes that only this run has go on needing it."""
        columns = self._with_ids(twins, values)
        for name in keys.keys() & values.keys():
            own = [each for each in getattr(prop, name, ()) if each not in keys[name]]
            columns[name] = sorted(own + [each for each, key in keys[name].items() if key in values[name]])
        return columns


def _keys(twins: Twins) -> dict[str, dict[int, int]]:
    """For each of a prop's lists, the shared key of each id."""
    scenes = {each.row_id: each.key for each in twins.by_row.values() if each.kind == Scene.__tablename__}
    return {"character_ids": keys_by_character(twins), "scene_ids": scenes}


PROPS = SharedProps(Prop)
