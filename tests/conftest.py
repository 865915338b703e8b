import gc
import os

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.servers",
    "tests.support.app",
    "tests.support.installations",
    "tests.support.live",
    "tests.support.camera",
    "tests.support.marked_language",
    "tests.support.stripe_stand_in",
]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever starts Chromium or the command, or repeats a test on PostgreSQL, is slow. Two whole weekends are not."""
    for item in items:
        is_repeat = hasattr(item, "callspec") and item.callspec.params.get("database") == "postgresql"
        starts_programs = {"launch_chromium", "larp"}.intersection(item.fixturenames)
        if (is_repeat or starts_programs) and not item.get_closest_marker("weekend"):
            item.add_marker("slow")


def pytest_collection_finish():
    # Every module is loaded by now, and searching them for garbage again and again took a tenth of the time.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFAIL_ON_SKIP is set, and some tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
