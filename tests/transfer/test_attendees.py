"""Who gets a place, and under what name, in the layouts of ticket shops and form tools."""

# ruff: noqa: E501

import pytest

from tests.transfer.test_signups import places, read

IDA, TOM = ("Ida Marsh", "ida@example.org"), ("Tom Reed", "tom@example.org")


def sheet(text, **options):
    """Rows are separated by |, and an address stops at its @."""
    return read(text.replace("|", "\n").replace("@", "@example.org"), **options)


def placed(reading):
    assert [problem for problem in reading.problems if problem.blocks] == []
    return [(person.name, person.email) for person in reading.people]


def stopped(reading):
    return [(problem.row, problem.column) for problem in reading.problems if problem.blocks]


LAYOUTS = {
    "eventbrite": "Order #,Order Date,First Name,Last Name,Email,Quantity,Price Tier,Ticket Type,Attendee #,Order Type,Total Paid,Attendee Status,Buyer First Name,Buyer Last Name,Buyer Email"
    "|5,2026-11-14,Ida,Marsh,ida@,1,,Early Bird,901,Eventbrite Completed,20.00,Attending,Pat,Payer,pat@|5,2026-11-14,Tom,Reed,tom@,1,,General Admission,902,Free Order,0.00,Checked In,Pat,Payer,pat@"
    "|6,2026-11-14,Una,Bell,una@,1,,Early Bird,903,PayPal Completed,20.00,Not Attending,Una,Bell,una@",
    "eventbrite-new": "Order ID,Attendee first name,Attendee last name,Attendee email,Purchaser city,Event name,Event location,Ticket quantity,Ticket type,Buyer first name,Buyer last name,Buyer email"
    "|5,Ida,Marsh,ida@,Milton Keynes,Mystical Rome,Villa Rustica,2,Player,Pat,Payer,pat@|5,Tom,Reed,tom@,Milton Keynes,Mystical Rome,Villa Rustica,2,Player,Pat,Payer,pat@",
    "tito": "Number,Ticket Created Date,Ticket,Ticket Full Name,Ticket First Name,Ticket Last Name,Ticket Email,Ticket Company Name,Event,Void Status,Ticket Reference,Order Reference,Order Name,Order Email"
    "|1,2026-11-14,Player,Ida Marsh,Ida,Marsh,ida@,Acme Props,Mystical Rome,,AB-1,AB,Pat Payer,pat@|2,2026-11-14,Player,Tom Reed,Tom,Reed,tom@,,Mystical Rome,false,AB-2,AB,Pat Payer,pat@|3,2026-11-14,Player,,,,,,Mystical Rome,voided,AB-3,AB,Pat Payer,pat@",
    "pretix": "Event slug,Order code,Position ID,Status,Email,Product,Variation,Attendee name,Attendee name: Given name,Attendee name: Family name,Attendee email,Invoice address name,Sales channel"
    "|rome,A,1,paid,pat@,Senator,,Ida Marsh,Ida,Marsh,ida@,Pat Payer,web|rome,A,2,paid,pat@,Saturday feast,,,,,,Pat Payer,web|rome,B,1,pending,tom@,Plebeian,,Tom Reed,Tom,Reed,,Tom Reed,web|rome,B,2,pending,tom@,Crew T-shirt,XL,Tom Reed,Tom,Reed,,Tom Reed,web|rome,C,1,paid,una@,Hoodie,M,Una Bell,Una,Bell,,Una Bell,web",
    "shop-de": "Bestellnummer,Zahlungsstatus,Name des Bestellers,E-Mail,Artikel,Name des Teilnehmers,Storniert am|A,bezahlt,Pat Payer,ida@,Spielerticket,Ida Marsh,|A,bezahlt,Pat Payer,ida@,Bettwäsche,,|B,offen,Pat Payer,tom@,NSC,Tom Reed,|C,bezahlt,Pat Payer,una@,NSC,Una Bell,14.11.2026",
    "unknown-product-header": "Name,Email,Bought|Ida Marsh,ida@,Player ticket|Tom Reed,tom@,Ticket with T-shirt|Una Bell,una@,Donation",
    "add-on-column": "Order,Email,Add-on,Ticket type,First name,Last name|A,ida@,,Weekend,Ida,Marsh|A,ida@,T-shirt,,,|B,tom@,,Player with meals,Tom,Reed|B,tom@,,Bus ticket,Tom,Reed",
    "payer-address": "Statut de la commande,Nom participant,Prénom participant,Nom payeur,Prénom payeur,Email payeur|Validé,Marsh,Ida,Payer,Pat,ida@|Validé,Reed,Tom,Payer,Pat,tom@",
    "display-name": "Full name,Display name,Email|Edwin Marsh,Ida Marsh,ida@|Tom Reed,,tom@",
    "customer-and-guest": "Customer name,Customer email,Guest name,Guest email|Pat Payer,pat@,Ida Marsh,ida@|Pat Payer,pat@,Tom Reed,tom@",
    "holder": "Name,Ticket holder name,Email|Pat Payer,Ida Marsh,ida@|Pat Payer,Tom Reed,tom@",
    "attendee-no": "Attendee no.,Participant ID,Name,Email|1,A-1,Ida Marsh,ida@|2,A-2,Tom Reed,tom@",
    "attendee-code": "Attendee,First name,Surname,Email|ATT7F3,Ida,Marsh,ida@|ATT9K1,Tom,Reed,tom@",
    "player-or-crew": "Player,Full name,Email|Yes,Ida Marsh,ida@|No,Tom Reed,tom@",
    "participant-type": "Participant,Name,Email|Adult,Ida Marsh,ida@|Crew,Tom Reed,tom@",
    "preferred": "Full name,Preferred name,Email|Edwin Marsh,Ida Marsh,ida@|Tom Reed,,tom@",
    "preferred-first": "First name,Last name,Preferred first name,Email|Edwin,Marsh,Ida,ida@|Tom,Reed,,tom@",
    "legal-halves": "Legal first name,Legal last name,Name for your badge,Email|Edwin,Marsh,Ida Marsh,ida@|Tom,Reed,,tom@",
    "passport": "Name (as on passport),What should we call you?,Email|Edwin Marsh,Ida Marsh,ida@|Thomas Reed,Tom Reed,tom@",
    "legal-and-plain": "Full legal name,Name,Email|Edwin Marsh,Ida Marsh,ida@|Tom Reed,,tom@",
    "legal-and-nickname": "Real name,Nickname,Email|Edwin Marsh,Ida Marsh,ida@|Tom Reed,,tom@",
    "legal-de": "Bürgerlicher Name,Name auf dem Namensschild,E-Mail|Edwin Marsh,Ida Marsh,ida@|Tom Reed,,tom@",
    "legal-fr": "Nom (état civil),Nom d'usage,Courriel|Edwin Marsh,Ida Marsh,ida@|Tom Reed,,tom@",
    "legal-alone": "Legal name,Email|Ida Marsh,ida@|Tom Reed,tom@",
    "microsoft": 'ID,Start time,Completion time,Email,Name,Your full name,Contact email|1,2026-11-14 19:00,2026-11-14 19:08,e.m@,"Marsh, Edwin",Ida Marsh,ida@|2,2026-11-14 19:00,2026-11-14 19:21,tom@,"Reed, Thomas",Tom Reed,',
    "microsoft-twins": "Id,Beginn,Ende,E-Mail,Name,Name1,E-Mail1|1,2026-11-14 19:00,2026-11-14 19:08,e.m@,Edwin Marsh,Ida Marsh,ida@|2,2026-11-14 19:00,2026-11-14 19:21,t.r@,Thomas Reed,Tom Reed,tom@",
    "transferred": "Name,Email,Status,Medical notes|Ida Marsh,ida@,Paid,|Una Bell,tom@,Cancelled,Asthma|Tom Reed,tom@,Paid,",
    "name-reversed": 'Name,Email|"Marsh, Ida",ida@|Tom,tom@|Ida Marsh,IDA@|Tom Reed,tom@',
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_attendees_get_places_under_the_names_that_they_go_by(layout):
    reading = sheet(LAYOUTS[layout])
    assert placed(reading) == [IDA, TOM]
    assert "Asthma" in str(LAYOUTS)
    assert "Asthma" not in str(reading.people)


@pytest.mark.parametrize(
    "headers",
    [
        "Name,Name for the list on the wall",
        "Nimi henkilötodistuksessa,Nimi pelissä käytettäväksi",
        "Legal name,Becenév",
    ],
)
def test_two_columns_of_names_that_cannot_be_told_apart_are_asked_about(headers):
    text, second = f"{headers},Email|Edwin Marsh,Ida Marsh,ida@|Thomas Reed,Tom Reed,tom@", headers.split(",")[1]
    assert stopped(sheet(text)) == [(1, second)]
    assert placed(sheet(text, columns={second: "name"})) == [IDA, TOM]


def test_a_buyers_name_alone_is_not_taken_for_the_attendees():
    assert stopped(sheet("Buyer name,Email|Pat Payer,ida@")) == [(1, "Name")]


@pytest.mark.parametrize(
    ("header", "going", "gone"),
    [
        *(
            ("Status", "Paid", gone)
            for gone in "Canceled by organizer;Order refunded;Payment failed;Chargeback;Transferred;No show;Vom Veranstalter storniert;Annulé par l'organisateur;Lemondva;Paid - cancellation requested;Paid, then refunded;Paid?;N".split(";")  # noqa: SIM905
        ),
        ("Order status", "Paid (bank transfer)", "Expired"),
        ("Booking state", "Confirmed - not paid", "Lapsed and voided"),
        ("Állapot", "confirmed", "cancelled"),
        ("Refund status", "Not refunded", "Refunded"),
        ("Ticket valid", "TRUE", "FALSE"),
        ("Status", "PAID ✅", "❌"),
        ("Void Status", "", "Void"),
        ("Voided", "FALSE", "TRUE"),
        ("Cancelled?", "No", "x"),
        ("Is refunded", "0", "1"),
        ("Cancellation date", "", "2026-11-20"),
        ("Refunded amount", "0.00", "185.00"),
        ("Storniert", "Nein", "Ja"),
        ("Attending?", "Yes", "No"),
        ("RSVP", "Going", "Maybe"),
        ("Paid?", "will pay at the door", "refunded"),
        ("Notes", "", "Dropped out"),
    ],
)  # fmt: skip
def test_a_status_that_is_cancelled_or_not_understood_gives_no_place_and_says_so(header, going, gone):
    reading = sheet(f'Name,Email,{header}|Ida Marsh,ida@,"{going}"|Tom Reed,tom@,"{gone}"')
    assert (placed(reading), places(reading)) == ([IDA], [(3, header)])


def test_a_status_can_be_explained_and_must_be_if_none_is_understood():
    text = "Name,Email,Status|Ida Marsh,ida@,Fizetve|Tom Reed,tom@,Lemondva"
    assert stopped(sheet(text)) == [(1, "Status")] * 2
    reading = sheet(text, answers={"fizetve": "paid"})
    assert (placed(reading), reading.people[0].paid) == ([IDA], True)


def test_a_cancellation_among_other_notes_is_asked_about():
    text = "Name,Email,Notes|Ida Marsh,ida@,brings a tent|Tom Reed,tom@,cancelled on 3 Nov"
    assert stopped(sheet(text)) == [(1, "Notes")]
    assert placed(sheet(text, columns={"Notes": "status:notes"})) == [IDA]


@pytest.mark.parametrize("second", ["Tom Reed", "Tom Marsh", "Idan Marsh", "Ida Marsh Jr", "Ida Marsh's guest"])
def test_two_names_on_one_address_are_a_question_with_three_answers(second):
    text = f"Name,Email|Ida Marsh,ida@|{second},ida@"
    assert stopped(sheet(text)) == [(3, "Email")]
    assert placed(sheet(text, answers={"Row 3": "Tom@example.org"})) == [IDA, (second, TOM[1])]
    assert placed(sheet(text, answers={"row 2": "tom@example.org"})) == [(IDA[0], TOM[1]), (second, IDA[1])]
    assert placed(sheet(text, answers={"Row 3": "same-person"})) == [(second, IDA[1])]
    assert placed(sheet(text, answers={"Row 3": "leave-out"})) == [IDA]


@pytest.mark.parametrize(
    ("header", "one", "several"),
    [
        ("Quantity", "1", "3"),
        ("Qty", "", "2.0"),
        ("Tickets", "1", "3"),
        ("How many tickets do you want?", "1", "three"),
        ("Anzahl", "1", "3"),
        ("Nombre de billets", "1", "3"),
        ("Lineitem quantity", "1", "0"),
        ("Guests", "0", "1"),
        ("Plus one?", "No", "Yes"),
        ("Product", "1 x Player", "3 x Player"),
        ("Ticket", "Player", "Weekend (2 people)"),
    ],
)
def test_a_row_for_several_places_is_a_question(header, one, several):
    text = f"Name,Email,{header}|Ida Marsh,ida@,{one}|Tom Reed,tom@,{several}"
    assert stopped(sheet(text)) == [(3, header)]
    assert placed(sheet(text, answers={"Row 3": "one-place"})) == [IDA, TOM]


def test_two_names_in_one_cell_and_a_ticket_that_nobody_has_yet_are_questions():
    assert stopped(sheet("Name,Email|Ida & Tom Marsh,ida@")) == [(2, "Name")]
    assert stopped(sheet("Order,Product,Name,Email|A,Player,Ida Marsh,ida@|A,Player,,ida@")) == [(3, "Name")]


def test_a_second_ticket_in_the_buyers_name_and_a_namesake_of_another_generation_are_questions():
    assert stopped(sheet("Order,Name,Email,Ticket|1,Ida Marsh,ida@,Player|1,Ida Marsh,ida@,Player")) == [(3, "Email")]
    assert stopped(sheet("Name,Email,Born|Tom Reed,tom@,1960-01-01|Tom Reed,tom@,1995-01-01")) == [(3, "Email")]
    assert placed(sheet("Order,Name,Email,Ticket|1,Ida Marsh,ida@,Player|2,Ida Marsh,ida@,Player")) == [IDA]


def test_three_shirts_are_not_three_people():
    assert placed(sheet("Name,Email,Item,Qty|Ida Marsh,ida@,Player,1|Ida Marsh,ida@,T-shirt,3")) == [IDA]


def test_a_product_that_may_not_be_a_ticket_is_asked_about():
    text = "Name,Email,Product,Born|Ida Marsh,ida@,Játékos,1990-02-20|Tom Reed,tom@,Póló,"
    assert stopped(sheet(text)) == [(1, "Product")]
    assert placed(sheet(text, answers={"Póló": "extra"})) == [IDA]
    assert placed(sheet(text, answers={"Póló": "ticket"})) == [IDA, TOM]
