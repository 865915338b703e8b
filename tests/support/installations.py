import itertools
import shutil

import pytest
import sqlalchemy as sa

from larp.app_setup import create_bare_app
from larp.database import db, schema, session
from larp.events.models import Event
from larp.foundation.settings import Settings
from tests.support.first_release import FirstRelease

SECOND_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision = "9999"
down_revision = {head!r}


def upgrade():
    # On SQLite this rebuilds the table that most others refer to.
    with op.batch_alter_table("account") as table:
        table.add_column(sa.Column("motto", sa.Text()))
    op.execute("UPDATE account SET motto = 'Ave, ' || name")
    with op.batch_alter_table("account") as table:
        table.alter_column("motto", nullable=False, server_default="")
    {last_step}
"""


class Elsewhere:
    """Another installation, which nothing has opened yet."""

    def __init__(self, folder, database_url):
        self.folder, self._app = folder, None
        self.environment = {"LARP_DATA_DIR": str(folder), "DATABASE_URL": database_url}

    def opened(self):
        self._app = self._app or create_bare_app(Settings.from_environment(self.environment))
        return self._app.app_context()

    def close(self):
        if self._app:
            with self.opened():
                db.engine.dispose()


@pytest.fixture
def elsewhere(request, tmp_path):
    made, numbers = [], itertools.count()

    def make(database="sqlite", folder=None):
        url = request.getfixturevalue("new_postgresql_database")() if database == "postgresql" else ""
        made.append(Elsewhere(folder or tmp_path / f"elsewhere-{next(numbers)}", url))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """From its call on, Dramatis has one migration more. It gives the folder of migrations."""

    def release(last_step=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        script = SECOND_MIGRATION.format(head=schema.revisions()[-1], last_step=last_step)
        (folder / "versions" / "9999_next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        return folder

    return release


@pytest.fixture
def upgraded(database, elsewhere):
    """upgraded(fill) lets ``fill`` store rows, upgrades, and gives the event."""
    context = elsewhere(database).opened()

    def upgrade(fill):
        with schema.locked() as connection:
            fill(FirstRelease(connection))
        schema.migrate()
        return session.scalars(sa.select(Event)).one()

    with context:
        yield upgrade
