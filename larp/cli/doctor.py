"""``larp doctor``: looks at each part of an installation, and says how to mend it. It changes nothing."""

import sys

import click

from larp.foundation.errors import Refused
from larp.foundation.settings import Settings
from larp.hosting.doctor import examine
from larp.hosting.doctor.findings import Verdict, broken

COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.BROKEN: "red"}


@click.command()
def doctor() -> None:
    """Check the installation, and say how to mend it. Exits with 1 if something is broken."""
    try:
        findings = examine(Settings.read().with_saved())
    except Refused as refusal:
        findings = iter([("settings", broken(refusal.message, "Correct that variable, and run this again."))])
    faults = 0
    for part, finding in findings:
        faults += finding.verdict is Verdict.BROKEN
        click.echo(f"{click.style(f'{finding.verdict:8}', fg=COLOURS[finding.verdict])} {part:11}{finding.seen}")
        if finding.remedy:
            click.echo(f"{'':20}To mend it: {finding.remedy}")
    sys.exit(1 if faults else 0)
