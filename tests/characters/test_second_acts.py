"""What follows when an entry is reversed, a story ends or goes on, or a sheet is built again."""

import pytest
import sqlalchemy as sa

import rules
from larp.accounts.models import HOST
from larp.characters import drafts, free_changes, import_export, ledger, lifecycle, reversals, reviews, spends, starting
from larp.characters.draft_models import DraftStage
from larp.characters.models import SpendState, Standing
from larp.characters.sheets import details_of, sheet_of
from larp.checkin.models import Admission
from larp.database import add, session
from larp.event_lifecycle import closing
from larp.foundation.errors import Conflict
from larp.mail.models import Mail
from tests.support import casting, make
from tests.support.characters import GLADIATOR, attending, balance, book, character, spent

SIDEKICK = {"quality": "sidekick"}


@pytest.fixture
def event(app):
    return make.event()


def details(who):
    return {key: value for key, value in details_of(who.genre, sheet_of(who)).items() if value}


def mails_to(account):
    return session.scalars(sa.select(Mail).filter_by(account_id=account.id).order_by(Mail.id)).all()


def kill(who, percent=50):
    lifecycle.retire(HOST, who, dead=True, carry_percent=percent, reason="Lions")


def submit(who, **changes):
    drafts.save_choices(who.player, who, drafts.choices_in(who, drafts.saved_draft(who.player, who)) | changes)
    reviews.submit(who.player, who)
    return drafts.saved_draft(who.player, who)


def approve(who):
    reviews.decide(HOST, who, reviews.digest_of_draft(reviews.players_draft(HOST, who)), approve=True)


def rebuild(who, **changes):
    lifecycle.allow_rebuild(HOST, who)
    submit(who, **changes)
    approve(who)


def test_a_reversal_reaches_the_heir_and_the_heirs_heir_unless_it_is_spent(event):
    first = character(event, xp=8)
    slip = ledger.award(HOST, first, 40, "A slip")
    kill(first)
    kill(second := character(event, first.player))
    third = character(event, first.player)
    assert (balance(second), balance(third)) == (24, 12)
    spent(third, "stunts")
    with pytest.raises(Conflict, match="has spent their share"), session.begin_nested():
        reversals.reverse(HOST, slip, "Meant 4")
    reversals.reverse(HOST, book(third)[-1], "To mend the award")
    reversals.reverse(HOST, slip, "Meant 4")
    assert (balance(first), balance(second), balance(third)) == (8, 4, 2)


def test_a_death_is_undone_only_for_one_lead_and_the_player_is_told(event):
    first = character(event, xp=10)
    kill(first)
    heir = character(event, first.player, name="Heres")
    with pytest.raises(Conflict, match="Retire Heres first"):
        lifecycle.bring_back(HOST, first, "It was a twin")
    kill(heir, 0)
    lifecycle.bring_back(HOST, first, "It was a twin")
    assert (first.standing, balance(first), balance(heir)) == (Standing.ACTIVE, 10, 0)
    correction = mails_to(first.player)[-1]
    assert (correction.subject, "It was a twin" in correction.body) == (f"{first.name}: the story goes on", True)


def test_a_death_can_be_undone_beside_a_lead_that_the_player_had_already(event):
    home = character(event)
    kill(written := character(event, home.player))
    lifecycle.bring_back(HOST, written, "Only a faint")
    assert written.standing is Standing.ACTIVE


def test_what_was_carried_on_follows_the_player_out_of_a_written_role(event):
    kill(first := character(event, xp=10))
    role = character(event, first.player)
    lifecycle.hand_over({role.id: make.account().id})
    assert (balance(role), balance(character(event, first.player))) == (0, 5)


def test_a_sidekick_is_there_for_just_as_long_as_its_quality(event):
    owner = character(event)
    free_changes.grant(HOST, owner, SIDEKICK, "Saved his life")
    sidekick = character(event, owner=owner, kind="sidekick", xp=5)
    waiting = spends.submit(sidekick.player, sidekick, [{"raise": "stunts"}])
    reversals.reverse(HOST, book(owner)[0], "The wrong character")
    ledger.award(HOST, owner, 10, "A story")
    assert (sidekick.standing, waiting.outcome, balance(sidekick)) == (Standing.SHELVED, SpendState.WITHDRAWN, 5)
    with pytest.raises(Conflict, match="no Quality"):
        lifecycle.bring_back(HOST, sidekick, "Please")
    free_changes.grant(HOST, owner, SIDEKICK, "After all")
    assert (starting.companions_of(owner), starting.companions_due(owner)) == ([sidekick], [])
    free_changes.remove(HOST, owner, SIDEKICK, "They quarrelled")
    assert starting.companions_of(owner) == []


def test_a_rebuild_without_the_quality_shelves_the_companion(event):
    owner = character(event, qualities=[SIDEKICK])
    sidekick = character(event, owner=owner, kind="sidekick")
    rebuild(owner, qualities=[])
    assert sidekick.standing is Standing.SHELVED


def test_a_specialization_goes_with_the_level_that_made_room_for_it(event):
    who = character(event, xp=30)
    spent(who, "fighting")
    level = book(who)[-1]
    free_changes.change_details(
        who.player, who, {"specializations.fighting": ["Net", "Trident"], "own_equipment": ["Rudis"]}
    )
    reversals.reverse(HOST, level, "Not trained")
    assert details(who) == {"specializations": {"fighting": ["Net"]}, "own_equipment": ["Rudis"]}
    assert not reversals.is_reversible(book(who)[-1])
    assert "reversed a spend" in mails_to(who.player)[-1].subject


def test_a_spend_ends_free_rebuilding_only_while_it_stands(event):
    who = character(event, xp=30)
    spent(who, "stunts")
    assert not who.may_rebuild
    reversals.reverse(HOST, book(who)[-1], "A slip")
    assert who.may_rebuild


def test_reversing_details_neither_does_nothing_nor_brings_back_what_has_no_room(event):
    who = character(event, xp=30)
    spent(who, "fighting")
    for chosen in (["Net", "Trident"], ["Net"]):
        free_changes.change_details(who.player, who, {"specializations.fighting": chosen})
    level, both, one = book(who)[-3:]
    assert "changed again since" in reversals.obstacles_to_reversing(both)[0]
    assert reversals.obstacles_to_reversing(one) == []
    reversals.reverse(HOST, level, "Not trained")
    assert "has room for 1" in reversals.obstacles_to_reversing(one)[0]


def test_a_rebuild_keeps_the_details_of_play_that_fit_even_those_chosen_while_it_waited(event):
    who = character(event, xp=30)
    spent(who, "fighting")
    free_changes.change_details(
        who.player, who, {"specializations.fighting": ["Net", "Trident"], "own_equipment": ["Rudis"]}
    )
    lifecycle.allow_rebuild(HOST, who)
    submit(who, name="Retiarius")
    free_changes.change_details(who.player, who, {"own_equipment": ["Rudis", "A lucky coin"]})
    approve(who)
    assert details(who) == {"specializations": {"fighting": ["Net"]}, "own_equipment": ["Rudis", "A lucky coin"]}
    assert balance(who) == 30


def test_new_details_alone_undo_no_purchase(event):
    who = character(event, xp=30)
    spent(who, "fighting")
    free_changes.change_details(who.player, who, {"specializations.fighting": ["Net", "Trident"]})
    rebuild(who, own_equipment=["Rudis"])
    assert details(who) == {"specializations": {"fighting": ["Net", "Trident"]}, "own_equipment": ["Rudis"]}
    assert sheet_of(who).ratings["fighting"] == 4


def test_a_rebuilt_star_spends_its_refund_at_once_and_no_more(app):
    event = make.event(make.campaign("roman-senators"))
    star = character(event, xp=50)
    low = [each.id for each in star.genre.view(sheet_of(star)).skills if each.rating < 2]

    def grow():
        count = 0
        while spent(star, low[len(book(star)) % len(low)], montage="Practice").outcome is SpendState.APPLIED:
            count += 1
        return count

    grown = grow()
    for _episode in range(2):
        ledger.earn(None, [ledger.NewEntry(star, rules.EntryKind.EPISODE, "An episode", 1)])
        grown += grow()
    left = balance(star)
    free_changes.change_details(star.player, star, {"goals": ["Become consul"]})
    rebuild(star, name="Novus Homo")
    assert (balance(star), details(star)["goals"]) == (52, ["Become consul"])
    assert grow() >= grown > 3
    assert sheet_of(star).refunded == 0
    assert left - balance(star) < star.genre.pack.numbers.episode_limit
    assert rules.check_file(import_export.export(HOST, star), star.genre).sheet.ratings == sheet_of(star).ratings


def test_the_award_passes_over_a_character_that_was_retired_before_its_player_came(event):
    player = casting.player(event)
    retired = casting.publish(event)[player].character
    kill(retired, 0)
    add(Admission(event_id=event.id, registration_id=player.id))
    assert (closing.close_event(HOST, event), closing.count_without_character(HOST, event)) == (0, 1)
    heir = character(event, player.account)
    assert closing.close_event(HOST, event) == 1
    assert (balance(retired), balance(heir)) == (0, 3)


def test_closing_reports_what_the_ledgers_hold(event, client):
    (person, first), _other = attending(event), attending(event)
    browser, path = client(make.staff(event, "director")), f"/events/{event.slug}/close"

    def close(**more):
        return browser.post(path, data={"action": "close", **more}, follow_redirects=True).text

    assert "2 characters got 33 XP in all" in close(**{f"exception-{person.id}": "30"})
    reversals.reverse(HOST, book(first)[0], "Meant 4")
    page = close()
    assert all(text in page for text in ("Nothing more was awarded", "Reversed", "<strong>3</strong> XP given, to 1"))
    assert "1 character got 4 XP" in close(**{f"exception-{person.id}": "4"})
    kill(first, 0)
    heir = character(event, person.account)
    close()
    assert (balance(first), balance(heir)) == (4, 0)


@pytest.mark.parametrize("same_role", [True, False])
def test_a_submitted_sheet_stays_with_its_player_when_the_cast_is_published(event, same_role):
    player = casting.player(event, archetype="gladiator" if same_role else "legionnaire", faction="liberti")
    begun = starting.start_lead(player.account, event)
    draft = submit(begun, **GLADIATOR)
    assert casting.publish(event)[player].character is begun
    if not same_role:
        assert (draft.stage, "another Archetype" in mails_to(player.account)[-2].body) == (DraftStage.RETURNED, True)
        reviews.submit(player.account, begun)
    approve(begun)
    assert (begun.name, begun.archetype == "gladiator") == (GLADIATOR["name"], same_role)


def test_a_submitted_sheet_goes_back_to_a_player_who_is_given_a_written_role(event):
    player = make.registration(event).account
    draft = submit(starting.start_lead(player, event), **GLADIATOR)
    written = lifecycle.create_character(event.campaign, GLADIATOR | {"name": "Cato"}, player.id, written=True)
    lifecycle.add_to_event([written], event)
    assert session.scalars(reviews.list_drafts(HOST, event, DraftStage.SUBMITTED)).all() == []
    assert (draft.creation["name"], "You play Cato" in mails_to(player)[-1].body) == (GLADIATOR["name"], True)


def test_a_submitted_rebuild_follows_its_player_through_a_recast(event):
    before = character(event)
    submit(before, name="Retiarius")
    lifecycle.shelve(before)
    approve(after := character(event, before.player))
    assert after.name == "Retiarius"
