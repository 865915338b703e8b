"""Shorthands for pages, ties and scenes."""

from larp.accounts.models import HOST
from larp.story import pages, scenes
from larp.story.models import Audience
from larp.story.release import release
from larp.ties import tie_writing


def page(event, title, body="", *, to=(), released=True, by=HOST, **details):
    """For the characters of the placements in ``to``, or else for everyone."""
    readers = {"audience": Audience.CHARACTERS if to else Audience.EVERYONE, "character_ids": _characters(to)}
    written = pages.write_page(by, event, pages.PageDetails(title=title, body=body, **readers | details))
    return _released(event, written, released)


def tie(event, one, other, *words, released=True, by=HOST, **details):
    written = tie_writing.add_tie(
        by, event, one.character_id, other.character_id, tie_writing.TieDetails(*words, **details)
    )
    return _released(event, written, released)


def scene(event, title, *cast, released=True, by=HOST, **details):
    plan = {"title": title, "character_ids": _characters(cast), "starts": scenes.hours_of(event)[0]} | details
    return _released(event, scenes.write_scene(by, event, scenes.SceneDetails(**plan)), released)


def _characters(holders):
    return [each.character_id for each in holders]


def _released(event, piece, wanted):
    if wanted:
        assert release(HOST, event, [piece]) == []
    return piece
