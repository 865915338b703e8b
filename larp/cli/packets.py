"""``larp packets``."""

from pathlib import Path

import click

from larp import print_runs
from larp.accounts.models import HOST
from larp.casting.cast_changes import EmptyRoles
from larp.cli.installation import TerminalProgress, installation
from larp.events.campaigns import event_named
from larp.foundation.errors import Refused
from larp.printing.files import delete_expired
from larp.printing.models import Paper, Product
from larp.printing.printed_copies import old_packets
from larp.printing.selection import PrintFilter, PrintOrder, Selection
from larp.printing.staleness import packet_status


@click.command()
@click.option("--event", "slug", required=True, metavar="SLUG", help="The event.")
@click.option("--out", required=True, type=Path, metavar="FILE.pdf", help="Where to write the PDF.")
@click.option("--paper", type=click.Choice(Paper, case_sensitive=False), help="By default, the event's.")
@click.option("--sort", type=click.Choice(PrintOrder, case_sensitive=False), default="name", show_default=True)
@click.option(
    "--only",
    type=click.Choice(PrintFilter, case_sensitive=False),
    default="all",
    help="Packets that changed since printing, that were never printed, or both (due).",
)
@click.option("--faction", default="", metavar="ID", help="Only this faction.")
@click.option("--player", default="", metavar="TEXT", help="Only players whose name holds this.")
@click.option("--yes", is_flag=True, help="Print even though ties to essential or wanted roles are left out.")
def packets(
    slug: str, out: Path, paper: Paper | None, sort: PrintOrder, only: PrintFilter, faction: str, player: str, yes: bool
) -> None:
    """Write the published cast's packets as one PDF, ready for two-sided printing."""
    with installation():
        if out.suffix.lower() != ".pdf":
            raise Refused(f"{out} cannot be written: packets are a PDF, so the name must end in .pdf.")
        selection = Selection(only, sort, faction, player)
        try:
            run = print_runs.new_run(HOST, event_named(slug), Product.PACKETS, paper, selection, allow_empty=yes)
        except EmptyRoles as refusal:
            raise Refused(f"{refusal} To print them all the same, add --yes.") from None
        print_runs.make_pdf(run, TerminalProgress(), out)
        for whose, letters in print_runs.font_warnings(run):
            click.echo(f"Warning: {whose}: no font has {letters}. Install one before you print.", err=True)
        failed, run.unprintable = print_runs.left_out(run), {}
        delete_expired()
        for old in old_packets(HOST, run.event, packet_status(run.event)):
            printed = f"{run.event.local(old.printed_at):%Y-%m-%d %H:%M}"
            click.echo(f"Pull from the box: {old.player} as {old.character}, {old.short}, printed {printed}.", err=True)
        result = f"{out}: {run.items} packet{'s' * (run.items != 1)}, {run.pages} pages. Print on both sides."
        trouble = print_runs.why_left_out(", ".join(failed))
    click.echo(result)
    if failed:
        raise click.ClickException(trouble)
