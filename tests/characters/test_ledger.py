import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.characters import free_changes, ledger, lifecycle, reversals, spend_windows, spends
from larp.characters.models import SpendState
from larp.characters.sheets import sheet_at, sheet_of, sheets_of
from larp.checkin.models import Admission
from larp.database import add, session
from larp.event_lifecycle import closing
from larp.events.models import EventState
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.mail.models import Mail
from larp.registration.models import TicketType
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.characters import GLADIATOR, attending, balance, book, character, spent

FLIGHT = {"quality": "flight"}


@pytest.fixture
def event(app):
    return make.event()


def mail_to(account):
    return " ".join(
        f"{mail.subject} {mail.body}" for mail in session.scalars(sa.select(Mail).filter_by(account_id=account.id))
    )


def test_closing_awards_players_who_checked_in_and_follows_the_exceptions(event):
    crew_ticket = add(TicketType(event_id=event.id, name="Crew", plays=False))
    people = [
        attending(event),
        attending(event),
        attending(event, checked_in=False),
        attending(event, checked_in=False),
    ]
    people += [attending(event, ticket_type=crew_ticket), attending(event, ticket_type=crew_ticket)]
    closing.set_exceptions(HOST, event, {people[1][0].id: 0, people[3][0].id: 2, people[5][0].id: 1})
    expected = [3, 0, 0, 2, 0, 1]
    assert [due.amount for due in closing.preview(HOST, event, [person for person, _ in people])] == expected
    assert [closing.close_event(HOST, event) for _ in range(2)] == [3, 0]
    assert [balance(who) for _, who in people] == expected
    assert event.state is EventState.PLAYED


def test_closing_again_reaches_a_late_scan_but_does_not_restore_a_reversed_award(event):
    (_, early), (late_person, late) = attending(event), attending(event, checked_in=False)
    closing.close_event(HOST, event)
    reversals.reverse(HOST, book(early)[0], "Left on Friday")
    add(Admission(event_id=event.id, registration_id=late_person.id))
    closing.close_event(HOST, event)
    assert (balance(early), balance(late)) == (0, 3)


def test_closing_an_episode_lets_a_star_grow_again(app):
    event = make.event(make.campaign("roman-senators"))
    _, star = attending(event)
    ledger.award(HOST, star, 10, "A great speech")
    assert spent(star, "honor", montage="Vigils.").outcome is SpendState.APPLIED
    assert spent(star, "tactics", montage="Maps.").problems == ["episode-limit"]
    closing.close_event(HOST, event)
    assert spent(star, "tactics", montage="Maps.").outcome is SpendState.APPLIED


def test_a_late_spend_is_one_spend_and_a_refusal_does_not_use_it_up(event):
    who = character(event, xp=12)
    spend_windows.close_window(HOST, event)
    spend_windows.allow_late_spend(HOST, who)
    assert [spent(who, trait).outcome for trait in ("knowledge", "stunts")] == [SpendState.REFUSED, SpendState.APPLIED]
    with pytest.raises(Conflict, match="closed"):
        spent(who, "crime")
    closing.close_event(HOST, event)
    assert spent(who, "crime").outcome is SpendState.APPLIED


def test_approval_judges_the_spend_again_and_everyone_hears_by_mail(event):
    who, director = character(event, xp=35), make.staff(event, "director")
    waiting = spent(who, FLIGHT)
    assert (waiting.outcome, balance(who)) == (SpendState.NEEDS_APPROVAL, 35)
    assert f"/characters/{who.id}/spends/{waiting.id}" in mail_to(director)
    spent(who, "heart", "fighting")
    with pytest.raises(Forbidden):
        spends.decide(who.player, waiting, approve=True)
    spends.decide(director, waiting, approve=True, comment="Fly well")
    assert (waiting.outcome, waiting.problems, balance(who)) == (SpendState.REFUSED, ["insufficient"], 11)
    assert "Fly well" in mail_to(who.player)


def test_a_withdrawn_spend_is_neither_settled_nor_approved(event):
    who = character(event, xp=50)
    waiting, queued = spent(who, FLIGHT), spends.submit(who.player, who, [{"raise": "stunts"}])
    for spend in (waiting, queued):
        spends.withdraw(who.player, spend)
        spends.settle(spend)
    with pytest.raises(Conflict, match="withdrawn"):
        spends.decide(HOST, waiting, approve=True)
    assert balance(who) == 50


def test_an_entry_is_reversed_only_once_nothing_later_depends_on_it(event):
    who = character(event, xp=9)
    spent(who, "stunts")
    spent(who, "stunts")
    award, first, second = book(who)
    for entry, cause in ((first, "Stunts 1 → 2"), (award, "It is spent")):
        with pytest.raises(Conflict, match=cause):
            reversals.reverse(HOST, entry, "A slip")
    for entry in (second, first, award):
        reversals.reverse(HOST, entry, "A slip")
    with pytest.raises(Conflict, match="already reversed"):
        reversals.reverse(HOST, first, "Again")
    assert [entry.amount for entry in book(who)] == [9, -3, -6, 6, 3, -9]
    assert "stunts" not in sheet_of(who).ratings


def test_the_sheet_at_an_event_outlasts_later_spends_and_a_rebuild(event):
    _, who = attending(event)
    ledger.award(HOST, who, 6, "A prologue")
    spent(who, "stunts")
    closing.close_event(HOST, event)
    spent(who, "crime")
    assert not who.may_rebuild
    lifecycle.allow_rebuild(HOST, who)
    lifecycle.install_creation(HOST, who, GLADIATOR | {"skills": {"notice": 1}})
    then, now = sheet_at(who, event), sheet_of(who)
    assert (then.balance, {"stunts", "crime", "notice", "fighting"} & set(then.ratings)) == (3, {"stunts", "fighting"})
    assert (now.balance, {"stunts", "crime", "notice", "fighting"} & set(now.ratings)) == (9, {"notice"})


def test_story_gives_and_takes_for_nothing_but_keeps_to_the_rules(event):
    who = character(event)
    with pytest.raises(Refused, match="Psychic"):
        free_changes.grant(HOST, who, {"quality": "telepathy"}, "A vision")
    for quality in ("psychic", "telepathy"):
        free_changes.grant(HOST, who, {"quality": quality}, "A vision")
    free_changes.remove(HOST, who, {"quality": "psychic"}, "It fades")
    assert (sheet_of(who).qualities, balance(who)) == (["telepathy"], 0)


def test_a_death_carries_a_share_of_all_earnings_on_with_the_last_events_award(event):
    _, first = attending(event)
    ledger.award(HOST, first, 21, "Years in the arena")
    spent(first, "stunts")
    lifecycle.retire(HOST, first, dead=True, carry_percent=50, reason="Lions")
    with pytest.raises(Conflict, match="dead"):
        spent(first, "crime")
    heir = character(event, first.player)
    assert balance(heir) == 10
    ledger.earn(None, [ledger.NewEntry(first, ledger.EntryKind.EPISODE, event.name, 3)])
    assert (balance(heir), balance(character(event, first.player))) == (12, 0)
    with pytest.raises(Conflict, match="one Lead at a time"):
        lifecycle.bring_back(HOST, first, "It was a twin")


def test_a_sidekick_earns_half_with_fractions_carried_and_loses_a_reversed_share(event):
    owner = character(event)
    sidekick = character(event, owner=owner, kind="sidekick")
    awards = [ledger.award(HOST, owner, 3, "A story") for _ in range(2)]
    assert balance(sidekick) == 3
    reversals.reverse(HOST, awards[0], "A slip")
    assert balance(sidekick) == 1


def test_a_risen_budget_gives_points_to_assign_once(event):
    who = character(event)
    assert [free_changes.change_budget(HOST, event.campaign, "blockbuster", "Act two") for _ in range(2)] == [1, 0]
    outcomes = []
    for _ in range(2):
        spend = spends.submit(who.player, who, [{"raise": "mind"}, {"raise": "soul"}], assigning=True)
        spends.settle(spend)
        outcomes.append(spend.outcome)
    assert (outcomes, sheet_of(who).ratings["mind"], balance(who)) == ([SpendState.APPLIED, SpendState.REFUSED], 2, 0)


def test_a_ledger_entry_cannot_be_changed(event):
    book(character(event, xp=3))[0].amount = 300
    with pytest.raises(RuntimeError, match="never changed"):
        session.flush()


@on_both_databases
def test_a_remembered_sheet_forgets_what_was_rolled_back(event):
    who = character(event, xp=9)
    session.commit()
    spent(who, "stunts")
    assert "stunts" in sheet_of(who).ratings
    session.rollback()
    spent_elsewhere = ledger.NewEntry(who, ledger.EntryKind.SPEND, "Crime", -3, {"spend": [{"raise": "crime"}]})
    ledger.append(None, [spent_elsewhere])
    sheet_of(who).balance = 1000
    assert who.genre.view(sheet_of(who)) == who.genre.view(sheets_of([who])[who.id])
