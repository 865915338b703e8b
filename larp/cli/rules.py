"""``larp rules``: judge character files and read packs, without a database."""

import json
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill

import click

from larp.foundation.errors import Refused
from rules import (
    MAX_FILE_BYTES,
    BadInput,
    FileReport,
    Genre,
    VerdictOutcome,
    check_file,
    genre_from_pack,
    load_genre,
    read_pack,
)
from rules.errors import quoted
from rules.games import builtin_ids
from rules.ledger import Json
from rules.odds import exactly, percent

WIDTH = 100
SHEET_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
MISTAKES_SHOWN = 50
OUTCOMES = {
    VerdictOutcome.APPLIED: "applied",
    VerdictOutcome.NEEDS_APPROVAL: "waits for approval",
    VerdictOutcome.REFUSED: "refused",
}


@click.group()
def rules() -> None:
    """Check characters, and look up a Genre's rules."""


def open_genre(name: str) -> Genre:
    """A built-in Genre by its id, or a pack or skill list of your own by its path."""
    is_path = name not in builtin_ids() and Path(name).exists()
    is_sheet = Path(name).suffix.lower() in SHEET_ENDINGS and not Path(name).is_dir()
    try:
        if is_sheet:
            return genre_from_pack(_skill_list(Path(name)))
        return genre_from_pack(read_pack(Path(name))) if is_path else load_genre(name)
    except BadInput as error:
        raise click.ClickException(f"{name}: {error}" if is_path or is_sheet else error.cause) from None


def _skill_list(path: Path) -> Json:
    """The pack that a spreadsheet makes. Advice goes to standard error, and mistakes refuse it."""
    # Imported here, as the other packs need no spreadsheet reader.
    from larp.transfer import sheets, skill_lists, tables

    file, said = sheets.File(path.name, _read(path, tables.MAX_BYTES)), sheets.Corrections()
    try:
        table = skill_lists.read_list_table(file, said)
        fields = skill_lists.fields_in(table, said)
    except Refused as refusal:
        raise BadInput("", refusal.message) from None
    found = skill_lists.read_list(table, fields, skill_lists.blank_list(path.name))
    lines = [_printable(f"{path}: {each}") for each in found.problems if each.blocks == found.blocked]
    if len(lines) > MISTAKES_SHOWN:
        lines[MISTAKES_SHOWN:] = [f"And {len(lines) - MISTAKES_SHOWN} more."]
    if found.blocked:
        raise click.ClickException("\n".join(lines))
    unread = (table.title(index) for index in table.filled_columns if fields[index] == skill_lists.IGNORE)
    for line in (*lines, *(_printable(f"{path}: The column “{title}” is not read.") for title in unread)):
        click.echo(line, err=True)
    return found.content


@rules.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@click.option(
    "--pack", metavar="PATH", help="Judge under a pack of your own: a file, a folder of YAML files, or a skill list."
)
def check(files: tuple[Path, ...], as_json: bool, pack: str | None) -> None:
    """Judge character files: the creation, then each spend.

    An illegal character is a result. The exit status is 1 only if a file is not a character at all.
    """
    genre = open_genre(pack) if pack else None
    refused = False
    for path in files:
        name = click.format_filename(path)
        try:
            report = check_file(_read(path), genre)
        except BadInput as error:
            refused = True
            click.echo(f"Error: {name}: {error}", err=True)
            if as_json and len(files) > 1:
                # Keeps each later line beside its file.
                click.echo(json.dumps({"file": name, "error": str(error)}))
            continue
        if as_json:
            click.echo(json.dumps(report.to_json() | {"file": name}))
        else:
            click.echo("\n".join(map(_printable, _in_words(name, report))) + "\n")
    if refused:
        raise SystemExit(1)


def _read(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise BadInput("", error.strerror or "cannot be read") from None


def _printable(line: str) -> str:
    """A stranger's file must not send control codes to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)


def _in_words(file: str, report: FileReport) -> Iterator[str]:
    genre, verdict = report.genre, report.verdict
    name = report.creation.get("name")
    who = quoted(name) if name else "This character"
    yield f"{file}: {who} is {'legal' if verdict.legal else 'not legal'} in {genre.name}."
    yield from (f"  {problem.code}: {problem.message}" for problem in verdict.problems)
    for number, spend in enumerate(report.spends, 1):
        cost = "" if spend.outcome is VerdictOutcome.REFUSED else f", {spend.cost} {genre.currency}"
        bought = ", ".join(price.name for price in spend.prices) or "nothing"
        yield f"  Spend {number} ({bought}): {OUTCOMES[spend.outcome]}{cost}"
        yield from (f"    {problem.code}: {problem.message}" for problem in spend.problems)
        yield from (f"    {reason}" for reason in spend.approvals if spend.outcome is VerdictOutcome.NEEDS_APPROVAL)
    if report.sheet:
        view = genre.view(report.sheet)
        ratings = (f"{each.name} {each.rating}" for each in view.attributes + view.skills if each.rating)
        held = (f"{each.name} ({each.choices})" if each.choices else each.name for each in view.held)
        if view.attributes or view.skills:
            yield f"  Ratings: {', '.join(ratings)}"
        yield f"  {view.held_title}: {', '.join(held) or 'none'}"
        yield f"  Balance: {view.balance} {view.currency}"
    yield from (f"  Unfinished: {warning}" for warning in verdict.warnings)
    yield from (f"  Skipped: {problem.message}" for problem in report.skipped)
    yield from (f"  For the Director: {note}" for note in verdict.for_director)


@rules.command()
@click.argument("genre")
@click.option("--json", "as_json", is_flag=True, help="Print the whole pack, with its base merged in.")
def show(genre: str, as_json: bool) -> None:
    """Print a Genre's rules reference.

    GENRE is a built-in id, such as mystical-rome, or the path of a pack of your own, which is checked first.
    """
    opened = open_genre(genre)
    if as_json:
        click.echo(json.dumps(opened.pack_json()))
    else:
        click.echo("\n".join(map(_printable, "\n".join(_reference(opened)).split("\n"))))


def _reference(genre: Genre) -> Iterator[str]:
    yield f"{genre.name} (version {genre.version})"
    yield from (f"\n{fill(text, WIDTH)}" for text in (genre.pitch, *genre.notices, genre.credit) if text)
    for section in genre.reference():
        yield f"\n{section.name}\n{'=' * len(section.name)}"
        for entry in section.entries:
            yield f"\n{entry.name} [{entry.id}]"
            for text in (*entry.summary.splitlines(), *(f"{fact.label}: {fact.value}" for fact in entry.facts)):
                yield fill(text, WIDTH, initial_indent="  ", subsequent_indent="  ")


@rules.command()
@click.argument("genre")
@click.option("--pool", type=int, required=True, help="All that is added to the dice.")
@click.option("--difficulty", type=int, required=True, help="The total to meet.")
@click.option("--dice", type=int, default=1, help="In C.O.R.E., how many d10 to keep the highest of.")
@click.option("--json", "as_json", is_flag=True, help="Print the chance as a number and as a fraction.")
def odds(genre: str, pool: int, difficulty: int, dice: int, as_json: bool) -> None:
    """Print the exact chance that a roll succeeds."""
    opened = open_genre(genre)
    if opened.table is None:
        raise click.ClickException(f"{opened.name} has no dice.")
    try:
        chance = opened.table.chance(pool, difficulty, dice)
    except BadInput as error:
        raise click.ClickException(f"--{error.place} {error.cause}") from None
    if as_json:
        click.echo(json.dumps({"chance": float(chance), "fraction": str(chance)}))
        return
    fraction = exactly(chance) and f" ({exactly(chance)})"
    click.echo(f"A pool of {pool} against Difficulty {difficulty}: {percent(chance)}{fraction}")
