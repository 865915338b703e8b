import pytest

import rules
from larp.accounts.models import HOST
from larp.casting import quotas
from larp.casting.models import Group
from larp.casting.roles import roles_of
from larp.characters import lifecycle
from larp.characters.sheet_changes import SheetChange
from larp.characters.sheets import sheet_of
from larp.consent import agreements
from larp.database import add
from larp.events.campaigns import campaign_named, store_pack
from larp.foundation.errors import Conflict, Refused
from larp.genres import drafts, editing, price_differences, switching
from larp.genres.sources import sources_for, without_copies
from larp.printing.staleness import stale_ids
from larp.story.caster_review import list_waiting
from larp.story.models import Audience, Page, PageKind
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.characters import balance, book, character, spent
from tests.support.forms import form_in
from tests.support.genres import address, change, move, publish, remove, set_fields
from tests.support.printing import placed, printed

LITERACY = {"quality": "literacy", "label": "Greek"}


def without_gladiators(draft):
    for quality in [each for each in draft.content["qualities"] if each.get("archetype") == "gladiator"]:
        remove(draft, "qualities", quality["id"])
    remove(draft, "archetypes", "gladiator")
    return publish(draft)


@on_both_databases
def test_a_new_price_leaves_what_was_paid_alone(event, draft):
    who = character(event, xp=30)
    spent(who, LITERACY)
    change(draft, "qualities", "literacy", points=3)
    assert move(event.campaign, publish(draft)).losers == []
    assert balance(who) == 25
    spent(who, LITERACY | {"label": "Punic"})
    assert [(each.amount, each.pack_version) for each in book(who) if each.amount] == [(30, 2), (-5, 2), (-15, 3)]


def test_nobody_loses_a_purchase_until_the_director_chooses_it(event, draft, director, client):
    who, other = character(event, xp=60), character(event, xp=60, name="Late Buyer")
    spent(who, {"quality": "no-fear"})
    paid = 60 - balance(who)
    change(draft, "qualities", "noxii", grant_choice=None)
    remove(draft, "qualities", "no-fear")
    browser, path = client(director), f"/campaigns/{event.campaign.slug}/genres/move?to=edition-{publish(draft).id}"
    shown = browser.get(path)
    assert ("Loses: No Fear" in shown.text, "Late Buyer" in shown.text) == (True, False)
    assert "Tick to say" in browser.post(path, data=form_in(shown)).text
    spent(other, {"quality": "no-fear"})
    again = browser.post(path, data=form_in(shown, accept="y"))
    assert ("has changed since you looked" in again.text, "accept" in form_in(again)) == (True, False)
    assert "no-fear" in sheet_of(who).qualities
    assert browser.post(path, data=form_in(again, accept="y")).status_code == 303
    assert (sheet_of(who).qualities, balance(who), who.rebuild_allowed) == ([], 60 - paid, True)
    assert "No Fear" in book(who)[-1].reason
    assert client(who.player).get(f"/characters/{who.id}/ledger").status_code == 200
    lifecycle.install_creation(HOST, who, who.creation)
    assert balance(who) == 60


def test_a_new_usual_budget_gives_the_difference_and_a_fall_takes_nothing(event, draft):
    who = character(event, budget="")
    ratings = sheet_of(who).ratings
    set_fields(draft, budget="blockbuster")
    [effect] = move(event.campaign, publish(draft)).effects
    assert ("Budget", "Prime Time", "Blockbuster") in [(each.name, each.before, each.after) for each in effect.changes]
    set_fields(draft, budget="syndication")
    move(event.campaign, publish(draft))
    assert sheet_of(who).unassigned == {"attributes": 2, "skills": 3, "qualities": 3}
    assert sheet_of(who).ratings == ratings


def test_a_change_of_budget_shows_who_it_affects_before_it_is_made(event, director, client):
    who, browser = character(event), client(director)
    path, asked = f"/campaigns/{event.campaign.slug}/characters/budget", {"budget": "blockbuster", "reason": "A hit"}
    shown = browser.post(path, data=asked)
    assert (who.name in shown.text, "Prime Time → Blockbuster" in shown.text, book(who)) == (True, True, [])
    assert browser.post(path, data=asked | {"previewed": "indie"}).status_code == 200
    assert browser.post(path, data=asked | {"previewed": "blockbuster"}).status_code == 303
    assert sheet_of(who).unassigned["skills"] == 3


def test_when_an_archetype_goes_its_characters_roles_quotas_and_wishes_follow(event, draft):
    who, written = character(event), casting.written_role(event, "Flamma", "liberti", "gladiator")
    keen = casting.player(event, archetype="gladiator", faction="plebeians")
    wary = casting.player(event, refused_archetypes=["gladiator"])
    quotas.set_quotas(HOST, event, {(Group.ARCHETYPE, "gladiator"): quotas.Bounds(1, 2)})
    edition = without_gladiators(draft)
    with pytest.raises(Refused, match="Choose what replaces Gladiator"):
        move(event.campaign, edition, accept=True)
    move(event.campaign, edition, {("archetype", "gladiator"): "legionnaire"}, accept=True)
    assert {who.archetype, who.creation["archetype"], written.archetype, written.character.archetype} == {"legionnaire"}
    assert written.content["violence"] == 2
    assert len(roles_of(event)) == 7 * 7 + 1
    assert (keen.wished_archetypes, wary.refused_archetypes, quotas.quotas_of(event)) == ([], ["legionnaire"], {})
    assert len(casting.publish(event)) == 2


def test_a_faction_that_goes_takes_no_secret_to_its_replacement(event, draft):
    who = character(event)
    words = {"title": "The way out", "body": "Under the baths", "content": {}, "character_ids": [], "in_packets": True}
    page = add(
        Page(event_id=event.id, kind=next(iter(PageKind)), audience=Audience.FACTION, faction="liberti", **words)
    )
    remove(draft, "factions", "liberti")
    move(event.campaign, publish(draft), {("faction", "liberti"): "collegia"})
    assert (who.faction, page.audience, page.faction) == ("collegia", Audience.STAFF, "")


def test_an_archetype_cannot_go_from_under_a_published_cast(event, draft):
    casting.player(event, archetype="gladiator")
    casting.publish(event)
    with pytest.raises(Refused, match="has players in Gladiator"):
        move(event.campaign, without_gladiators(draft), {("archetype", "gladiator"): "legionnaire"}, accept=True)


def test_nor_can_a_pairing_that_could_no_longer_be_built(event, draft):
    casting.player(event, archetype="gladiator", faction="gentes-maiores")
    casting.publish(event)
    legionnaires_only = next(
        each["id"] for each in draft.content["qualities"] if each.get("archetype") == "legionnaire"
    )
    change(draft, "factions", "gentes-maiores", requires=[legionnaires_only])
    with pytest.raises(Refused, match="has players in Gladiator · Gentes Maiores"):
        move(event.campaign, publish(draft), accept=True)


def test_new_content_is_asked_about_waits_for_a_caster_and_no_topic_leaves_an_event(event, draft, run_jobs):
    player = casting.player(event, archetype="gladiator")
    placement, agreed = casting.publish(event)[player], agreements.current_agreement(event).version
    editing.add_item(HOST, draft, "ingredients", {"name": "Lions", "strength": 2})
    change(draft, "archetypes", "gladiator", content={"lions": 2})
    remove(draft, "ingredients", "gore")
    move(event.campaign, publish(draft))
    run_jobs()
    assert {"lions", "gore"} <= {each.topic for each in event.ingredients}
    assert agreements.current_agreement(event).version == agreed + 1
    [waiting] = [each for each in list_waiting(HOST, event) if each.subject is placement.role]
    assert (placement.role.content, waiting.content) == ({"violence": 3}, {"lions": 2, "violence": 3})
    assert list(waiting.unfit) == [player.id]


def test_printed_packets_are_counted_and_go_stale(event, draft):
    placement = placed(event)
    printed(event)
    set_fields(draft, pitch="Now with more lions.")
    assert move(event.campaign, publish(draft)).plans[0].stale_packets == 1
    assert stale_ids(event) == {placement.registration_id}


def test_characters_cannot_move_to_the_other_game_but_an_empty_campaign_can(event):
    edition = publish(drafts.start(HOST, event.campaign, "Curia", "roman-senators"))
    empty = make.event()
    move(empty.campaign, edition)
    assert {role.faction for role in roles_of(empty)} == {each.id for each in empty.genre.factions}
    character(event)
    with pytest.raises(Conflict, match="cannot cross"):
        switching.preview(HOST, event.campaign, edition.pack.content, {})


def test_a_replacement_changed_at_the_last_moment_is_shown_and_then_used(event, draft, director, client):
    who, browser = character(event), client(director)
    path = f"/campaigns/{event.campaign.slug}/genres/move?to=edition-{without_gladiators(draft).id}"
    asked = form_in(browser.get(path), preview="1", **{"archetype:gladiator": "legionnaire"})
    shown = browser.post(path, data=asked, follow_redirects=True)
    other = next(each.id for each in event.genre.archetypes if each.id not in ("gladiator", "legionnaire"))
    changed = form_in(shown, accept="y", **{"archetype:gladiator": other})
    again = browser.post(shown.request.full_path, data=changed, follow_redirects=True)
    assert ("nothing has moved" in again.text, who.archetype) == (True, "gladiator")
    browser.post(again.request.full_path, data=form_in(again, accept="y"))
    assert who.archetype == other


def test_the_preview_has_new_prices_and_a_rating_bought_past_a_new_cap(event, draft, director, client):
    who, _within = character(event, xp=99), character(event, name="Within Bounds", attributes={})
    for _level in range(2):
        spent(who, "fighting")
    who.creation = who.creation | {"attributes": {}}
    change(draft, "qualities", "literacy", points=3)
    set_fields(draft, "numbers", cap=4)
    edition = publish(draft)
    assert price_differences.price_changes(event.genre, edition_genre := drafts.build_genre(draft))[0] == SheetChange(
        "Literacy", "5", "15"
    )
    assert price_differences.price_changes(edition_genre, edition_genre) == []
    page = client(director).get(f"/campaigns/{event.campaign.slug}/genres/move?to=edition-{edition.id}").text
    assert all(text in page for text in ("The highest base rating", "15 XP", who.name, "would not allow"))
    assert "Within Bounds" not in page
    move(event.campaign, edition, rebuild=True)
    assert (sheet_of(who).ratings["fighting"], who.rebuild_allowed) == (5, True)
    assert "Fighting" in book(who)[-1].reason


def test_a_director_starts_a_campaign_that_has_their_genre_for_its_own(event, draft, director, client):
    edition, browser = publish(draft), client(director)
    digest = edition.pack_digest
    started = browser.post(address(draft, "/new-campaign"), data={"name": "Ostia"})
    assert browser.get(started.location).status_code == 200
    ostia = campaign_named("ostia")
    assert len(without_copies(sources_for(director))) == len(sources_for(director)) - 1
    drafts.delete(HOST, draft)
    [copy] = drafts.drafts_of(director, ostia)
    assert (ostia.pack_digest, [each.pack_digest for each in copy.editions]) == (digest, [digest])
    change(copy, "qualities", "literacy", points=3)
    following = copy.editions[0].version + 1
    assert move(ostia, publish(copy)).new.version == following


def test_a_campaign_hears_of_a_newer_built_in_genre(event, director, client):
    path = f"/campaigns/{event.campaign.slug}/genres"
    assert "Dramatis has version" not in client(director).get(path).text
    event.campaign.pack_digest = store_pack(rules.builtin_pack("mystical-rome") | {"version": 1}).digest
    assert "Dramatis has version" in client(director).get(path).text
