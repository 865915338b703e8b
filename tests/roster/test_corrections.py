import re

import pytest
import sqlalchemy as sa

from larp.accounts import links
from larp.accounts.models import HOST
from larp.database import session
from larp.events.rights import Privacy
from larp.foundation.errors import Conflict, Forbidden, NotFound
from larp.privacy import retention
from larp.registration import answers, codes, mails
from larp.registration.form_models import QuestionKind
from larp.registration.models import CodeKind
from larp.registration.note_models import Correction
from larp.roster import corrections
from tests.support import make
from tests.support.registration import mails_to, question
from tests.support.transfer import imported, roster


@pytest.fixture
def event(app):
    return make.event()


def unclaimed(event):
    person = make.account("Livia", email="livia@exmaple.org", password_hash=None, proven_at=None)
    return make.registration(event, person=person)


def test_a_correction_is_kept_shown_to_its_readers_and_told_to_the_person(event, client):
    shirt, person = (
        question(event, "Shirt", QuestionKind.ONE, ["S", "L"]),
        make.registration(event, "Lvia", diet="Figs"),
    )
    organiser, page = client(make.staff(event, "organiser")), f"/events/{event.slug}/roster/{person.id}"
    data = {"name": "Livia", "diet": "No figs", f"question_{shirt.id}": shirt.options[1].id, "health": "Forged"}
    assert "3 answers are corrected" in organiser.post(f"{page}/correct", data=data, follow_redirects=True).text
    assert "Nothing was changed" in organiser.post(f"{page}/correct", data=data, follow_redirects=True).text
    assert (person.name, person.diet, person.health) == ("Livia", "No figs", "")
    kept = [(each.title, each.before, each.after) for each in corrections.corrections_of(HOST, person)]
    assert kept == [("Shirt", "", "L"), ("Dietary needs", "Figs", "No figs"), ("Name you go by", "Lvia", "Livia")]
    for role, reads_diet in (("kitchen", True), ("door", False)):
        text = client(make.staff(event, role)).get(page).text
        assert ("<bdi>Lvia" in text, "<bdi>Figs" in text) == (True, reads_diet)
    [told] = mails_to(person)
    assert "Name you go by; Dietary needs; Shirt" in told.body


@pytest.mark.parametrize("key", ["health", "emergency_contact", "born", "refused_factions"])
def test_nobody_corrects_what_is_the_players_alone(event, key):
    with pytest.raises(Forbidden):
        corrections.correct_answers(HOST, make.registration(event), {key: ""}, {})


def test_a_correction_neither_changes_nor_drops_a_restricted_answer(event):
    camping, person = question(event, "Camping?", QuestionKind.ONE, ["Yes", "No"]), make.registration(event)
    yes, no = (each.id for each in camping.options)
    pills = question(event, "Pills to keep cool", privacy=Privacy.HEALTH, shown_after=yes)
    answers.save_answers(person.account, person, {camping: [yes], pills: "Insulin"})
    with pytest.raises(Forbidden):
        corrections.correct_answers(HOST, person, {}, {pills: "None"})
    with pytest.raises(Conflict, match="follow from that choice"):
        corrections.correct_answers(HOST, person, {}, {camping: [no]})


def test_a_correction_goes_with_the_answers_of_a_question_that_became_a_health_one(event, wait):
    pills, person = question(event, "Pills"), make.registration(event)
    corrections.correct_answers(HOST, person, {}, {pills: "Insulin"})
    assert [each.after for each in corrections.corrections_of(HOST, person)] == ["Insulin"]
    pills.privacy = Privacy.HEALTH
    assert corrections.corrections_of(HOST, person) == []
    wait(days=70)
    retention.forget_expired()
    assert session.scalars(sa.select(Correction)).all() == []


def test_a_corrected_address_gets_a_new_link_and_the_old_one_nothing(event, client):
    person, safety = unclaimed(event), make.registration(event, person=make.staff(event, "safety"))
    old_link = links.make_link(person.account).rpartition("/")[2]
    mails.mail_status(person)
    old_ticket = codes.live_codes([person.id], CodeKind.TICKET)[person.id]
    organiser, page = client(make.staff(event, "organiser")), f"/events/{event.slug}/roster/{person.id}"
    shown = organiser.post(f"{page}/address", data={"email": "Livia@Example.org"}, follow_redirects=True).text
    assert "Was: <bdi>livia@exmaple.org" in shown
    with pytest.raises(NotFound):
        links.live_link(old_link)
    [claim] = mails_to(person)
    secret = re.search(r"/account/link/(\S+)", claim.body)[1]
    assert (claim.address, links.live_link(secret).account) == ("livia@example.org", person.account)
    assert old_ticket.revoked_at
    assert "address of Livia" in mails_to(safety)[0].body


def test_importing_the_file_with_the_old_address_again_adds_nobody(event):
    file = "Name,Email,Date of birth\nLivia Drusilla,livia@exmaple.org,1990-05-17\n"
    imported(event, file)
    corrections.correct_address(HOST, roster(event)["livia"], "drusilla@example.org")
    corrections.correct_answers(HOST, roster(event)["drusilla"], {"name": "Julia Augusta"}, {})
    imported(event, file)
    assert {key: each.name for key, each in roster(event).items()} == {"drusilla": "Julia Augusta"}


def test_a_claimed_address_stays(event):
    with pytest.raises(Conflict, match="claimed"):
        corrections.correct_address(HOST, make.registration(event), "other@example.org")


def test_an_address_cannot_become_another_accounts(event):
    with pytest.raises(Conflict, match="cannot be given"):
        corrections.correct_address(HOST, unclaimed(event), make.account().email)


@pytest.mark.parametrize(
    "use_elsewhere",
    [
        lambda event, account: make.registration(make.event(event.campaign), person=account),
        lambda event, account: make.staff(event, "safety", person=account),
    ],
    ids=["another event", "a staff role"],
)
def test_an_organiser_gains_nothing_beyond_their_event_by_changing_an_address(event, use_elsewhere):
    person = unclaimed(event)
    use_elsewhere(event, person.account)
    with pytest.raises(Conflict, match="also in use"):
        corrections.correct_address(make.staff(event, "organiser"), person, "mine@example.org")
