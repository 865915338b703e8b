"""All that the product offers is in the reference pages, and all that the manual names exists."""

import re
import tomllib

import click

from larp.cli import main
from larp.database import schema
from larp.printing import badge_codes
from larp.registration import codes
from larp.transfer.backup import archive
from rules import character_files, load_genre
from rules.games import builtin_ids
from tests.support.live import ROOT
from tests.support.manual import PAGES, rows_of, text_of, tokens_of, variables_in

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def commands_under(group, name):
    for word in group.list_commands(None):
        command = group.get_command(None, word)
        if isinstance(command, click.Group):
            yield from commands_under(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


COMMANDS = dict(commands_under(main, "larp"))


def options_of(command):
    return {name for each in command.params if isinstance(each, click.Option) for name in each.opts}


def same_start(mention, name):
    return all(one == other for one, other in zip(mention.split(), name.split(), strict=False))


def synopsis(name, command):
    arguments = (each for each in command.params if isinstance(each, click.Argument))
    return " ".join([name, *("FILE..." if each.nargs < 0 else each.name.upper() for each in arguments)])


def test_every_command_is_listed_with_its_arguments_and_no_other_is():
    listed = [re.search("`(.+)`", row[0])[1] for row in rows_of(text_of("commands.md").split("\n## ")[0])]
    assert sorted(listed) == sorted(synopsis(name, command) for name, command in COMMANDS.items())


def test_each_commands_table_has_exactly_its_options():
    sections = re.findall(r"^## (larp .+)\n((?:(?!## ).*\n)*)", text_of("commands.md"), re.MULTILINE)
    listed = {name: {each for row in rows_of(text) for each in OPTION.findall(row[0])} for name, text in sections}
    assert listed == {name: options for name, command in COMMANDS.items() if (options := options_of(command))}


def test_every_command_and_option_that_any_page_names_exists():
    code = [each.content for page in PAGES for each in tokens_of(page) if each.type in ("code_inline", "fence")]
    mentions = {line for text in code for line in re.findall(r"(?<![\w./-])larp [a-z][^#\n)]*", text)}
    assert len(mentions) > len(COMMANDS)
    for mention in mentions:
        # A mention can also be of a group, such as `larp rules`.
        meant = [each for name, each in COMMANDS.items() if same_start(mention, name)]
        assert meant, mention
        assert set(OPTION.findall(mention)) <= options_of(meant[0]), mention


def test_every_setting_is_listed_and_no_page_names_another():
    read = variables_in(ROOT.glob("larp/**/*.py"))
    assert {row[0].strip("`") for row in rows_of(text_of("settings.md").split("\n## ")[0])} == read
    assert variables_in(PAGES) == read


def test_every_route_of_the_api_is_listed_and_no_other_is(client):
    def plain(method, path):
        return method.upper(), re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1"))

    paths = client().get("/api/v1/openapi.json").json["paths"]
    listed = re.findall(r"^\| `([A-Z]+) (/\S+?)`", text_of("api.md"), re.MULTILINE)
    assert {plain(*route) for route in listed} == {plain(method, path) for path in paths for method in paths[path]}


def test_the_formats_page_gives_the_versions_that_are_written():
    page = text_of("formats.md")
    versions = {row[0]: row[1].strip("`") for row in rows_of(page.split("\n## ")[0])}
    assert versions["Database"] == schema.revisions()[-1]
    assert versions["Backup"] == str(archive.VERSION)
    assert versions["Character file"] == str(character_files.FORMAT)
    assert {versions["Pack"]} == {str(load_genre(each).pack.format) for each in builtin_ids()}
    assert f"/c/{versions['Ticket or packet code']}/" == codes.PATH
    assert f"/b/{versions['Badge code']}/" == badge_codes.PATH
    assert f"`{codes.SHORT_ALPHABET}`" in page


def test_the_architecture_page_has_the_layers_that_are_enforced():
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"][0]
    rows = rows_of(text_of("architecture.md").split("## Layers")[1].split("\n## ")[0])
    drawn = [" | ".join(re.findall(r"`(.+?)(?:\.py)?`", row[0])).replace("/", ".") for row in rows]
    assert drawn == contract["layers"]


def test_every_button_and_menu_entry_that_a_page_sends_the_reader_to_exists():
    files = (*ROOT.glob("templates/**/*.html"), *ROOT.glob("larp/**/*.py"), *ROOT.glob("rules/**/*.py"))
    source = "".join(file.read_text("utf-8") for file in files)
    told = re.compile(r"\b(?:press|presses|choose|open|opens|under|untick|then|or|with)\s+\*\*([A-Z][^*]+)\*\*", re.I)
    paths = [" ".join(each.split()) for page in PAGES for each in told.findall(page.read_text("utf-8"))]
    labels = {label for path in paths for label in path.split(" → ") if label[0].isupper()}
    assert labels
    assert [label for label in sorted(labels) if not re.search(rf"[\"']{re.escape(label)}( \(?%|[\"'])", source)] == []
