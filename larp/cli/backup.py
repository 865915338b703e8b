"""``larp backup`` and ``larp restore``."""

from pathlib import Path
from typing import TextIO

import click

from larp.app_setup import create_bare_app
from larp.cli.installation import TerminalProgress, plain_refusals
from larp.database import schema
from larp.transfer.backup import archive, restoring, saving


@click.command()
@click.argument("file", type=Path)
def backup(file: Path) -> None:
    """Save everything in one file. The server can keep running."""
    with plain_refusals(), create_bare_app().app_context():
        # An older database is saved as it is: an older server may still be using it.
        if schema.stored_revision() is None:
            schema.migrate()
        manifest = saving.save(file, TerminalProgress())
    click.echo(f"{file}: {_contents(manifest)}. It holds everyone's answers, so keep it private.")


@click.command()
@click.argument("file", type=Path)
@click.option("--check", is_flag=True, help="Only check that the file is whole.")
@click.option(
    "--key-file", type=click.File(errors="replace"), help="The key of a backup that was downloaded in the browser."
)
def restore(file: Path, check: bool, key_file: TextIO | None) -> None:
    """Restore a backup into an empty installation, on either database."""
    with plain_refusals(), restoring.open_backup(file, key_file.read(10_000) if key_file else "") as sound:
        what = f"{_contents(sound.manifest)}, saved {sound.manifest.made_at:%Y-%m-%d %H:%M} UTC"
        if check:
            click.echo(f"{file} is whole: {what}.")
            return
        with create_bare_app().app_context():
            restoring.restore(sound, TerminalProgress())
    click.echo(f"Restored {what}. Next, start or restart: larp serve")


def _contents(manifest: archive.Manifest) -> str:
    return f"{manifest.rows:,} rows and {len(manifest.files):,} file{'s' * (len(manifest.files) != 1)}"
