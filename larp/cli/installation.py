"""What the commands that need the database share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from flask import Flask

from larp.app_setup import create_bare_app
from larp.database import transaction
from larp.database.schema import migrate
from larp.foundation.errors import Refused
from larp.foundation.outages import outage_behind
from larp.transfer.backup import automatic_backups


@contextmanager
def installation() -> Iterator[Flask]:
    """Open the installation, creating or upgrading its database, for one transaction. A refusal exits with 1."""
    with plain_refusals():
        app = create_bare_app()
        with app.app_context():
            migrate(_back_up)
            # The worker does this daily, but an installation may be run by commands alone.
            automatic_backups.delete_old()
            with transaction():
                yield app


@contextmanager
def plain_refusals() -> Iterator[None]:
    """Turn a refusal, a full disk or a lost database into one message, and exit with 1."""
    try:
        yield
    except Exception as error:
        if refusal := outage_behind(error) or (error if isinstance(error, Refused) else None):
            raise click.ClickException(refusal.message) from error
        raise


def _back_up(revision: str) -> None:
    click.echo(
        f"Upgrading the database. It is first saved as it was, in {automatic_backups.path_for(revision)}", err=True
    )
    automatic_backups.save(revision)


class TerminalProgress:
    """A ``Progress`` on standard error: a line for each new note, or each tenth of the way."""

    def __init__(self) -> None:
        self._shown: tuple[int, str] | None = None

    def __call__(self, percent: int, note: str) -> None:
        step = (percent // 10, note if sys.stderr.isatty() else "")
        if step != self._shown:
            self._shown = step
            click.echo(f"{percent:3}%  {note}", err=True)
