"""A writer who may not read limits gets no answer about one player."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from larp.accounts.models import HOST
from larp.casting import drafts, preferences, roles
from larp.casting.content_requests import add_role_content
from larp.casting.role_summaries import summarise_roles
from larp.story import caster_review, release, revisions, scenes
from larp.story.models import Audience
from larp.story.reading import own_story
from larp.ties import tie_writing
from tests.support import casting, make, story
from tests.support.app import on_both_databases
from tests.support.consent import calibrate, cases_for, flag, mail_to

ADDED = {"torture": 3}


@pytest.fixture
def cast(app):
    event = make.event()
    livia, otho = casting.written_role(event, "Livia", "plebeians"), casting.written_role(event, "Otho", "liberti")
    ada, bo = casting.player(event, "Ada Quill"), casting.player(event, "Bo Marsh")
    for player, role in ((ada, livia), (bo, otho)):
        preferences.rank_roles(HOST, player, {str(role.id): 1})
    assert casting.publish(event)[ada].role is livia
    staff = {role: make.staff(event, role) for role in ("director", "caster", "safety")}
    return SimpleNamespace(event=event, url=f"/events/{event.slug}", livia=livia, otho=otho, ada=ada, bo=bo, **staff)


def add_to_role(cast):
    details = replace(roles.details_of(cast.livia), content=ADDED, backstory="NEWwords")
    roles.edit_role(cast.director, cast.event, cast.livia, details)


def add_to_released_tie(cast):
    tie = story.tie(cast.event, cast.livia, cast.otho, "Old words")
    tie_writing.write_tie(cast.director, cast.event, tie_writing.TieDetails("NEWwords", content=ADDED), tie)


def add_player_to_released_scene(cast):
    scene = story.scene(cast.event, "NEWwords", cast.otho, content=ADDED)
    details = replace(revisions.details_of(scene, scenes.SceneDetails), character_ids=[cast.livia.character_id])
    scenes.write_scene(cast.director, cast.event, details, scene)


def write_and_release(kind, **details):
    def way(cast):
        people = {"tie": [cast.livia, cast.otho], "scene": [], "page": []}[kind]
        given = {"character_ids": [cast.livia.character_id]} if kind != "tie" and "faction" not in details else {}
        written = {"content": ADDED, "released": False, "by": cast.director, **given, **details}
        piece = getattr(story, kind)(cast.event, *people, "NEWwords", **written)
        assert release.release(cast.director, cast.event, [piece]) == []

    return way


WAYS = {
    "role": add_to_role,
    "released tie": add_to_released_tie,
    "released scene": add_player_to_released_scene,
    "new tie": write_and_release("tie"),
    "new scene": write_and_release("scene"),
    "plot": write_and_release("page", audience=Audience.CHARACTERS),
    "faction page": write_and_release("page", audience=Audience.FACTION, faction="plebeians"),
}


def reaches_ada(cast):
    told = own_story(HOST, cast.ada)
    words = [*(page.title for page in told.pages), *(tie.text for tie in told.ties), cast.livia.character.backstory]
    return "NEWwords" in [*words, *(call.scene.title for call in told.calls)]


def seen_by_the_director(client, cast):
    paths = ["dashboard", "casting/published", "roles", f"roles/{cast.livia.id}", "writing", "writing/ties"]
    paths += ["writing/scenes", "writing/loose-ends"]
    pages = [client(cast.director).get(f"{cast.url}/{path}") for path in paths]
    assert {page.status_code for page in pages} == {200}
    return [re.sub(r"<(input|meta)[^>]*>|<body[^>]*>", "", page.text) for page in pages]


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_added_content_waits_for_a_caster_and_looks_the_same_whether_it_fits_or_not(client, cast, run_jobs, way):
    WAYS[way](cast)
    run_jobs()
    assert any("waits for you" in mail.body for mail in mail_to(cast.caster))
    while_it_fits = seen_by_the_director(client, cast)
    assert any("for a caster" in page for page in while_it_fits)

    calibrate(cast.ada, torture="no")
    run_jobs()
    assert seen_by_the_director(client, cast) == while_it_fits
    assert (reaches_ada(cast), "torture" in summarise_roles(cast.event)[cast.livia.id].content) == (False, False)
    assert cases_for(cast.safety, cast.event) == []
    [item] = caster_review.list_waiting(cast.caster, cast.event)
    assert "Ada Quill" in client(cast.caster).get(f"{cast.url}/content-to-release").text
    assert caster_review.release_waiting(cast.caster, cast.event, [item.key]) == 0

    calibrate(cast.ada, torture="fine")
    for _twice in range(2):
        client(cast.caster).post(f"{cast.url}/content-to-release/release", data={"item": item.key})
    assert (reaches_ada(cast), caster_review.list_waiting(cast.caster, cast.event)) == (True, [])
    assert ("torture" in summarise_roles(cast.event)[cast.livia.id].content) is ("scene" not in way)


@on_both_databases
def test_a_role_that_is_sent_back_keeps_the_writers_work_and_the_players_version(client, cast):
    add_to_role(cast)
    [item] = caster_review.list_waiting(cast.caster, cast.event)
    caster_review.send_back(cast.caster, cast.event, item.key)
    page = client(cast.director).get(f"{cast.url}/roles/{cast.livia.id}").text
    assert ("NEWwords" in page, "sent this version back" in page, reaches_ada(cast)) == (True, True, False)
    roles.edit_role(cast.director, cast.event, cast.livia, replace(roles.details_of(cast.livia), content={}))
    assert (reaches_ada(cast), cast.livia.request) == (True, None)


def test_a_caster_releases_only_the_content_that_they_saw(cast):
    add_role_content(cast.event, cast.livia, {"gore": 1})
    [seen] = caster_review.list_waiting(cast.caster, cast.event)
    add_to_role(cast)
    assert caster_review.release_waiting(cast.caster, cast.event, [seen.key]) == 0
    assert cast.livia.content == {}


def test_a_plot_for_staff_counts_once_a_caster_has_released_it(cast):
    involves = {"audience": Audience.STAFF, "character_ids": [cast.livia.character_id]}
    plot = story.page(cast.event, "The cellar", content=ADDED, released=False, by=cast.director, **involves)
    [item] = caster_review.list_waiting(cast.caster, cast.event)
    caster_review.send_back(cast.caster, cast.event, item.key)
    release.release(cast.director, cast.event, [plot])
    assert summarise_roles(cast.event)[cast.livia.id].content == {}
    caster_review.release_waiting(cast.caster, cast.event, [item.key])
    assert (summarise_roles(cast.event)[cast.livia.id].content, plot.released) == (ADDED, False)


def test_a_tie_between_two_who_are_kept_apart_tells_its_writer_nothing_and_starts_no_recast(cast, run_jobs):
    flag(cast.ada, cast.bo.name)
    tie = story.tie(cast.event, cast.livia, cast.otho, "Rivals", released=False, by=cast.director)
    assert release.release(cast.director, cast.event, [tie]) == []
    run_jobs()
    assert [item.can_release for item in caster_review.list_waiting(cast.caster, cast.event)] == [False]
    assert (cases_for(cast.safety, cast.event), [each.proposal for each in drafts.drafts_of(cast.event)]) == (
        [],
        [False],
    )


def test_a_page_for_everyone_waits_only_if_it_has_content(cast):
    pages = [story.page(cast.event, "News", content=each, released=False, by=cast.director) for each in ({}, ADDED)]
    release.release(cast.director, cast.event, pages)
    assert [page.released for page in pages] == [True, False]
    assert [item.can_release for item in caster_review.list_waiting(cast.caster, cast.event)] == [True]


def test_new_words_alone_reach_the_player_at_once(cast):
    tie = story.tie(cast.event, cast.livia, cast.otho, "Old words", content=ADDED)
    tie_writing.write_tie(cast.director, cast.event, tie_writing.TieDetails("NEWwords", content={"torture": 2}), tie)
    assert reaches_ada(cast)
