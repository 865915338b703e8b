"""The one-time link that makes the first owner of an installation, or restores a backup into it."""

import re
import secrets
from pathlib import Path

from larp.accounts.models import Account
from larp.accounts.passwords import create_proven_account
from larp.club.details import locked_club
from larp.club.owners import has_owner
from larp.foundation.errors import NotFound
from larp.foundation.files import write_whole
from larp.foundation.i18n import _
from larp.foundation.settings import Settings, settings


def setup_link() -> str | None:
    """The link, or None once the site has an owner. It stays the same until it is used, so an old log line works."""
    file = _token_file(settings())
    if has_owner():
        file.unlink(missing_ok=True)
        return None
    if not file.exists():
        write_whole(file, secrets.token_urlsafe(32).encode())
    return f"{settings().base_url}/setup/{file.read_text()}"


def is_setup_token(site: Settings, token: str) -> bool:
    try:
        return secrets.compare_digest(_token_file(site).read_bytes(), token.encode(errors="replace"))
    except FileNotFoundError:
        return False


def is_backup_upload(site: Settings, path: str) -> bool:
    """Whether a request is for the page that restores a backup, with the right link. Only that may be very large."""
    found = re.fullmatch(r"/setup/([^/]+)/restore", path)
    return found is not None and is_setup_token(site, found[1])


def is_awaiting_setup() -> bool:
    return _token_file(settings()).exists() and not has_owner()


def require_setup_token(token: str) -> None:
    if not is_setup_token(settings(), token) or has_owner():
        raise NotFound(
            _(
                "This set-up link has been used, or is not whole. If the site has an owner, sign in. If not, "
                "the server prints the link each time that it starts."
            )
        )


def claim_site(token: str, email: str, name: str, password: str) -> Account:
    """Make the link's holder the owner. Of two who hold it, one gets through."""
    require_setup_token(token)
    account = create_proven_account(email, name, password)
    locked_club()
    require_setup_token(token)
    account.may_start_campaigns = account.owns_site = True
    return account


def _token_file(site: Settings) -> Path:
    return site.run_dir / "setup-token"
