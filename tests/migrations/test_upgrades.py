import subprocess
import sys

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory

from larp.database import db, schema, session
from larp.foundation.errors import Refused
from larp.foundation.settings import settings
from larp.transfer.backup import automatic_backups, restoring, saving
from tests.support import characters, make
from tests.support.app import on_both_databases
from tests.support.backups import everything, kept_tables, restore
from tests.support.live import Larp

# Both are loaded, and have seen that the database is behind, before either takes the lock.
STARTER = """
import pathlib, sys
from larp.cli.installation import installation
from larp.database import schema
schema.MIGRATIONS, locked = pathlib.Path(sys.argv[1]), schema.locked
schema.locked = lambda: (print("behind", flush=True), input(), locked())[-1]
with installation():
    pass
"""


@pytest.fixture
def last_release(app, tmp_path):
    """A backup with rows that hang from accounts, and an id that is used up."""
    event = make.event()
    characters.spent(characters.character(event, make.registration(event, "Livia").account, xp=9), "stunts")
    session.delete(make.account())
    before = everything()
    saving.save(tmp_path / "old.zip")
    return tmp_path / "old.zip", before


def start_together(installation, migrations):
    """What each of two processes said."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command, environment = [sys.executable, "-c", STARTER, migrations], Larp(installation.environment).environment
    pair = [subprocess.Popen(command, env=environment, text=True, **pipes) for _ in range(2)]
    ready = [process.stdout.readline() for process in pair]
    for process in pair:
        print(file=process.stdin, flush=True)
    said = [process.communicate()[1] for process in pair]
    assert (ready, [process.returncode for process in pair]) == (["behind\n"] * 2, [0, 0]), said
    return said


def assert_upgraded(before):
    assert (schema.stored_revision(), everything()) == ("9999", before)
    assert session.scalar(sa.text("SELECT motto FROM account")) == "Ave, Livia"
    session.execute(sa.text("DELETE FROM account"))
    assert session.scalar(sa.text("SELECT count(*) FROM registration")) == 0
    assert make.account().id > before[1]["account"]


@pytest.mark.slow
@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_two_processes_that_start_together_upgrade_once_after_a_backup(last_release, elsewhere, next_release, target):
    (backup, before), installation, old = last_release, elsewhere(target), schema.revisions()[-1]
    with installation.opened():
        restore(backup)
    said = start_together(installation, next_release())
    assert sorted("Upgrading" in each for each in said) == [False, True]
    with installation.opened():
        assert_upgraded(before)
        saved = automatic_backups.path_for(old)
    with restoring.open_backup(saved) as first, restoring.open_backup(backup) as original:
        assert first.manifest.revision == old
        for table in kept_tables():
            # Each backup gives the accounts session keys of its own.
            differs = {"sha256"} if table.name == "account" else set()
            taken, restored = (
                each.manifest.tables[table.name].model_dump(exclude=differs) for each in (first, original)
            )
            assert taken == restored


def test_the_migrations_files_are_named_as_alembic_orders_them(next_release):
    scripts = ScriptDirectory(str(next_release())).walk_revisions()
    assert schema.revisions() == [script.revision for script in scripts][::-1]


@pytest.mark.slow
def test_two_processes_can_create_one_new_installation(elsewhere):
    installation = elsewhere()
    assert start_together(installation, schema.MIGRATIONS) == ["", ""]
    with installation.opened():
        assert schema.stored_revision() == schema.revisions()[-1]


@pytest.mark.slow
@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_restores_in_a_later_release(last_release, elsewhere, next_release, target):
    backup, before = last_release
    next_release()
    with elsewhere(target).opened():
        restore(backup)
        assert_upgraded(before)


@on_both_databases
def test_a_migration_that_would_orphan_rows_changes_nothing(last_release, next_release):
    old = schema.stored_revision()
    next_release('op.execute("UPDATE registration SET account_id = 0")')
    with pytest.raises((Refused, sa.exc.IntegrityError), match="registration"):
        schema.migrate()
    assert (schema.stored_revision(), everything()) == (old, last_release[1])
    assert "motto" not in {column["name"] for column in sa.inspect(db.engine).get_columns("account")}


def test_there_is_no_upgrade_without_its_backup(last_release, next_release):
    old = schema.stored_revision()
    next_release()
    automatic_backups.path_for(old).mkdir(parents=True)
    with pytest.raises(Refused, match="could not be written"):
        schema.migrate(automatic_backups.save)
    assert schema.stored_revision() == old


def test_the_backup_before_an_upgrade_goes_after_thirty_days(app, wait):
    automatic_backups.save("0001")
    for days, left in ((29, 1), (2, 0)):
        wait(days=days)
        automatic_backups.delete_old()
        assert len(list((settings().data_dir / "upgrades").iterdir())) == left
