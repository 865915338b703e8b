"""Every flag and report reaches someone who can act on it, or its author is told that it does not."""

import re

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting import drafts, flag_clashes
from larp.consent import alerts, flag_review, flags
from larp.consent.models import Case, Flag
from larp.consent.report_readers import Readers
from larp.consent.visibility import desk_view_for
from larp.database import session
from larp.events import staffing
from larp.events.models import Staff
from larp.events.rights import Privacy, grants_at
from larp.foundation.errors import Conflict
from larp.recasting import recast
from larp.registration.answer_checks import field_of
from larp.registration.questions import sections_of
from larp.signup.steps import section_key
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.consent import cases_for, flag, mail_to, pair, report
from tests.support.registration import question


@pytest.fixture
def send(client, event, ada):
    def post(path="report", **fields):
        return client(ada.account).post(f"/events/{event.slug}/{path}", data=fields, follow_redirects=True)

    return post


def flags_for(member, event):
    return session.scalars(sa.select(Flag).where(desk_view_for(member, event).flags())).all()


def stored_cases():
    return session.scalars(sa.select(Case)).all()


@pytest.mark.parametrize("path", ["report", "me/flags"])
def test_no_reader_is_preselected_and_one_must_be_chosen(client, send, event, ada, safety, contact, path):
    boxes = re.findall(r'<input[^>]*name="readers"[^>]*>', client(ada.account).get(f"/events/{event.slug}/{path}").text)
    assert (len(boxes), [box for box in boxes if "checked" in box]) == (3, [])
    page = send(path, text="He shouted.", kind="concern", name="Bruno Vélez")
    assert (page.status_code, "Choose who reads it" in page.text, stored_cases()) == (422, True, [])


@on_both_databases
def test_only_the_chosen_read_a_report_whoever_joins_later(send, event, safety, contact):
    colleague = make.staff(event, "safety")
    send(text="A real knife was drawn.", readers=contact.id)
    desk_staff = [safety, colleague, contact, make.staff(event, "safety"), make.staff(event, "second-contact")]
    assert [len(cases_for(each, event)) for each in desk_staff] == [0, 0, 1, 0, 0]
    assert [len(mail_to(each)) for each in desk_staff] == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    "written",
    [{"text": "Sunniva laughed at me."}, {"text": "It was Suniva's idea."}, {"text": "Rude.", "names": "S. Okoro"}],
)
def test_a_reporter_is_asked_before_a_report_goes_to_a_reader_whom_it_mentions(send, event, safety, written):
    page = send(readers=safety.id, **written)
    assert (page.status_code, "Sunniva Okoro may read it" in page.text, stored_cases()) == (422, True, [])
    assert send(readers=safety.id, despite_mention=safety.id, **written).status_code == 200
    assert len(cases_for(safety, event)) == 1


def test_a_report_cannot_be_sent_to_whom_it_is_about(send, safety):
    page = send(text="Rude.", names="Bruno Vélez, sunniva okoro", readers=safety.id, despite_mention=safety.id)
    assert (page.status_code, "so they cannot read it" in page.text, stored_cases()) == (422, True, [])


def test_a_similar_surname_hides_nothing(send, event):
    safiya = make.staff(event, "safety", person=make.account("Safiya Brook"))
    send(text="Tom Brooks pushed me.", names="Tom Brooks", readers=safiya.id)
    send("me/flags", keep_apart="Tom Brooks")
    assert (len(cases_for(safiya, event)), len(flags_for(safiya, event))) == (1, 1)


@pytest.mark.parametrize("path", ["report", "me/flags"])
def test_what_nobody_can_read_says_so_and_reaches_whoever_is_appointed(send, event, safety, organiser, path):
    page = send(path, text="She was cruel.", kind="concern", name=safety.name, names=safety.name, readers="later").text
    assert all(words in page for words in ("Nobody", "Turn to an organiser (Otto Marsh)"))
    contact = make.staff(event, "second-contact")
    for _twice in range(2):
        alerts.announce_waiting()
    assert [(len(cases_for(each, event)), len(mail_to(each))) for each in (safety, contact)] == [(0, 0), (1, 1)]


def test_a_later_member_whom_a_report_may_mention_reads_it_only_once_its_author_says_so(send, event, ada, wait):
    case = report(ada.account, event, "Livia saw it all.")
    wait(minutes=1)
    livia = make.staff(event, "safety", person=make.account("Livia Stroud"))
    assert cases_for(livia, event) == []
    send(f"report/{case.key}/readers", readers=livia.id, despite_mention=livia.id)
    assert cases_for(livia, event) == [case]


def test_nobody_is_sent_to_the_organiser_whom_they_name(send, event, organiser):
    make.staff(event, "safety", person=organiser)
    page = send("me/flags", keep_apart="Otto Marsh").text
    assert ("There is no organiser to send you to" in page, "Turn to an organiser" in page) == (True, False)


def test_nobody_is_sent_to_an_organiser_whom_their_report_mentions(send, event, organiser):
    page = send(text="Then Otto shouted at me.", readers="later").text
    assert ("There is no organiser to send you to" in page, "Turn to an organiser" in page) == (True, False)


def test_an_answer_for_the_safety_team_that_nobody_can_read_says_so(client, event, ada, safety, organiser):
    asked, browser = question(event, "Anyone to avoid?", privacy=Privacy.FLAGS), client(ada.account)
    step = section_key(sections_of(event)[0])
    path, warning = f"/events/{event.slug}/sign-up/{step}", "nobody can read it yet. Turn to an organiser (Otto Marsh)"

    def warned(answer):
        return warning in browser.post(path, data={field_of(asked): answer}, follow_redirects=True).text

    assert [warned("Bruno"), warned("Please keep Sunniva Okoro away from me.")] == [False, True]
    assert warning in browser.get(path).text
    make.staff(event, "second-contact")
    assert warning not in browser.get(path).text


def test_the_warning_does_not_tell_whether_a_name_matched(event, ada, bruno, organiser, wait):
    def warned():
        return [each.name for each in flags.list_unread(event, flags.own_flags(ada.account, ada))]

    flag(ada, "Bruno Vélez; Nobody Atall")
    assert warned() == ["Bruno Vélez", "Nobody Atall"]
    wait(minutes=1)
    staffing.invite(organiser, event, organiser.email, "", [Staff.SAFETY])
    assert warned() == []


def test_an_author_whose_last_reader_leaves_is_told_and_chooses_again(client, send, event, ada, safety, contact):
    case = report(ada.account, event, "He pushed me.", Readers([safety.id]))
    again = f"report/{case.key}/readers"
    assert send(again, readers=contact.id).status_code == 422
    staffing.revoke_role(HOST, event, next(each.id for each in grants_at(event) if each.role is Staff.SAFETY))
    for _twice in range(2):
        alerts.announce_waiting()
    assert (len(mail_to(ada.account)), cases_for(contact, event)) == (1, [])
    assert again in client(ada.account).get(f"/events/{event.slug}/report").text
    assert client(contact).get(f"/events/{event.slug}/{again}").status_code == 404
    send(again, readers=contact.id)
    assert cases_for(contact, event) == [case]


@on_both_databases
def test_the_second_contact_sees_what_is_about_the_team_and_nothing_else(event, ada, bruno, safety, contact):
    sunniva = make.registration(event, person=safety)
    ordinary, about_her, her_own = flag(ada, bruno.name), flag(ada, safety.name), flag(sunniva, bruno.name)
    about_him = flag(ada, contact.name)
    report(ada.account, event, "A loose step.")
    assert (set(flags_for(contact, event)), cases_for(contact, event)) == ({about_her, her_own}, [])
    assert set(flags_for(safety, event)) == {ordinary, about_him}


def test_the_second_contact_is_not_on_the_safety_team(event, safety, contact):
    for person, role in ((safety, Staff.SECOND_CONTACT), (contact, Staff.SAFETY)):
        for scope in (event, event.campaign):
            with pytest.raises(Conflict, match="cannot be on it"):
                staffing.invite(HOST, scope, person.email, "", [role])


@pytest.mark.parametrize("author_is_the_member", [False, True])
def test_a_misspelt_name_binds_nobody_until_the_second_contact_decides(
    event, ada, safety, contact, author_is_the_member
):
    sunniva = make.registration(event, person=safety)
    author, named, typed = (sunniva, ada, "Ada Quil") if author_is_the_member else (ada, sunniva, "Suniva Okoro")
    raised = flag(author, typed)
    assert (flags.kept_apart(event), flags.has_unseen(event), flags_for(safety, event)) == (set(), True, [])
    assert flag_review.count_waiting(desk_view_for(contact, event))["flags"] == 1
    flag_review.match(contact, event, raised.key, named.account_id)
    assert (flags.kept_apart(event), flags.has_unseen(event)) == ({pair(ada, sunniva)}, False)


@pytest.mark.parametrize(("answer", "binds"), [("yes", True), ("no", False)])
def test_an_author_is_asked_whether_a_similar_name_means_a_member(send, event, ada, safety, answer, binds):
    sunniva = make.registration(event, person=safety)
    asked = send("me/flags", keep_apart="Sunniva")
    assert (asked.status_code, flags.own_flags(ada.account, ada)) == (422, [])
    send("me/flags", keep_apart="Sunniva", **{re.search(r'name="(means-[^"]+)"', asked.text)[1]: answer})
    assert (flags.kept_apart(event) == {pair(ada, sunniva)}, len(flags_for(safety, event))) == (binds, int(not binds))


def test_a_members_name_beside_another_is_hidden_from_her_and_the_other_is_not_dropped(send, event, safety, contact):
    asked = send("me/flags", keep_apart="Suniva, Bo")
    send("me/flags", keep_apart="Suniva, Bo", **{re.search(r'name="(means-[^"]+)"', asked.text)[1]: "yes"})
    assert (flags_for(safety, event), flag_review.count_waiting(desk_view_for(contact, event))["flags"]) == ([], 1)


def cast_together(event, member):
    casting.roles.remove_open_seats(HOST, event)
    players = casting.player(event, "Ada Quill"), casting.player(event, person=member)
    for name in ("The Consul", "The Augur"):
        casting.written_role(event, name)
    casting.publish(event)
    casting.roles.restore_open_seats(HOST, event)
    return players


@pytest.mark.slow
def test_a_flag_on_the_only_member_goes_to_the_second_contact_who_chooses_who_moves(
    client, event, safety, contact, run_jobs
):
    ada, sunniva = cast_together(event, safety)
    flag(ada, safety.name)
    run_jobs()
    assert not any(each.proposal for each in drafts.drafts_of(event))
    assert flag_clashes.clashes_for(safety, event) == []
    [clash] = flag_clashes.clashes_for(contact, event)
    client(contact).post(f"/events/{event.slug}/who-moves", data={"clash": clash.case.key, "mover": sunniva.id})
    run_jobs()
    [proposal] = [each for each in drafts.drafts_of(event) if each.proposal]
    assert recast.publish(HOST, event, proposal, allow_empty=True)


@pytest.mark.slow
def test_a_flag_on_a_team_of_one_stalls_no_recast(event, safety, run_jobs):
    ada, _sunniva = cast_together(event, make.staff(event, "caster", person=safety))
    before = len(mail_to(safety))
    flag(ada, safety.name)
    run_jobs()
    [news] = mail_to(safety)[before:]
    assert "A recast that moves as few people as possible" in news.body
    assert cases_for(safety, event) == []
    [proposal] = [each for each in drafts.drafts_of(event) if each.proposal]
    assert recast.publish(safety, event, proposal, allow_empty=True)
