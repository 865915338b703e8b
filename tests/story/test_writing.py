import re
from dataclasses import replace
from datetime import timedelta

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from larp.accounts.models import HOST
from larp.casting import preferences, roles
from larp.casting.models import PlotContent
from larp.casting.role_summaries import summarise_roles
from larp.database import fetch, session
from larp.event_lifecycle import editing
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails
from larp.events.models import Event, EventState
from larp.foundation.errors import Conflict
from larp.mail.models import Mail
from larp.story import pages, revisions, scenes
from larp.story.loose_ends import loose_ends
from larp.story.merging import compare_texts, merge_texts
from larp.story.models import Audience, Page, Revision, Scene
from larp.ties import tie_writing
from larp.ties.models import Tie
from tests.support import casting, make, story
from tests.support.app import on_both_databases
from tests.support.consent import cases_for

LINES = st.lists(st.sampled_from(["", "a", "b", "c d", "e"]), max_size=8).map("\n".join)


def version_in(response):
    return re.search(r'name="version"[^>]* value="(\d+)"', response.text)[1]


@given(LINES, LINES, LINES, st.integers(0, 8), st.integers(0, 8))
def test_joining_two_edits_loses_no_new_line(base, theirs, mine, here, there):
    def adding(text, line, at):
        lines = text.split("\n")
        return "\n".join([*lines[:at], line, *lines[at:]])

    both, _clash = merge_texts(base, adding(theirs, "THEIRS", here), adding(mine, "MINE", there))
    assert {"THEIRS", "MINE"} <= set(both.split("\n"))
    assert (
        merge_texts(base, base, mine) == merge_texts(base, mine, base) == merge_texts(base, mine, mine) == (mine, False)
    )
    runs = list(compare_texts(theirs, mine))
    assert ["".join(text for mark, text in runs if mark != but) for but in ("added", "removed")] == [theirs, mine]


def test_two_writers_changes_are_joined_and_a_clash_keeps_both(client, play):
    page = story.page(play.event, "Rome", "One\n\nTwo\n\nThree")
    url, first, second = f"{play.url}/writing/pages/{page.id}", client(play.director), client(play.director)
    form = {"title": "Rome", "kind": "plot", "audience": "everyone", "version": version_in(first.get(f"{url}/edit"))}
    first.post(f"{url}/edit", data=form | {"body": "Uno\n\nTwo\n\nThree", "topic:gore": 1})
    second.post(f"{url}/edit", data=form | {"body": "One\n\nTwo\n\nTres"})
    # With content, a page for everyone waits for a caster.
    assert (page.body, page.content, page.released) == ("Uno\n\nTwo\n\nTres", {"gore": 1}, False)

    clash = second.post(f"{url}/edit", data=form | {"body": "Eins\n\nTwo\n\nThree"})
    assert (clash.status_code, page.body) == (422, "Uno\n\nTwo\n\nTres")
    assert "[Saved meanwhile:]\nUno\n[Yours:]\nEins\n[End of both]\n\nTwo\n\nTres" in clash.text
    second.post(
        f"{url}/edit", data=form | {"body": "Eins\n\nTwo\n\nTres", "version": version_in(clash), "audience": "staff"}
    )
    history = first.get(f"{url}/history")
    assert ("<del>Uno</del><ins>Eins</ins>" in history.text, page.released) == (True, False)

    original = form["version"]
    assert "<del>Three</del><ins>Tres</ins>" in first.get(f"{url}/history?from={original}").text
    first.post(f"{url}/restore", data={"revision": original, "version": version_in(history)})
    assert (page.body, page.audience) == ("One\n\nTwo\n\nThree", Audience.STAFF)
    assert len(session.scalars(revisions.history_of(page)).all()) == 5


@on_both_databases
def test_writers_who_save_at_one_moment_all_keep_their_words(play, at_once):
    paragraphs = [f"Paragraph {number}" for number in range(4)]
    page = story.page(play.event, "Rome", "\n\n".join(paragraphs))
    event_id, page_id, version = play.event.id, page.id, revisions.version_of(page)
    seen = revisions.details_of(page, pages.PageDetails)

    def write(number):
        mine = replace(seen, body=seen.body.replace(paragraphs[number], f"Writer {number}"))
        pages.write_page(HOST, fetch(Event, event_id), mine, fetch(Page, page_id), version)

    at_once(4, write)
    session.refresh(page)
    assert page.body.split("\n\n") == [f"Writer {number}" for number in range(4)]


@pytest.mark.parametrize(
    ("path", "form", "said"),
    [
        ("pages", {"kind": "secret", "audience": "everyone", "character_ids": "ada"}, "More people would read this"),
        ("pages", {"kind": "plot", "audience": "faction:nobody"}, "Not a valid choice"),
        ("pages", {"kind": "plot", "audience": "staff", "character_ids": 9999}, "not a valid choice"),
        ("ties", {"one": "ada", "other": "ada"}, "two different characters"),
        ("ties", {"one": "bo", "other": "ada"}, "tied already"),
        ("scenes", {"day": 0, "at": "25:00", "minutes": 60}, "Not a valid time"),
        ("scenes", {"day": 0, "at": "10:00", "minutes": 0}, "between 1 and 1440"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_the_words(client, play, path, form, said):
    story.tie(play.event, play.ada, play.bo)
    form = {
        name: getattr(play, value).character_id if value in ("ada", "bo") else value for name, value in form.items()
    }
    words = dict.fromkeys(("title", "text"), "Hard-won words")
    response = client(play.director).post(f"{play.url}/writing/{path}/new", data=form | words)
    assert (response.status_code, said in response.text, "Hard-won words" in response.text) == (422, True, True)


@pytest.mark.slow
def test_a_plots_content_counts_in_casting_and_an_unreleased_tie_sends_no_mail(client, run_jobs):
    event = make.event()
    director, safety = make.staff(event, "director", "caster"), make.staff(event, "safety")
    livia, otho = (casting.written_role(event, name, "plebeians") for name in ("Livia", "Otho"))
    ada, bo = casting.player(event, "Ada Quill", limits={"torture": "no"}), casting.player(event)
    for player, role in ((ada, livia), (bo, otho)):
        preferences.rank_roles(HOST, player, {str(role.id): 1})
    assert casting.publish(event)[ada].role is livia
    story.tie(event, livia, otho, "A twist", released=False)
    mails = session.scalars(sa.select(Mail.id)).all()
    assert (casting.publish(event)[ada].told_ties, session.scalars(sa.select(Mail.id)).all()) == ([], mails)

    form = {"title": "The cellar", "kind": "plot", "audience": "staff", "character_ids": livia.character_id}
    plot = client(director).post(f"/events/{event.slug}/writing/pages/new", data=form | {"topic:torture": 2}).location
    run_jobs()
    assert any("past its player's limits: Ada Quill" in case.text for case in cases_for(safety, event))
    assert casting.publish(event)[ada].role is not livia
    with pytest.raises(Conflict, match="roles or the story"):
        editing.remove_topic(HOST, event, next(each for each in event.ingredients if each.topic == "torture"))

    client(director).post(f"{plot}/remove")
    story.page(event, "Riot", audience=Audience.FACTION, faction="liberti", content={"torture": 1})
    assert {part.faction for part in summarise_roles(event).values() if "torture" in part.content} == {"liberti"}


def test_loose_ends_list_what_is_left_to_do(client):
    event = make.event()
    livia, otho = (casting.written_role(event, name) for name in ("Livia", "Otho"))
    player = casting.player(event)
    preferences.rank_roles(HOST, player, {str(livia.id): 1})
    casting.publish(event)
    lonely = casting.written_role(event, "Nerva")
    tie, start = story.tie(event, livia, otho), scenes.hours_of(event)[0]
    plot = story.page(event, "Plot", to=[livia], released=False)
    dinner = story.scene(event, "Dinner", livia, place="Atrium")
    duel = story.scene(event, "Duel", livia, place="Yard", starts=start + 59)
    dance = story.scene(event, "Dance", place=" átrium", starts=start + 30, minutes=10)
    story.scene(event, "After dinner", place="Atrium", starts=start + 60)
    late = story.scene(event, "Too late", starts=scenes.hours_of(event)[1] - 59)

    ends = loose_ends(HOST, event)
    assert {piece: [each.name for each in absent] for piece, absent in ends.uncast.items()} == {tie: ["Otho"]}
    assert ends.overlaps == [(dinner, dance, "átrium", [], []), (dinner, duel, "", [livia.character_id], [])]
    assert (ends.outside_hours, ends.unreleased) == ([late], [plot])
    assert [[each.name for each in some] for some in (ends.without_plot, ends.without_tie)] == [
        ["Nerva", "Otho"],
        ["Nerva"],
    ]
    browser = client(make.staff(event, "caster"))
    assert browser.get(f"/events/{event.slug}/writing/scenes").text.count("Clashes with") == 4
    assert f"character={lonely.character_id}" in browser.get(f"/events/{event.slug}/writing/loose-ends").text
    assert browser.post(f"/events/{event.slug}/writing/release", data={"page_id": plot.id}).status_code == 403
    roles.remove_role(HOST, event, otho)
    assert tie_writing.ties_of(HOST, event) == []


@on_both_databases
@pytest.mark.parametrize("state", [EventState.OPEN, EventState.PLAYED])
def test_a_clone_takes_the_story_unreleased_and_deleting_it_leaves_the_original(play, state):
    source = play.event
    livia, otho = (casting.written_role(source, name) for name in ("Livia", "Otho"))
    story.tie(source, otho, livia, "Married", "His side", "Her side")
    story.tie(source, play.ada, livia, "Friends")
    story.page(source, "Plot", to=[livia], content={"gore": 2})
    story.scene(source, "Dinner", otho, play.ada)
    source.state, later = state, timedelta(days=365)
    same = {name: getattr(source, name) for name in ("name", "time_zone", "capacity", "minimum_age", "rating")}
    dates = {"starts_at": source.starts_at + later, "ends_at": source.ends_at + later}
    clone = clone_event(HOST, source, EventDetails(slug="again", **same, **dates))

    her = next(part for part in summarise_roles(clone).values() if part.title == "Livia")
    [married, *others], [scene] = tie_writing.ties_of(HOST, clone), scenes.scenes_of(HOST, clone)
    sequel = state is EventState.PLAYED
    assert (her.content, her.character_id == livia.character_id) == ({"gore": 2}, sequel)
    assert (married.text_for(her.character_id), len(others), len(scene.character_ids)) == (
        "Married\n\nHer side",
        sequel,
        1 + sequel,
    )
    assert not any(each.released for each in (married, scene, *pages.pages_of(HOST, clone)))
    editing.delete_event(HOST, clone, "again")
    counts = [len(session.scalars(sa.select(model.id)).all()) for model in (Tie, Page, Scene, PlotContent, Revision)]
    assert counts == [2, 1, 1, 1, 4]
