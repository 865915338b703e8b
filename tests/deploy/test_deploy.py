"""The files in deploy/ cannot be run by the tests, so they are held to the code that they name."""

import re

import yaml

from larp.foundation.settings import Settings
from larp.jobs import heartbeat
from tests.support.live import ROOT
from tests.support.manual import variables_in

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def test_the_files_use_only_settings_that_exist():
    assert {"DATABASE_URL"} < variables_in(ROOT.glob("deploy/**/*")) <= variables_in(ROOT.glob("larp/**/*.py"))


def test_only_the_proxy_has_a_port_since_forwarded_headers_are_believed():
    assert SERVICES["web"]["environment"]["LARP_PROXIES"] == "1"
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]


def test_the_workers_health_check_looks_at_the_file_that_it_touches(tmp_path):
    heartbeat.beat(Settings.read({"LARP_DATA_DIR": str(tmp_path)}))
    looked_at = re.search(r"/data/(\S+)", SERVICES["worker"]["healthcheck"]["test"][1])[1]
    assert (tmp_path / looked_at).is_file()
