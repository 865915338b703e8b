"""Creating the database and bringing it up to date."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from larp.foundation.database import db
from larp.foundation.errors import Refused
from larp.foundation.settings import RESOURCES

MIGRATIONS = RESOURCES / "migrations"


def migrate() -> None:
    """Run the migrations that the database lacks. One made by a newer Dramatis is refused."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    version = _stored_version()
    if version == scripts.get_current_head():
        return
    if version is not None and version not in {script.revision for script in scripts.walk_revisions()}:
        raise Refused(f"The database is at version {version}, from a newer Dramatis. Upgrade Dramatis to open it.")
    command.upgrade(config, "head")


def _stored_version() -> str | None:
    try:
        with db.engine.connect() as connection:
            return MigrationContext.configure(connection).get_current_revision()
    except sa.exc.DatabaseError as error:
        cause = str(error.orig).splitlines()[0]
        raise Refused(f"The database at {db.engine.url.render_as_string()} cannot be opened: {cause}") from error
