"""The club's name and contact address, and the site's web address."""

from urllib.parse import urlsplit

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.club.models import Club
from larp.club.owners import require_owner
from larp.database import add, lock, session
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.settings import is_set_by_host, settings
from larp.foundation.text import one_line


def find_club() -> Club | None:
    return session.scalar(sa.select(Club))


def locked_club() -> Club:
    """The club's row, made if there is none. Of two that make it at once, the fixed id lets one through."""
    return lock(find_club() or add(Club(id=1)))


def save_details(actor: Actor, *, name: str, contact: str, web_address: str) -> None:
    """A web address that the environment sets is left as it is."""
    require_owner(actor)
    address = None if is_set_by_host("fixed_base_url") else check_web_address(web_address)
    club = locked_club()
    club.name, club.contact = one_line(name), contact
    # Where it is served just now is not saved, so that a laptop's links go on following it from network to network.
    if address and address != settings().base_url:
        settings().save(fixed_base_url=address)


def check_web_address(typed: str) -> str:
    """The address as links begin with it. One typed without a scheme gets https."""
    refusal = Refused(_("Give only the start of the address, such as https://larp.example.org."), field="web_address")
    try:
        url = urlsplit(typed if "://" in typed else f"https://{typed}")
        has_host = bool(url.hostname) and url.port != 0
    except ValueError:
        raise refusal from None
    has_more = url.path.strip("/") or url.query or url.fragment or url.username is not None
    if url.scheme not in ("http", "https") or not has_host or has_more or len(url.netloc.split()) != 1:
        raise refusal
    return f"{url.scheme}://{url.netloc.lower()}"
