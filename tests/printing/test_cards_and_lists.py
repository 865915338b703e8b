import pytest
import sqlalchemy as sa

from larp import print_runs
from larp.audit.models import AuditEntry
from larp.consent import agreements, calibration
from larp.database import session
from larp.events.models import Staff
from larp.foundation.errors import Forbidden, Refused
from larp.printing.access import PRINTERS
from larp.printing.models import Product
from larp.printing.selection import Selection
from larp.registration.codes import find_code
from tests.support import make
from tests.support.consent import calibrate
from tests.support.printing import codes_in, pdf_of, picture_of, placed, printed, text_of

PRIVATE = {"health": "Asthma", "emergency_contact": "Jo Quill", "diet": "No nuts", "access_needs": "Step-free"}
SHARED = {"packets", "badges", "labels", "item-cards", "blank-sheet", "packing-list", "prop-labels"}
ALLOWED = {
    Staff.ORGANISER: SHARED | {"door-list", "kitchen-list"},
    Staff.DIRECTOR: SHARED,
    Staff.CASTER: SHARED | {"calibration-cards"},
    Staff.SAFETY: {"calibration-cards"},
    Staff.MEDIC: {"medic-list", "kitchen-list"},
    Staff.KITCHEN: {"kitchen-list"},
    Staff.DOOR: {"door-list", "badges", "labels"},
}


@pytest.fixture
def event(app):
    return make.event()


def private_in(text):
    return {key for key, answer in PRIVATE.items() if answer in text}


def test_each_role_may_print_only_what_it_may_read(event):
    placed(event)
    event.features = ["props"]
    for role, allowed in ALLOWED.items():
        member, granted = make.staff(event, role), set()
        for product in PRINTERS:
            try:
                granted.add(print_runs.new_run(member, event, product, None, Selection()).product)
            except Forbidden:
                continue
        assert granted == allowed


@pytest.mark.parametrize("product", [Product.BADGES, Product.LABELS])
def test_badges_and_labels_name_players_and_crew_and_carry_no_code_for_the_door(event, product):
    ada = placed(event, "Ada Quill", secrets="Owes Crassus.", **PRIVATE)
    make.registration(event, "Ben Okoro")

    run = printed(event, product)

    text = text_of(run).lower()
    assert all(name.lower() in text for name in ("Ada Quill", "Ben Okoro", ada.character.name))
    assert not private_in(text_of(run))
    assert "crassus" in text_of(printed(event)).lower()
    assert "crassus" not in text
    found = codes_in(picture_of(pdf_of(run)[0], dpi=200))
    assert [find_code(text) for text in found] == [None] * (product is Product.BADGES)


def test_each_list_holds_what_its_readers_need_and_no_more(event):
    ada = placed(event, "Ada Quill", **PRIVATE)
    agreements.accept(ada.registration.account, ada.registration)
    make.registration(event, "Ben Okoro")
    medic = make.staff(event, "medic")

    door, kitchen = (text_of(printed(event, product)) for product in (Product.DOOR_LIST, Product.KITCHEN_LIST))
    health = text_of(printed(event, Product.MEDIC_LIST, by=medic))

    assert [private_in(text) for text in (door, kitchen, health)] == [set(), {"diet"}, set(PRIVATE)]
    assert door.count("Agreement not signed") == 1
    assert door.index("Agreement not signed") > door.index("Ben Okoro")
    assert "People to feed: 2" in kitchen
    assert session.scalar(sa.select(AuditEntry).filter_by(action="read.health", actor_id=medic.id))


def test_a_calibration_card_is_printed_only_for_someone_who_asked_and_silence_reads_as_no(event):
    ada, ben = make.registration(event, "Ada Quill"), make.registration(event, "Ben Okoro")
    for each in (ada, ben):
        calibrate(each, romance="ask")
    session.commit()
    with pytest.raises(Refused, match="has asked for a calibration card"):
        printed(event, Product.CALIBRATION_CARDS)
    calibration.save_wishes(ada.account, ada, card=True, keep_for_next=False)

    text = text_of(printed(event, Product.CALIBRATION_CARDS))

    assert "Ada Quill" in text
    assert "Ben Okoro" not in text
    assert "Romance Ask me first" in text
    assert "Torture No" in text
    assert "Romance Ask me first" in text_of(printed(event, Product.OWN_CARD, by=ada.account))
    with pytest.raises(Forbidden):
        printed(event, Product.OWN_CARD, by=ben.account)


def test_a_macguffin_gets_a_card_and_ordinary_equipment_does_not(event):
    pick = {"quality": "minor-macguffin", "label": "Owl lamp", "points": {"notice": 3}}
    ada = placed(event, choices={"qualities": [pick]})
    items = event.genre.view(event.genre.start(ada.character.creation)).items

    text = text_of(printed(event, Product.ITEM_CARDS)).lower()

    assert "owl lamp" in text
    assert "notice +5" in text
    assert text.count("belongs to") == sum(item.kind != "Equipment" for item in items) < len(items)


@pytest.mark.parametrize(
    ("genre", "fields"),
    [
        ("mystical-rome", "name genre budget archetype faction quirk specializations qualities consequences knocked"),
        ("roman-senators", "name childhood career charisma rhetoric talents goals"),
    ],
)
def test_a_blank_sheet_is_one_page_with_the_fields_of_the_game(app, genre, fields):
    run = printed(make.event(make.campaign(genre)), Product.BLANK_SHEET)

    text = text_of(run).lower()
    assert run.pages == 1
    assert [field for field in fields.split() if field not in text] == []
