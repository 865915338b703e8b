"""Drafts and their review, through the pages as a browser without scripts uses them."""

import json

import pytest
import sqlalchemy as sa

import rules
from larp.accounts.models import HOST
from larp.casting import player_made_characters
from larp.characters import drafts, free_changes, lifecycle, reviews, starting
from larp.characters.draft_models import DraftStage, SheetDraft
from larp.characters.models import Character
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.events.models import EventState
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.mail.models import Mail
from larp.registration.models import Status
from tests.support import characters, make
from tests.support.app import counted_queries, on_both_databases


def send(browser, character, step, **fields):
    return browser.post(f"/characters/{character.id}/build/steps?step={step}", data=fields)


def answer(browser, character, step, answers):
    return send(browser, character, step, **{f"answer.{key}": value for key, value in answers.items()})


def choices(character):
    return drafts.choices_in(character, drafts.saved_draft(character.player, character))


def submitted(character, **changes):
    drafts.save_choices(character.player, character, choices(character) | changes)
    reviews.submit(character.player, character)
    return reviews.digest_of_draft(reviews.players_draft(HOST, character))


def subjects(account):
    return session.scalars(sa.select(Mail.subject).filter_by(account_id=account.id).order_by(Mail.id)).all()


@pytest.fixture
def event(app):
    return make.event()


@pytest.mark.slow
@pytest.mark.parametrize("genre", rules.builtin_ids())
def test_a_player_starts_builds_and_submits_and_the_director_approves(client, genre):
    event = make.event(make.campaign(genre))
    player, director = make.registration(event).account, make.staff(event, "director")
    browser = client(player)
    assert "Start a character" in browser.get(f"/events/{event.slug}/me").text
    front = browser.post(f"/events/{event.slug}/me/character", follow_redirects=True).text
    assert event.genre.notices[0][:40] in front
    character = starting.lead_of(player, event.campaign)
    steps = [step.id for step in event.genre.builder.steps({})] + ["story", "finish"]
    for step in steps:
        assert send(browser, character, step).status_code == 200
    send(browser, character, "story", story="Raised by <geese>.", do="suggest", seed="1")
    for step in steps:
        assert browser.get(f"/characters/{character.id}/build/steps?step={step}").status_code == 200
    assert session.scalars(sa.select(Character).where(drafts.is_unfinished(event))).all() == [character]
    send(browser, character, "finish", do="submit")
    assert subjects(director) == [f"{character.name}: a sheet for you to review"]
    assert f"/characters/{character.id}/review" in client(director).get(f"/events/{event.slug}/sheets").text
    assert "&lt;geese&gt;" in client(director).get(f"/characters/{character.id}/review").text
    mark = reviews.digest_of_draft(reviews.players_draft(director, character))
    client(director).post(f"/characters/{character.id}/review", data={"mark": mark, "approve": "yes"})
    assert character.playable
    assert character.backstory == "Raised by <geese>."
    assert subjects(player)[-1].endswith("your sheet is approved")
    assert session.scalars(sa.select(Character).where(drafts.is_unfinished(event))).all() == []


def test_only_someone_signed_up_starts_a_character_and_only_one(event):
    with pytest.raises(Conflict):
        player_made_characters.start(make.registration(event, status=Status.CANCELLED).account, event)
    player = make.registration(event).account
    begun = player_made_characters.start(player, event)
    assert player_made_characters.start(player, event) is begun
    drafts.suggest(player, begun, "1", None)
    lifecycle.create_character(event.campaign, characters.GLADIATOR, player.id, written=True)
    with pytest.raises(Conflict, match="one Lead at a time"):
        reviews.submit(player, begun)
    assert drafts.discard(player, begun)


def test_the_approved_sheet_stays_in_force_through_a_return_with_notes(client, event):
    character, director = characters.character(event), make.staff(event, "director")
    review = f"/characters/{character.id}/review"
    mark = submitted(character, skills={"fighting": 5}, name="Spurius the Bold")
    assert "Changed: Name, Fighting" in client(director).get(f"/events/{event.slug}/sheets").text
    with pytest.raises(Conflict, match="Take it back"):
        submitted(character, name="Too late")
    assert client(director).post(review, data={"mark": mark}).status_code == 422
    lifecycle.enter_play([character.id])
    client(director).post(review, data={"mark": mark, "notes": "Less bold, please."})
    assert (character.name, sheet_of(character).ratings["fighting"]) == ("Spurius the Net", 3)
    assert "Less bold, please." in client(character.player).get(f"/characters/{character.id}/build").text
    new_mark = submitted(character, skills={"fighting": 4})
    with pytest.raises(Conflict, match="Read it again"):
        reviews.decide(director, character, mark, approve=True)
    reviews.decide(director, character, new_mark, approve=True)
    assert (character.name, sheet_of(character).ratings["fighting"]) == ("Spurius the Bold", 4)
    assert not character.may_rebuild


def test_an_illegal_sheet_is_saved_and_explained_but_cannot_be_submitted(client, event):
    character = characters.character(event)
    page = answer(client(character.player), character, "skills", {"skills.knowledge": "3", "skills.crime": "lots"}).text
    assert "Knowledge stops at 2" in page
    assert "must be a whole number" in page
    assert choices(character)["skills"] == {"fighting": 3, "knowledge": 3}
    with pytest.raises(Refused, match="Knowledge stops at 2"):
        reviews.submit(character.player, character)


def test_the_role_fixes_archetype_and_faction_and_a_player_never_picks_budget_or_kind(event):
    character = characters.character(event)
    wanted = {"archetype": "merchant", "faction": "slaves", "budget": "blockbuster", "kind": "supporting-epic"}
    drafts.save_choices(character.player, character, wanted)
    assert [choices(character).get(key) for key in wanted] == ["gladiator", "liberti", "prime-time", None]
    event.state = EventState.PLAYED
    drafts.save_choices(character.player, character, wanted)
    assert [choices(character).get(key) for key in wanted] == ["merchant", "slaves", "prime-time", None]


def test_after_a_spend_a_rebuild_needs_leave_and_only_new_choices_undo_purchases(event):
    character = characters.character(event, xp=12)
    characters.spent(character, "stunts")
    with pytest.raises(Conflict, match="in play"):
        submitted(character, name="Another")
    lifecycle.allow_rebuild(HOST, character)
    drafts.save_backstory(character.player, character, "Only new words.")
    reviews.decide(HOST, character, submitted(character), approve=True)
    assert (character.backstory, sheet_of(character).balance) == ("Only new words.", 9)
    lifecycle.allow_rebuild(HOST, character)
    mark = submitted(character, skills={"crime": 1})
    assert reviews.refund_for(character, choices(character)) == 3
    reviews.decide(HOST, character, mark, approve=True)
    assert sheet_of(character).balance == 12


def test_a_rebuild_before_play_keeps_details_changed_on_the_sheet(event):
    character = characters.character(event)
    free_changes.change_details(character.player, character, {"specializations.fighting": ["Net"]})
    reviews.decide(HOST, character, submitted(character, name="Retiarius"), approve=True)
    assert character.creation["specializations"] == {"fighting": ["Net"]}


def test_the_same_choices_in_another_order_are_no_change(client, event):
    gear = [each.id for each in event.genre.pack.equipment[:2]]
    training = {"quality": "training-package", "points": {"stunts": 4, "crime": 3}}
    character = characters.character(event, equipment=gear[::-1], qualities=[training])
    answer(client(character.player), character, "details", {"equipment": gear})
    reordered = choices(character) | {"qualities": [training | {"points": {"crime": 3, "stunts": 4}}]}
    assert reviews.changes_in(character, reordered) == []


def test_a_post_sent_twice_adds_once_and_prices_show_their_discount(client, event):
    character = characters.character(event)
    wealthy, item = {"quality": "wealthy"}, {"quality": "minor-macguffin"}
    for _ in range(2):
        fields = {"listed": "yes", "chosen": json.dumps(wealthy), "add": json.dumps(item)}
        page = send(client(character.player), character, "qualities", **fields).text
    assert choices(character)["qualities"] == [wealthy, item]
    assert "2 off 4 points, with Wealthy" in page
    assert 'name="chosen-1.label"' in page
    assert "Only in Battle Form" not in page


@pytest.mark.parametrize(
    "purchase", ["{", "[]", '{"quality": 7}', '{"raise": "body"}', '{"quality": "lucky", "x": NaN}']
)
def test_a_malformed_purchase_is_refused_and_not_kept(client, event, purchase):
    character = characters.character(event)
    response = send(client(character.player), character, "qualities", listed="yes", add=purchase)
    assert response.status_code == 422 or "not saved" in response.text
    assert "qualities" not in choices(character)


def test_a_backstory_that_is_too_long_stays_on_the_page(client, event):
    character = characters.character(event)
    page = send(client(character.player), character, "story", story="ab" * 10_001, go="finish").text
    assert "Cut 2." in page
    assert "ab" * 10_001 in page


def test_a_suggestion_keeps_what_was_chosen_and_can_be_undone(event):
    character = characters.character(event)
    before, tried = choices(character), []
    for seed in "12":
        drafts.suggest(character.player, character, seed, None)
        tried.append(choices(character))
        assert tried[-1]["name"] == before["name"]
        assert tried[-1]["skills"]["fighting"] >= 3
    assert tried[0] != tried[1]
    drafts.undo_suggestion(character.player, character)
    assert choices(character) == before


def test_staff_build_a_written_character_and_its_player_does_not(event):
    character = characters.character(event)
    character.written = True
    with pytest.raises(Conflict, match="written for its role"):
        submitted(character, name="Mine now")
    caster = make.staff(event, "caster")
    drafts.save_choices(caster, character, characters.GLADIATOR | {"name": "Flamma", "faction": "slaves"})
    assert choices(character)["name"] == "Spurius the Net"
    reviews.submit(caster, character)
    assert (character.name, character.faction) == ("Flamma", "liberti")
    with pytest.raises(Forbidden):
        drafts.open_draft(caster, characters.character(event))


def test_a_recast_hands_no_draft_to_the_next_player(event):
    character = characters.character(event)
    submitted(character, name="Private")
    character.player = make.account()
    session.flush()
    assert choices(character)["name"] == "Spurius the Net"
    assert session.scalars(reviews.list_drafts(HOST, event, *DraftStage)).all() == []


def test_a_supporting_character_starts_with_xp_that_its_director_spends(client, event):
    director = make.staff(event, "director")
    browser = client(director)
    assert browser.post(f"/events/{event.slug}/sheets", data={"kind": "sidekick"}).status_code == 422
    browser.post(f"/events/{event.slug}/sheets", data={"kind": "supporting-standard"})
    character = session.scalars(sa.select(Character)).one()
    send(browser, character, "finish", do="suggest")
    send(browser, character, "finish", do="submit")
    assert sheet_of(character).balance == 50
    assert browser.get(f"/characters/{character.id}/spend").status_code == 200


def test_an_assistant_needs_the_quality_and_is_built_on_half_the_points(client, event):
    with pytest.raises(Conflict):
        starting.start_companion(HOST, characters.character(event), "assistant")
    owner = characters.character(event, qualities=[{"quality": "assistant"}])
    browser = client(owner.player)
    assert "Build the Assistant" in browser.get(f"/characters/{owner.id}/build").text
    for _ in range(2):
        browser.post(f"/characters/{owner.id}/build/companions", data={"kind": "assistant"})
    [assistant] = starting.companions_of(owner)
    assert "5 of 5 points left" in send(browser, assistant, "attributes").text
    drafts.suggest(owner.player, assistant, "1", None)
    reviews.decide(make.staff(event, "director"), assistant, submitted(assistant), approve=True)
    assert (assistant.kind, assistant.playable) == ("assistant", True)


def test_strangers_find_nothing_and_a_player_cannot_approve_themselves(client, event):
    character = characters.character(event)
    mark = submitted(character, name="Bold")
    for stranger in make.account(), make.staff(event, "door"), make.staff(make.event(event.campaign), "director"):
        for path in "build", "build/steps", "review", "file":
            assert client(stranger).get(f"/characters/{character.id}/{path}").status_code == 404
    own = client(character.player).post(f"/characters/{character.id}/review", data={"mark": mark, "approve": "yes"})
    assert own.status_code == 403


@on_both_databases
def test_two_approvals_at_once_take_effect_once(event, at_once):
    character = characters.character(event)
    mark, key = submitted(character, name="Bold"), character.id
    results = at_once(4, lambda _: reviews.decide(HOST, session.get_one(Character, key), mark, approve=True))
    assert sum(result is None for result in results) == 1
    assert session.scalars(sa.select(SheetDraft)).all() == []


def test_the_queue_makes_as_many_queries_for_six_sheets_as_for_one(client, event):
    browser, counts = client(make.staff(event, "director")), []
    for more in 1, 5:
        for _ in range(more):
            submitted(characters.character(event), name="Bold")
        address = f"/events/{event.slug}/sheets"
        with counted_queries() as statements:
            browser.get(address)
        counts.append(len(statements))
    assert counts[0] == counts[1]
