import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST, Account
from larp.characters.models import Character
from larp.characters.portraits import portraits_by
from larp.consent import cases, flag_review, flags
from larp.consent.models import Case, Flag
from larp.database import session
from larp.events import staffing
from larp.events.models import Staff
from larp.jobs import outbox
from larp.jobs.models import JobState
from larp.lodging import wishes
from larp.privacy import erasure
from larp.registration import mails
from larp.registration.models import Status
from larp.roster import saved_views
from larp.roster.filters import RosterFilter
from larp.story import stop_scene_alert
from tests.support import characters, make, transfer
from tests.support.app import on_both_databases
from tests.support.consent import flag, mail_to, pair
from tests.support.walk import Walker, routes_of
from tests.support.world import MARKERS, marker, markers_by_file, markers_by_table

# The character's story, and what the safety team was told.
STAYS = {
    "role": {"unpublished"},
    "character": {"secret", "backstory", "unpublished"},
    "tie": {"unpublished"},
    "story_page": {"secret", "unpublished"},
    "story_revision": {"secret", "unpublished"},
    "scene": {"unpublished"},
    "shift": {"secret", "unpublished"},
    "call_sheet": {"unpublished"},
    "prop": {"unpublished"},
    "pitch": {"pitch"},
    "genre_draft": {"thread"},
    "spend": {"montage"},
    "safety_case": {"report", "accusation"},
    "case_note": {"note"},
}
# Mail about a spend and the ledger itself may repeat the story.
STORY = {"secret", "backstory", "montage", "unpublished"}


def erase(browser, proof=make.PASSWORD):
    return browser.post("/account/erase", data={"proof": proof})


def exists(account_id):
    return session.scalar(sa.select(Account.id).filter_by(id=account_id)) is not None


def spread_the_name(world):
    """Put the player's name, and copies of their answers, in the places that no foreign key leads to."""
    event, name, person = world.event, marker("name"), world.player.account
    mails.handed_over(world.fellow, world.player)
    staffing.invite(HOST, event, person.email, "", [Staff.MEDIC])
    wishes.save_wish(HOST, world.fellow, share_with=[name.upper(), "Tullia Wary"])
    saved_views.save_view(world.people["door"], event, f"Watch for {name}", RosterFilter(q=name))
    stop_scene_alert.call_safety_team(person, world.player)
    cases.tell_safety_team(event, f"{name} and Aulus Fellow must be kept apart.")
    cases.log_refused_move(world.people["caster"], event, f"{name} → The Consul.", about=[person.id])
    job = outbox.enqueue("cast.solve", owner_id=world.people["caster"].id, event_id=event.id)
    job.state, job.note = JobState.FAILED, f"No role is left for {name}."
    transfer.imported(world.sibling, f"Name,Email,Medical conditions\n{name},{person.email},{marker('health')}\n")


@pytest.mark.slow
@on_both_databases
def test_erasure_leaves_nothing_of_the_person_in_the_database_or_the_data_folder(app, world, client, run_jobs):
    spread_the_name(world)
    run_jobs()
    person, ledger = world.player.account, [entry.id for entry in characters.book(world.character)]
    [portrait], browser = portraits_by(person), client(person)
    assert set().union(*markers_by_table().values()) == MARKERS.keys()
    assert {".eml", ".pdf"} <= {name[-4:] for name, found in markers_by_file().items() if "name" in found}

    assert erase(browser).location == "/"
    run_jobs()

    left = markers_by_table()
    assert left.pop("ledger_entry", set()) <= STORY
    assert left == STAYS
    lasting = set().union(*STAYS.values())
    assert {name: found - lasting for name, found in markers_by_file().items() if found - lasting} == {}
    assert not portrait.exists()
    assert browser.get("/account").location.startswith("/account/sign-in")
    session.expire_all()
    assert (world.character.player_id, [entry.id for entry in characters.book(world.character)]) == (None, ledger)
    assert session.scalars(sa.select(Case.reporter_id).filter_by(text=marker("report"))).one() is None
    assert wishes.wish_of(world.fellow).share_with == ["Tullia Wary"]
    told = mail_to(world.people["organiser"])[-1].body
    assert all(words in told for words in ("place is free", "25.00", world.character.name, "Medic"))


@pytest.mark.slow
def test_staff_pages_still_open_after_an_erasure(app, world, run_jobs):
    walker = Walker(app, world)
    paths = [walker.path(route) for route in routes_of(app) if route.method == "GET"]
    make.staff(world.event, *Staff, whole_campaign=True, person=world.people["stranger"])
    for name in ("player", "fellow", "caster", "safety", "door", "organiser"):
        erasure.erase(world.people[name])
    run_jobs()
    statuses = {path: walker.open("stranger", path).status_code for path in paths}
    assert max(statuses.values()) < 500
    assert statuses[f"/characters/{world.ids['character_id']}/ledger"] == 200


def test_a_freed_place_goes_to_the_waiting_list_and_an_unapproved_character_goes(app, client):
    event = make.event(capacity=1)
    leaving, waiting = make.registration(event), make.registration(event, status=Status.WAITING)
    browser = client(leaving.account)
    assert browser.post(f"/events/{event.slug}/me/character").status_code == 303
    assert session.scalars(sa.select(Character)).one().creation is None
    erase(browser)
    session.refresh(waiting)
    assert waiting.status is Status.OFFERED
    assert session.scalar(sa.select(Character.id)) is None


@pytest.mark.parametrize(
    ("columns", "right"), [({}, make.PASSWORD), ({"password_hash": None, "email": "no@example.org"}, "No@example.org")]
)
def test_erasure_takes_the_password_or_else_the_address(app, client, columns, right):
    person = make.account(**columns)
    browser, account_id = client(person), person.id
    assert erase(browser, "something else").status_code == 422
    assert exists(account_id)
    assert erase(browser, right).status_code == 303
    assert not exists(account_id)


def test_the_last_organiser_must_hand_over_first(app, client):
    event = make.event()
    organiser = make.staff(event, "organiser", whole_campaign=True)
    make.staff(event, "organiser")
    browser, account_id = client(organiser), organiser.id
    assert "you are the only one" in browser.get("/account/erase").text
    assert erase(browser).status_code == 422
    assert exists(account_id)
    make.staff(event, "organiser", whole_campaign=True)
    assert erase(browser).status_code == 303


@on_both_databases
def test_two_organisers_erasing_at_once_leave_one(app, at_once):
    event = make.event()
    ids = [make.staff(event, "organiser", whole_campaign=True).id for _each in range(2)]
    at_once(2, lambda number: erasure.erase(session.get(Account, ids[number])))
    assert sorted(map(exists, ids)) == [False, True]


@pytest.mark.parametrize(
    ("name", "email", "bound"),
    [
        ("Another Name", "gaius@example.org", True),
        ("GAIUS returning", "another@example.org", True),
        ("Another Name", "another@example.org", False),
    ],
)
def test_erasing_and_signing_up_again_does_not_shake_off_a_flag(app, name, email, bound):
    event = make.event()
    author = make.registration(event)
    named = make.registration(event, person=make.account("Gaius Returning", email="gaius@example.org"))
    flag_review.match(HOST, event, flag(author, "The tall one").key, named.account_id)
    erasure.erase(named.account)
    assert session.scalars(sa.select(Flag.name)).one() == "The tall one"
    assert not flags.has_unseen(event)

    back = make.registration(event, person=make.account(name, email=email))
    flags.match_newcomers(event, [back])
    assert flags.kept_apart(event) == ({pair(author, back)} if bound else set())


def test_the_host_erases_someone_who_cannot_sign_in(app, larp):
    person = make.registration(make.event(), person=make.account(marker("name"), password_hash=None)).account
    email, account_id = person.email, person.id
    session.commit()
    assert larp("erase", email, input="n\n", check=False).returncode == 1
    assert markers_by_file()
    larp("erase", email, "--yes")
    assert not exists(account_id)
    assert markers_by_file() == {}
