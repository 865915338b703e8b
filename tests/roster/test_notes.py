import pytest

from larp.accounts.models import HOST
from larp.foundation.errors import Forbidden, Refused
from larp.roster import bulk, notes
from larp.roster.filters import RosterFilter
from larp.roster.mailings import digest_of_recipients
from tests.support import make
from tests.support.app import on_both_databases


@pytest.fixture
def event(app):
    return make.event()


@on_both_databases
def test_the_roster_shows_tags_and_filters_by_one_however_it_was_spelt(event, client):
    livia, marcus, _ = (make.registration(event, name) for name in ("Livia", "Marcus", "Nero"))
    browser, roster = client(make.staff(event, "organiser")), f"/events/{event.slug}/roster"
    browser.post(f"{roster}/{livia.id}/tags", data={"tags": "Driver, First time"})
    for _ in range(2):
        browser.post(f"{roster}/{marcus.id}/tags", data={"tags": " driver "})
    listed = browser.get(f"{roster}?tag=Driver&column=tags").text
    assert [each in listed for each in ("Livia", "Marcus", "Nero", "Driver, First time")] == [True, True, False, True]
    browser.post(f"{roster}/{livia.id}/tags/remove", data={"tag": "First time"})
    assert notes.tags_at(event) == ["Driver"]


def test_many_are_tagged_and_untagged_at_once(event):
    people = [make.registration(event) for _ in range(3)]
    notes.add_tags(HOST, event, people[:1], "Bus")
    *_, tag, untag = bulk.actions_at(event).values()
    counts = [bulk.run_action(HOST, event, act, RosterFilter(), digest_of_recipients(people)) for act in (tag, untag)]
    assert (counts, notes.tags_at(event)) == ([2, 3], [])


def test_notes_and_tags_are_for_those_who_may_read_contact_details(event, client):
    person = make.registration(event)
    organiser, page = client(make.staff(event, "organiser")), f"/events/{event.slug}/roster/{person.id}"
    organiser.post(f"{page}/notes", data={"text": "Brings <b>tents</b>"})
    organiser.post(f"{page}/tags", data={"tags": "Quartermaster"})
    for role, may_read in (("organiser", True), ("medic", True), ("director", False), ("door", False)):
        browser = client(make.staff(event, role))
        text = browser.get(page).text
        assert ("Brings &lt;b&gt;tents" in text, "Quartermaster" in text) == (may_read, may_read)
        assert browser.get(f"/events/{event.slug}/roster?tag=Quartermaster").status_code == (200 if may_read else 403)
    with pytest.raises(Forbidden):
        notes.add_note(make.staff(event, "medic"), person, "Hello")


def test_a_note_is_deleted_only_from_its_own_person(event):
    person, other = make.registration(event), make.registration(event)
    note = notes.add_note(HOST, person, "Arrives late")
    notes.delete_note(HOST, other, note.id)
    assert notes.notes_on(HOST, person) == [note]
    notes.delete_note(HOST, person, note.id)
    assert notes.notes_on(HOST, person) == []


@pytest.mark.parametrize("typed", [" , ", "x" * 41])
def test_an_empty_or_long_tag_is_refused(event, typed):
    with pytest.raises(Refused, match="1 to 40"):
        notes.add_tags(HOST, event, [make.registration(event)], typed)
