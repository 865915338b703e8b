import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.characters import ledger
from larp.consent import agreements
from larp.database import session
from larp.foundation.errors import Refused
from larp.printing import pdf, printed_copies
from larp.printing.models import PacketPart, Paper, PrintedCopy, Product
from larp.printing.selection import PrintFilter
from larp.printing.setup import save_setup
from larp.printing.staleness import is_stale, packet_status, stale_ids
from larp.signup.cancelling import cancel
from tests.support import casting, make
from tests.support.app import counted_queries, on_both_databases
from tests.support.characters import spent
from tests.support.consent import calibrate
from tests.support.printing import placed, printed, text_of


def codes_printed(run):
    return set(session.scalars(sa.select(PrintedCopy.code_id).filter_by(run_id=run.id)))


@on_both_databases
def test_a_packet_goes_stale_when_and_only_when_what_it_says_changes(app):
    event = make.event()
    ada, ben, cy = (placed(event, name, written=True) for name in ("Ada Quill", "Ben Okoro", "Cy Varga"))
    for each in (ada, ben):
        calibrate(each.registration, romance="fine")
    casting.tie(event, ada.role, ben.role, "Once engaged.", {"romance": 2})
    ledger.award(HOST, cy.character, 30, "Last time")
    assert not is_stale(ada.registration)
    printed(event)
    untrained = next(
        skill for skill in ("crime", "stunts", "transport") if skill not in cy.character.creation["skills"]
    )
    changes = [
        (lambda: setattr(ada.registration, "health", "Asthma"), []),
        (lambda: calibrate(ada.registration, gore="no"), []),
        (lambda: save_setup(HOST, event, Paper.LETTER, [PacketPart.SHEET], released=True), []),
        (lambda: spent(cy.character, untrained), [cy]),
        (lambda: setattr(cy.character, "secrets", "Owes Crassus."), [cy]),
        (lambda: setattr(cy.registration, "pronouns", "they/them"), [cy]),
        (lambda: setattr(ben.character, "name", "Titus"), [ada, ben]),
        (lambda: calibrate(ben.registration, romance="no"), [ada, ben]),
        (lambda: agreements.revise(HOST, event, "Be kind.", "We keep little."), [ada, ben, cy]),
    ]

    for change, affected in changes:
        change()
        assert [each for each in (ada, ben, cy) if is_stale(each.registration)] == affected
        assert stale_ids(event) == {each.registration_id for each in affected}
        session.rollback()


def test_a_change_to_a_section_that_was_left_out_makes_nothing_stale(app):
    event = make.event()
    ada = placed(event)
    save_setup(HOST, event, Paper.A4, [PacketPart.RULES], released=False)
    printed(event)

    ada.character.backstory = "Born at sea."
    ledger.award(HOST, ada.character, 3, "Good play")

    assert not is_stale(ada.registration)


def test_reprinting_takes_only_the_stale_and_lists_the_old_and_revoked_to_pull(app):
    event = make.event()
    ada, ben, cy = (casting.player(event, name) for name in ("Ada Quill", "Ben Okoro", "Cy Varga"))
    casting.publish(event)
    first = printed(event)
    with pytest.raises(Refused, match="nothing to print"):
        printed(event, which=PrintFilter.STALE)
    ada.name = "Ada Penn"
    cancel(HOST, ben)

    second = printed(event, which=PrintFilter.STALE)

    assert second.items == 1
    assert "Ada Penn" in text_of(second)
    assert codes_printed(second).isdisjoint(codes_printed(first))
    assert codes_printed(printed(event, search="Ada")) == codes_printed(second)
    print_status = packet_status(event)
    assert (print_status.printed, print_status.stale) == ({ada.id, cy.id}, set())
    old = printed_copies.old_packets(HOST, event, print_status)
    assert [(each.player, each.revoked) for each in old] == [("Ada Quill", False), ("Ben Okoro", True)]
    printed_copies.mark_pulled(HOST, event, print_status)
    assert packet_status(event).to_pull == set()


def test_a_change_made_while_the_pages_are_being_set_is_not_missed(app, monkeypatch):
    event = make.event()
    ada, typeset = placed(event), pdf.typeset

    def typeset_then_award(*arguments):
        result = typeset(*arguments)
        ledger.award(HOST, ada.character, 3, "Good play")
        return result

    monkeypatch.setattr(pdf, "typeset", typeset_then_award)
    printed(event)

    assert is_stale(ada.registration)


def test_the_printing_pages_ask_as_many_questions_for_many_players_as_for_few(client):
    event = make.event()
    organiser, counts = client(make.staff(event, "organiser")), []
    for more in (1, 8):
        for _ in range(more):
            placed(event)
        with counted_queries() as statements:
            for tab in ("", "/packets", "/pull"):
                assert organiser.get(f"/events/{event.slug}/printing{tab}").status_code == 200
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_a_badge_goes_stale_with_what_it_shows_and_only_those_are_printed_again(client):
    event = make.event()
    ada, ben = placed(event, "Ada Quill"), placed(event, "Ben Okoro")
    door, path = client(make.staff(event, "door")), f"/events/{event.slug}/printing"
    printed(event, Product.BADGES)
    ben.character.secrets = "Owes Crassus."
    assert "Badges that are out of date" not in door.get(path).text
    ada.character.name = "Livia Drusilla"
    make.registration(event, "Cy Varga")
    assert "Badges that are out of date: 1. Not yet printed: 1." in door.get(path).text
    text = text_of(printed(event, Product.BADGES, which=PrintFilter.DUE))
    assert [name in text for name in ("Ada Quill", "Ben Okoro", "Cy Varga")] == [True, False, True]
    assert "Badges that are out of date" not in door.get(path).text
