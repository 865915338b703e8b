"""``larp doctor``: looks at each part of an installation, and says how to mend it. It changes nothing."""

import sys
from collections.abc import Iterator

import click

from larp.cli.doctor import database, environment
from larp.cli.doctor.findings import Finding, Verdict, broken
from larp.foundation.errors import Refused
from larp.foundation.settings import Settings

COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.BROKEN: "red"}


@click.command()
def doctor() -> None:
    """Check the installation, and say how to mend it. Exits with 1 if something is broken."""
    faults = 0
    for part, finding in _examine():
        faults += finding.verdict is Verdict.BROKEN
        click.echo(f"{click.style(f'{finding.verdict:8}', fg=COLOURS[finding.verdict])} {part:11}{finding.seen}")
        if finding.remedy:
            click.echo(f"{'':20}To mend it: {finding.remedy}")
    sys.exit(1 if faults else 0)


def _examine() -> Iterator[tuple[str, Finding]]:
    try:
        settings = Settings.read()
    except Refused as refusal:
        yield "settings", broken(refusal.message, "Correct that variable, and run this again.")
        return
    yield "address", environment.check_address(settings)
    yield from database.examine(settings)
    yield "broker", environment.check_broker(settings)
    yield "worker", environment.check_worker(settings)
    yield "mail", environment.check_mail_server(settings)
    yield "fonts", environment.check_fonts()
    yield "disk", environment.check_disk(settings)
