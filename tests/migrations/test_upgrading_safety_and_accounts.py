"""Flags, cases, accounts and story as the first release stored them, read after every migration since."""

import pytest
import sqlalchemy as sa

from larp.accounts.addresses import get_account
from larp.accounts.models import HOST
from larp.consent import flag_review, flags, own_data
from larp.consent.models import Case, CaseNote
from larp.consent.visibility import desk_view_for
from larp.database import session
from larp.events.models import Staff
from larp.events.rights import roles_of
from larp.registration.models import Registration
from larp.story.reading import own_story
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.consent import cases_for
from tests.support.first_release import NOON

CAMPAIGN = {"campaign_id": 1}


def member(old, name):
    account = old.account(name)
    old.add("staff_grant", account_id=account, role="safety", **CAMPAIGN)
    return account


@on_both_databases
def test_cases_keep_their_readers_and_those_that_had_none_reach_a_second_contact(upgraded):
    def fill(old):
        sunniva, _otto, ada = member(old, "sunniva"), member(old, "otto"), old.account("ada")
        for key, hidden_from in (("open", []), ("of one", [sunniva]), ("stranded", [sunniva, sunniva + 1])):
            case = old.add("safety_case", key=key, kind="report", reporter_id=ada, text="It happened.", **CAMPAIGN)
            for account in hidden_from:
                old.add("exclusion", case_id=case, account_id=account)

    event = upgraded(fill)
    readers = [get_account("sunniva@example.org"), get_account("otto@example.org"), make.staff(event, "second-contact")]
    assert [[case.key for case in cases_for(each, event)] for each in readers] == [
        ["open"],
        ["open", "of one"],
        ["of one", "stranded"],
    ]


@pytest.mark.slow
@on_both_databases
def test_flags_go_on_binding_and_a_half_matched_line_returns_to_the_desk(upgraded):
    def fill(old):
        member(old, "sunniva")
        ada, bo, cy = accounts = [old.account(name) for name in ("ada", "bo", "cy")]
        for name, account in zip(("ada", "bo", "cy"), accounts, strict=True):
            old.person(name, account)
        for name, named, basis, seen in (("bo, di", bo, "by-team", NOON), ("cyy", cy, "likely", None)):
            typed = {"key": name, "name": name, "folded_name": name, "kind": "keep-apart", "seen_at": seen}
            flag = old.add("flag", author_id=ada, **typed, **CAMPAIGN)
            old.add("flag_match", flag_id=flag, account_id=named, basis=basis)

    event = upgraded(fill)
    assert flags.kept_apart(event) == {(1, 2), (1, 3)}
    waiting = flag_review.list_flags(desk_view_for(get_account("sunniva@example.org"), event), to_match=True)
    assert [flag.name for flag in session.scalars(waiting)] == ["bo, di", "cyy"]


@pytest.mark.slow
@on_both_databases
def test_a_name_in_an_old_notice_is_erased_with_its_owner(upgraded):
    def fill(old):
        sunniva = member(old, "sunniva")
        old.person("ada"), old.person("bo")
        notice = old.add("safety_case", key="a", kind="notice", text="ada and bo share a room.", **CAMPAIGN)
        old.add("case_note", case_id=notice, author_id=sunniva, text="ada moves.")

    upgraded(fill)
    own_data.erase(get_account("ada@example.org"))
    assert [session.scalar(sa.select(model.text)) for model in (Case, CaseNote)] == [
        "An erased account and bo share a room.",
        "An erased account moves.",
    ]


@on_both_databases
def test_an_account_that_an_import_had_locked_opens_but_for_that_event(upgraded):
    def fill(old):
        jo = old.add("account", email="jo@example.org", password_hash="x", holds_imported_answers=True)
        old.add("staff_grant", account_id=jo, role="door", **CAMPAIGN)
        old.add("imported_person", import_id=old.add("sheet_import"), registration_id=old.person("jo", jo), added=True)

    event = upgraded(fill)
    jo = get_account("jo@example.org")
    assert (jo.must_prove, jo.closed_event_ids, roles_of(jo, event)) == (False, [event.id], {Staff.DOOR})


@on_both_databases
def test_story_that_went_with_erased_limits_comes_back_to_its_own_character(upgraded):
    def fill(old):
        character = old.add("character", name="Livia", kind="lead", standing="active", **CAMPAIGN)
        seat = {"role_id": old.add("role", content={}), "character_id": character, "reply": "accepted"}
        old.add("placement", registration_id=old.person("ada"), **seat)
        for title, audience, readers in (("Hers", "characters", [character]), ("Anyone's", "everyone", [])):
            page = {"title": title, "kind": "plot", "audience": audience, "character_ids": readers}
            old.add("story_page", content={"gore": 2}, released=True, **page)
        old.add("audit_entry", action="event.answers-expired", detail={"kind": "calibration"})

    upgraded(fill)
    assert [page.title for page in own_story(HOST, session.scalar(sa.select(Registration))).pages] == ["Hers"]
