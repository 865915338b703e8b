"""Roles and ties as the first release stored them, read after every migration since."""

import pytest

from larp.accounts.models import HOST
from larp.casting import roles
from larp.casting.models import Need
from larp.story import revisions
from larp.ties import tie_writing
from larp.ties.tie_writing import TieDetails


@pytest.mark.slow
def test_old_roles_that_share_a_name_open_with_their_usual_need_and_their_tie_as_it_was(upgraded):
    words = {"text": "", "own_text": "Hemlock.", "other_text": "", "content": {}}

    def fill(old):
        character = {"campaign_id": 1, "name": "Livia", "standing": "active", "kind": "lead", "written": True}
        one, other = (old.add("character", **character) for _ in "ab")
        for character_id in (one, other, None):
            old.add("role", content={}, character_id=character_id)
        tie = old.add("tie", character_id=one, other_character_id=other, released=True, **words)
        old.add("story_revision", tie_id=tie, details=words)

    event = upgraded(fill)
    assert [(each.name, each.need, each.fields) for each in map(roles.details_of, roles.roles_of(event))] == [
        ("Livia", Need.WANTED, {}),
        ("Livia", Need.WANTED, {}),
        ("", Need.OPTIONAL, {}),
    ]
    [tie] = tie_writing.ties_of(HOST, event)
    assert (list(map(tie.is_told_to, tie.character_ids)), tie.imported) == ([True, False], False)
    old_version = revisions.version_of(tie)
    tie_writing.write_tie(HOST, event, TieDetails(own_text="Hemlock.", other_unaware=True), tie, old_version)
    tie_writing.write_tie(HOST, event, TieDetails(own_text="Nightshade."), tie, old_version)
    assert (tie.own_text, tie.other_unaware) == ("Nightshade.", True)
