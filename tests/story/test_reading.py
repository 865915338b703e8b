import re

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting.models import Publication
from larp.consent.models import CaseKind
from larp.database import add, session
from larp.foundation.errors import Refused
from larp.printing.packet_contents import contents_of
from larp.printing.staleness import is_stale
from larp.registration.models import Status, TicketType
from larp.story import release
from larp.story.loose_ends import loose_ends
from larp.story.models import Audience, PageKind, Scene
from tests.support import make, story
from tests.support.app import counted_queries, on_both_databases
from tests.support.consent import calibrate, cases_for, flag
from tests.support.printing import pdf_of, placed, printed, texts_of


def marks(client, play, registration):
    """The marked words that reach a player. Their pages, their search and their packet must agree."""
    browser = client(registration.account)

    def found(*paths):
        return set(re.findall(r"MARK(\w+)", " ".join(browser.get(f"{play.url}/{path}").text for path in paths)))

    shown = found("me", "me/story", "me/schedule", "me/letters", "writers-room")
    assert found("me/story?q=mark") == shown
    for whose in (None, registration.id):
        if packet := contents_of(play.event, whose, for_players=True).get(registration.id):
            assert (
                set(re.findall(r"MARK(\w+)", " ".join(f"{each.title} {each.body}" for each in packet.texts))) == shown
            )
    return shown


@pytest.mark.slow
@on_both_databases
def test_each_reader_gets_what_is_released_to_them_and_nothing_else(client, play):
    event, ada, bo, cy = play.event, play.ada, play.bo, play.cy
    crew = make.registration(event, ticket_type=add(TicketType(event_id=event.id, name="Crew", plays=False)))
    story.page(event, "Rome", "MARKall")
    story.page(event, "MARKdraft", released=False)
    story.page(event, "MARKstaff", to=[ada], audience=Audience.STAFF, released=False)
    story.page(event, "Orders", "MARKfaction", audience=Audience.FACTION, faction="liberti")
    story.page(event, "Poison", "MARKsecret", to=[ada], kind=PageKind.SECRET)
    story.tie(event, bo, ada, "MARKboth", "MARKbo", "MARKada")
    story.tie(event, ada, cy, "MARKuntold", released=False)
    story.tie(event, cy, bo, "", "MARKadmirer")
    story.scene(event, "MARKduel", ada, briefing="MARKcast", crew_notes="MARKcrew", crew_ids=[crew.id])
    story.scene(event, "MARKfeast", bo, briefing="MARKtoast", announced=True)
    story.scene(event, "MARKambush", ada, announced=True, released=False)

    assert marks(client, play, ada.registration) == {"all", "secret", "both", "ada", "duel", "cast", "feast"}
    assert marks(client, play, bo.registration) == {"all", "faction", "both", "bo", "feast", "toast"}
    assert marks(client, play, cy.registration) == {"all", "faction", "admirer", "feast"}
    assert marks(client, play, crew) == {"all", "duel", "cast", "crew", "feast"}
    assert bo.character.name in client(cy.registration.account).get(f"{play.url}/me/story").text
    assert cy.character.name not in client(bo.registration.account).get(f"{play.url}/me/story").text
    waiting = make.registration(event, status=Status.WAITING)
    assert client(waiting.account).get(f"{play.url}/me/story").status_code == 403


@pytest.mark.parametrize("cause", ["limit", "flag"])
def test_a_tie_or_scene_that_comes_to_fail_is_withheld_and_cannot_be_released(client, play, wait, run_jobs, cause):
    event, ada, bo = play.event, play.ada, play.bo
    add(Publication(event_id=event.id, draft_name="First", told=3))
    tie = story.tie(event, ada, bo, "MARKtie", content={"romance": 2})
    scene = story.scene(event, "MARKscene", ada, bo, content={"romance": 2})
    assert marks(client, play, bo.registration) == {"tie", "scene"}
    if cause == "limit":
        calibrate(ada.registration, romance="off-screen")
    else:
        flag(ada.registration, "Bo Marsh")
        assert marks(client, play, ada.registration) == marks(client, play, bo.registration) == {"tie", "scene"}
    assert [each.texts for each in contents_of(event).values()] == [[]] * 3
    run_jobs()
    assert sum("released already" in case.text for case in cases_for(play.safety, event)) == 2
    wait(days=cause == "flag", seconds=1)
    assert marks(client, play, ada.registration) == marks(client, play, bo.registration) == set()
    writer = make.staff(event, "director", "caster")
    assert (loose_ends(writer, event).not_allowed, loose_ends(play.director, event).not_allowed) == ([tie, scene], [])

    release.take_back(writer, event, [tie, scene])
    chosen = {"tie_id": tie.id, "scene_id": scene.id}
    answer = client(writer).post(f"{play.url}/writing/release", data=chosen, follow_redirects=True).text
    assert "Not allowed" in answer
    assert not re.search("Ada Quill|Bo Marsh|flag|limit", answer.partition("<main")[2])
    assert (tie.released, scene.released) == (False, False)
    logged = [case for case in cases_for(play.safety, event) if case.kind is CaseKind.REFUSED_MOVE]
    assert [(case.reporter_id, "Ada Quill" in case.text, cause in case.text) for case in logged] == [
        (writer.id, True, True)
    ] * 2


def test_a_page_past_one_readers_limit_is_kept_from_that_reader(client, play):
    story.page(play.event, "MARKarena", content={"gore": 3})
    calibrate(play.ada.registration, gore="ask")
    assert (marks(client, play, play.ada.registration), marks(client, play, play.bo.registration)) == (set(), {"arena"})
    writer = make.staff(play.event, "director", "caster")
    named = story.page(play.event, "The pit", to=[play.ada], content={"gore": 3}, released=False, by=writer)
    assert len(cases_for(play.safety, play.event)) == 1
    assert release.release(writer, play.event, [named]) == [named]


def test_a_writer_learns_nothing_of_a_flag_on_themselves(client, play):
    event, ada, bo = play.event, play.ada, play.bo
    writer = make.staff(event, "director", "safety", person=bo.registration.account)
    tie, caster = story.tie(event, ada, bo, "Rivals", released=False), make.staff(event, "caster")
    paths = [f"{play.url}/writing/{path}" for path in ("ties", f"ties/{tie.id}", "loose-ends")]
    flag(ada.registration, "Bo Marsh")
    assert [("Not allowed" in client(each).get(path).text) for each in (writer, caster) for path in paths] == [
        *[False] * 3,
        *[True] * 3,
    ]
    assert release.release(caster, event, [tie]) == [tie]
    assert cases_for(writer, event) == []
    with pytest.raises(Refused, match="that they are in"):
        release.release(writer, event, [tie])
    with pytest.raises(Refused, match="that they are in"):
        story.tie(event, bo, play.cy, by=writer)
    form = {"title": "Probe", "day": 0, "at": "12:00", "minutes": 5, "character_ids": tie.character_ids}
    assert "that they are in" in client(writer).post(f"{play.url}/writing/scenes/new", data=form).text
    assert session.scalar(sa.select(Scene)) is None


def test_a_packet_prints_the_story_as_text_and_goes_stale_only_for_its_readers(client, play):
    event, ada, bo = play.event, play.ada, play.bo
    words = '#panic("x") <script> x </script>'
    story.page(event, "The knife", words, to=[ada])
    story.scene(event, "Dinner", ada, place="Atrium")
    tie = story.tie(event, ada, bo, "Cousins")
    paper = " ".join(texts_of(pdf_of(printed(event))))
    assert (words in paper, "dinner · atrium" in paper.lower()) == (True, True)
    assert "&lt;script&gt; x" in client(ada.registration.account).get(f"{play.url}/me/story").text
    assert "<script> x" not in client(ada.registration.account).get(f"{play.url}/me/story").text

    def stale():
        return [is_stale(each.registration) for each in (ada, bo, play.cy)]

    draft = story.page(event, "A twist", to=[play.cy], released=False)
    story.page(event, "Online only", in_packets=False)
    assert stale() == [False, False, False]
    release.release(HOST, event, [draft])
    assert stale() == [False, False, True]
    flag(ada.registration, "Bo Marsh")
    assert (tie.released, stale()) == (True, [True, True, True])


def test_the_storys_pages_make_no_more_queries_as_it_grows(client, play):
    def grow(count):
        for _ in range(count):
            other = placed(play.event)
            calibrate(other.registration, gore="fine")
            story.tie(play.event, play.ada, other, "Friends", content={"gore": 1})
            story.page(play.event, "Plot", to=[play.ada, other], content={"gore": 1})
            story.scene(play.event, "Scene", play.ada, other)
        pages = [(play.director, f"writing{path}") for path in ("", "/ties", "/scenes", "/loose-ends")]
        counts = []
        for account, path in [*pages, (play.ada.registration.account, "me/story")]:
            browser = client(account)
            with counted_queries() as statements:
                assert browser.get(f"{play.url}/{path}").status_code == 200
            counts.append(len(statements))
        return counts

    assert grow(2) == grow(4)
