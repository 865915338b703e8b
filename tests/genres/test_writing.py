import json
from types import SimpleNamespace

import pypdfium2
import pytest

import rules
from larp.accounts.models import HOST
from larp.casting.roles import roles_of
from larp.database import session
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.foundation.text import fingerprint
from larp.genres import crossovers, drafts, editing
from larp.genres.field_shapes import MENTIONED, NEEDED, ShapeKind, items_at, model_at, shapes_of
from larp.genres.models import GenreDraft
from larp.web.genres.controls import PackForm, read
from larp.web.genres.labels import LABELS, OPTIONS
from larp.web.genres.steps import steps_of
from rules.games import workshops
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.forms import form_in
from tests.support.genres import address, change, move, publish, remove, set_fields
from tests.support.printing import texts_of

NOT_EDITED = {"own_hints", "format", "game", "id", "version", "extends"}
NOT_IN_A_SKILL_LIST = {"beyond_human", "sensitive", "crossovers"}


def faults(draft):
    return dict(drafts.review_of(draft).faults)


def all_shapes(model):
    return [each for shape in shapes_of(model) for each in (shape, *(all_shapes(shape.model) if shape.model else ()))]


@pytest.mark.parametrize("game", workshops())
def test_every_field_of_a_pack_has_a_step_and_a_label_and_no_id_is_typed(game):
    paths = set()
    for shape in shapes_of(model_at(game, "")):
        paths |= (
            {f"{shape.name}.{part.name}" for part in shape.parts} if shape.kind is ShapeKind.GROUP else {shape.name}
        )
    fields = {f"{step.group}.{name}".lstrip(".") for step in steps_of(game) for name in step.fields}
    lists = {path for step in steps_of(game) for path in step.lists}
    assert paths - NOT_EDITED - (NOT_IN_A_SKILL_LIST if game == "skill-list" else set()) == fields | lists
    shown = [shape for path in lists for shape in all_shapes(model_at(game, path))]
    shown += [s for step in steps_of(game) for s in shapes_of(model_at(game, step.group)) if s.name in step.fields]
    assert {each.key for each in shown} - LABELS.keys() == {"Named.id", "Passage.id"}, "Add these to labels.py."
    assert {option for each in shown for option in each.options} <= OPTIONS.keys()
    for model in {model_at(game, ""), *(each.model for each in all_shapes(model_at(game, "")) if each.model)}:
        properties = model.model_json_schema()["properties"]
        for shape in shapes_of(model):
            holds_ids = "[a-z0-9]" in json.dumps(properties[shape.name]) and shape.name not in NOT_EDITED
            assert holds_ids == (shape.key in NEEDED | MENTIONED), shape.key


@pytest.mark.slow
def test_every_built_in_quality_and_all_else_survives_its_form_unchanged(app):
    done = set()
    with app.test_request_context():
        fields = app.jinja_env.get_template("genres/parts.html").module.fields
        for pack in map(rules.builtin_pack, rules.builtin_ids()):
            for path in (path for step in steps_of(pack["game"]) for path in step.lists):
                model = model_at(pack["game"], path)
                for item in items_at(pack, path):
                    stored = model.model_validate(item).model_dump(mode="json")
                    if (key := (path, fingerprint(stored))) not in done:
                        done.add(key)
                        html = str(fields(PackForm(shapes_of(model), pack, stored, None)))
                        typed = read(shapes_of(model), form_in(SimpleNamespace(status_code=200, text=html)))
                        back = model.model_validate(typed).model_dump(mode="json")
                        assert editing.marks_of(back) == editing.marks_of(stored), (path, stored, back)
    assert sum(path == "qualities" for path, _print in done) >= 100 + 31 + 21


@pytest.mark.slow
@pytest.mark.parametrize("source", [*rules.builtin_ids(), "morra", "core"])
def test_every_step_opens_and_saving_it_untouched_changes_nothing(event, director, client, source):
    draft, browser = drafts.start(HOST, event.campaign, "Ours", source), client(director)
    before = draft.content
    for step in steps_of(draft.game):
        path = address(draft, f"/steps/{step.key}")
        assert browser.post(path, data=form_in(browser.get(path))).status_code == 303
    assert session.get(GenreDraft, draft.id).content == before
    assert bool(faults(draft)) == (source in workshops())
    assert browser.get(address(draft, "/sample")).status_code == (303 if source in workshops() else 200)


def test_a_core_genre_is_written_from_nothing(event, director, client):
    draft, browser = drafts.start(HOST, event.campaign, "Космос", "core"), client(director)

    def add(path, **typed):
        page = address(draft, f"/lists/{path}")
        assert browser.post(page, data=form_in(browser.get(page), **typed)).status_code == 303

    assert faults(draft)["attributes"] == "needs at least 4"
    for name in ("Grit", "Wits", "Charm", "Luck"):
        add("attributes", name=name)
    add("skills", name="Piloting")
    add("talents", name="Ace", price="4", skill_ranks="3, 4", use="use", use__attribute="luck", use__points="1")
    for stage in ("childhood", "education", "passion", "career"):
        add("events", name=f"A hard {stage}", stage=stage, attributes__grit="1")
    genre = rules.genre_from_pack(publish(draft).pack.content)
    assert (genre.pack.talents[0].skill_ranks, genre.pack.talents[0].use.attribute) == ((3, 4), "luck")
    assert genre.start(genre.new_creation({}, 1)).ratings["grit"] == 5
    assert "Grit" in browser.get(address(draft, "/sample")).text


def test_a_refused_form_names_the_field_and_keeps_what_was_typed(draft, director, client):
    browser, path = client(director), address(draft, "/lists/qualities")
    typed = {"name": "<b>Augury</b>", "points": "2", "grants": ["grants.1"], "grants__1__quality": "lucky"}
    refused = browser.post(path, data=form_in(browser.get(path), **typed, grants__1__points__art="many"))
    assert refused.status_code == 422
    assert 'href="#grants.0.points"' in refused.text
    assert "Must be a whole number" in refused.text
    assert "&lt;b&gt;Augury" in refused.text
    assert "<b>Augury" not in refused.text
    assert browser.post(path, data=form_in(refused, grants__0__points__art="")).status_code == 303
    assert editing.item_of(draft, "qualities", "b-augury-b")["grants"][0]["quality"] == "lucky"
    assert "already on this list" in browser.post(path, data=form_in(browser.get(path), **typed)).text


@pytest.mark.slow
def test_two_directors_never_overwrite_each_other(draft, director, client):
    browser, path = client(director), address(draft, "/lists/qualities/lucky")
    opened = browser.get(path)
    assert browser.post(path, data=form_in(opened, summary="Hers")).status_code == 303
    assert browser.post(path, data=form_in(opened, points="9")).status_code == 303
    clash = browser.post(path, data=form_in(opened, summary="His"))
    assert (clash.status_code, form_in(clash)["summary"], "Hers" in clash.text) == (422, "His", True)
    assert browser.post(path, data=form_in(opened, remove="y")).status_code == 422
    assert [editing.item_of(draft, "qualities", "lucky")[key] for key in ("summary", "points")] == ["Hers", 9]
    assert browser.post(path, data=form_in(clash)).status_code == 303
    assert [editing.item_of(draft, "qualities", "lucky")[key] for key in ("summary", "points")] == ["His", 9]
    remove(draft, "qualities", "lucky")
    assert form_in(browser.post(path, data=form_in(opened, summary="Late")))["summary"] == "Late"


@on_both_databases
def test_writers_at_one_moment_all_keep_their_work(draft, at_once):
    key = draft.id
    at_once(
        6, lambda n: editing.add_item(HOST, session.get(GenreDraft, key), "crossovers", {"title": f"{n}", "text": ""})
    )
    assert len(draft.content["crossovers"]) == 6
    seen, following = fingerprint(draft.content), rules.builtin_pack("mystical-rome")["version"] + 1
    results = at_once(3, lambda _n: drafts.publish(HOST, session.get(GenreDraft, key), "", seen).version)
    assert [each for each in results if not isinstance(each, Conflict)] == [following]


def test_the_checks_name_every_fault_and_link_to_its_place(draft, director, client):
    assert drafts.review_of(draft).advice == ()
    remove(draft, "qualities", "psychic")
    change(draft, "qualities", "magic-dabbler", requires={"qualities": ["sorcerer"]})
    found = faults(draft)
    assert 'no Quality "psychic"' in found["qualities[telepathy].requires"]
    assert "qualities[clairvoyance].requires" in found
    assert any("loop" in cause for cause in found.values())
    page = client(director).get(address(draft)).text
    assert address(draft, "/lists/qualities/telepathy#requires") in page
    assert "psychic (missing)" in client(director).get(address(draft, "/lists/qualities/telepathy")).text
    with pytest.raises(Conflict, match="has faults"):
        publish(draft)


def test_an_archetype_that_nobody_can_build_is_a_fault_and_a_barred_pairing_gets_no_seats(event):
    draft = drafts.start(HOST, event.campaign, "Two Ways", "morra")
    for name in ("Knight", "Thief"):
        editing.add_item(HOST, draft, "archetypes", {"name": name})
    editing.add_item(HOST, draft, "qualities", {"name": "Spurs", "points": 1, "archetype": "knight"})
    editing.add_item(HOST, draft, "factions", {"name": "Court", "requires": ["spurs"]})
    set_fields(draft, accent="#ffee00")
    assert faults(draft).keys() == {"archetypes[thief]", "accent"}
    set_fields(draft, accent="#123456")
    editing.add_item(HOST, draft, "factions", {"name": "Street"})
    move(event.campaign, publish(draft))
    for each in (event, make.event(event.campaign)):
        pairs = {(role.faction, role.archetype) for role in roles_of(each)}
        assert pairs == {("court", "knight"), ("street", "knight"), ("street", "thief")}


def test_a_crossover_brings_what_it_needs_and_whatever_is_taken_the_genre_still_holds(event):
    rome = rules.builtin_pack("mystical-rome")
    for path in ("archetypes", "factions"):
        for item in rome[path]:
            draft = GenreDraft(campaign=event.campaign, content=rules.builtin_pack("punching-nazis"))
            session.add(draft)
            if item in crossovers.list_missing_items(draft, rome)[path]:
                crossovers.borrow_items(HOST, draft, rome, [(path, item["id"])])
                assert faults(draft) == {}, item["id"]
    draft = drafts.start(HOST, event.campaign, "Arena", "morra")
    names = crossovers.borrow_items(HOST, draft, rome, [("archetypes", "gladiator")])
    assert {"Gladiator", "Violence", "God of the Arena"} <= set(names)
    assert "Gladiator" in editing.item_of(draft, "crossovers", "mystical-rome")["text"]
    with pytest.raises(Refused, match="another game"):
        crossovers.list_missing_items(draft, rules.builtin_pack("roman-senators"))


def test_an_unreleased_thread_is_in_neither_the_reference_nor_the_printed_sheet(draft, event, director, client):
    editing.add_item(HOST, draft, "plot_threads", {"title": "Grain", "text": "#panic() *ships* late", "released": True})
    editing.add_item(HOST, draft, "plot_threads", {"title": "Poison", "text": "The aconite is hers"})
    move(event.campaign, publish(draft))
    reference = f"/campaigns/{event.campaign.slug}/rules"
    assert "*ships* late" in client().get(f"{reference}?section=plot-threads").text
    assert "aconite" in str(event.campaign.genre.pack)
    for query in ("section=plot-threads", "search=poison", "search=hers"):
        assert "aconite" not in client().get(f"{reference}?{query}").text
    pdf = client(director).post(address(draft, "/sheet"), data={"paper": "letter"}).data
    text = " ".join(texts_of(pypdfium2.PdfDocument(pdf)))
    assert all(each in text for each in ("#panic() *ships* late", "God of the Arena", "Prime Time", "Slavery"))
    assert not any(each in text for each in ("aconite", "Blockbuster", "Galactic"))


def test_a_genre_is_only_for_those_who_direct_its_whole_campaign(draft, event, client):
    edition, other = publish(draft), make.event()
    with pytest.raises(Forbidden):
        drafts.export_file(make.staff(event, "director"), draft)
    outsider = make.staff(other, "director", whole_campaign=True)
    assert client(outsider).get(f"/campaigns/{other.campaign.slug}/genres/{draft.id}").status_code == 404
    with pytest.raises(Refused, match="on offer"):
        drafts.start(outsider, other.campaign, "Theft", f"edition-{edition.id}")


def test_a_question_added_to_a_quality_takes_its_id_from_its_prompt(draft, director, client):
    browser, path = client(director), address(draft, "/lists/qualities")
    typed = {"name": "Omen", "points": "2", "asks": ["asks.0"], "asks__0__prompt": "Your bird"}
    assert browser.post(path, data=form_in(browser.get(path), **typed)).status_code == 303
    assert editing.item_of(draft, "qualities", "omen")["asks"][0]["id"] == "your-bird"
