from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import icalendar
import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts.models import HOST
from larp.casting.models import Role
from larp.characters.models import Character
from larp.consent import agreements
from larp.consent.models import Case
from larp.database import Base, session
from larp.event_lifecycle import editing
from larp.event_lifecycle.creating import clone_event
from larp.events import staffing
from larp.events.campaigns import EventDetails, change_state
from larp.events.ingredients import IngredientDetails
from larp.events.models import Event, EventState, Staff, StaffGrant
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.lodging import beds, rooms
from larp.lodging.models import RoomKind
from larp.mail.models import Mail
from larp.registration.models import Registration, Status
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.consent import report

SPIDERS = IngredientDetails(summary="Rubber ones.", strength=2, avoidable=True)


def details_of(event, **changes):
    return replace(EventDetails(**{key: getattr(event, key) for key in EventDetails.__dataclass_fields__}), **changes)


def test_a_new_organiser_gets_from_init_to_an_open_event(larp, tabs):
    larp("init", "--email", "livia@example.org", "--name", "Livia", "--password", make.PASSWORD)
    address = larp.serve()
    page = tabs.open(address, "livia@example.org", timezone_id="Europe/Rome")
    page.get_by_role("link", name="Start a campaign").click()
    page.get_by_label("Name", exact=True).fill("Città Eterna")
    page.get_by_label("Mystical Rome").check()
    page.get_by_role("button", name="Start it").click()
    page.get_by_label("Name", exact=True).fill("Vestalia")
    page.get_by_label("Starts").fill("2099-06-07T18:00")
    page.get_by_label("Ends").fill("2099-06-06T12:00")
    page.get_by_label("Places").fill("40")
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_role("alert")).to_contain_text("must end after it starts")
    page.get_by_label("Ends").fill("2099-06-09T12:00")
    page.get_by_role("button", name="Add it").click()

    stranger = tabs.open(address)
    assert stranger.goto("/events/vestalia").status == 404
    for step in page.locator("main ol a").evaluate_all("links => links.map(link => link.href)"):
        assert page.request.get(step).status == 200
    page.get_by_role("button", name="Open sign-up").click()
    stranger.reload()
    expect(stranger.locator("main")).to_contain_text("7 Jun 2099, 18:00")
    expect(stranger.locator("main")).to_contain_text("40 of 40 left")
    expect(stranger.get_by_role("link", name="Sign up")).to_be_visible()
    assert session.scalars(sa.select(Event.starts_at)).one() == datetime(2099, 6, 7, 16, tzinfo=UTC)


def test_the_calendar_file_holds_the_event_and_its_text_as_text(app, client):
    event = make.event(
        name="Vestalia;\nEND:VEVENT", venue="Via Appia, 1", starts_at=datetime(2099, 6, 7, 16, tzinfo=UTC)
    )
    [entry] = icalendar.Calendar.from_ical(client().get(f"/events/{event.slug}/calendar.ics").data).walk("VEVENT")
    assert (entry["summary"], entry["location"], entry.start) == (event.name, "Via Appia, 1", event.starts_at)


def test_a_calendar_takes_the_second_file_of_an_event_that_has_moved(app, client, wait):
    event = make.event()

    def version():
        [entry] = icalendar.Calendar.from_ical(client().get(f"/events/{event.slug}/calendar.ics").data).walk("VEVENT")
        return entry["uid"], entry["sequence"], entry["dtstamp"].dt

    uid, sequence, stamp = version()
    wait(hours=1)
    editing.edit_event(HOST, event, details_of(event, capacity=99))
    assert version() == (uid, sequence, stamp)
    editing.edit_event(HOST, event, details_of(event, venue="Ostia"))
    assert version()[:2] == (uid, sequence + 1)
    assert version()[2] > stamp


def test_no_edit_takes_a_place_away_and_more_places_move_the_list(app):
    event = make.event(capacity=2)
    make.registration(event, born=date(event.first_day.year - 19, 1, 1))
    make.registration(event)
    waiting = make.registration(event, status=Status.WAITING)
    session.commit()
    for changes, field in (({"capacity": 1}, "capacity"), ({"minimum_age": 21}, "minimum_age")):
        with pytest.raises(Conflict) as refusal:
            editing.edit_event(HOST, event, details_of(event, **changes))
        assert refusal.value.field == field
        session.rollback()
    editing.edit_event(HOST, event, details_of(event, capacity=3))
    assert waiting.status is Status.OFFERED


def test_a_new_topic_or_rating_asks_players_to_accept_again(app):
    event = make.event()
    person = make.registration(event)
    for change in (
        lambda: editing.add_topic(HOST, event, "Spiders", SPIDERS),
        lambda: editing.edit_event(HOST, event, details_of(event, rating="NC-17")),
    ):
        agreements.accept(person.account, person)
        change()
        assert not agreements.has_accepted(person)
    agreements.accept(person.account, person)
    editing.edit_event(HOST, event, details_of(event, venue="Ostia"))
    assert agreements.has_accepted(person)


def test_a_topic_that_roles_hold_leaves_only_a_draft_event(app):
    event = make.event()
    slavery = next(each for each in event.ingredients if each.topic == "slavery")
    assert any("slavery" in content for content in session.scalars(sa.select(Role.content)))
    with pytest.raises(Conflict, match="content of roles"):
        editing.remove_topic(HOST, event, slavery)
    event.state = EventState.DRAFT
    editing.remove_topic(HOST, event, slavery)
    assert not any("slavery" in content for content in session.scalars(sa.select(Role.content)))
    assert "slavery" not in [each.topic for each in event.ingredients]


def test_a_clone_has_the_set_up_and_nobodys_data(app):
    event = make.event()
    editing.add_topic(HOST, event, "Spiders", SPIDERS)
    agreements.revise(HOST, event, "Be kind.", "We keep little.")
    rooms.add_rooms(HOST, event, rooms.RoomDetails(name="Loft", kind=RoomKind.ROOM, beds=2))
    make.registration(event)
    make.staff(event, "medic")
    later = {"starts_at": event.starts_at + timedelta(days=365), "ends_at": event.ends_at + timedelta(days=365)}
    clone = clone_event(HOST, event, details_of(event, slug="again", **later))
    assert clone.state is EventState.DRAFT
    assert [each.topic for each in clone.ingredients] == [each.topic for each in event.ingredients]
    assert agreements.current_agreement(clone).conduct == "Be kind."
    assert [room.name for room in rooms.rooms_of(clone)] == ["Loft"]
    for model in (Registration, StaffGrant):
        assert session.scalars(sa.select(model).filter_by(event_id=clone.id)).all() == []


def test_an_archived_event_leaves_the_front_page_and_can_come_back(app, client):
    event = make.event()
    change_state(HOST, event, EventState.ARCHIVED)
    assert "Vestalia" not in client().get("/").text
    editing.restore_event(HOST, event)
    assert "Vestalia" in client().get("/").text


@on_both_databases
def test_deleting_an_event_leaves_only_characters_and_the_safety_teams_cases(app, run_jobs):
    event = make.event(slug="vestalia")
    player, *_others = (casting.player(event) for _player in range(3))
    casting.publish(event)
    rooms.add_rooms(HOST, event, rooms.RoomDetails(name="Loft", kind=RoomKind.ROOM, beds=2))
    beds.fill_beds(HOST, event)
    report(player.account, event, "A loose step.")
    run_jobs()
    folder, kept_mail = event.folder, app.config["SETTINGS"].data_dir / "mail"
    folder.mkdir(parents=True, exist_ok=True)
    assert list(kept_mail.iterdir())
    with pytest.raises(Refused, match="short name"):
        editing.delete_event(HOST, event, "saturnalia")
    editing.delete_event(HOST, event, "vestalia")
    session.commit()
    for table in Base.metadata.tables.values():
        if "event_id" in table.c:
            assert session.scalars(sa.select(table.c.id).where(table.c.event_id.is_not(None))).all() == [], table.name
    assert len(session.scalars(sa.select(Character).filter_by(owner_id=None)).all()) == 3
    assert session.scalars(sa.select(Case.text)).all() == ["A loose step."]
    assert (folder.exists(), list(kept_mail.iterdir())) == (False, [])


def test_an_invited_stranger_gets_a_link_that_no_staff_page_shows(smtp, app, client):
    event = make.event(slug="vestalia")
    organiser = client(make.staff(event, "organiser"))
    invitation = {"email": "Medic@Example.org", "roles": ["medic", "kitchen"]}
    page = organiser.post("/events/vestalia/set-up/staff", data=invitation, follow_redirects=True).text
    assert page.count("medic@example.org") == 2
    assert "/account/link/" in session.scalars(sa.select(Mail.body).filter_by(secret=True)).one()
    assert "/account/link/" not in page + organiser.get("/events/vestalia/mail").text


def test_an_organiser_who_takes_the_safety_role_is_announced_to_the_team(app):
    event = make.event()
    team, organiser = make.staff(event, "safety"), make.staff(event, "organiser")
    staffing.invite(organiser, event, organiser.email, "", [Staff.SAFETY])
    told = session.scalars(sa.select(Mail.body).filter_by(account_id=team.id)).one()
    assert f"{organiser.name} gave {organiser.name} the role “Safety team”" in told


def test_an_events_organiser_has_no_say_over_the_campaigns_staff(app):
    event = make.event()
    founder, local = make.staff(event, "organiser", whole_campaign=True), make.staff(event, "organiser")
    grant = session.scalars(sa.select(StaffGrant).filter_by(account_id=founder.id)).one()
    with pytest.raises(Forbidden):
        staffing.invite(local, event.campaign, local.email, "", [Staff.DIRECTOR])
    with pytest.raises(Forbidden):
        staffing.revoke_role(local, event, grant.id)
    with pytest.raises(Conflict, match="must organise every event"):
        staffing.revoke_role(founder, event, grant.id)
