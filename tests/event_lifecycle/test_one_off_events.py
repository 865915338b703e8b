import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.database import session
from larp.event_lifecycle.closing import close_event
from larp.event_lifecycle.editing import delete_event
from larp.events.models import Campaign, Event, EventState
from larp.privacy.erasure import erase
from larp.transfer.example_game import ROLES, load_example
from tests.support import casting, make, printing, role_files
from tests.support.consent import report
from tests.support.forms import form_in
from tests.support.own_game import one_off

WHEN = {"starts_at": "2099-06-07T18:00", "ends_at": "2099-06-07T22:00", "time_zone": "Europe/Oslo"}


@pytest.fixture
def founder(app, client):
    return client(make.account(may_start_campaigns=True))


@pytest.mark.parametrize("genre", ["no-rules", "the-last-ferry", "mystical-rome"])
def test_one_form_makes_an_event_and_its_name_can_be_used_again(founder, genre):
    for _ in range(2):
        sent = form_in(founder.get("/new-event"), name="Midsummer", genre=genre, **WHEN)
        assert "Open sign-up" in founder.post("/new-event", data=sent, follow_redirects=True).text
    events = session.scalars(sa.select(Event)).all()
    assert [(each.campaign.one_off, each.genre.has_sheets) for each in events] == [(True, genre == "mystical-rome")] * 2
    assert "/campaigns/" not in founder.get("/").text


def test_a_refused_event_leaves_nothing_behind(founder):
    sent = WHEN | {"name": "Midsummer", "genre": "no-rules", "ends_at": "2099-06-01T10:00"}
    assert "must end after it starts" in founder.post("/new-event", data=sent).text
    assert session.scalars(sa.select(Campaign)).all() == []


def test_a_second_event_makes_it_a_campaign(founder):
    founder.post("/new-event", data=WHEN | {"name": "Midsummer", "genre": "no-rules"})
    path = f"/campaigns/{session.scalar(sa.select(Campaign.slug))}/new-event"
    founder.post(path, data=form_in(founder.get(path), name="Midwinter", capacity="20", **WHEN))
    assert "/campaigns/" in founder.get("/").text


def test_deleting_it_takes_its_campaign_too_unless_the_safety_team_has_a_case(app):
    plain, troubled = one_off(), one_off()
    load_example(HOST, plain)
    make.staff(troubled, "safety")
    report(casting.player(troubled).account, troubled, "The stairs are dark.")
    kept = troubled.campaign_id
    for event in (plain, troubled):
        event.state = EventState.DRAFT
        delete_event(HOST, event, event.slug)
    assert session.execute(sa.select(Campaign.id, Campaign.one_off)).all() == [(kept, False)]


def test_the_example_casts_eight_players_and_each_secret_is_in_one_packet(app):
    event = one_off()
    load_example(HOST, event)
    written = role_files.written(event)
    assert role_files.imported(event, ROLES) == written
    for _ in written:
        casting.player(event)
    assert len(casting.publish(event)) == event.capacity == 8
    packets = printing.text_of(printing.printed(event))
    assert [packets.count(each.secrets[:30]) for each in written.values()] == [1] * 8
    assert packets.count("It is a little after nine") == 8
    assert "She still brings you plums" in packets


def test_a_player_who_leaves_is_replaced_in_the_same_role_and_can_erase_their_account(app, client):
    event = one_off()
    role_files.imported(event, "Name,Need,Secrets\nAnn,Essential,You took the key.\n")
    leaver = casting.player(event, "Una Leaver")
    casting.publish(event)
    erase(leaver.account)
    newcomer = casting.player(event)
    character = casting.publish(event)[newcomer].character
    assert "You took the key." in client(newcomer.account).get(f"/characters/{character.id}").text


def test_in_a_sequel_with_other_roles_a_returning_player_is_cast_afresh(app):
    first = one_off()
    role_files.imported(first, "Name,Need\nAnn,Essential\n")
    player = casting.player(first)
    casting.publish(first)
    close_event(HOST, first)
    sequel = make.event(first.campaign)
    role_files.imported(sequel, "Name,Need\nBob,Essential\n")
    again = casting.player(sequel, person=player.account)
    assert casting.publish(sequel)[again].character.name == "Bob"
