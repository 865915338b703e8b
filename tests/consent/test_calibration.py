import re
from collections import Counter

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from larp.accounts.models import HOST
from larp.audit.models import AuditEntry
from larp.consent import agreements, calibration, calibration_totals
from larp.consent.limits import ANSWERS
from larp.database import session
from larp.events.ingredients import IngredientDetails, add_ingredient
from larp.events.models import Staff
from larp.foundation.errors import Forbidden, Refused
from larp.recasting import consent_changes
from larp.registration.models import Registration, Status
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.consent import calibrate, cases_for, mail_to


def limits(registration):
    return calibration.limits_of(registration.event)[registration.id]


def ticked(page):
    tags = re.findall(r"<input[^>]* checked[^>]*>", page.text)
    return [tuple(re.search(rf' {name}="([^"]*)"', tag)[1] for name in ("name", "value")) for tag in tags]


def unclaimed(event):
    return make.registration(event, person=make.account(password_hash=None, proven_at=None))


def test_mystical_rome_supplies_the_topics(event):
    expected = ["violence", "gore", "romance", "sexual-content", "drugs", "slavery", "torture", "profanity"]
    assert [each.topic for each in event.ingredients] == expected


def test_each_answer_has_its_limit(ada):
    for answer, limit in {"want": 3, "fine": 3, "ask": 2, "off-screen": 1, "no": 0}.items():
        calibrate(ada, gore=answer)
        assert limits(ada)["gore"] == limit


def test_nothing_is_preselected_and_silence_is_never_a_yes(client, event, ada):
    browser, url = client(ada.account), f"/events/{event.slug}/me/limits"
    assert ticked(browser.get(url)) == []
    assert browser.post(url, data={"topic-gore": "fine"}).status_code == 303
    assert ticked(browser.get(url)) == [("topic-gore", "fine")]
    assert "gore" in limits(ada)
    assert "torture" not in limits(ada)


def test_an_unknown_topic_or_answer_is_refused(client, event, ada):
    for answers in ({"gore": "yes"}, {"dancing": "fine"}, {"gore:sideways": "fine"}):
        with pytest.raises(Refused):
            calibrate(ada, **answers)
    assert client(ada.account).post(f"/events/{event.slug}/me/limits", data={"topic-gore": "yes"}).status_code == 422
    assert limits(ada) == {}


def test_the_strictest_side_counts_for_the_whole_topic(client, event, ada):
    sent = {"topic-torture": "fine", "topic-torture:to-me": "no", "topic-torture:by-me": "", "topic-gore:by-me": "want"}
    client(ada.account).post(f"/events/{event.slug}/me/limits", data=sent)
    assert [limits(ada)[key] for key in ("torture", "torture:to-me", "torture:by-me")] == [0, 0, 3]
    assert [limits(ada)[key] for key in ("gore", "gore:by-me", "gore:witnessed")] == [0, 3, 0]


def test_physical_contact_is_apart_from_the_fiction(client, event, ada):
    sent = {"topic-romance": "want", "contact-close": "no"}
    client(ada.account).post(f"/events/{event.slug}/me/limits", data=sent)
    assert limits(ada)["romance"] == 3
    assert calibration.read(ada.account, ada).contact == {"close": "no"}


def test_a_player_is_told_of_an_unavoidable_topic_past_their_limit(client, event, ada):
    for each in event.ingredients:
        each.avoidable, each.strength = each.topic != "slavery", 2
    calibrate(ada, slavery="off-screen")
    assert "This event goes past" in client(ada.account).get(f"/events/{event.slug}/me/limits").text
    calibrate(ada, slavery="ask")
    assert "This event goes past" not in client(ada.account).get(f"/events/{event.slug}/me/limits").text


@on_both_databases
def test_a_topic_added_later_starts_unanswered_and_players_are_asked(event, organiser):
    player = casting.player(event)

    def uncalibrated():
        return session.scalars(sa.select(Registration).where(calibration.is_uncalibrated(event))).all()

    assert uncalibrated() == []
    add_ingredient(organiser, event, "Plague", IngredientDetails(summary="", strength=2, avoidable=True))
    agreements.ingredients_changed(organiser, event)
    assert uncalibrated() == [player]
    assert "gore" in limits(player)
    assert "plague" not in limits(player)
    assert "new topic" in mail_to(player.account)[-1].body


def test_a_removed_topic_leaves_no_consent_behind(event, ada, organiser):
    calibrate(ada, profanity="want")
    event.ingredients.pop()
    agreements.ingredients_changed(organiser, event)
    assert limits(ada) == {}


def test_answers_from_a_past_event_count_only_once_confirmed(client, event, ada):
    calibrate(ada, gore="want")
    later = make.registration(make.event(event.campaign), person=ada.account)
    browser, url = client(ada.account), f"/events/{later.event.slug}/me/limits"
    assert ticked(browser.get(url)) == []
    filled_in = ticked(browser.get(f"{url}?carry=1"))
    assert (filled_in, limits(later)) == ([("topic-gore", "want")], {})
    browser.post(f"{url}?carry=1", data=dict(filled_in))
    assert limits(later)["gore"] == 3


def test_tightening_after_casting_tells_casters_and_the_safety_team(client, event, safety, run_jobs, wait):
    caster, player = make.staff(event, "caster"), casting.player(event, "Ada Quill")
    casting.roles.remove_open_seats(HOST, event)
    casting.written_role(event, "The Lictor", content={"torture": 3})
    casting.publish(event)
    event.deadline = event.created_at
    wait(days=1)
    client(player.account).post(f"/events/{event.slug}/me/limits", data={"topic-torture": "ask"})
    run_jobs()
    assert "Ada Quill" in cases_for(safety, event)[0].text
    for member in (caster, safety):
        assert mail_to(member)
        assert not any("Ada" in mail.body or "orture" in mail.body for mail in mail_to(member))


def test_no_staff_role_can_change_a_limit(event, ada):
    with pytest.raises(Forbidden):
        consent_changes.calibrate(make.staff(event, *Staff), ada, {"gore": "fine"})


def test_between_imports_the_stricter_wins_and_a_blank_changes_nothing(event):
    person = unclaimed(event)
    calibration.merge_imported(HOST, event, {person.id: {"gore": "ask", "drugs": "fine", "romance": "want"}})
    calibration.merge_imported(HOST, event, {person.id: {"gore": "want", "drugs": "no"}})
    assert calibration.answers_of(event)[person.id] == {"gore": "ask", "drugs": "no", "romance": "want"}


def test_neither_an_import_nor_undoing_it_changes_a_claimed_account(event, ada):
    calibrate(ada, gore="ask")
    calibration.merge_imported(HOST, event, {ada.id: {"gore": "no", "drugs": "want"}})
    calibration.restore_imported(HOST, event, {ada.id: {}})
    assert calibration.answers_of(event)[ada.id] == {"gore": "ask"}
    assert calibration.carried_over(ada.account, ada).answers == {"drugs": "want"}


@pytest.mark.parametrize("roles", [["caster"], ["safety"], ["organiser", "director", "medic", "kitchen", "door"]])
def test_only_casters_and_the_safety_team_read_answers_and_it_is_logged(client, event, ada, roles):
    calibrate(ada, gore="off-screen")
    member, allowed = make.staff(event, *roles), "organiser" not in roles
    for path in ("people?q=ÁDA", f"people/{ada.id}"):
        assert ("Off-screen only" in client(member).get(f"/events/{event.slug}/limits/{path}").text) == allowed
    read = session.scalars(sa.select(AuditEntry.subject_id).filter_by(action="read.calibration", actor_id=member.id))
    assert set(read) == ({None, ada.account_id} if allowed else set())


def test_an_edit_that_changes_who_fits_is_logged_without_the_answer(ada):
    calibrate(ada, gore="fine")
    calibrate(ada, gore="want")
    calibrate(ada, gore="no")
    logged = session.scalars(sa.select(AuditEntry).filter_by(action=calibration.CHANGED))
    assert [each.detail for each in logged] == [{}, {}]


def test_the_card_is_only_for_those_who_ask(client, event, ada):
    browser, mine = client(ada.account), f"/events/{event.slug}/me"
    browser.post(f"{mine}/limits", data={"topic-gore": "off-screen"})
    assert "Off-screen only" not in browser.get(f"{mine}/card").text
    browser.post(f"{mine}/limits", data={"topic-gore": "off-screen", "card": "y"})
    assert "Off-screen only" in browser.get(f"{mine}/card").text


def test_totals_need_five_people_and_never_move_for_fewer(client, event, organiser):
    def gore():
        tally = calibration_totals.totals(organiser, event)
        return tally and tally.at_least["gore"]

    players = [casting.player(event) for _ in range(4)]
    assert gore() is None
    players += [casting.player(event) for _ in range(10)]
    assert gore() == {"fine": 5}
    players.append(casting.player(event))
    assert gore() == {"fine": 5}
    players += [casting.player(event) for _ in range(5)]
    assert gore() == {"fine": 15}
    players[0].status = Status.CANCELLED
    calibrate(players[1], gore="no")
    assert gore() == {"fine": 15}
    assert "15+" in client(organiser).get(f"/events/{event.slug}/limits").text


@given(st.lists(st.sampled_from(list(ANSWERS)), max_size=60))
def test_no_total_is_under_five_and_subtraction_finds_none(answers):
    shown, true = calibration_totals.rounded_counts([{"gore": each} for each in answers], "gore"), Counter(answers)
    assert all(5 <= count <= true[answer] and count % 5 == 0 for answer, count in shown.items())
    assert not shown or len(answers) - sum(shown.values()) >= 5


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ({"gore": "fine", "drugs": "no"}, {"gore": "no", "drugs": "no"}),
        ({"gore": "no", "gore:by-me": "fine", "torture": "want"}, {"gore": "no", "drugs": "ask"}),
        (
            {"drugs": "fine", "drugs:to-me": "no"},
            {"gore": "no", "drugs:to-me": "no", "drugs:by-me": "ask", "drugs:witnessed": "ask"},
        ),
    ],
)
def test_answers_from_a_stale_page_tighten_limits_and_loosen_none(event, ada, sent, kept):
    consent_changes.calibrate(ada.account, ada, {"gore": "fine", "drugs": "ask"}, {"close": "fine"})
    old_page = calibration.version_of(calibration.read(ada.account, ada))
    consent_changes.calibrate(ada.account, ada, {"gore": "no"}, {"close": "no"})
    assert not consent_changes.calibrate(ada.account, ada, sent, {"close": "fine"}, drawn_from=old_page)
    saved = calibration.read(ada.account, ada)
    assert (saved.answers, saved.contact) == (kept, {"close": "no"})
    assert consent_changes.calibrate(ada.account, ada, {"gore": "fine"}, drawn_from=calibration.version_of(saved))
    assert saved.answers["gore"] == "fine"


def test_a_stale_limits_page_says_what_stands_and_a_fresh_one_loosens(client, event, ada):
    browser, url = client(ada.account), f"/events/{event.slug}/me/limits"

    def version():
        return re.search(r'name="limits_version"[^>]*value="([^"]*)"', browser.get(url).text)[1]

    calibrate(ada, gore="fine")
    old_tab = version()
    calibrate(ada, gore="no")
    page = browser.post(url, data={"topic-gore": "fine", "limits_version": old_tab}, follow_redirects=True)
    assert "the stricter answer stands" in page.text
    assert calibration.answers_of(event)[ada.id] == {"gore": "no"}
    browser.post(url, data={"topic-gore": "fine", "limits_version": version()})
    assert calibration.answers_of(event)[ada.id] == {"gore": "fine"}
