import re

import pytest

from larp.accounts.models import HOST
from larp.consent import casework, flag_review, flags
from larp.consent.models import Decision
from larp.consent.report_readers import Readers
from larp.consent.visibility import desk_view_for
from larp.database import add
from larp.events.models import Staff
from larp.foundation.errors import Conflict, Forbidden
from larp.lodging import beds
from larp.lodging.models import Room, RoomKind
from larp.recasting import consent_changes
from larp.registration.models import Status
from larp.signup import giving_places, waiting_list
from tests.support import casting, make
from tests.support.consent import cases_for, flag, mail_to, pair


@pytest.mark.parametrize("kind", ["keep-apart", "cannot-attend", "concern"])
def test_an_exact_name_applies_at_once_to_everyone_who_has_it(event, ada, bruno, kind):
    namesake = make.registration(event, "Bruno Velez")
    flag(ada, "  bruno   VELEZ ", kind)
    assert flags.kept_apart(event) == {pair(ada, bruno), pair(ada, namesake)}
    assert not flags.has_unseen(event)


def test_play_with_is_only_a_wish(event, ada, bruno):
    flag(ada, bruno.name, "play-with")
    assert (flags.play_with(event), flags.kept_apart(event)) == ({(ada.id, bruno.id)}, set())


def test_the_author_sees_the_same_whether_or_not_the_name_matched(client, event, ada, bruno, safety):
    def pages_after_flagging(name):
        browser, url = client(ada.account), f"/events/{event.slug}/me/flags"
        sent = {"keep_apart": name, "kind": "concern", "name": name, "readers": safety.id}
        shown = browser.post(url, data=sent, follow_redirects=True).text + browser.get(f"/events/{event.slug}/me").text
        own = [each.key for each in flags.own_flags(ada.account, ada)]
        assert (len(own), shown.count(name)) == (2, 2)
        browser.post(url, data={"withdraw": own})
        return re.sub("|".join([name, *own, 'csrf.token".*']), "", shown)

    assert pages_after_flagging("Bruno Vélez") == pages_after_flagging("Nobody Atall")
    assert mail_to(ada.account) == mail_to(bruno.account) == []


def test_the_form_lists_no_player_and_says_what_a_caster_may_work_out(client, event, ada, bruno):
    page = client(ada.account).get(f"/events/{event.slug}/me/flags").text
    assert "Bruno" in client(make.staff(event, "organiser")).get(f"/events/{event.slug}/roster").text
    assert "Bruno" not in page
    assert "may work out which two people" in page


def test_a_form_that_fails_keeps_what_was_typed_and_saves_none_of_it(client, event, ada):
    sent = {"keep_apart": "Bruno Vélez", "text": "He followed me."}
    page = client(ada.account).post(f"/events/{event.slug}/me/flags", data=sent)
    assert page.status_code == 422
    assert all(text in page.text for text in sent.values())
    assert flags.own_flags(ada.account, ada) == []


def test_no_cast_is_published_until_the_team_has_seen_each_unmatched_flag(client, event, safety):
    ada, bruno = casting.player(event, "Ada Quill"), casting.player(event, "Bruno Vélez")
    misspelt, absent = flag(ada, "Bruno Velis"), flag(ada, "Nobody Atall")
    browser, base = client(safety), f"/events/{event.slug}/safety"
    assert "Bruno Vélez" in browser.get(f"{base}/to-match").text
    browser.post(f"{base}/flags/{misspelt.key}/match", data={"account_id": bruno.account_id})
    assert flags.kept_apart(event) == {pair(ada, bruno)}
    with pytest.raises(Conflict, match="safety team"):
        casting.publish(event)
    browser.post(f"{base}/flags/seen", data={"key": absent.key})
    assert len(casting.publish(event)) == 2


def test_a_flag_cannot_be_matched_to_a_stranger(client, event, ada, safety):
    url = f"/events/{event.slug}/safety/flags/{flag(ada, 'Somebody').key}/match"
    for account_id in (make.account().id, 10**30, "x"):
        assert client(safety).post(url, data={"account_id": account_id}).status_code == 404


def test_a_match_binds_for_the_whole_campaign_through_any_renaming(event, ada, bruno):
    flag(ada, bruno.name)
    bruno.name = bruno.account.name = "Someone Else"
    later, elsewhere = make.event(event.campaign), make.event()
    again = [make.registration(later, person=each.account) for each in (ada, bruno)]
    for each in (ada, bruno):
        make.registration(elsewhere, person=each.account)
    assert (flags.kept_apart(later), flags.kept_apart(elsewhere)) == ({pair(*again)}, set())


@pytest.mark.parametrize("way", ["entered by staff", "offer"])
def test_getting_a_place_checks_the_flags_again(event, ada, safety, way):
    flag(ada, "Bruno Vélez", "cannot-attend")
    [case] = cases_for(safety, event)
    casework.decide(safety, event, case.key, Decision.NOT_TOGETHER)
    casework.set_closed(safety, event, case.key, True)
    bruno = make.registration(event, "Bruno Vélez", status=Status.WAITING if way == "offer" else Status.DRAFT)
    giving_places.give_places(HOST, event, [bruno]) if way != "offer" else waiting_list.move_waiting_list(event)
    bruno.name = "Someone Else"
    assert flags.kept_apart(event) == {pair(ada, bruno)}
    assert (case.closed_at, len(mail_to(safety))) == (None, 2)


def test_the_two_in_a_case_are_kept_apart_until_the_team_decides(client, event, ada, bruno, safety):
    flag(ada, bruno.name, "concern", "He shouted at me.")
    [case] = cases_for(safety, event)
    with pytest.raises(Conflict):
        casework.set_closed(safety, event, case.key, True)
    client(safety).post(f"/events/{event.slug}/safety/cases/{case.key}/decide", data={"decision": "no-restriction"})
    assert flags.kept_apart(event) == set()
    flag(ada, bruno.name, "concern", "And again today.")
    assert flags.kept_apart(event) == {pair(ada, bruno)}


def test_no_staff_action_ends_a_keep_apart_flag(event, ada, bruno):
    everything = make.staff(event, *Staff)
    raised = flag(ada, bruno.name)
    flag(ada, bruno.name, "concern")
    with pytest.raises(Forbidden):
        flags.withdraw(everything, ada, raised.key)
    with pytest.raises(Conflict):
        flag_review.dismiss_guess(everything, event, raised.key, bruno.account_id)
    flag_review.mark_seen(everything, event, [raised.key])
    casework.decide(everything, event, cases_for(everything, event)[0].key, Decision.NO_RESTRICTION)
    flags.remove_imported(everything, event, [raised.id])
    assert flags.kept_apart(event) == {pair(ada, bruno)}
    flags.withdraw(ada.account, ada, raised.key)
    assert flags.kept_apart(event) == set()


def test_imported_flags_add_up_and_leave_a_claimed_account_alone(event, ada, bruno):
    person = make.registration(event, person=make.account(password_hash=None, proven_at=None))
    first = consent_changes.import_flags(
        HOST, event, [(person, "keep-apart", ada.name), (ada, "keep-apart", bruno.name)]
    )
    consent_changes.import_flags(HOST, event, [(person, "keep-apart", bruno.name), (person, "keep-apart", ada.name)])
    assert flags.kept_apart(event) == {pair(person, ada), pair(person, bruno)}
    flags.remove_imported(HOST, event, first)
    assert flags.kept_apart(event) == {pair(person, bruno)}


@pytest.mark.parametrize(
    "line",
    ["Bruno Vélez, Cai Rusk", "Bruno Vélez and Cai Rusk", "Bruno Vélez; Cai Rusk", "Bruno Vélez / Cai Rusk,"],
)
@pytest.mark.parametrize("kind", ["keep-apart", "concern"])
def test_each_name_on_a_line_gets_a_flag(event, ada, bruno, safety, line, kind):
    flag(ada, line, kind)
    cai = make.registration(event, "Cai Rusk")
    assert flags.kept_apart(event) == {pair(ada, bruno), pair(ada, cai)}
    assert [each.name for each in flags.own_flags(ada.account, ada)] == ["Bruno Vélez", "Cai Rusk"]


def test_a_full_name_after_a_first_name_applies_at_once(event, ada, bruno):
    flag(ada, "Cai, Bruno Vélez")
    assert flags.kept_apart(event) == {pair(ada, bruno)}


def test_a_name_that_holds_a_separator_still_applies_at_once(event, ada):
    people = [make.registration(event, name) for name in ("Rook & Raven", "Juan Cruz, Jr.", "Cruz, Ana")]
    for each in people:
        flag(ada, each.name)
    assert flags.kept_apart(event) == {pair(ada, each) for each in people}


def test_a_line_that_may_list_several_people_waits_until_the_team_has_finished_with_it(event, ada, bruno, safety):
    cai, raised = make.registration(event, "Cai Rusk"), flag(ada, "Bruno, Cai")
    for each in (bruno, cai):
        assert flag_review.count_waiting(desk_view_for(safety, event))["flags"] == 1
        flag_review.match(safety, event, raised.key, each.account_id)
    flag_review.mark_seen(safety, event, [raised.key])
    assert flag_review.count_waiting(desk_view_for(safety, event))["flags"] == 0
    assert flags.kept_apart(event) == {pair(ada, bruno), pair(ada, cai)}


@pytest.mark.parametrize("kind", ["cannot-attend", "concern"])
def test_a_serious_flag_with_no_name_is_refused(client, event, ada, safety, kind):
    page = client(ada.account).post(f"/events/{event.slug}/me/flags", data={"kind": kind})
    assert (page.status_code, "Type the person" in page.text) == (422, True)


@pytest.mark.parametrize("typed", ["Bruno Vélez", "Bruno Velis"])
@pytest.mark.parametrize("way", ["typed", "imported"])
def test_a_flag_that_comes_after_publishing_alerts_the_team_matched_or_not(client, event, safety, typed, way):
    ada = casting.player(event, "Ada Quill", person=make.account(password_hash=None, proven_at=None))
    casting.player(event, "Bruno Vélez"), flag(ada, casting.player(event, "Cai Rusk").name)
    casting.publish(event)
    assert mail_to(safety) == []
    for _twice in range(2):
        flag(ada, typed) if way == "typed" else consent_changes.import_flags(HOST, event, [(ada, "keep-apart", typed)])
    [mail] = mail_to(safety)
    assert "/safety/to-match" in mail.body
    assert "Bruno" not in mail.body
    page = client(safety).get(f"/events/{event.slug}/safety/to-match").text
    assert (typed in page, "Cai Rusk" in page) == (True, False)


def test_a_flag_that_breaks_a_cast_at_another_event_goes_to_its_safety_team(client, event, run_jobs):
    other = make.event(event.campaign)
    member = make.staff(other, "safety")
    casting.roles.remove_open_seats(HOST, other)
    ada, bruno = casting.player(other, "Ada Quill"), casting.player(other, "Bruno Vélez")
    for name in ("The Consul", "The Augur"):
        casting.written_role(other, name)
    casting.publish(other)
    flag(make.registration(event, person=ada.account), bruno.name)
    run_jobs()
    [notice] = cases_for(member, other)
    page = client(member).get(f"/events/{other.slug}/safety/cases/{notice.key}")
    assert f'href="/events/{other.slug}/who-moves"' in page.text


def test_a_flag_between_roommates_is_brought_to_those_who_may_know_of_it(event, ada, bruno, safety, run_jobs):
    kept_out = make.staff(event, "safety")
    room = add(Room(event_id=event.id, name="The Loft", kind=RoomKind.ROOM, beds=2))
    for each in (ada, bruno):
        beds.give_bed(HOST, each, room)
    flag(ada, bruno.name, "concern", readers=Readers([safety.id]))
    run_jobs()
    assert "The Loft" in cases_for(safety, event)[-1].text
    assert cases_for(kept_out, event) == mail_to(kept_out) == []
