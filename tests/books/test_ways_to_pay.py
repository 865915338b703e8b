from datetime import timedelta
from email import message_from_bytes, policy
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image

from larp import mail
from larp.accounts.models import HOST
from larp.registration import payments, reminders, ways_to_pay
from larp.registration.price_steps import PriceStep, store_steps, today_at
from larp.registration.terms import terms_of
from tests.support import make
from tests.support.forms import forms_on
from tests.support.registration import mails_to

ACCOUNT = {"currency": "EUR", "account_holder": "Förderverein Röm e.V.", "iban": "iban: de89 3704 0044 0532 0130 00"}
ACCOUNT |= {"remind_after_days": "0"}


@pytest.fixture
def save(event, treasurer):
    return lambda **changes: treasurer.post(f"/events/{event.slug}/payments/terms", data=ACCOUNT | changes)


def test_a_page_and_a_reminder_have_the_next_amount_its_date_and_the_ways_to_pay(event, livia, client, save, run_jobs):
    assert save(link="https://pay.example.org/{amount}{Currency}?for={reference}&c={cents}").status_code == 303
    terms, reference = terms_of(event), payments.reference_of(livia.id)
    due_on = today_at(event) + timedelta(days=3)
    terms.instalments, terms.rest_due_on, terms.days_to_pay = (
        store_steps([PriceStep(amount=2050)]),
        due_on + timedelta(days=9),
        3,
    )
    assert reminders.remind(HOST, event) == 1
    run_jobs()
    reminder = message_from_bytes(mail.kept_file(mails_to(livia)[-1].id).read_bytes(), policy=policy.default)
    own_page = client(livia.account).get(f"/events/{event.slug}/me").text
    link = f"https://pay.example.org/20.50EUR?for={reference}&c=2050"
    for text in (reminder.get_body().get_content(), own_page.replace("&amp;", "&")):
        for expected in ("Pay €20.50 by", f" {due_on.day} ", "DE89 3704 0044 0532 0130 00", "Röm e.V.", link):
            assert expected in text
    assert "Pay all €50.00 at once" in own_page

    [picture] = reminder.iter_attachments()
    code = zxingcpp.read_barcode(Image.open(BytesIO(picture.get_content())))
    fields = [
        "BCD",
        "002",
        "1",
        "SCT",
        "",
        "Förderverein Röm e.V.",
        "DE89370400440532013000",
        "EUR20.50",
        "",
        reference,
    ]
    assert (code.bytes.decode().split("\n"), code.ec_level) == (fields, "M")


def test_a_reminder_names_unavoidable_topics_alike_to_everyone_before_it_says_how_to_pay(event, livia, save, wait):
    save()
    for ingredient in event.ingredients:
        ingredient.avoidable = True
    reminders.remind(HOST, event)
    event.ingredients[0].avoidable = False
    wait(days=2)
    reminders.remind(HOST, event)
    without, warned = (each.body for each in mails_to(livia))
    assert event.ingredients[0].name not in without
    assert warned.index(event.ingredients[0].name) < warned.index("DE89")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"iban": "DE89370400440532013001"}, "mistyped"),
        ({"iban": ""}, "not an IBAN"),
        ({"account_holder": ""}, "as the bank has it"),
        ({"bic": "COBA"}, "not a BIC"),
        ({"iban": "CH9300762011623852957"}, "need the BIC"),
        ({"link": "ftp://pay.example.org"}, "starts with https"),
        ({"link": "https://pay.example.org/{name}"}, "cannot have {name} filled in"),
    ],
)
def test_details_that_would_send_money_astray_are_refused(event, save, changes, message):
    assert message in save(**changes).text
    assert terms_of(event).iban == ""


def test_a_stale_tab_does_not_bring_an_old_account_back(event, treasurer, save):
    save()
    stale, _language = forms_on(treasurer.get(f"/events/{event.slug}/payments/terms"))
    save(iban="NL91ABNA0417164300")
    assert "changed in another tab" in treasurer.post(stale.action, data=stale.untouched()).text
    assert terms_of(event).iban == "NL91ABNA0417164300"


def test_only_euros_get_a_code_and_the_longest_name_fits_one(event, livia, client, save):
    save(account_holder="𝔏" * 70, iban="MT84MALT011000012345MTLCAST001S", bic="MALTMTMTXXX")
    assert len(ways_to_pay.bank_code(terms_of(event), 10**9, "RF18" + "1" * 21).encode()) <= 331
    pages = []
    for currency in ("EUR", "GBP"):
        save(currency=currency)
        pages.append(client(livia.account).get(f"/events/{event.slug}/me").text)
    assert [("QR code for a bank" in each, "DE89" in each) for each in pages] == [(True, True), (False, True)]


def test_the_other_bookkeepers_are_told_when_the_money_is_sent_elsewhere(event, save):
    organiser = make.registration(event, person=make.staff(event, "organiser"))
    for iban in ("DE89370400440532013000", "DE89 3704 0044 0532 0130 00", "NL91ABNA0417164300"):
        save(iban=iban)
    assert ["NL91" in each.body for each in mails_to(organiser)] == [False, True]
