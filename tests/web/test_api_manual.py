import re

from tests.support.live import ROOT


def test_the_manual_and_the_description_have_every_route_of_the_api(client):
    def plain(method, path):
        return method.upper(), re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1"))

    paths = client().get("/api/v1/openapi.json").json["paths"]
    documented = re.findall(r"^\| `([A-Z]+) (/\S+?)`", (ROOT / "docs" / "api.md").read_text(), re.MULTILINE)
    assert {plain(*route) for route in documented} == {plain(method, path) for path in paths for method in paths[path]}
