"""What running the files in deploy/ on one machine cannot show."""

import yaml

from tests.support.live import ROOT
from tests.support.manual import variables_in

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def test_the_files_use_only_settings_that_exist():
    assert {"DATABASE_URL"} < variables_in(ROOT.glob("deploy/**/*")) <= variables_in(ROOT.glob("larp/**/*.py"))


def test_only_the_proxy_has_a_port_since_forwarded_headers_are_believed():
    assert SERVICES["web"]["environment"]["LARP_PROXIES"] == "1"
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
