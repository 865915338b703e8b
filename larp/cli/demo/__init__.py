"""``larp demo``."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import sqlalchemy as sa

from larp.accounts.addresses import get_account
from larp.accounts.models import Account
from larp.accounts.passwords import hash_password
from larp.cli import demo_cleanup
from larp.cli.demo import campaign
from larp.cli.installation import TerminalProgress, installation
from larp.cli.serve import address_options, serve_forever
from larp.database import session
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.files import write_whole

USUAL_PLAYERS = 60
MOST_PLAYERS = 5000


@click.command()
@click.option("--players", type=click.IntRange(1, MOST_PLAYERS), help=f"How many.  [default: {USUAL_PLAYERS}]")
@click.option("--no-serve", is_flag=True, help="Only create it, and print the logins.")
@address_options
def demo(players: int | None, no_serve: bool, host: str, port: int) -> None:
    """Create a campaign of invented people, once, and serve it."""
    with installation():
        file = demo_cleanup.logins_file()
        if _needs_creating():
            file.unlink(missing_ok=True)
            campaign.create(players or USUAL_PLAYERS, TerminalProgress())
        elif players:
            click.echo("The demo exists already, so --players is ignored. Use another LARP_DATA_DIR.", err=True)
        logins = _logins(file)
    click.echo("The demo's people are invented. Sign in as:\n")
    for email, password in logins.items():
        click.echo(f"  {email:28}{password}")
    click.echo()
    if not no_serve:
        serve_forever(host, port)


def _needs_creating() -> bool:
    """Refuses a real installation, and clears away a demo whose creation was interrupted."""
    if session.scalar(sa.select(Account.id).limit(1)) is None:
        return True
    if not demo_cleanup.is_demo():
        raise Refused(
            "This is a real installation's database, and the demo would put invented people in it. "
            "Open it with: larp serve. For the demo, set LARP_DATA_DIR to an empty folder and leave DATABASE_URL unset."
        )
    visitors = session.scalar(sa.select(Account.id).where(Account.password_hash.is_not(None)).limit(1))
    if visitors or session.scalar(sa.select(Event.id).filter_by(slug=campaign.LAST_EVENT)):
        return False
    demo_cleanup.delete_rows()
    return True


def _logins(file: Path) -> dict[str, str]:
    """The passwords, by address. They are made anew if the file that keeps them is gone."""
    if file.exists():
        return dict(json.loads(file.read_bytes()))
    logins = {email: secrets.token_hex(6) for email in campaign.LOGINS}
    with ThreadPoolExecutor(2) as cores:
        for email, password_hash in zip(logins, cores.map(hash_password, logins.values()), strict=True):
            get_account(email).password_hash = password_hash
    session.commit()
    write_whole(file, json.dumps(logins, indent=2).encode())
    return logins
