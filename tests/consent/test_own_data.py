import json
from datetime import timedelta

from larp.consent import agreements, calibration, cases, casework, flags, own_data
from larp.consent.visibility import desk_view_for
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.consent import calibrate, cases_for, flag, report


def test_a_download_holds_what_they_said_and_nothing_said_of_them(client, event, ada, bruno, safety):
    untouched = own_data.export(bruno.account)
    calibrate(ada, gore="ask")
    agreements.accept(ada.account, ada)
    flag(ada, "bruno velez", "concern", "He shouted.")
    report(ada.account, event, "He pushed me.", names=["bruno velez"])
    casework.add_note(safety, event, cases_for(safety, event)[0].key, "The team's own note.")
    assert own_data.export(bruno.account) == untouched
    hers = json.dumps(own_data.export(ada.account), ensure_ascii=False)
    assert all(
        text in hers for text in ('"gore": "ask"', '"version": 1', "bruno velez", "He shouted.", "He pushed me.")
    )
    case_page = client(safety).get(f"/events/{event.slug}/safety/cases/{cases_for(safety, event)[0].key}").text
    assert ("own note" in case_page, bruno.name) == (True, "Bruno Vélez")
    assert "own note" not in hers
    assert "Vélez" not in hers


def test_erasure_takes_their_answers_and_leaves_the_team_its_cases(event, ada, bruno, safety):
    calibrate(ada, gore="ask")
    agreements.accept(ada.account, ada)
    flag(ada, bruno.name, "concern", "He shouted.")
    own_data.erase(ada.account)
    nothing = {"event": event.slug, "calibration": None, "agreements": [], "photo_consent": False}
    assert own_data.export(ada.account) == {"events": [nothing], "flags": [], "told_to_the_safety_team": []}
    [case] = cases_for(safety, event)
    assert (case.text, case.reporter_id, flags.kept_apart(event)) == ("He shouted.", None, set())


@on_both_databases
def test_limits_are_forgotten_unless_kept_for_the_next_event(event, ada, bruno):
    later = make.event(event.campaign, starts_at=event.starts_at + timedelta(days=200))
    for each in (ada, bruno):
        calibrate(each, gore="ask")
    calibration.save_wishes(ada.account, ada, card=False, keep_for_next=True)
    own_data.forget_calibration(event)
    assert calibration.answers_of(event) == {ada.id: {"gore": "ask"}, bruno.id: {}}
    again = make.registration(later, person=ada.account)
    calibrate(again, gore="no")
    own_data.forget_calibration(event)
    assert (calibration.answers_of(event)[ada.id], calibration.answers_of(later)[again.id]) == ({}, {"gore": "no"})


@on_both_databases
def test_an_erased_name_leaves_the_desks_notices_even_after_a_renaming_and_no_other_name_does(event, safety):
    ann, _mary_ann = (make.registration(event, name) for name in ("Ann Lee", "Mary Ann Lee"))
    notice = cases.tell_safety_team(event, "Ann Lee and Mary Ann Lee both sleep in The Loft.")
    casework.add_note(safety, event, notice.key, "Spoke to Ann Lee.")
    ann.name = "Someone Else"
    own_data.erase(ann.account)
    _case, [note] = casework.read(desk_view_for(safety, event), notice.key)
    assert (notice.text, note.text) == (
        "An erased account and Mary Ann Lee both sleep in The Loft.",
        "Spoke to Ann Lee.",
    )
    assert list(notice.mentions.values()) == ["Mary Ann Lee"]
