"""``larp init``, ``larp token`` and ``larp link``."""

import click

from larp.accounts.addresses import account_of
from larp.accounts.links import make_link
from larp.accounts.passwords import create_proven_account
from larp.accounts.tokens import issue_token
from larp.cli.installation import installation


@click.command()
@click.option("--email", prompt="Your mail address")
@click.option("--name", prompt="Your name")
@click.password_option(envvar="LARP_INIT_PASSWORD")
def init(email: str, name: str, password: str) -> None:
    """Create the first organiser, or another who may start campaigns."""
    with installation():
        create_proven_account(email, name, password).may_start_campaigns = True
    click.echo(f"{email} can now sign in and start a campaign. Next, run: larp serve")


@click.command()
@click.argument("email")
def token(email: str) -> None:
    """Print a new API token for an account."""
    with installation():
        issued = issue_token(account_of(email), "Command line")
    click.echo(issued)


@click.command()
@click.argument("email")
def link(email: str) -> None:
    """Print a link that signs an account in, for when mail cannot reach its owner."""
    with installation():
        url = make_link(account_of(email))
    click.echo(url)
