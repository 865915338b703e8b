import io
import json

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts.models import HOST
from larp.database import Base, session
from larp.privacy.erasure import erase
from larp.registration import payments
from larp.signup.cancelling import cancel
from larp.signup.placing_in_runs import move_to_run
from larp.transfer.statement_models import StatementImport, StatementLine
from larp.transfer.statements.forgetting import forget_old_lines
from larp.transfer.statements.history import suggested_lines
from larp.transfer.statements.settling import record_line, suggestions_for
from tests.support import make
from tests.support.forms import form_in, forms_on
from tests.support.prices import totals
from tests.support.runs import another_run
from tests.support.statements import DAY, Transfer, as_camt, as_mt940, as_sheet, cast_of, paid, upload

PAGE = "/events/floralia/payments/statements"


@pytest.fixture
def event(app):
    return make.event(slug="floralia")


@pytest.fixture
def people(event):
    return cast_of(event, "Zoë Müller", "Ben Okafor", "Ana Cruz")


@pytest.fixture
def treasurer(event, people, client):
    return client(make.staff(event, "treasurer"))


def ref(person):
    return payments.reference_of(person.id)


def button(browser, label, on=PAGE):
    """Gives a function that presses the first such button, as the page is now."""
    for form in forms_on(browser.get(on)):
        for tag in form.button_tags:
            if label in tag.text:
                sent = form.untouched()
                sent.update({tag["name"]: tag.get("value", "")} if tag.has_attr("name") else {})
                return lambda form=form, sent=sent: browser.post(form.action, data=sent, follow_redirects=True)
    raise AssertionError(f"No button says {label}")


def stored():
    session.commit()
    return repr([session.execute(table.select()).all() for table in Base.metadata.sorted_tables])


def first_line():
    return f"{PAGE}/lines/{session.scalar(sa.select(sa.func.min(StatementLine.id)))}"


def test_the_evening_of_a_treasurer(event, people, browse, tmp_path):
    zoe, ben, ana = people
    lines = [Transfer("60.00", ref(zoe)), Transfer("60.00", "larp", "OKAFOR BEN"), Transfer("9.00", "Dues")]
    lines += [Transfer("250.00", f"{ref(zoe)} {ref(ben)}"), Transfer("185.00", "For my niece", "Aunt May")]
    (file := tmp_path / "march.sta").write_bytes(as_mt940(*lines))
    page = browse(make.staff(event, "organiser"))
    page.goto("/events/floralia/payments")
    page.get_by_role("link", name="Bank statements").click()
    page.get_by_label("Statement", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Record 1 payment of €60.00").click()
    for left in ("2 suggestions", "1 suggestion"):
        expect(page.get_by_role("heading", name=left)).to_be_visible()
        expect(page.get_by_role("button", name="Accept").first).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_text("Recorded: Zoë Müller €125.00, Ben Okafor €125.00.")).to_be_visible()
    page.get_by_role("listitem").filter(has_text="Aunt May").get_by_role("link").click()
    page.get_by_label("Name or reference").first.fill("ana")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Recorded: Ana Cruz €185.00.")).to_be_visible()
    assert "A Stranger" in stored()
    page.get_by_role("button", name="I am done").click()
    expect(page.get_by_text("are deleted")).to_be_visible()
    assert ("A Stranger" in stored(), "Aunt May" in stored(), paid(zoe, ben, ana)) == (False, False, [18500] * 3)
    assert upload(event, as_camt(*lines)).count("already-recorded") == 4


def test_a_column_is_corrected_on_the_mapping_screen_and_remembered(people, treasurer):
    for day, total in ((14, 6000), (15, 12000)):
        file = io.BytesIO(f"Tag;Was;X;Y\n{day}.03.2026;{ref(people[0])};60,00;1,50\n".encode()), "bank.csv"
        shown = treasurer.post(PAGE, data={"file": file}, follow_redirects=True)
        assert ("Say which of these holds the amount" in shown.text) == (day == 14)
        if day == 14:
            shown = treasurer.post(f"{PAGE}/preview", data=form_in(shown, **{"column-2": "amount"}))
        treasurer.post(f"{PAGE}/preview", data=form_in(shown, confirm=""))
        assert paid(people[0]) == [total]


def test_a_suggestion_waits_once_and_two_tabs_accept_it_once(event, people, treasurer):
    line = Transfer("60.00", "larp", "Ben Okafor")
    assert upload(event, as_sheet(line)) == upload(event, as_camt(line)) == ["suggested"]
    tabs = [button(treasurer, "Accept") for _each in range(2)]
    assert "suggestion" not in tabs[0]().text
    assert "already been settled" in tabs[1]().text
    assert paid(people[1]) == [6000]


def test_a_suggestion_that_is_typed_in_while_it_waits_counts_once(event, people, treasurer):
    upload(event, as_sheet(Transfer("60.00", "larp", "Ben Okafor")))
    payments.record_payment(HOST, people[1], 6000, paid_on=DAY)
    assert "suggestion" not in button(treasurer, "It is that payment")().text
    assert paid(people[1]) == [6000]


def test_a_recorded_transfer_is_split_afterwards_and_must_add_up(event, people, treasurer):
    zoe, ben, _ana = people
    upload(event, content := as_sheet(Transfer("370.00", ref(zoe))))
    shown, url = treasurer.get(first_line()), first_line()
    typed = {"rows-0-amount": "185", "rows-1-person": "ben okafor"}
    for wrong, cause in {"rows-1-amount": "The shares come to €186.00", "rows-1-person": "Nobody at this"}.items():
        assert cause in treasurer.post(url, data=form_in(shown, **typed | {wrong: "1"})).text
    treasurer.post(url, data=form_in(shown, **typed))
    assert "changed in another tab" in treasurer.post(url, data=form_in(shown)).text
    assert (upload(event, content), paid(zoe, ben)) == (["already-recorded"], [18500, 18500])


def test_another_currency_is_recorded_as_what_arrived(event, people, treasurer):
    upload(event, as_sheet(Transfer("55.00", ref(people[0]), currency="CHF")))
    shown = treasurer.get(first_line())
    assert "Give the amount for Zoë" in treasurer.post(first_line(), data=form_in(shown)).text
    treasurer.post(first_line(), data=form_in(shown, **{"rows-0-amount": "58,20"}))
    assert paid(people[0]) == [5820]


def test_what_is_set_aside_is_not_suggested_again(event, people, treasurer):
    upload(event, content := as_sheet(Transfer("12.00", "Club dues", "Ben Okafor")))
    button(treasurer, "Not for this event")()
    button(treasurer, "I am done")()
    assert (upload(event, content), "Club dues" in stored()) == (["unmatched"], False)


def test_undoing_takes_back_all_but_what_was_typed_in_or_refunded(event, people, treasurer):
    zoe, ben, ana = people
    payments.record_payment(HOST, zoe, 6000, paid_on=DAY)
    upload(event, content := as_sheet(*(Transfer("60.00", ref(each)) for each in people)))
    button(treasurer, "It is that payment")()
    assert upload(event, content) == ["already-recorded"] * 3
    payments.record_payment(HOST, ana, -6000)
    assert paid(zoe, ben, ana) == [6000, 6000, 0]
    assert "1 payment stays" in button(treasurer, "Undo")().text
    assert paid(zoe, ben, ana) == [6000, 0, 0]
    assert upload(event, content) == ["suggested", "matched", "already-recorded"]


def test_an_erased_person_leaves_the_lines_and_their_money_counts_once(event, people, treasurer):
    lines = [Transfer("60.00", ref(people[0]), "Zoë Müller"), Transfer("5.00", "Tea", "Zoë Müller")]
    upload(event, as_sheet(*lines))
    assert "Zoë Müller" in treasurer.get(PAGE).text
    erase(people[0].account)
    late = lines[0]._replace(amount="125.00")
    assert upload(event, as_sheet(lines[0], late)) == ["already-recorded", "matched"]
    assert ("Müller" in stored(), totals(event)["paid"]) == (False, 18500)
    assert "An erased account" in treasurer.get(f"{PAGE}/{session.scalar(sa.select(StatementImport.id))}").text


def test_the_banks_text_goes_after_thirty_days(event, people, wait):
    upload(event, content := as_sheet(Transfer("60.00", ref(people[0])), Transfer("9.00", "Dues")))
    for days, is_kept in ((29, True), (2, False)):
        wait(days=days)
        forget_old_lines()
        assert ("A Stranger" in stored()) == is_kept
    assert upload(event, content) == ["already-recorded", "unmatched"]


def test_the_command_tries_records_and_keeps_nothing_of_strangers(event, people, larp, tmp_path):
    lines = [
        Transfer("60", ref(people[0]), "Z"),
        Transfer("60.5", "", "Ben Okafor"),
        Transfer("9"),
        Transfer("-754.25"),
    ]
    (file := tmp_path / "march.xml").write_bytes(as_camt(*lines))
    session.commit()
    importing = ("payments", "import", file, "--event", "floralia")
    tried = json.loads(larp(*importing, "--dry-run", "--json").stdout)
    assert [(each["amount"], each["outcome"]) for each in tried["lines"]] == [
        ("60.00", "matched"),
        ("60.50", "suggested"),
        ("9.00", "unmatched"),
        ("-754.25", "outgoing"),
    ]
    assert paid(people[0]) == [0]
    assert "A Stranger" in larp(*importing).stdout
    assert (paid(*people), "A Stranger" in stored()) == ([6000, 0, 0], False)

    file.write_text("Date,Text,Amount\n03/04/2020,Jo,60.00\n")
    refused = larp(*importing, check=False)
    assert "march.xml: Row 1, Date: The date 03/04/2020 can be read in two ways. Add --dates" in refused.stderr


def test_a_refund_is_suggested_and_counts_once_however_it_was_recorded(event, people, treasurer):
    zoe, ben, ana = people
    for each in people:
        payments.record_payment(HOST, each, 6000, paid_on=DAY)
        cancel(HOST, each)
    payments.record_payment(HOST, ana, -6000, paid_on=DAY)
    lines = [Transfer("-60.00", ref(zoe)), Transfer("-60.00", "Sorry", "Ben Okafor"), Transfer("-60.00", ref(ana))]
    lines += [Transfer("-12.00", "Petrol", "Ben Okafor")]
    assert (upload(event, as_sheet(*lines)), paid(*people)) == (["outgoing"] * 4, [6000, 6000, 0])
    assert ("Sorry" in stored(), "Petrol" in stored()) == (True, False)
    for label in ("Record the refund", "Record the refund", "It is that payment"):
        button(treasurer, label)()
    upload(event, as_camt(*lines))
    assert (paid(*people), "suggestion" in treasurer.get(PAGE).text) == ([0, 0, 0], False)
    button(treasurer, "Undo")()
    assert paid(zoe, ben, ana) == [6000, 6000, 0]


def test_a_transfer_counts_at_only_one_of_the_events_that_share_an_account(event, people, client):
    zoe, ben, _ana = people
    other = make.event(event.campaign, name="Saturnalia")
    zoe_there, ben_there = cast_of(other, zoe.name, ben.name)
    treasurer = client(make.staff(event, "treasurer", whole_campaign=True))
    content = as_sheet(Transfer("60.00", ref(zoe_there), zoe.name), Transfer("60.00", "larp", ben.name))
    shown = treasurer.post(PAGE, data={"file": (io.BytesIO(content), "bank.csv")}, follow_redirects=True)
    saved = treasurer.post(f"{PAGE}/preview", data=form_in(shown, confirm=""), follow_redirects=True).text
    assert [each in saved for each in ("recorded yet", "payments for Saturnalia", "1 suggestion", "1 line")] == [
        True
    ] * 4
    assert upload(other, content) == ["matched", "suggested"]
    button(treasurer, "Accept", on=PAGE.replace(event.slug, other.slug))()
    assert [each in treasurer.get(PAGE).text for each in ("1 suggestion", "1 line")] == [False] * 2
    assert upload(event, content) == ["already-recorded"] * 2
    assert paid(zoe, ben, zoe_there, ben_there) == [0, 0, 6000, 6000]


def test_one_transfer_for_two_runs_is_shared_between_them(event, people):
    second = another_run(event)
    move_to_run(HOST, people[1], second)
    content = as_sheet(Transfer("370.00", f"{ref(people[0])} {ref(people[1])}"))
    for run in (event, second):
        assert upload(run, content) == ["suggested"]
        [waiting] = suggestions_for(run, session.scalars(suggested_lines(run)).all())
        record_line(HOST, run, waiting.line, {waiting.people[0]: 18500}, in_part=True)
    assert paid(*people[:2]) == [18500, 18500]
