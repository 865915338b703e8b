"""The product as its users run it: real ``larp`` processes, and Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from larp.database import session
from tests.support.make import PASSWORD
from tests.support.servers import eventually, free_port, is_listening, program

ROOT = Path(__file__).parents[2]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 860}}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]


class Larp:
    """Runs the command with one installation's settings, and none of the developer's own."""

    def __init__(self, environment):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LARP_", "DATABASE_URL", "REDIS_URL"))}
        self.environment = inherited | {"PYTHONPATH": str(ROOT)} | environment
        self.processes = []

    def __call__(self, *arguments, check=True, **options):
        command = self._command(arguments)
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True, **options)
        assert not check or result.returncode == 0, result.stderr
        assert "Traceback" not in result.stderr, result.stderr
        return result

    def start(self, *arguments, **options):
        self.processes.append(subprocess.Popen(self._command(arguments), env=self.environment, **options))
        return self.processes[-1]

    def serve(self, *options):
        """Start a server, and give its address."""
        port = free_port()
        process = self.start("serve", "--port", port, *options)
        eventually(lambda: process.poll() is not None or is_listening(port))
        assert process.poll() is None, "The server did not start."
        return f"http://127.0.0.1:{port}"

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()

    @staticmethod
    def _command(arguments):
        return [sys.executable, "-m", "larp", *map(str, arguments)]


@pytest.fixture
def larp(app, environment):
    """The command, on the same database as ``app``. Commit before running it."""
    command = Larp(environment)
    yield command
    command.stop()


@pytest.fixture(scope="session")
def launch_chromium():
    """launch_chromium(*flags) gives a browser. Tests with no flags of their own share ``chromium``."""
    # The shell is the same engine without the windows, and takes a third less time.
    path = shutil.which("chromium-headless-shell") or program("chromium", "chromium-headless-shell")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


@pytest.fixture(scope="session")
def chromium(launch_chromium):
    return launch_chromium()


class Tabs:
    """Opens pages, each in a context of its own, and notes script errors and breaches of the security policy."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def open(self, address, email=None, password=PASSWORD, *, device=DESKTOP, **options):
        self.contexts.append(self.browser.new_context(base_url=address, **device, **options))
        page = self.contexts[-1].new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and self.faults.append(note.text))
        page.on("response", lambda response: response.status >= 500 and self.faults.append(f"500 at {response.url}"))
        page.on("dialog", lambda dialog: dialog.accept())
        if email:
            page.goto("/account/sign-in")
            page.get_by_label("Mail address").fill(email)
            page.get_by_label("Password").fill(password)
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url("/")
        return page


@pytest.fixture
def tabs(chromium):
    opened = Tabs(chromium)
    yield opened
    for context in opened.contexts:
        context.close()
    assert opened.faults == []


@pytest.fixture
def browse(larp, tabs):
    """browse(account, device=PHONE) is a signed-in page on a real server and worker, with the test's data."""
    addresses = []

    def open_page(account=None, **options):
        session.commit()
        if not addresses:
            addresses.append(larp.serve())
        return tabs.open(addresses[0], account and account.email, **options)

    return open_page
