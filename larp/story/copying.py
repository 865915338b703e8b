"""Carrying an event's story over to its clone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from larp.accounts.models import HOST, Actor
from larp.events.models import Event
from larp.story import pages, scenes
from larp.story.models import Page, Scene
from larp.story.revisions import details_of, store


def copy_story(actor: Actor, source: Event, target: Event, characters: Mapping[int, int]) -> dict[object, int]:
    """Copy pages and scenes, unreleased and without crew or history. ``characters`` is what ``copy_roles`` gave.

    Return each copy's id, by its original's class and id.
    """
    copies: dict[object, Page | Scene] = {}

    def carried(ids: Iterable[int]) -> list[int]:
        return sorted(characters[each] for each in ids if each in characters)

    for page in pages.pages_of(HOST, source):
        text = replace(details_of(page, pages.PageDetails), character_ids=carried(page.character_ids))
        copies[Page, page.id] = Page(event_id=target.id)
        store(actor, copies[Page, page.id], text)
    for scene in scenes.scenes_of(HOST, source):
        plan = replace(details_of(scene, scenes.SceneDetails), character_ids=carried(scene.character_ids), crew_ids=[])
        copies[Scene, scene.id] = Scene(event_id=target.id)
        store(actor, copies[Scene, scene.id], plan)
    pages.tell_casting(target)
    return {key: copy.id for key, copy in copies.items()}
