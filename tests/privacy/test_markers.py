"""Looking for each marker wherever it could come out. test_routes.py also looks in every answer that it gets."""

import logging
import zipfile
from io import BytesIO

import pytest
import sqlalchemy as sa

from larp import mail
from larp.accounts.models import HOST
from larp.audit.models import AuditEntry
from larp.database import session
from larp.events.rights import Privacy
from larp.foundation.logs import DiscreetFormatter
from larp.mail.models import Mail
from larp.printing import files
from larp.printing.access import PRINTERS
from larp.printing.models import Product
from larp.registration import answers
from larp.registration.models import Registration
from larp.roster import mailings
from larp.roster.columns import columns_of
from larp.roster.filters import RosterFilter
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.consent import calibrate
from tests.support.printing import printed
from tests.support.walk import routes_of
from tests.support.world import (
    MARKERS,
    ROLES,
    World,
    marker,
    markers_by_table,
    markers_in,
    markers_in_pdf,
    open_to,
)

ANSWERS = {name for name in MARKERS if name.startswith("asked")} | {"health", "emergency", "access", "diet", "phone"}
RESTRICTED = {
    "health",
    "emergency",
    "askedhealth",
    "surveyedhealth",
    "askedcalibration",
    "askedflags",
    "flag",
    "report",
    "accusation",
    "note",
}
# Between them, these show each reader all that is open to them. For a new marker, add a page that shows it.
PAGES = """
    /me /me/flags /report /sign-up/review /sign-up/about /roster/{registration_id}?restricted /places/{registration_id}
    /safety/flags /safety /safety/cases/{case_key} /roles/{role_id} /me/letters /letters/{downtime_id} /writers-room
    /me/surveys/{survey_id} /surveys/{survey_id}?restricted /surveys/{survey_id}/sheet?restricted
    //characters/{character_id} //characters/{character_id}/spends/{spend_id} //account
"""


def unpacked(response):
    if not zipfile.is_zipfile(BytesIO(response.data)):
        return response.data
    archive = zipfile.ZipFile(BytesIO(response.data))
    return b"".join(map(archive.read, archive.namelist()))


def read_and_logged(walker, visitor, path, *method, **options):
    readings = sa.select(sa.func.count()).where(AuditEntry.action.contains("read"))
    before, response = session.scalar(readings), walker.open(visitor, path, *method, **options)
    if visitor in ROLES and markers_in(unpacked(response)) & RESTRICTED:
        assert session.scalar(readings) > before, f"Reading {path} as {visitor} is not logged."
    return response


@pytest.mark.slow
def test_each_role_finds_on_its_pages_and_in_its_exports_just_what_is_open_to_it(world, walker):
    at, ids = f"/events/{world.event.slug}", world.ids
    paths = [path[1:] if path.startswith("//") else at + path for path in PAGES.format(**ids).split()]
    paths += [f"{at}/safety/cases/{key}" for key in session.scalars(sa.text("SELECT key FROM safety_case"))]
    # One at a time, since one closed column refuses them all.
    told = [each.key for each in columns_of(world.event) if each.question or each.key in ("health", "diet", "email")]
    paths += [f"{at}/roster?column={key}&sort={key}" for key in told]
    exports = [{"kind": kind, "restricted": "y"} for kind in ("csv", "xlsx")]
    found, plain_exports = {}, set()
    for visitor in ("player", "fellow", *ROLES):
        responses = [read_and_logged(walker, visitor, path) for path in paths]
        responses += [read_and_logged(walker, visitor, f"{at}/export", "POST", data=form) for form in exports]
        found[visitor] = set().union(*(markers_in(unpacked(each)) for each in responses))
        plain_exports |= markers_in(walker.open(visitor, f"{at}/export", "POST", data={"kind": "csv"}).data)
        if visitor in ROLES:
            assert (b"off-screen" in responses[-2].data.lower()) == (visitor in ("caster", "safety")), visitor
    # The payments pages are the organisers', and the others are shown only the sums.
    # A player reads the organisers' notes on them in their download alone.
    not_on_pages = {"safety": {"payment"}, "medic": {"payment"}, "player": {"remark"}}
    for visitor, markers in found.items():
        assert markers == open_to(visitor) - not_on_pages.get(visitor, set()), visitor
    assert plain_exports >= ANSWERS - RESTRICTED
    assert not plain_exports & RESTRICTED


@pytest.mark.slow
def test_someone_who_holds_every_role_finds_nothing_of_what_was_said_about_them(app, world, walker):
    event, question = world.event, world.asked[Privacy.FLAGS]
    make.staff(event, *ROLES, whole_campaign=True, person=world.player.account)
    said = f"{marker('accusation')}: I would rather not be left alone in a room with {marker('name')}."
    answers.file_answers(HOST, event, {world.accuser: {question: said}})
    session.commit()
    at = f"/events/{event.slug}"
    on_the_form = [f"{at}/roster?column=q{question.id}", f"{at}/roster/{world.accuser.id}?restricted"]

    def found(visitor, paths):
        export = walker.open(visitor, f"{at}/export", "POST", data={"kind": "json", "restricted": "y"})
        return [markers_in(each.data) for each in (export, *(walker.open(visitor, path) for path in paths))]

    assert all("accusation" in each for each in found("safety", on_the_form))
    everywhere = [walker.path(route) for route in routes_of(app) if route.method == "GET"]
    seen = set().union(*found("player", [*on_the_form, *everywhere]))
    assert MARKERS.keys() - seen == {"accusation", "note"}


@pytest.mark.slow
def test_searching_and_sorting_tell_a_role_nothing_that_it_may_not_read(world, walker):
    roster = f"/events/{world.event.slug}/roster"

    def finds(role, name):
        return marker("pronouns") in walker.open(role, f"{roster}?q={marker(name)}").text

    for role in ("organiser", "kitchen"):
        assert finds(role, "name")
        assert [name for name in MARKERS.keys() - open_to(role) if finds(role, name)] == []
        assert walker.open(role, f"{roster}?sort=health").status_code == 403
    assert finds("organiser", "address")
    assert walker.open("medic", f"{roster}?sort=health").status_code == 200


@pytest.mark.slow
def test_the_menus_search_finds_nothing_by_what_a_role_may_not_read(world, walker):
    def finds(role, name):
        return "Nothing found" not in walker.open(role, f"/events/{world.event.slug}/search?q={marker(name)}").text

    for role in ROLES:
        assert finds(role, "name"), role
        assert [name for name in MARKERS.keys() - open_to(role) if finds(role, name)] == [], role


@pytest.mark.slow
def test_a_pdf_holds_only_what_is_open_to_all_who_may_print_it(world):
    person = world.player.account
    found = {}
    for product in set(Product) - {Product.ITEM_CARDS, Product.BLANK_SHEET}:
        run = printed(world.event, product, by=HOST if product in PRINTERS else person)
        found[product] = markers_in_pdf(files.path_of(run).read_bytes())
        for reader in PRINTERS.get(product, ["player"]):
            assert found[product] <= open_to(reader), (product, reader)
        assert ("name" in found[product]) == (product is not Product.PROP_LABELS)
    assert found[Product.MEDIC_LIST] >= {"health", "emergency", "askedhealth", "diet", "access"}
    assert found[Product.KITCHEN_LIST] >= {"diet", "askeddiet"}
    assert found[Product.PACKETS] == found[Product.OWN_PACKET] >= {"secret", "backstory"}
    assert not found[Product.PACKETS] & (ANSWERS | RESTRICTED | {"unpublished"})
    assert found[Product.BADGES] == {"name", "pronouns"}


@pytest.mark.slow
def test_no_answer_reaches_a_mail_a_job_the_audit_log_the_door_or_the_servers_log(app, client, run_jobs, caplog):
    caplog.set_level(logging.DEBUG)
    world = World()
    event, everyone = world.event, mailings.recipients(HOST, world.event, RosterFilter())
    calibrate(world.player, **{each.topic: "no" for each in event.ingredients})
    mailings.send(
        HOST,
        event,
        RosterFilter(),
        "Salve",
        "Dear {name}",
        key="once",
        preview_digest=mailings.digest_of_recipients(everyone),
    )
    run_jobs()

    visitors = {account.id: name for name, account in world.people.items() if account}
    mailed = set()
    for each in session.scalars(sa.select(Mail)):
        found = markers_in(mail.kept_file(each.id).read_bytes())
        assert found <= open_to(visitors.get(each.account_id, "fellow")) - ANSWERS - RESTRICTED, each.subject
        mailed |= found
    assert mailed >= {"name", "address"}
    assert markers_by_table().keys().isdisjoint({"job", "audit_entry"})
    assert markers_in(client(world.people["door"]).get(f"/events/{event.slug}/door/copy").data) == {"name"}
    assert markers_in(caplog.text) == set()


@on_both_databases
def test_a_refusal_by_the_database_is_logged_without_the_row(app, caplog, monkeypatch):
    monkeypatch.setattr(caplog.handler, "formatter", DiscreetFormatter())
    with pytest.raises(sa.exc.IntegrityError) as clash:
        session.execute(sa.insert(Registration).values(health=marker("health")))
    logging.getLogger("larp").error("A job failed", exc_info=clash.value)
    assert "IntegrityError" in caplog.text
    assert markers_in(caplog.text) == set()
