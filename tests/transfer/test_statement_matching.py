import threading
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from larp.accounts.models import HOST
from larp.database import session
from larp.events.models import Event
from larp.registration import payments
from larp.registration.models import Status
from larp.signup.placing_in_runs import move_to_run
from larp.transfer.statements.history import statements_of
from larp.transfer.statements.importing import import_statement, undo_statement
from larp.transfer.statements.references import written_references
from tests.support import make
from tests.support.app import counted_queries
from tests.support.runs import another_run
from tests.support.statements import DAY, FORMATS, Transfer, as_camt, as_ofx, as_sheet, cast_of, paid, plan_of, upload


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def people(event):
    return cast_of(event, "Zoë Müller", "Ben Okafor", "Ana de la Cruz", "Sam Lee", "Sam Lee", "王小明")


def pointed(event, *transfers):
    lines = plan_of(event, as_sheet(*transfers)).lines
    return [(each.outcome, *(person.payer for person in each.match.people)) for each in lines]


def ref(person):
    return payments.reference_of(person.id)


def test_a_reference_is_found_however_it_was_typed_or_wrapped(event, people):
    own = ref(zoe := people[0])
    texts = [own.lower(), " ".join(own), f"{own[:5]}\n{own[5:]}", f"larp{own}deposit", f"{own}2027", f"{own} 60"]
    texts += [f"{own[:2]}-{own[2:4]}.{own[4:]}", f"{own} again {own}", f"Ben Okafor's friend {own}"]
    for write in FORMATS:
        lines = plan_of(event, write(*(Transfer("60.00", text) for text in texts))).lines
        assert [(each.outcome, each.match.people[0].payer) for each in lines] == [("matched", zoe)] * len(texts)


@settings(max_examples=60)
@given(st.integers(1, 10**7), st.lists(st.sampled_from(["", "", " ", "\n", "-", "/"]), min_size=12, max_size=12))
def test_any_reference_survives_any_gaps(number, gaps):
    text = "".join(letter + gap for letter, gap in zip(payments.reference_of(number).lower(), gaps, strict=False))
    assert number in written_references(f"for{text}thanks")[0].valid_ids().values()


def test_a_slip_in_a_reference_is_only_suggested(event, people):
    own = ref(ben := people[1])
    slips = [own[2:], own.replace("0", "O"), own[:4] + own[5:], f"{own[:5]}7{own[6:]}", own[:-2] + own[:-3:-1]]
    assert pointed(event, *(Transfer("60.00", each) for each in slips)) == [("suggested", ben)] * len(slips)


def test_a_name_is_suggested_as_banks_write_it(event, people):
    zoe, ben, ana, sam, other_sam, wang = people
    cases = {
        Transfer("60.00", "larp", "MUELLER, ZOE"): [zoe],
        Transfer("60.00", "larp", "Z MULLER"): [zoe],
        Transfer("60.00", "larp", "Ben Okafro"): [ben],
        Transfer("60.00", "larp", "BENJAMIN OKAFOR"): [ben],
        Transfer("60.00", "BENOKAFOR"): [ben],
        Transfer("60.00", "for Ana Cruz", "Ben Okafor"): [ana],
        Transfer("60.00", "for Zoe", "Petra Müller"): [zoe],
        Transfer("185.00", "larp", "Grace Okafor"): [ben],
        Transfer("370.00", "me and Ben Okafor", "Zoë Müller"): [zoe, ben],
        Transfer("60.00", "", "Sam Lee"): [sam, other_sam],
        Transfer("60.00", "", "王小明"): [wang],
    }
    assert pointed(event, *cases) == [("suggested", *each) for each in cases.values()]
    strangers = [Transfer("12.00", "Dues", "Grace Okafor"), Transfer("60.00", "Invoice 2026", "Ben Smith")]
    assert pointed(event, *strangers) == [("unmatched",)] * 2


def test_only_one_reference_in_the_events_currency_is_recorded(event, people):
    zoe, ben = people[:2]
    elsewhere = make.registration(make.event(event.campaign), person=zoe.account)
    lines = [Transfer("60.00", ref(zoe), currency="CHF"), Transfer("370.00", f"{ref(zoe)}{ref(ben)}")]
    lines += [Transfer("60.001", ref(zoe)), Transfer("60.00", ref(elsewhere)), Transfer("0.00", ref(zoe))]
    lines += [Transfer("60.00", ref(make.registration(make.event()))), Transfer("-60.00", ref(ben))]
    assert upload(event, as_camt(*lines)) == [*["suggested"] * 4, "unmatched", "unmatched", "outgoing"]
    assert paid(zoe, ben, elsewhere) == [0, 0, 0]


def test_a_payment_has_the_banks_date_and_reaches_someone_who_has_cancelled(event, people):
    people[0].status = Status.CANCELLED
    upload(event, as_sheet(Transfer("60.10", ref(people[0]))))
    assert [(each.amount, each.paid_on, each.method) for each in payments.payments_of(people[0])] == [
        (6010, DAY, "bank")
    ]


@pytest.mark.parametrize("first", FORMATS)
def test_overlapping_statements_record_nothing_twice_in_any_format(event, people, first):
    zoe, ben = people[:2]
    one, later = Transfer("60.00", f"Deposit {ref(zoe)}"), Transfer("60.00", ref(ben), day=DAY + timedelta(days=1))
    assert upload(event, first(one, one)) == ["matched", "matched"]
    assert upload(event, FORMATS[0](later, one, one, one)) == ["matched", *["already-recorded"] * 2, "matched"]
    for write in FORMATS:
        assert upload(event, write(one, later, one, one)) == ["already-recorded"] * 4
    assert paid(zoe, ben) == [18000, 6000]


def test_a_second_payment_on_the_same_day_is_told_by_its_payer_or_the_banks_number(event, people):
    one = Transfer("60.00", ref(people[0]), bank_id="BANK-0001")
    for each in (one, one._replace(bank_id="BANK-0002"), one._replace(payer="Her Mother", bank_id="")):
        assert upload(event, as_camt(each)) == ["matched"]


def test_a_bank_that_numbers_each_download_afresh_records_nothing_twice(event, people):
    lines = [Transfer("60.00", ref(each)) for each in people[:2]]
    for download in ("first", "second"):
        upload(event, as_ofx(*(each._replace(bank_id=f"{download}-{each.text}") for each in lines)))
    assert paid(*people[:2]) == [6000, 6000]


def test_a_payment_that_was_typed_in_is_asked_about_and_a_later_one_is_not(event, people):
    payments.record_payment(HOST, people[0], 6000, paid_on=DAY)
    lines = [Transfer("60.00", ref(people[0]), day=DAY + timedelta(days=days)) for days in (30, 1)]
    assert upload(event, as_sheet(*lines)) == ["matched", "suggested"]


def test_a_payment_that_has_moved_to_another_run_is_not_recorded_there_again(event, people):
    second = another_run(event)
    upload(event, content := as_sheet(Transfer("60.00", ref(people[0]))))
    move_to_run(HOST, people[0], second)
    assert len(undo_statement(HOST, event, session.scalars(statements_of(event)).one())) == 1
    assert (upload(second, content), paid(people[0])) == (["already-recorded"], [6000])


def test_two_treasurers_who_upload_at_once_record_it_once(event, people, at_once):
    event_id, (safe, unsafe) = event.id, (as_sheet(Transfer("60.00", ref(each))) for each in people[:2])
    at_once(2, lambda _number: upload(session.get(Event, event_id), safe))
    both_planned = threading.Barrier(2)

    def without_the_lock(_number):
        plan = plan_of(session.get(Event, event_id), unsafe)
        both_planned.wait()
        import_statement(HOST, plan)

    at_once(2, without_the_lock)
    assert paid(*people[:2]) == [6000, 12000]


def test_a_long_statement_takes_no_more_queries_than_a_short_one(event, people):
    counts = []
    for some in (people[:1], people[1:]):
        content = as_sheet(*(Transfer("60.00", ref(each)) for each in some))
        session.commit()
        with counted_queries() as queries:
            upload(event, content)
        counts.append(len(queries))
    assert counts[0] == counts[1]
