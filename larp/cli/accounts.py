"""The host's commands for accounts."""

from pathlib import Path

import click

from larp.accounts import second_factor, sessions
from larp.accounts.addresses import get_account
from larp.accounts.links import make_link
from larp.accounts.models import HOST
from larp.accounts.passwords import create_proven_account
from larp.accounts.tokens import issue_token, revoke_all
from larp.cli import demo_cleanup
from larp.cli.installation import installation
from larp.club.owners import has_owner
from larp.database import session
from larp.foundation.errors import Refused
from larp.privacy import erasure, vacuum
from larp.transfer.backup import automatic_backups


@click.command()
@click.option("--email", prompt="Your mail address")
@click.option("--name", prompt="Your name")
@click.password_option(envvar="LARP_INIT_PASSWORD")
@click.option("--replace-demo", is_flag=True, help="Clear away the demo even if it holds work of your own.")
def init(email: str, name: str, password: str, replace_demo: bool) -> None:
    """Create the first organiser, who owns the site, or another. A demo in the same database is cleared away."""
    with installation():
        saved_demo = _clear_demo(even_own_work=replace_demo) if demo_cleanup.is_demo() else None
        account = create_proven_account(email, name, password)
        account.may_start_campaigns, account.owns_site = True, account.owns_site or not has_owner()
        if saved_demo:
            session.commit()
            demo_cleanup.delete_files()
            click.echo(f"The demo is cleared away. A copy is kept for 30 days, in {saved_demo}", err=True)
    click.echo(f"{email} can now sign in and start a campaign. Next, run: larp serve")


def _clear_demo(*, even_own_work: bool) -> Path:
    """Delete the demo's rows, having saved a backup. Gives the backup's path."""
    if demo_cleanup.has_own_work() and not even_own_work:
        raise Refused(
            "This database holds the demo, and people or a campaign that you added to it. A real installation starts "
            "empty: set LARP_DATA_DIR to a new folder, or add --replace-demo to clear all of it away."
        )
    automatic_backups.save("demo")
    demo_cleanup.delete_rows()
    return automatic_backups.path_for("demo")


@click.command()
@click.argument("email")
def token(email: str) -> None:
    """Print a new API token for an account."""
    with installation():
        issued = issue_token(get_account(email), "Command line")
    click.echo(issued)


@click.command()
@click.argument("email")
def link(email: str) -> None:
    """Print a link that signs an account in, for when mail cannot reach its owner."""
    with installation():
        url = make_link(get_account(email))
    click.echo(url)


@click.command("sign-out")
@click.argument("email")
def sign_out(email: str) -> None:
    """Sign an account out everywhere, and revoke its API tokens."""
    with installation():
        account = get_account(email)
        sessions.sign_out_everywhere(HOST, account)
        revoke_all(account)
    click.echo(f"{email} is signed out everywhere, and has no API tokens.")


@click.command("reset-second-factor")
@click.argument("email")
def reset_second_factor(email: str) -> None:
    """Remove an account's second factor, when its phone and recovery codes are lost."""
    with installation():
        account = get_account(email)
        second_factor.turn_off(HOST, account)
        revoke_all(account)
    click.echo(f"{email} can now sign in without a code, and set up a new second factor.")


@click.command()
@click.argument("email")
@click.confirmation_option(prompt="This cannot be undone. Erase the account?")
def erase(email: str) -> None:
    """Erase an account, for an owner who asks and cannot sign in."""
    with installation():
        erasure.erase(get_account(email))
    with installation():
        vacuum.vacuum_now()
    click.echo("The account is erased.")
