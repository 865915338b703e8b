import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from larp.accounts.addresses import get_account
from larp.accounts.models import Account
from larp.accounts.passwords import authenticate
from larp.app import create_app
from larp.casting.cast_check import needs_recast
from larp.casting.models import Placement
from larp.casting.snapshot import Snapshot
from larp.characters.lifecycle import characters_of
from larp.characters.models import Character, Spend, SpendState
from larp.characters.sheets import sheet_of
from larp.checkin.arrivals import admit_many
from larp.cli import main
from larp.cli.demo import campaign
from larp.database import session
from larp.events.campaigns import event_named
from larp.events.models import Event, EventState, Staff
from larp.events.rights import roles_of
from larp.foundation.settings import Settings, settings
from larp.registration.instalments import plan_of
from larp.registration.models import Registration
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of
from larp.transfer.backup import automatic_backups, restoring
from tests.support import make


def demo(environment, *options):
    session.commit()
    unset = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "LARP_SMTP_URL"))
    return CliRunner().invoke(main, ["demo", "--no-serve", *options], env=unset | environment)


def cast_list():
    cast = sa.select(Registration.name, Character.creation).select_from(Placement).join(Registration).join(Character)
    return session.execute(cast.order_by(Placement.event_id, Registration.name)).all()


@pytest.mark.slow
def test_the_demo_is_as_the_manual_describes_it(app, environment):
    printed = demo(environment, "--players", "40").stdout
    lupercalia, ides, saturnalia = map(event_named, ("lupercalia", "ides-of-march", "saturnalia"))
    logins = [line.split() for line in printed.splitlines() if "@" in line]
    held = [set(roles_of(authenticate(*login), ides)) for login in logins]
    assert held == [*({role} for role in Staff), set()]

    assert lupercalia.state is EventState.PLAYED
    outcomes = session.scalars(sa.select(Spend.outcome)).all()
    assert (outcomes.count(SpendState.NEEDS_APPROVAL), set(outcomes)) == (
        1,
        {SpendState.APPLIED, SpendState.NEEDS_APPROVAL},
    )
    assert len(session.scalars(sa.select(Placement).filter_by(event_id=ides.id)).all()) == 40
    assert len(session.scalars(sa.select(Registration).filter_by(event_id=ides.id)).all()) == 40
    assert (saturnalia.state, saturnalia.capacity) == (EventState.OPEN, 150)
    assert session.scalar(sa.select(Registration).filter_by(event_id=saturnalia.id)) is None
    floralia = event_named("floralia")
    assert (floralia.state, floralia.capacity, terms_of(floralia).currency_code) == (EventState.OPEN, 150, "EUR")
    parts = plan_of(floralia).instalments(None, tickets_of(floralia)[0].price)
    assert [each.amount for each in parts] == [6000, 12500]

    character = session.scalars(characters_of(get_account("player@example.org"))).one()
    sheet = sheet_of(character)
    assert (sheet.balance, [sheet.ratings.get(skill, 0) for skill in campaign.UNTRAINED]) == (12, [0] * 4)
    assert session.scalar(sa.select(Spend).filter_by(character_id=character.id)) is None

    assert not needs_recast(Snapshot(ides))
    assert demo(environment).stdout == printed
    assert 36 <= admit_many(get_account("door@example.org"), ides) < 40


@pytest.mark.slow
def test_every_run_makes_the_same_demo(app, tmp_path):
    casts = []
    for variables in ({"LARP_DATA_DIR": str(tmp_path / name)} for name in "ab"):
        assert demo(variables, "--players", "4").exit_code == 0
        with create_app(Settings.from_environment(variables)).app_context():
            casts.append(cast_list())
    assert casts[0] == casts[1] != []


@pytest.mark.slow
def test_a_demo_that_was_interrupted_is_made_again(app, environment, monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(campaign, "_prepare_the_ides", interrupt)
        assert demo(environment, "--players", "1").exit_code == 1
    assert demo(environment, "--players", "1").exit_code == 0
    assert len(cast_list()) == 3


def init(environment, *options, password=make.PASSWORD):
    session.commit()
    given = ["--email", "ida@example.net", "--name", "Ida", "--password", password]
    return CliRunner().invoke(main, ["init", *given, *options], env=environment)


def addresses():
    session.commit()
    return set(session.scalars(sa.select(Account.email)))


@pytest.mark.slow
def test_a_real_installation_never_holds_the_demo(app, environment):
    demo(environment, "--players", "1")
    invented, logins = addresses(), settings().data_dir / "demo-logins.json"
    assert (init(environment, password="short").exit_code, addresses(), logins.exists()) == (1, invented, True)

    make.account(email="friend@example.net")
    refused = init(environment)
    assert (refused.exit_code, "--replace-demo" in refused.stderr) == (1, True)
    assert addresses() == invented | {"friend@example.net"}

    session.delete(get_account("friend@example.net"))
    assert init(environment).exit_code == 0
    assert (addresses(), session.scalar(sa.select(Event.id)), logins.exists()) == ({"ida@example.net"}, None, False)
    with restoring.open_backup(automatic_backups.path_for("demo")) as copy:
        assert copy.manifest.tables["account"].rows == len(invented)
    assert demo(environment).exit_code == 1


@pytest.mark.slow
def test_a_real_installation_that_shares_its_database_with_the_demo_opens_whole(app, environment):
    demo(environment, "--players", "1")
    make.account(email="founder@example.net").may_start_campaigns = True
    before = addresses()
    assert (init(environment, "--replace-demo").exit_code, addresses()) == (0, before | {"ida@example.net"})
    assert "larp serve" in demo(environment).stderr


def test_the_demo_refuses_a_real_installation(app, environment):
    make.event()
    make.account()
    result = demo(environment)
    assert (result.exit_code, "real installation" in result.stderr) == (1, True)
    assert session.scalar(sa.select(Registration)) is None
