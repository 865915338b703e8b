import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from larp.accounts.models import HOST
from larp.consent.models import Case, CaseKind, Exclusion, FlagKind
from larp.database import fetch, session
from larp.events.rights import Privacy
from larp.foundation.errors import Conflict
from larp.lodging import beds, rooms
from larp.lodging.auto_assign import Sleeper, Space, assign_rooms
from larp.lodging.models import Room, RoomKind
from larp.lodging.wishes import save_wish
from larp.recasting.consent_changes import raise_flags
from larp.registration.answers import file_answers
from larp.registration.models import Registration
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.registration import question


@pytest.fixture
def event(app):
    return make.event(slug="vestalia")


def room(event, name, size, count=1, kind=RoomKind.ROOM, **traits):
    made = rooms.add_rooms(HOST, event, rooms.RoomDetails(name=name, kind=kind, beds=size, **traits), count)
    return made if count > 1 else made[0]


def test_several_rooms_are_numbered_on_from_those_there(event):
    room(event, "Tent", 2, count=2)
    assert [each.name for each in room(event, "tent", 2, count=2)] == ["tent 3", "tent 4"]


def test_filling_beds_meets_needs_flags_and_mutual_wishes(event, client):
    room(event, "Ground", 1, step_free=True)
    room(event, "Loft", 2, count=2)
    room(event, "Tent", 1, kind=RoomKind.TENT)
    a, b, c, d, wheels, camper, local = (
        make.registration(event, name) for name in ["Aula", "Zoë", "Cato", "Decia", "W", "T", "L"]
    )
    client(a.account).post("/events/vestalia/me/bed", data={"kind": "any", "share_with": "zoe\r\nCato"})
    save_wish(HOST, b, share_with=["AULA"])
    save_wish(HOST, wheels, step_free=True)
    save_wish(HOST, camper, kind=RoomKind.TENT)
    save_wish(HOST, local, needs_bed=False)
    raise_flags(c.account, c, FlagKind.KEEP_APART, "Aula")
    assert beds.fill_beds(HOST, event) == (6, 0)
    assert beds.room_of(a) == beds.room_of(b) != beds.room_of(c) == beds.room_of(d)
    assert (beds.room_of(wheels).name, beds.room_of(camper).name, beds.room_of(local)) == ("Ground", "Tent", None)
    assert "Ground" in client(wheels.account).get("/events/vestalia/me").text
    assert "zoe\nCato" in client(a.account).get("/events/vestalia/me/bed").text


def test_filling_beds_places_nobody_whose_written_needs_are_unread(event, client):
    loft, ground = room(event, "Loft", 4), room(event, "Ground", 1, step_free=True)
    plain, stairs, power = (make.registration(event, name) for name in ("Aula", "Brutus", "Cato"))
    stairs.access_needs = "No stairs"
    file_answers(HOST, event, {power: {question(event, "At night?", privacy=Privacy.ACCESS): "A socket"}})
    organiser = client(make.staff(event, "organiser"))
    page = organiser.get("/events/vestalia/rooms").text
    assert all(words in page for words in (f'name="need-{stairs.id}"', "A socket"))
    assert "A socket" not in client(make.staff(event, "safety")).get("/events/vestalia/rooms").text
    organiser.post("/events/vestalia/rooms/fill")
    assert [beds.room_of(each) for each in (plain, stairs, power)] == [loft, None, None]
    organiser.post("/events/vestalia/rooms/fill", data={f"need-{stairs.id}": "step-free", f"need-{power.id}": "any"})
    assert [beds.room_of(each) for each in (plain, stairs, power)] == [loft, ground, loft]


@given(st.data())
def test_packing_never_overfills_breaks_a_flag_or_leaves_a_fitting_bed_empty(data):
    people = range(data.draw(st.integers(1, 9)))
    pairs = st.sets(st.frozensets(st.sampled_from(people), max_size=2), max_size=6)

    def others(pairs, one):
        return frozenset(other for pair in pairs if one in pair for other in pair) - {one}

    apart, friends = data.draw(pairs), data.draw(pairs)
    sleepers = [
        Sleeper(id=n, step_free=data.draw(st.booleans()), apart=others(apart, n), friends=others(friends, n))
        for n in people
    ]
    sizes = data.draw(st.lists(st.tuples(st.integers(1, 4), st.booleans()), max_size=4))
    spaces = [Space(id=n, beds=size, step_free=flat) for n, (size, flat) in enumerate(sizes)]
    chosen = assign_rooms(sleepers, spaces)
    for space in spaces:
        inside = {each for each, room_id in chosen.items() if room_id == space.id}
        assert len(inside) <= space.beds
        for sleeper in sleepers:
            suits = sleeper.apart.isdisjoint(inside) and (space.step_free or not sleeper.step_free)
            assert suits or sleeper.id not in inside
            assert sleeper.id in chosen or not suits or len(inside) == space.beds


def test_a_flagged_bed_is_refused_without_a_name_and_noted_for_the_safety_team(event, client):
    loft, author, named = room(event, "Loft", 2), make.registration(event, "Aula"), make.registration(event, "Brutus")
    raise_flags(author.account, author, FlagKind.KEEP_APART, "Brutus")
    beds.give_bed(HOST, author, loft)
    organiser = client(make.staff(event, "organiser"))
    page = organiser.post(f"/events/vestalia/rooms/people/{named.id}", data={"room": loft.id}, follow_redirects=True)
    assert "That is not allowed" in page.text
    assert "Aula" not in page.text
    assert "Aula" in organiser.get("/events/vestalia/rooms").text
    assert beds.room_of(named) is None
    case = session.scalars(sa.select(Case).filter_by(kind=CaseKind.REFUSED_MOVE)).one()
    hidden_from = session.scalars(sa.select(Exclusion.account_id).filter_by(case_id=case.id))
    assert set(hidden_from) == {author.account_id, named.account_id}


@pytest.mark.parametrize("flagged", [True, False])
def test_an_organiser_cannot_probe_for_flags_with_their_own_bed(event, flagged):
    organiser = make.staff(event, "organiser", person=make.account("Livia"))
    own, other = make.registration(event, person=organiser), make.registration(event)
    if flagged:
        raise_flags(other.account, other, FlagKind.KEEP_APART, "Livia")
    first, second = room(event, "Loft", 2, count=2)
    assert beds.give_bed(organiser, own, first) is beds.give_bed(organiser, other, second) is beds.BedResult.MADE
    for who, where in ((own, second), (other, first)):
        with pytest.raises(Conflict, match="Nobody chooses by hand"):
            beds.give_bed(organiser, who, where)


def test_a_new_flag_between_two_who_share_goes_to_the_safety_team(event, run_jobs, client):
    loft, author, named = room(event, "Loft", 2), make.registration(event, "Aula"), make.registration(event, "Brutus")
    beds.fill_beds(HOST, event)
    named.access_needs = "No stairs"
    raise_flags(author.account, author, FlagKind.KEEP_APART, "Brutus")
    run_jobs()
    assert "both sleep in Loft" in session.scalars(sa.select(Case.text).filter_by(kind=CaseKind.NOTICE)).one()
    safety = client(make.staff(event, "safety"))
    assert "No stairs" not in safety.get("/events/vestalia/rooms").text
    assert "No stairs" in client(make.staff(event, "organiser")).get("/events/vestalia/rooms").text
    safety.post(f"/events/vestalia/rooms/people/{named.id}", data={"room": 0})
    assert rooms.sleepers_in(loft) == {author.id}


def test_cancelling_frees_the_bed(event):
    loft, person = room(event, "Loft", 1), make.registration(event)
    beds.give_bed(HOST, person, loft)
    cancel(HOST, person)
    assert rooms.sleepers_in(loft) == set()


@on_both_databases
def test_ten_people_racing_for_two_beds_get_two(event, at_once):
    room_id, ids = room(event, "Loft", 2).id, [make.registration(event).id for _person in range(10)]
    moves = at_once(10, lambda n: beds.give_bed(HOST, fetch(Registration, ids[n]), fetch(Room, room_id)))
    assert moves.count(beds.BedResult.MADE) == 2
