from datetime import date

import pytest
import sqlalchemy as sa

from larp.accounts.links import follow_link
from larp.accounts.models import HOST, Account
from larp.consent import calibration, flags
from larp.consent.cases import tell_safety_team
from larp.consent.models import Flag
from larp.database import add, session
from larp.events.models import EventState
from larp.events.rights import Privacy
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.mail.models import Mail
from larp.registration import answers, payments
from larp.registration.form_models import QuestionKind
from larp.registration.history import log_act
from larp.registration.models import Registration, Status, TicketType
from larp.registration.questions import OptionDetails, QuestionDetails, add_question, questions_of
from larp.signup.cancelling import cancel
from larp.signup.giving_places import accept_offer
from larp.transfer import invitations, undoing
from larp.transfer.models import ImportedPerson
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.backups import kept_tables
from tests.support.prices import totals
from tests.support.transfer import SAMPLES, imported, roster

FIRST = "Name,Email,Born,Diet,Gore,Romance,Never,Keep apart\nJo,jo@example.org,1990-05-17,Vegan,No,Fine,Clergy,Al\n"
SECOND = "Name,Email,Born,Diet,Gore,Romance,Never,Keep apart\nJo Reyes,JO@example.org,,Fish,Fine,Ask,Artisan,Bo\n"


@pytest.fixture
def event(app):
    return make.event()


def everything(*apart_from):
    session.flush()
    tables = [table for table in kept_tables() if table.name not in apart_from]
    return {table.name: session.execute(table.select().order_by(table.c.id)).all() for table in tables}


def limits(registration):
    return calibration.answers_of(registration.event)[registration.id]


def flagged():
    return sorted(session.scalars(sa.select(Flag.name)))


def told(result):
    return [(problem.row, problem.column) for problem in result.plan.problems]


@pytest.mark.slow
@on_both_databases
def test_a_weekend_is_confirmed_while_there_is_room_and_again_changes_nothing(app):
    event = make.event(capacity=100)
    imported(event, SAMPLES / "weekend-120.csv")
    assert [each.status for each in roster(event).values()] == [Status.CONFIRMED] * 100 + [Status.WAITING] * 20
    assert flags.kept_apart(event)

    before = everything()
    again = imported(event, SAMPLES / "weekend-120.csv")
    assert (again.record, again.plan.problems, everything()) == (None, [], before)


@on_both_databases
def test_undoing_leaves_the_database_as_it_was(event):
    imported(event, FIRST, invite=False)
    before = everything("audit_entry", "sheet_import")
    records = [imported(event, file, invite=False).record for file in (SECOND, SAMPLES / "forms-download.csv")]
    with pytest.raises(Conflict, match="latest"):
        undoing.undo(HOST, records[0])
    for record in reversed(records):
        assert undoing.undo(HOST, record) == []
    assert everything("audit_entry", "sheet_import") == before


def test_one_bad_row_stops_everything_unless_it_is_left_out(event):
    file = "Name,Email\nJo,jo@example.org\nAl,al at example\n"
    with pytest.raises(Refused, match="Row 3, Email"):
        imported(event, file)
    assert roster(event) == {}
    imported(event, file, skip_bad_rows=True)
    assert list(roster(event)) == ["jo"]


def test_a_later_file_wins_but_never_loosens_and_the_first_again_changes_nothing(event):
    imported(event, FIRST)
    assert told(imported(event, SECOND)) == [(2, "Email")]
    assert imported(event, FIRST).record is None
    jo = roster(event)["jo"]
    assert (jo.name, jo.born, jo.diet) == ("Jo Reyes", date(1990, 5, 17), "Fish")
    assert (limits(jo), flagged()) == ({"gore": "no", "romance": "ask"}, ["Al", "Bo"])
    assert jo.refused_archetypes == ["artisan", "clergy"]


def test_an_older_file_imported_later_only_fills_blanks(event):
    imported(event, "Timestamp,Name,Email,Diet\n2026-11-02 10:00,Jo,jo@example.org,Fish\n")
    imported(event, "Timestamp,Name,Email,Diet,Pronouns\n2026-11-01 10:00,Jo,jo@example.org,Vegan,she\n")
    assert (roster(event)["jo"].diet, roster(event)["jo"].pronouns) == ("Fish", "she")


def test_neither_an_import_nor_its_undoing_touches_a_claimed_account(event):
    first = imported(event, FIRST).record
    jo = roster(event)["jo"]
    jo.account.proven_at = clock.now()
    second = imported(event, SECOND)
    assert (second.record, told(second)) == (None, [(2, "Email")])
    assert undoing.undo(HOST, first) == [jo]
    assert (jo.name, jo.diet, limits(jo), flagged()) == ("Jo", "Vegan", {"gore": "no", "romance": "fine"}, ["Al"])


def test_ages_that_are_unknown_or_too_low_are_reported(event):
    result = imported(event, f"Name,Email,Born\nAl,al@example.org,\nBo,bo@example.org,{clock.now().year - 16}-01-01\n")
    assert told(result) == [(2, "Born"), (3, "Born")]
    assert [each.status for each in roster(event).values()] == [Status.CONFIRMED, Status.TOO_YOUNG]


def test_a_cancelled_place_is_not_given_back_by_the_same_file(event):
    imported(event, FIRST)
    cancel(HOST, roster(event)["jo"])
    assert told(imported(event, FIRST)) == [(2, "Email")]
    assert roster(event)["jo"].status is Status.CANCELLED


def test_a_shops_tickets_and_payments_are_taken_over(event):
    add(TicketType(event_id=event.id, name="Sponsor", price=9000))
    file = "Name,Email,Product,Status\nAl,al@example.org,SPONSOR,paid\nBo,bo@example.org,Sponsor,pending\n"
    imported(event, file)
    imported(event, file)
    balances = [payments.balance_of(each) for each in roster(event).values()]
    assert [(each.due, each.paid) for each in balances] == [(9000, 9000), (9000, 0)]


def test_an_option_that_runs_out_is_reported_by_row(event):
    options = [OptionDetails("Hut", places=1), OptionDetails("Tent")]
    add_question(
        HOST, event, QuestionDetails(title="Bed", privacy=Privacy.BASICS, kind=QuestionKind.EXTRAS, options=options)
    )
    result = imported(event, "Name,Email,Bed\nAl,al@example.org,Hut\nBo,bo@example.org,hut\n")
    assert [each for each in told(result) if each[1] == "Bed"] == [(3, "Bed")]
    assert [list(each.values()) for each in answers.answers_of(HOST, event).values()] == [["Hut"]]


def test_corrections_are_remembered_and_a_column_becomes_one_question(event):
    file = "Alias,Email,Shirt\nJo,jo@example.org,XL\n"
    imported(event, file, columns={0: "name", 2: "new:basics"})
    imported(event, "Shirt,Alias,Email\nS,Al,al@example.org\n")
    (shirt,) = questions_of(event)
    assert [given[shirt.id] for given in answers.answers_of(HOST, event).values()] == ["XL", "S"]

    sequel = make.event(event.campaign)
    imported(sequel, file)
    assert roster(sequel)["jo"].name == "Jo"


@pytest.mark.parametrize("choice", ["diet", "name", "new:basics"])
def test_a_health_column_cannot_be_filed_where_organisers_read(event, choice):
    with pytest.raises(Refused, match="limits, flags or health"):
        imported(event, "Name,Email,Medical notes\nJo,jo@example.org,Asthma\n", columns={2: choice})


def test_only_organisers_import_and_undo(event):
    caster = make.staff(event, "caster")
    with pytest.raises(Forbidden):
        imported(event, FIRST, by=caster)
    with pytest.raises(Forbidden):
        undoing.undo(caster, imported(event, FIRST).record)


def test_each_new_person_is_mailed_one_link_that_claims_their_account(event, run_jobs, monkeypatch):
    monkeypatch.setattr(invitations, "AT_A_TIME", 5)
    record = imported(event, SAMPLES / "forms-download.csv").record
    invitations.invite(HOST, record)
    invitations.mail_some(record.id)
    mail = session.scalars(sa.select(Mail)).first()
    secret = mail.body.partition("/account/link/")[2].split()[0]
    run_jobs()
    assert sorted(session.scalars(sa.select(Mail.address))) == sorted(session.scalars(sa.select(Account.email)))
    assert follow_link(secret)[0].email == mail.address


def test_nobody_is_mailed_a_link_to_an_event_that_is_not_open(app):
    assert imported(make.event(state=EventState.DRAFT), FIRST).record.invited_at is None


def test_replaced_answers_are_forgotten_once_they_cannot_be_put_back(event, wait):
    imported(event, FIRST)
    imported(event, SECOND)
    undoing.forget_replaced_answers()
    assert "Vegan" in str(session.scalars(sa.select(ImportedPerson.replaced)).all())
    wait(days=15)
    undoing.forget_replaced_answers()
    assert (set(session.scalars(sa.select(ImportedPerson.replaced))), undoing.undoable(event)) == ({None}, None)


def test_paid_survives_the_waiting_list_and_settles_the_place_that_follows(app):
    event = make.event(capacity=1)
    session.scalars(sa.select(TicketType)).one().price = 9000
    imported(event, "Name,Email,Status\nAl,al@example.org,paid\nBo,bo@example.org,paid\n")
    al, bo = roster(event).values()
    assert (bo.status, payments.balance_of(bo).paid) == (Status.WAITING, 9000)
    cancel(HOST, al)
    accept_offer(HOST, bo)
    assert payments.balance_of(bo) == payments.Balance(due=9000, paid=9000)


@on_both_databases
def test_undoing_takes_back_a_returning_player_with_their_flags_and_payments(event):
    session.scalars(sa.select(TicketType)).one().price = 9000
    make.account("Jo", email="jo@example.org")
    before = everything("audit_entry", "sheet_import")
    file = "Name,Email,Status,Gore,Keep apart,Shirt\nJo,jo@example.org,paid,No,Al,M\nAl,al@example.org,paid,,,S\n"
    record = imported(event, file, columns={"Shirt": "new:basics"}, invite=False).record
    assert (flagged(), totals(event)["paid"]) == (["Al"], 18000)
    assert undoing.undo(HOST, record) == []
    assert everything("audit_entry", "sheet_import") == before


def test_a_returning_player_who_has_answered_since_stays_but_the_files_payment_goes(event):
    session.scalars(sa.select(TicketType)).one().price = 9000
    account = make.account("Jo", email="jo@example.org")
    record = imported(event, "Name,Email,Status,Keep apart\nJo,jo@example.org,paid,Al\n").record
    jo = roster(event)["jo"]
    log_act("registration.checked", account, jo)
    assert undoing.undo(HOST, record) == [jo]
    assert (jo.status, flagged(), payments.balance_of(jo).paid) == (Status.CONFIRMED, ["Al"], 0)


def test_undoing_puts_an_unfinished_sign_up_back_as_it_was(event):
    account = make.account("Jo", email="jo@example.org")
    jo = add(Registration(event=event, account=account, name="Jo", ticket_type=session.scalar(sa.select(TicketType))))
    record = imported(event, "Name,Email\nJo,jo@example.org\n").record
    assert jo.status is Status.CONFIRMED
    undoing.undo(HOST, record)
    assert (jo.status, jo.submitted_at) == (Status.DRAFT, None)


def test_undoing_takes_the_people_whom_it_removes_out_of_the_safety_desks_notices(event):
    imported(event, "Name,Email\nIda Marsh,ida@example.org\n")
    record = imported(event, "Name,Email\nTom Reed,tom@example.org\nUna Bell,una@example.org\n").record
    notice = tell_safety_team(event, "Past their limits: Ida Marsh, Tom Reed, Una Bell.")
    undoing.undo(HOST, record)
    assert notice.text == "Past their limits: Ida Marsh, An erased account, An erased account."
