"""A backup signs nobody in, and a second factor still survives a restore."""

import os
import signal
import subprocess
import sys
import zipfile

import pytest

from larp import mail
from larp.accounts import links, passwords, second_factor
from larp.accounts.addresses import get_account
from larp.database import session
from larp.foundation.errors import NotFound, Refused
from larp.mail.models import Mail
from larp.transfer.backup import saving
from tests.support import make
from tests.support.backups import files, restore
from tests.support.live import ROOT
from tests.support.second_factor import code_for, enrol

KILLED_WRITER = """
import os, pathlib, signal, sys
from larp.foundation.files import writing_whole
with writing_whole(pathlib.Path(sys.argv[1])) as file:
    file.write(b"private")
    file.flush()
    os.kill(os.getpid(), signal.SIGKILL)
"""


def saved(path):
    """All the bytes that a new backup holds."""
    session.commit()
    saving.save(path)
    with zipfile.ZipFile(path) as members:
        return b"".join(map(members.read, members.namelist()))


def mailed_secret(account):
    links.mail_sign_in_link(account)
    last = session.query(Mail).order_by(Mail.id.desc()).first()
    return last, last.body.partition("/account/link/")[2].split()[0]


@pytest.mark.slow
def test_no_mailed_link_is_in_a_backup_or_works_after_a_restore(app, elsewhere, tmp_path):
    account = make.account()
    (_waiting, unsent), (delivered, in_a_file) = mailed_secret(account), mailed_secret(account)
    for each in (delivered, make.mail(account, "Salve", "An ordinary letter")):
        mail.deliver(each.id)
    assert in_a_file.encode() in b"".join(files().values())
    content = saved(tmp_path / "b.zip")
    assert [each.encode() in content for each in (unsent, in_a_file, "Your link to sign in")] == [False, False, True]
    assert links.live_link(unsent)
    with elsewhere().opened():
        restore(tmp_path / "b.zip")
        assert b"An ordinary letter" in b"".join(files().values())
        with pytest.raises(NotFound):
            links.live_link(unsent)


@pytest.mark.slow
def test_no_cookie_can_be_made_from_a_backup_for_the_site_or_its_restored_copy(app, elsewhere, tmp_path):
    account = make.account()
    email, content = account.email, saved(tmp_path / "b.zip")
    assert (account.session_key.encode() in content, email.encode() in content) == (False, True)
    with elsewhere().opened():
        restore(tmp_path / "b.zip")
        assert get_account(email).session_key.encode() not in content


@pytest.mark.slow
def test_a_second_factor_is_not_readable_in_a_backup_and_comes_back_with_the_password(app, elsewhere, tmp_path):
    account = make.account()
    recovery, email = enrol(account), account.email
    secret = account.second_factor.secret
    passwords.change_password(account, "a second password", make.PASSWORD)
    content = saved(tmp_path / "b.zip")
    assert (secret.encode() in content, email.encode() in content) == (False, True)
    with elsewhere().opened():
        restore(tmp_path / "b.zip")
        with pytest.raises(Refused, match="restored from a backup"):
            second_factor.use_code(get_account(email), code_for(secret))
        second_factor.use_code(get_account(email), recovery[0])
        passwords.authenticate(email, "a second password")
        session.commit()
        second_factor.use_code(get_account(email), code_for(secret))


@pytest.mark.slow
def test_a_command_that_is_killed_while_writing_leaves_nothing_beside_its_output(tmp_path):
    command = [sys.executable, "-c", KILLED_WRITER, tmp_path / "backup.zip"]
    assert subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}).returncode == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == []
