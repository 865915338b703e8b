"""Runs the manual's code blocks, in order, each page on its own copy of a small demo."""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
import requests
from click.testing import CliRunner

from larp.cli import main
from larp.registration import lottery
from larp.registration.models import Draw
from tests.support.live import Larp
from tests.support.make import PASSWORD
from tests.support.manual import PAGES, blocks_of, page_named
from tests.support.servers import eventually, free_port, is_listening, program

# Blocks that are not run here, by how they start. test_reference.py still checks their commands and options.
NOT_RUN = {
    "cd deploy": "needs a Docker engine",
    "apt-get install": "tests/deploy runs it",
    "LARP_BASE_URL=https://door.example.org": "needs a public certificate",
    "make ": "would run this suite again",
    "export LARP_DATA_DIR=$(mktemp": "writes a migration into the checkout",
}
# Dramatis is installed already. .ci/installed tries a new install.
INSTALLING = ("python3 -m venv", "pip install", ". .venv/bin/activate")
THE_API_EXAMPLE = "API="
SHELL = ("sh", "console")
EXAMPLE_DATABASE = "postgresql://dramatis@localhost/dramatis"
ANSWERS = {"init": f"ada@example.org\nAda\n{PASSWORD}\n{PASSWORD}\n", "erase": "y\n"}


def runnable(page):
    shell = (block for block in blocks_of(page) if block.language in SHELL)
    return [block for block in shell if not block.text.startswith((*NOT_RUN, THE_API_EXAMPLE))]


def block_in(name, language):
    return next(block for block in blocks_of(page_named(name)) if block.language == language)


class Terminal:
    """Enough of a shell for the examples. Commands run in this process, except a server."""

    def __init__(self, data_dir):
        ours = {name: None for name in os.environ if name.startswith(("LARP_", "DATABASE_URL", "REDIS_URL"))}
        self.variables = ours | {"LARP_DATA_DIR": str(data_dir)}

    def run(self, line):
        words, variables = shlex.split(line.removeprefix("export "), comments=True), dict(self.variables)
        while words and (assignment := re.fullmatch(r"([A-Z_]+)=(.*)", words[0])):
            variables[assignment[1]] = assignment[2]
            words.pop(0)
        if line.startswith("export "):
            self.variables = variables
            return ""
        assert words[0] == "larp", f"Run this, or say in NOT_RUN why not: {line}"
        if words[1] == "serve":
            return self._serve(words[1:], variables)
        result = CliRunner().invoke(main, words[1:], ANSWERS.get(words[1]), variables, catch_exceptions=False)
        assert result.exit_code == 0, f"{line}\n{result.output}"
        return result.stdout

    @staticmethod
    def _serve(words, variables):
        larp, port = Larp({name: value for name, value in variables.items() if value}), free_port()
        try:
            # The later options win, so it listens on loopback whatever the example says.
            server = larp.start(*words, "--host", "127.0.0.1", "--port", port)
            eventually(lambda: server.poll() is not None or is_listening(port))
            scheme = "https" if "--https" in words else "http"
            authority = Path(variables["LARP_DATA_DIR"], "https", "authority.pem")
            eventually(lambda: server.poll() is not None or scheme == "http" or authority.exists())
            answer = requests.get(f"{scheme}://127.0.0.1:{port}/healthz", verify=str(authority), timeout=60)
            assert answer.status_code == 200
            return answer.text
        finally:
            larp.stop()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    Terminal(folder).run("larp demo --no-serve --players 6")
    return folder


@pytest.fixture
def data_dir(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(demo, tmp_path / ".demo")


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda page: page.name)
def test_a_pages_commands_work_and_print_what_it_shows(page, data_dir, tmp_path, request):
    terminal = Terminal(tmp_path / "new" if page.name == "README.md" else data_dir)
    for block in blocks_of(page):
        if block.file_name:
            (tmp_path / block.file_name).write_text(block.text, "utf-8")
    for block in runnable(page):
        text, printed = block.text, ""
        if EXAMPLE_DATABASE in text:
            text = text.replace(EXAMPLE_DATABASE, request.getfixturevalue("new_postgresql_database")())
        for line in text.splitlines():
            if block.language == "console" and not line.startswith("$ "):
                assert line.strip() == "…" or line in printed.splitlines()
            elif not line.startswith(INSTALLING):
                printed = terminal.run(line.removeprefix("$ "))


@pytest.mark.slow
def test_the_api_example_buys_a_skill_from_a_real_server(data_dir):
    for name in ("curl", "jq"):
        program(name, name)
    larp = Larp({"LARP_DATA_DIR": str(data_dir)})
    try:
        example = block_in("api.md", "sh").text.replace("http://127.0.0.1:8000", larp.serve())
        script = f'larp() {{ {shlex.quote(sys.executable)} -m larp "$@"; }}\n{example}'
        printed = subprocess.check_output(["bash", "-euc", script], env=larp.environment, timeout=120)
    finally:
        larp.stop()
    spend = json.loads(printed)
    assert (spend["outcome"], spend["cost"]) == ("applied", 3)


def test_the_casting_example_gives_the_cast_that_is_shown(tmp_path):
    examples = pairwise(each for each in blocks_of(page_named("formats.md")) if each.language == "json")
    given, shown = next(pair for pair in examples if pair[0].file_name == "event.json")
    (tmp_path / "event.json").write_text(given.text)
    printed = Terminal(tmp_path).run(f"larp cast solve {shlex.quote(str(tmp_path / 'event.json'))}")
    assert json.loads(printed) == json.loads(shown.text)


def test_the_lottery_example_repeats_a_draw_and_notices_a_rigged_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "check.py").write_text(block_in("formats.md", "python").text)
    order = lottery.drawn_order("a seed", range(20))

    def check(entries):
        (tmp_path / "draw-1.json").write_text(lottery.record_of(Draw(seed="a seed", entries=entries, winners=3)))
        runpy.run_path("check.py")

    check(order)
    with pytest.raises(AssertionError):
        check(order[::-1])


def test_no_block_escapes_for_want_of_a_language_and_no_excuse_is_left_over():
    blocks = [block for page in PAGES for block in blocks_of(page)]
    assert [block.text for block in blocks if not block.language] == []
    assert [start for start in NOT_RUN if not any(block.text.startswith(start) for block in blocks)] == []
