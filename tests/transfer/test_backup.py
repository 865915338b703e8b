import hashlib
import json
import random
import re
import zipfile

import pytest
import sqlalchemy as sa

from larp import mail
from larp.accounts.addresses import get_account
from larp.accounts.tokens import issue_token
from larp.app import create_app
from larp.characters.models import Character
from larp.database import db, schema, session, transaction
from larp.foundation.errors import Refused
from larp.foundation.files import write_whole
from larp.foundation.settings import FLAG_KEY, Settings, settings
from larp.registration import codes
from larp.transfer.backup import archive, included_files, restoring, saving
from tests.support import characters, make
from tests.support.app import on_both_databases
from tests.support.backups import everything, files, restore
from tests.support.live import ROOT, Larp
from tests.support.world import World

AWKWARD = 'Ζήνων "of\u2028Citium"\r\n\\N \U0001f3db'


@pytest.fixture
def small_backup(app, tmp_path):
    characters.character(make.event(), xp=3)
    session.commit()
    saving.save(tmp_path / "small.zip")
    return tmp_path / "small.zip"


def test_a_backup_taken_while_serving_moves_whole_to_postgresql_and_back(larp, redis, elsewhere, tmp_path):
    world = World()
    first, second = (characters.character(world.event) for _ in range(2))
    first.heir_id, second.heir_id, first.backstory = second.id, first.id, AWKWARD
    gone = make.account()
    gone_id, token = gone.id, issue_token(world.people["door"], "The door")
    session.delete(gone)
    mail.deliver(make.mail(world.fellow.account, "Salve", "Text").id)
    for name in ("https/authority.pem", f"events/{world.event.id}/print/x.pdf"):
        write_whole(settings().data_dir / name, b"kept")
    qr_text, slug, email = codes.qr_text(world.ticket), world.event.slug, world.fellow.account.email
    session.commit()
    # With a Redis and no worker, no job changes anything behind the comparison.
    larp.environment["REDIS_URL"] = redis.url
    larp.serve()
    larp("backup", tmp_path / "there.zip")
    rows, kept = everything(), {name: content for name, content in files().items() if included_files.is_kept(name)}
    assert {name.split("/")[0] for name in kept} >= {"secret-key", "portraits", "mail", "https"}
    assert (tmp_path / "there.zip").stat().st_mode & 0o077 == 0

    there, back = elsewhere("postgresql"), elsewhere("sqlite")
    assert "Restored" in Larp(there.environment)("restore", tmp_path / "there.zip").stdout
    with there.opened():
        assert (everything(), files()) == (rows, kept)
        saving.save(tmp_path / "back.zip")
    with back.opened():
        restore(tmp_path / "back.zip")
        assert (everything(), files()) == (rows, kept)
        assert not any("print" in name for name in files())

    for installation in (there, back):
        site = create_app(Settings.from_environment(installation.environment))
        site.config["WTF_CSRF_ENABLED"] = False
        visitor, bearer = site.test_client(), {"Authorization": f"Bearer {token}"}
        scan = visitor.post(f"/api/v1/events/{slug}/scans", json={"code": qr_text, "nonce": "new"}, headers=bearer)
        assert scan.json["result"] == "admitted"
        assert visitor.post("/account/sign-in", data={"email": email, "password": make.PASSWORD}).status_code == 303
        with site.app_context():
            assert make.account().id > gone_id


@pytest.mark.slow
@on_both_databases
def test_a_backup_is_one_moment_however_much_is_written_meanwhile(app, elsewhere, tmp_path):
    event = make.event()
    before = everything()[0]

    def write_meanwhile(_percent, _note):
        with transaction():
            make.registration(event)

    saving.save(tmp_path / "b.zip", write_meanwhile)
    with elsewhere().opened():
        restore(tmp_path / "b.zip")
        assert everything()[0] == before


@pytest.mark.slow
@on_both_databases
def test_only_an_installation_that_nobody_has_used_takes_a_backup(small_backup, elsewhere, database):
    before, key = everything(), settings().secret_key()
    with pytest.raises(Refused, match="only into an empty one"):
        restore(small_backup)
    assert everything() == before
    with elsewhere(database).opened():
        schema.migrate()
        restore(small_backup)
        assert (everything(), settings().secret_key()) == (before, key)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite"])
def test_a_null_character_from_sqlite_does_not_stop_a_move_to_postgresql(app, elsewhere, tmp_path):
    email = make.account("Nul\0la").email
    session.commit()
    saving.save(tmp_path / "b.zip")
    with elsewhere("postgresql").opened():
        restore(tmp_path / "b.zip")
        assert get_account(email).name == "Nul\ufffdla"


@pytest.mark.slow
def test_a_backup_with_any_byte_changed_or_cut_short_is_refused(small_backup):
    whole, dice = small_backup.read_bytes(), random.Random(8)
    places = [0, 10, len(whole) - 1, *dice.sample(range(len(whole)), 50), *range(len(whole) - 90, len(whole) - 62)]
    flipped = [whole[:at] + bytes([whole[at] ^ 1 << dice.randrange(8)]) + whole[at + 1 :] for at in places]
    for content in [*flipped, *(whole[:at] for at in places[:12]), whole + b"\n", b"SQLite format 3\0"]:
        small_backup.write_bytes(content)
        with pytest.raises(Refused, match=r"small\.zip"), restoring.open_backup(small_backup):
            pass


def rewritten(path, members=None, **manifest_changes):
    """Change a backup as another program might, with every checksum made right again."""
    with zipfile.ZipFile(path) as old:
        contents = {name: old.read(name) for name in old.namelist()} | (members or {})
    manifest = archive.Manifest.model_validate_json(contents.pop(archive.MANIFEST)).model_copy(update=manifest_changes)
    with path.open("w+b") as file, archive.writing_archive(file, manifest) as new:
        for name, content in contents.items():
            checksum, (kind, _, rest) = archive.add_member(new, name, [content]), name.partition("/")
            if kind == "files":
                manifest.files[rest] = checksum
            else:
                manifest.tables[rest.removesuffix(".jsonl")].sha256 = checksum


@pytest.mark.slow
def test_a_newer_or_foreign_file_and_a_path_out_of_the_folder_are_refused(small_backup):
    strays = ["../escaped", "/escaped", "mail/../../escaped", "mail/..\\..\\escaped", "dramatis.sqlite3"]
    whole = small_backup.read_bytes()
    for change, cause in [
        ({"version": 2}, "newer Dramatis"),
        ({"revision": "9999"}, "newer Dramatis"),
        ({"format": "other"}, "not a Dramatis backup"),
        *(({"members": {f"files/{name}": b"x"}}, "no place in the data folder") for name in strays),
    ]:
        small_backup.write_bytes(whole)
        rewritten(small_backup, **change)
        with pytest.raises(Refused, match=cause), restoring.open_backup(small_backup):
            pass


@pytest.mark.slow
def test_the_command_refuses_a_damaged_backup_before_it_makes_even_the_data_folder(small_backup, elsewhere):
    whole, target = small_backup.read_bytes(), elsewhere()
    assert hashlib.sha256(whole[:-64]).hexdigest().encode() == whole[-64:]
    small_backup.write_bytes(whole[:-200])
    result = Larp(target.environment)("restore", small_backup, check=False)
    assert (result.returncode, result.stdout, target.folder.exists()) == (1, "", False)
    assert "small.zip is damaged" in result.stderr


@pytest.mark.slow
@on_both_databases
def test_a_restore_that_fails_late_leaves_the_installation_as_it_was(small_backup, elsewhere, database):
    with zipfile.ZipFile(small_backup) as members:
        tables = json.loads(members.read(archive.MANIFEST))["tables"]
        row = json.loads(members.read("tables/character.jsonl"))
    row[tables[Character.__tablename__]["columns"].index("player_id")] = 2**30
    rewritten(small_backup, {"tables/character.jsonl": json.dumps(row).encode(), "files/mail/1.eml": b"x"})
    with elsewhere(database).opened():
        before = files()
        with pytest.raises(Refused, match="character"):
            restore(small_backup)
        assert (sa.inspect(db.engine).get_table_names(), files()) == ([], before)


@pytest.mark.parametrize("name", ["dramatis.sqlite3", "secret-key", "mail/backup.zip", "."])
def test_a_backup_never_replaces_what_it_saves(app, name):
    with pytest.raises(Refused, match=r"own files|folder"):
        saving.save(settings().data_dir / name)


def test_all_that_the_code_puts_in_the_data_folder_is_saved_or_left_out_on_purpose():
    sources = "".join(path.read_text() for part in ("larp", "worker") for path in (ROOT / part).rglob("*.py"))
    named = set(re.findall(r"""data_dir / f?["']([^"'/]+)""", sources))
    assert {*named, FLAG_KEY} - {"dramatis.sqlite3", "nightly", "upgrades", "run"} == set(included_files.KEPT)
