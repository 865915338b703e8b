"""A database and a backup made by the first release open whole. ``test_release_packets`` says what they hold."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from larp.accounts.addresses import get_account
from larp.app import create_app
from larp.checkin import scans
from larp.checkin.acts import ActOrigin
from larp.cli import main
from larp.events.campaigns import event_named
from larp.foundation.settings import Settings
from tests.support import make
from tests.support.app import Client
from tests.support.world import ROLES

RELEASE = Path(__file__).parent / "release"
NOT_KEPT_AS_THEY_WERE = {
    # Held in another column or table.
    *("terms.currency", "account.holds_imported_answers", "admission.on_site"),
    # Worked out from the ledger, and from the printed copies.
    *("closing.awarded", "publication.reprints"),
    # The solver's aims are other than they were, so an old proof does not hold.
    *("draft.proven", "draft.bound"),
}


def values_in(file):
    """Each column's values, by the id of their row."""
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"
        return {
            f"{table}.{column}": dict(database.execute(f'SELECT rowid, "{column}" FROM "{table}"'))
            for table, column in database.execute(query).fetchall()
            if table not in ("alembic_version", "sqlite_sequence", "table_stamp")
        }


@pytest.fixture(params=["database", "backup"])
def opened(request, tmp_path):
    """What the release stored, and the settings of an installation that has upgraded it."""
    (stored := tmp_path / "as-stored.sqlite3").write_bytes(
        lzma.decompress((RELEASE / "database.sqlite3.xz").read_bytes())
    )
    (folder := tmp_path / "data").mkdir()
    environment = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "LARP_SMTP_URL")) | {"LARP_DATA_DIR": str(folder)}
    if request.param == "database":
        (folder / "dramatis.sqlite3").write_bytes(stored.read_bytes())
        command = ["token", "organiser@example.org"]
    else:
        command = ["restore", str(RELEASE / "backup.zip")]
    assert CliRunner().invoke(main, command, env=environment, catch_exceptions=False).exit_code == 0
    return values_in(stored), Settings.from_environment({"LARP_DATA_DIR": str(folder)})


def test_every_stored_value_is_still_there(opened):
    before, settings = opened
    after = values_in(settings.data_dir / "dramatis.sqlite3")
    changed = {name for name, values in before.items() if not values.items() <= after.get(name, {}).items()}
    assert sum(map(len, before.values())) > 5000
    assert changed - {"account.session_key"} == NOT_KEPT_AS_THEY_WERE


@pytest.mark.slow
@pytest.mark.parametrize("opened", ["database"], indirect=True)
def test_every_printed_code_is_known_and_every_page_of_the_event_opens(opened):
    before, settings = opened
    site = create_app(settings)
    site.test_client_class = Client
    with site.app_context():
        ides, organiser = event_named("ides-of-march"), get_account("organiser@example.org")
        make.staff(ides, *ROLES, person=organiser)
        for code in [*before["code.token"].values(), *before["code.short"].values()]:
            text = f"http://localhost:8000/c/1/{code}" if len(code) == 32 else code
            assert scans.scan(organiser, ides, text, ActOrigin(code)).result != "unknown"

        browser = site.test_client()
        with browser.session_transaction() as cookie:
            cookie["_user_id"] = f"{organiser.id}:{organiser.session_key}"
        pages = [rule for rule in site.url_map.iter_rules() if rule.arguments == {"event"} and "GET" in rule.methods]
        paths = [rule.build({"event": ides.slug})[1] for rule in pages]
        statuses = {path: browser.get(path).status_code for path in paths if not path.startswith("/api/")}
    assert {path for path, status in statuses.items() if status >= 500} == set()
    assert list(statuses.values()).count(200) > 50
