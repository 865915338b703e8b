import re
from datetime import time

import pytest
import sqlalchemy as sa

from larp.consent import access_log, alerts, cases, casework, flag_review, flags
from larp.consent.models import Case, Decision
from larp.consent.report_readers import Readers
from larp.consent.visibility import desk_view_for
from larp.database import session
from larp.events import staffing
from larp.events.models import Staff
from larp.events.rights import DESK
from tests.support import make
from tests.support.app import counted_queries, on_both_databases
from tests.support.backups import kept_tables
from tests.support.consent import cases_for, flag, mail_to, pair, report, team_of

LISTS = ("", "?show=closed", "?show=refused", "/to-match", "/flags")


def desk_as_seen(browser, event):
    pages = [browser.get(f"/events/{event.slug}/safety{path}") for path in LISTS]
    assert {page.status_code for page in pages} == {200}
    return [re.sub(r'csrf.token".*', "", page.text) for page in pages]


def logged_for(member, event):
    return session.scalars(access_log.entries(desk_view_for(member, event))).all()


def every_row():
    session.commit()
    return {(table.name, repr(row)): row for table in kept_tables() for row in session.execute(table.select())}


def test_the_desk_is_for_the_safety_team_alone(client, event):
    browser = client(make.staff(event, *set(Staff) - set(DESK)))
    assert {browser.get(f"/events/{event.slug}/safety{path}").status_code for path in (*LISTS, "/log")} == {403}


@pytest.mark.slow
@on_both_databases
def test_the_person_named_sees_no_trace_whatever_their_role(client, event, ada, safety):
    named = make.staff(event, *Staff, person=make.account("Livia Stroud"))
    browser = client(named)
    before, logged = desk_as_seen(browser, event), logged_for(named, event)

    others = team_of(event, but=[named])
    raised = [flag(ada, "Livia Stroud"), flag(ada, "Livia Strood", "concern", "", others), flag(ada, "livia")]
    raised.append(flag(ada, "Somebody Else", "concern", "Livia Stroud watched.", others))
    report(ada.account, event, "She struck me.", others, names=["L. Stroud"])
    report(ada.account, event, "It was Livia Stroud.", others, anonymous=True)
    report(ada.account, event, "Her friend did it.", Readers([safety.id]))
    second_contact = make.staff(event, "second-contact")
    assert "Livia Stroud" in client(second_contact).get(f"/events/{event.slug}/safety/flags").text
    cases.log_refused_move(safety, event, "A move was refused.", about=[named.id])
    alerts.announce_waiting()
    keys = [case.key for case in cases_for(safety, event)]
    assert len(keys) == 5
    for key in keys:
        client(safety).get(f"/events/{event.slug}/safety/cases/{key}")
        casework.add_note(safety, event, key, "Spoke to them.")
    casework.set_closed(safety, event, keys[-1], True)
    casework.erase(safety, event, keys[-1])

    assert logged_for(named, event) == logged
    assert desk_as_seen(browser, event) == before
    assert mail_to(named) == []
    for path in [*(f"cases/{key}" for key in keys), *(f"flags/{each.key}" for each in raised)]:
        assert browser.get(f"/events/{event.slug}/safety/{path}").status_code == 404
    assert "Erased a case" in client(safety).get(f"/events/{event.slug}/safety/log?show=changes").text


def test_someone_named_who_joins_the_team_later_does_not_see_it(event, ada, safety):
    report(ada.account, event, "It was Livia Stroud.")
    flag(ada, "Livia Stroud", "concern")
    named = make.staff(event, "safety", person=make.account("Livia Stroud"))
    assert (len(cases_for(safety, event)), cases_for(named, event)) == (2, [])


def test_a_member_does_not_see_whether_their_own_flag_matched(client, event, bruno, safety):
    sunniva = make.registration(event, person=safety)
    before = desk_as_seen(client(safety), event)
    flag(sunniva, bruno.name, "concern")
    assert desk_as_seen(client(safety), event) == before


def test_the_team_can_shut_a_colleague_out_of_a_case(client, event, ada, safety):
    colleague = make.staff(event, "safety")
    case = report(ada.account, event, "The tall one on your team was rude.")
    client(safety).post(f"/events/{event.slug}/safety/cases/{case.key}/notes", data={"keep_out": colleague.id})
    assert alerts.list_readers(event, [case]) == [safety]


def test_an_anonymous_report_leaves_no_trace_of_its_sender_or_its_hour(client, event, ada, safety, caplog):
    caplog.set_level("DEBUG", "larp")
    before = every_row()
    sent = {"text": "A real knife was drawn.", "anonymous": "y", "readers": safety.id}
    page = client(ada.account).post(f"/events/{event.slug}/report", data=sent, follow_redirects=True)
    assert "Only those whom you chose" in page.text
    assert "real knife" not in page.text
    new = {key: row for key, row in every_row().items() if key not in before}
    assert sorted(table for table, _row in new) == ["reader_choice", "safety_case"]
    assert {event.local(row.created_at).time() for row in new.values()} == {time(0)}
    assert (cases_for(safety, event), caplog.text) == ([], "")
    alerts.announce_waiting()
    alerts.announce_waiting()
    [case] = cases_for(safety, event)
    assert case.reporter_id is None
    [mail] = mail_to(safety)
    assert "real knife" in client(safety).get(f"/events/{event.slug}/safety/cases/{case.key}").text
    assert "knife" not in mail.body


def test_an_anonymous_report_changes_no_desk_before_the_hour_unless_it_is_urgent(client, event, ada, safety, contact):
    desks = [client(safety), client(contact)]
    before = [desk_as_seen(each, event) for each in desks]
    sent = {"text": "A real knife was drawn.", "anonymous": "y", "readers": safety.id}
    page = client(ada.account).post(f"/events/{event.slug}/report", data=sent, follow_redirects=True)
    assert "can read it. It reaches them on the next hour" in page.text
    assert [desk_as_seen(each, event) for each in desks] == before
    client(ada.account).post(f"/events/{event.slug}/report", data=sent | {"text": "Come now.", "urgent": "y"})
    assert [(case.text, case.reporter_id) for case in cases_for(safety, event)] == [("Come now.", None)]
    assert (desk_as_seen(desks[0], event) != before[0], len(mail_to(safety))) == (True, 1)


def test_reports_and_the_staff_list_are_for_those_who_take_part(client, event, ada, safety):
    stranger = client(make.account())
    assert stranger.post(f"/events/{event.slug}/report", data={"text": "Spam"}).status_code == 403
    assert stranger.get(f"/events/{event.slug}/who-sees-what").status_code == 403
    assert "Sunniva Okoro" in client(ada.account).get(f"/events/{event.slug}/who-sees-what").text


def test_an_organiser_who_takes_the_safety_role_tells_the_team_and_opens_no_earlier_case(
    client, event, ada, bruno, safety, organiser, wait
):
    flag(ada, bruno.name, "concern")
    flag(ada, bruno.name)
    unmatched = flag(ada, "Nobody Atall")
    report(ada.account, event, "Earlier.", anonymous=True)
    wait(minutes=1)
    staffing.invite(organiser, event, organiser.email, "", [Staff.SAFETY])
    assert "Otto Marsh gave Otto Marsh" in mail_to(safety)[-1].body
    assert "Gave a role: Safety team" in client(safety).get(f"/events/{event.slug}/safety/log").text
    assert cases_for(organiser, event) == []
    assert session.scalars(flag_review.list_flags(desk_view_for(organiser, event), to_match=False)).all() == [unmatched]
    later = report(ada.account, event, "Later.", anonymous=True)
    alerts.announce_waiting()
    assert cases_for(organiser, event) == [later]


def test_the_team_of_another_event_sees_nothing(event, ada):
    report(ada.account, event, "Something happened.")
    other = make.event(event.campaign)
    assert cases_for(make.staff(other, "safety"), other) == []


def test_reading_a_case_or_a_flag_is_logged(client, event, ada, safety):
    raised = flag(ada, "Somebody", "concern")
    [case] = cases_for(safety, event)
    for path in (f"cases/{case.key}", f"flags/{raised.key}", "flags"):
        assert client(safety).get(f"/events/{event.slug}/safety/{path}").status_code == 200
    read = [each.detail for each in logged_for(safety, event) if each.action == "read.flags"]
    assert read == [{}, {"flag": raised.key}, {"case": case.key}]


def test_erasing_a_case_ends_neither_its_flag_nor_who_is_kept_out(event, ada, bruno, safety):
    kept_out = make.staff(event, "safety")
    raised = flag(ada, bruno.name, "concern", "Private words.", Readers([safety.id]))
    [case] = cases_for(safety, event)
    casework.decide(safety, event, case.key, Decision.KEEP_APART)
    casework.set_closed(safety, event, case.key, True)
    casework.erase(safety, event, case.key)
    assert (case.text, casework.read(desk_view_for(safety, event), case.key)[1]) == ("", [])
    assert flags.kept_apart(event) == {pair(ada, bruno)}
    assert session.scalars(flag_review.list_flags(desk_view_for(kept_out, event), to_match=False)).all() == []
    flags.withdraw(ada.account, ada, raised.key)
    casework.erase(safety, event, case.key)
    assert session.scalars(sa.select(Case)).all() == []


def test_staff_pages_make_as_many_queries_for_many_people_as_for_few(client, event, safety):
    def queries_with_more(people):
        for _ in range(people):
            player = make.registration(event)
            flag(player, f"Persun {player.id}", "concern")
        paths = ["limits/people", "safety/log", *(f"safety{path}" for path in LISTS)]
        browser, slug = client(safety), event.slug
        with counted_queries() as statements:
            assert {browser.get(f"/events/{slug}/{path}").status_code for path in paths} == {200}
        return len(statements)

    assert queries_with_more(2) == queries_with_more(12)
