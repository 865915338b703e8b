"""The characters that publishing makes up: whole, and within their players' limits then and later."""

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting import player_made_characters, quotas, solver_runs, suggested_characters
from larp.casting.models import Group
from larp.characters import drafts, ledger, reviews, starting
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.foundation.errors import Conflict
from larp.mail.models import Mail
from larp.printing.staleness import stale_ids
from larp.recasting import recast
from tests.support import casting, make
from tests.support.characters import spent
from tests.support.consent import calibrate
from tests.support.printing import printed
from tests.support.transfer import as_csv, imported

ROMANTIC = {"attractive", "love", "win-the-object-of-your-affection"}
CHARMER = {"faction": "gentes-minores", "house": "verginia", "call": "love", "qualities": [{"quality": "attractive"}]}


def romance_in(character, creation=None):
    creation = creation or character.creation
    return ROMANTIC & {creation.get("call"), *character.genre.start(creation).qualities}


def subjects_for(registration):
    return session.scalars(sa.select(Mail.subject).filter_by(account_id=registration.account_id)).all()


@pytest.fixture
def charmer(app):
    """A published player whose suggested character has romance and a slave-trading house."""
    event = make.event()
    ada = casting.player(event, "Ada Quill", archetype="merchant", faction="gentes-minores", pronouns="she/her")
    character = casting.publish(event)[ada].character
    for companion in starting.companions_of(character):
        session.delete(companion)
    owned = [{"quality": each} for each in ("attractive", "minor-patrician-family", "prosperity")]
    character.creation = event.genre.new_creation(CHARMER | {"archetype": "merchant", "qualities": owned}, 1)
    character.name = character.creation["name"]
    return ada, character


def test_publishing_gives_romance_only_to_those_who_allow_it_and_builds_every_companion(app):
    event = make.event()
    event.seed = 1
    answers = {
        casting.player(event, archetype=("gladiator", "bureaucrat")[n % 4 // 2], limits={"romance": answer}): answer
        for n, answer in enumerate(["no", "fine"] * 20)
    }
    cast = casting.publish(event)

    assert {answers[player] for player, placed in cast.items() if romance_in(placed.character)} == {"fine"}
    assert not any(starting.companions_due(each.character) for each in cast.values())
    companions = [(each, one) for each in cast.values() for one in starting.companions_of(each.character)]
    assert companions
    assert all(one.playable and one.player_id == each.character.player_id for each, one in companions)


def test_a_houses_quota_is_met_by_those_whose_limits_allow_that_house(app):
    event = make.event()
    wishes = {"archetype": "merchant", "faction": "gentes-minores"}
    willing = casting.player(event, **wishes)
    for _ in range(5):
        casting.player(event, **wishes, limits={"slavery": "no"})
    quotas.set_quotas(HOST, event, {(Group.HOUSE, "gentes-minores/verginia"): quotas.Bounds(2, None)})
    cast = casting.publish(event)
    assert [player for player, placed in cast.items() if placed.character.creation["house"] == "verginia"] == [willing]


def test_a_tighter_limit_replaces_what_was_suggested_and_keeps_the_ledger(charmer):
    ada, character = charmer
    ledger.award(HOST, character, 20, "Came early")
    spent(character, {"quality": "literacy"})
    before = sheet_of(character)
    printed(ada.event)

    calibrate(ada, gore="fine")
    assert (romance_in(character), stale_ids(ada.event)) == ({"attractive", "love"}, set())

    calibrate(ada, romance="off-screen")
    after = sheet_of(character)
    assert (romance_in(character), character.creation["house"]) == (set(), "verginia")
    assert character.genre.judge_creation(character.creation).warnings == ()
    assert (after.balance, {"literacy", "prosperity"} <= set(after.qualities)) == (before.balance, True)
    assert character.creation["skills"] == before.creation.skills
    assert starting.companions_due(character) == []
    assert stale_ids(ada.event) == {ada.id}
    assert f"{character.name}: your sheet has changed" in subjects_for(ada)
    assert not any("romance" in body.lower() for body in session.scalars(sa.select(Mail.body)))


def test_a_house_that_goes_past_a_limit_goes_with_its_name(charmer):
    ada, character = charmer
    assert "Vergini" in character.name
    assert "Vergini" in str(character.creation)
    calibrate(ada, slavery="no")
    assert character.creation["house"] not in ("verginia", "siccia", "")
    assert "Vergini" not in str(character.creation)
    assert character.name == character.creation["name"]


def test_a_sheet_that_the_player_sent_in_is_theirs_and_they_are_told_once(charmer):
    ada, character = charmer
    drafts.save_choices(ada.account, character, character.creation | {"name": "Verginia Amata"})
    reviews.submit(ada.account, character)
    reviews.decide(HOST, character, reviews.digest_of_draft(reviews.players_draft(HOST, character)), approve=True)
    for _ in range(2):
        calibrate(ada, romance="no")
    assert romance_in(character) == {"attractive", "love"}
    assert subjects_for(ada).count("Verginia Amata: have a look at your sheet") == 1


def test_a_limit_tightened_while_characters_are_being_suggested_stops_the_publishing(app, monkeypatch):
    event = make.event()
    ada = casting.player(event, archetype="merchant", faction="gentes-minores")
    draft, suggest = solver_runs.new_draft(HOST, event), suggested_characters.suggest_characters

    def meanwhile(*arguments):
        found = suggest(*arguments)
        calibrate(ada, romance="no")
        session.commit()
        return found

    monkeypatch.setattr(suggested_characters, "suggest_characters", meanwhile)
    with pytest.raises(Conflict, match="answers have changed"):
        recast.publish(HOST, event, draft)


def test_the_builder_suggests_within_the_players_limits_and_tells_staff_nothing_of_them(app):
    event = make.event()
    ada, director = casting.player(event), make.staff(event, "director")
    character = player_made_characters.start(ada.account, event)

    def offered(actor):
        found = set()
        for seed in range(25):
            player_made_characters.suggest(actor, character, str(seed))
            found |= romance_in(character, drafts.saved_draft(actor, character).creation)
        return bool(found)

    assert (offered(ada.account), offered(director)) == (True, False)
    calibrate(ada, romance="no")
    assert not offered(ada.account)


def test_a_tighter_limit_in_a_later_import_replaces_what_was_suggested(app):
    event = make.event()
    head = "Name", "Email", "Date of birth", "Romance"
    imported(event, as_csv(head, ("Ada Quill", "ada@example.org", "1990-01-31", "Fine")))
    [placed] = casting.publish(event).values()
    placed.character.creation = placed.character.creation | {"call": "love"}
    imported(event, as_csv(head, ("Ada Quill", "ada@example.org", "1990-01-31", "No")))
    assert (romance_in(placed.character), bool(placed.character.creation["call"])) == (set(), True)
