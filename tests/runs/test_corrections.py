from dataclasses import replace
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting import roles
from larp.casting.copying import copy_roles
from larp.characters import drafts as sheet_drafts
from larp.characters import reviews
from larp.consent import agreements
from larp.database import session
from larp.event_lifecycle import editing
from larp.events.ingredients import IngredientDetails
from larp.events.models import EventState
from larp.events.runs import runs_of
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.genres import drafts
from larp.mail.models import Mail
from larp.registration import questions, tickets
from larp.registration.form_models import QuestionKind
from larp.registration.terms import terms_of
from larp.story import pages, scenes
from larp.ties import tie_writing
from tests.support import casting, genres, make, registration, story
from tests.support.runs import another_run


@pytest.fixture
def first(app):
    event = make.event(name="Run 1")
    roles.remove_open_seats(HOST, event)
    livia, marcus = (casting.written_role(event, name, backstory=f"{name} was born.") for name in ("Livia", "Marcus"))
    casting.tie(event, livia, marcus, "Siblings")
    story.page(event, "The will", "It is forged.", to=[livia])
    story.scene(event, "The reading", livia, marcus)
    return event


def role(run, name):
    return next((each for each in roles.roles_of(run) if each.character.name == name), None)


def correct(run, called, by=HOST, **changes):
    roles.edit_role(by, run, role(run, called), replace(roles.details_of(role(run, called)), **changes))
    session.commit()


def test_a_new_run_has_the_roles_ties_and_story_with_characters_of_its_own(first):
    second = another_run(first)
    livia, marcus = role(second, "Livia"), role(second, "Marcus")
    assert livia.character is not role(first, "Livia").character
    assert livia.character.creation == role(first, "Livia").character.creation
    assert roles.details_of(livia) == roles.details_of(role(first, "Livia"))
    [tie], [page], [scene] = (read(HOST, second) for read in (tie_writing.ties_of, pages.pages_of, scenes.scenes_of))
    assert (tie.text, tie.released, page.body, page.released) == ("Siblings", True, "It is forged.", True)
    assert page.character_ids == [livia.character_id]
    assert sorted(scene.character_ids) == sorted(tie.character_ids) == [livia.character_id, marcus.character_id]


def test_two_runs_cannot_have_one_name(first):
    with pytest.raises(Refused, match="a name of its own"):
        another_run(first, name="run 1")


def test_each_run_is_cast_apart(first):
    second = another_run(first)
    here, there = casting.player(first), casting.player(second)
    assert list(casting.publish(first)) == [here]
    assert casting.published(second) == {}
    assert casting.publish(second)[there].role.event_id == second.id


@pytest.mark.parametrize("made_in", [0, 1, 2])
def test_a_correction_made_in_any_run_reaches_those_not_yet_played(first, made_in):
    runs = [first, another_run(first), another_run(first)]
    first.state = EventState.PLAYED
    session.commit()
    correct(runs[made_in], "Livia", name="Livilla", secrets="She forged it.")
    assert [role(run, "Livilla").character.secrets for run in runs[1:]] == ["She forged it."] * 2
    assert (role(first, "Livia") is None) == (made_in == 0)


def test_a_run_that_is_being_played_is_left_alone(first):
    second = another_run(first)
    first.starts_at = clock.now() - timedelta(hours=1)
    correct(second, "Livia", backstory="Adopted.")
    assert role(first, "Livia").character.backstory == "Livia was born."


def test_what_is_added_rewritten_and_removed_follows(first):
    second = another_run(first)
    casting.tie(second, casting.written_role(second, "Titus"), role(second, "Livia"), "Rivals")
    [page] = pages.pages_of(HOST, second)
    pages.write_page(HOST, second, pages.PageDetails(title="The will", body="It is real."), page)
    roles.remove_role(HOST, second, role(second, "Marcus"))
    session.commit()
    assert [each.character.name for each in roles.roles_of(first)] == ["Livia", "Titus"]
    assert [(tie.text, tie.released) for tie in tie_writing.ties_of(HOST, first)] == [("Rivals", True)]
    assert [each.body for each in pages.pages_of(HOST, first)] == ["It is real."]


def test_content_for_a_role_that_is_cast_in_another_run_waits_for_its_caster_whoever_wrote_it(first):
    second, caster = another_run(first), make.staff(first, "caster", whole_campaign=True)
    casting.player(second, limits={"torture": "no"}), casting.player(second, limits={"torture": "no"})
    casting.publish(second)
    content = role(first, "Livia").content | {"torture": 3}
    correct(first, "Livia", by=caster, content=content, backstory="She was tortured.")
    here, there = role(first, "Livia"), role(second, "Livia")
    assert (here.content["torture"], here.character.backstory) == (3, "She was tortured.")
    assert ("torture" in there.content, there.character.backstory) == (False, "Livia was born.")
    assert there.request.sent
    assert there.request.details["backstory"] == "She was tortured."
    correct(first, "Marcus", backstory="A typo mended.")
    assert role(second, "Marcus").character.backstory == "A typo mended."
    assert here.character.backstory == "She was tortured."


def test_a_tie_with_new_content_is_not_released_to_another_runs_cast(first):
    second = another_run(first)
    casting.player(second), casting.player(second)
    casting.publish(second)
    [tie] = tie_writing.ties_of(HOST, first)
    tie_writing.write_tie(HOST, first, tie_writing.TieDetails("Lovers", content={"romance": 3}), tie)
    session.commit()
    [twin] = tie_writing.ties_of(HOST, second)
    assert (tie.released, twin.released, twin.text) == (True, False, "Lovers")


def test_a_role_that_is_cast_in_another_run_cannot_be_removed(first):
    second = another_run(first)
    casting.player(second), casting.player(second)
    casting.publish(second)
    roles.remove_role(HOST, first, role(first, "Livia"))
    with pytest.raises(Conflict, match="Run 2 cannot follow"):
        session.commit()
    session.rollback()
    assert role(first, "Livia")


def test_what_a_player_makes_of_their_character_stays_in_their_run(first):
    second = another_run(first)
    player = casting.player(first)
    character = casting.publish(first)[player].character
    name, character.backstory = character.name, "My own words."
    session.commit()
    assert role(second, name).character.backstory == f"{name} was born."


def rework(player, character, name):
    character.rebuild_allowed = True
    creation = roles.suggest_sheet(player.event, role(player.event, character.name), name, name)
    sheet_drafts.save_choices(player.account, character, creation)
    sheet_drafts.save_backstory(player.account, character, f"I am {name}.")
    reviews.submit(player.account, character)
    reviews.decide(HOST, character, reviews.digest_of_draft(reviews.players_draft(HOST, character)), approve=True)
    session.commit()


def test_a_later_run_and_a_clone_start_from_what_the_writers_wrote_and_not_from_a_players_changes(first):
    def written(event):
        return [
            (each.character.name, each.character.backstory, each.character.creation) for each in roles.roles_of(event)
        ]

    before, player = written(first), casting.player(first)
    character = casting.publish(first)[player].character
    name = character.name
    rework(player, character, "Mine")
    rework(player, character, "All mine")
    assert character.backstory == "I am All mine."
    copy_roles(first, clone := make.event(first.campaign))
    assert written(another_run(first)) == written(clone) == before != written(first)
    correct(first, "All mine", backstory="Rewritten.")
    assert role(another_run(first), name).character.backstory == "Rewritten."


def test_a_new_sheet_reaches_only_the_runs_where_the_role_has_no_player(first):
    second, third = another_run(first), another_run(first)
    caster = make.staff(third, "caster")
    casting.player(third), casting.player(third)
    casting.publish(third)
    livia, before = role(first, "Livia"), role(third, "Livia").character.creation
    livia.character.creation = roles.suggest_sheet(first, livia, "Livia", "another seed")
    session.commit()
    assert role(second, "Livia").character.creation == livia.character.creation != before
    assert role(third, "Livia").character.creation == before
    assert any(
        "stays as it was" in each.body for each in session.scalars(sa.select(Mail).filter_by(account_id=caster.id))
    )


def test_the_form_tickets_topics_and_agreement_are_shared_and_a_tickets_places_are_not(first):
    second = another_run(first)
    registration.question(first, "Bus?", QuestionKind.ONE, ["Yes", "No"])
    crew = registration.ticket(first, "Crew", capacity=5)
    editing.add_topic(HOST, first, "Spiders", IngredientDetails(summary="", strength=1, avoidable=True))
    agreements.revise(HOST, first, "Be kind.", "We keep little.")
    session.commit()
    crew.capacity, crew.price = 9, 1000
    session.commit()
    assert [[option.label for option in each.options] for each in questions.questions_of(second)] == [["Yes", "No"]]
    assert [(each.name, each.price, each.capacity) for each in tickets.tickets_of(second)][1:] == [("Crew", 1000, 5)]
    theirs = agreements.current_agreement(second)
    assert (theirs.conduct, theirs.ingredients[-1]["name"]) == ("Be kind.", "Spiders")


def test_a_later_run_is_paid_for_as_much_later(first):
    due = terms_of(first).rest_due_on = first.first_day - timedelta(days=10)
    second = another_run(first)
    terms_of(first).payment_instructions = "By transfer."
    session.commit()
    assert [terms_of(run).rest_due_on for run in (first, second)] == [due, due + timedelta(days=7)]
    assert terms_of(second).payment_instructions == "By transfer."


def test_a_change_of_rules_leaves_the_runs_with_the_same_roles(app):
    first = make.event(name="Run 1")
    gone, other = "gladiator", "legionnaire"
    casting.written_role(first, "Livia", "liberti", gone)
    second, draft = another_run(first), drafts.start(HOST, first.campaign, "", "current")
    for quality in [each for each in draft.content["qualities"] if each.get("archetype") == gone]:
        genres.remove(draft, "qualities", quality["id"])
    genres.remove(draft, "archetypes", gone)
    genres.move(first.campaign, genres.publish(draft), {("archetype", gone): other}, accept=True)
    session.commit()
    here, there = ([roles.details_of(each) for each in roles.roles_of(run)] for run in (first, second))
    assert here == there
    assert [each.archetype for each in there if each.written] == [other]
    assert gone not in {each.archetype for each in there}


def test_deleting_a_run_leaves_the_others_whole(first):
    second = another_run(first)
    editing.delete_event(HOST, first, first.slug)
    session.commit()
    assert runs_of(second) == [second]
    third = another_run(second, name="Run 3")
    correct(third, "Livia", teaser="An heiress.")
    assert role(second, "Livia").teaser == "An heiress."
