"""Carrying an event's story over to its clone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from larp.accounts.models import HOST, Actor
from larp.events.models import Event
from larp.story import pages, scenes
from larp.story.models import Page, Scene
from larp.story.revisions import details_of, store


def copy_story(actor: Actor, source: Event, target: Event, characters: Mapping[int, int]) -> None:
    """Copy pages and scenes, unreleased and without crew or history. ``characters`` is what ``copy_roles`` gave."""

    def carried(ids: Iterable[int]) -> list[int]:
        return sorted(characters[each] for each in ids if each in characters)

    for page in pages.pages_of(HOST, source):
        text = replace(details_of(page, pages.PageDetails), character_ids=carried(page.character_ids))
        store(actor, Page(event_id=target.id), text)
    for scene in scenes.scenes_of(HOST, source):
        plan = replace(details_of(scene, scenes.SceneDetails), character_ids=carried(scene.character_ids), crew_ids=[])
        store(actor, Scene(event_id=target.id), plan)
    pages.tell_casting(target)
