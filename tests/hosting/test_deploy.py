"""The files in deploy/ cannot be run by the tests, so they are held to the code that they name."""

import re

import yaml

from larp.cli import COMMANDS
from larp.foundation import heartbeat
from larp.foundation.settings import Settings
from tests.support.live import ROOT

VARIABLE = re.compile(r"\b(?:LARP_[A-Z_]+|DATABASE_URL|REDIS_URL)\b")
SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def variables_in(files):
    return {name for file in files if file.is_file() for name in VARIABLE.findall(file.read_text())}


def test_the_guide_lists_every_setting_and_the_files_use_no_other():
    read = variables_in(ROOT.glob("larp/**/*.py"))
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)) == read
    assert variables_in(ROOT.glob("deploy/**/*")) <= read


def test_every_command_in_the_guide_exists():
    named = re.findall(r"(?:`|^|web )larp ([a-z-]+)", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    assert {"init", "doctor"} <= set(named) <= COMMANDS.keys()


def test_only_the_proxy_has_a_port_since_forwarded_headers_are_believed():
    assert SERVICES["web"]["environment"]["LARP_PROXIES"] == "1"
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]


def test_the_workers_health_check_looks_at_the_file_that_it_touches(tmp_path):
    heartbeat.beat(Settings.read({"LARP_DATA_DIR": str(tmp_path)}))
    looked_at = re.search(r"/data/(\S+)", SERVICES["worker"]["healthcheck"]["test"][1])[1]
    assert (tmp_path / looked_at).is_file()
