"""What the commands that need the database share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from flask import Flask

from larp.foundation.context import bare_app
from larp.foundation.database import transaction
from larp.foundation.errors import Refused
from larp.foundation.schema import migrate


@contextmanager
def installation() -> Iterator[Flask]:
    """Open the installation, creating or upgrading its database, for one transaction. A refusal exits with 1."""
    try:
        app = bare_app()
        with app.app_context():
            migrate()
            with transaction():
                yield app
    except Refused as refusal:
        raise click.ClickException(refusal.message) from refusal


class TerminalProgress:
    """A ``Progress`` on standard error: a line for each new note, or each tenth of the way."""

    def __init__(self) -> None:
        self._shown: tuple[int, str] | None = None

    def __call__(self, percent: int, note: str) -> None:
        step = (percent // 10, note if sys.stderr.isatty() else "")
        if step != self._shown:
            self._shown = step
            click.echo(f"{percent:3}%  {note}", err=True)
