"""Each way of hosting, started on the first release, used through its proxy, upgraded, and moved."""

import http.client
import json
import os
import re
import ssl
from urllib.parse import urlsplit

import pypdfium2
import pytest
import zxingcpp
from urllib3 import encode_multipart_formdata

from benchmarks.installation import CAST_EVENT, EMPTY_EVENT, RELEASE
from benchmarks.visitors import Visitor
from tests.deploy.machine import Machine
from tests.deploy.ways import DOMAIN, Compose, PlainServer, check_out
from tests.support.make import PASSWORD
from tests.support.servers import eventually, program

pytestmark = pytest.mark.slow


class Phone(Visitor):
    """Comes in by the proxy, and checks its certificate."""

    def __init__(self, site):
        super().__init__(f"https://{DOMAIN}")
        authority = site.machine.path(f"{site.certificates}/pki/authorities/local/root.crt")
        self._connection = http.client.HTTPSConnection(
            DOMAIN, timeout=120, context=ssl.create_default_context(cadata=authority.read_text())
        )
        self._connection._create_connection = site.machine.connect

    def _ask(self, method, path, expected, body=None, headers=None):
        return super()._ask(method, path, expected, body, {"Referer": f"https://{DOMAIN}/", **(headers or {})})

    def fetch(self, path, **headers):
        self._connection.request("GET", path, headers={"Cookie": f"dramatis={self._cookie}", **headers})
        answer = self._connection.getresponse()
        return answer, answer.read()

    def upload(self, path, name, content):
        token = re.search(r'name="csrf-token" content="(.*?)"', self.open(path))[1]
        body, kind = encode_multipart_formdata({"csrf_token": token, "file": (name, content)})
        return self._ask("POST", path, 303, body, {"Content-Type": kind})[1]


@pytest.fixture(params=[Compose, PlainServer])
def site(request, tmp_path):
    for name, package in {"caddy": "caddy", "redis-server": "redis-server", "systemd-analyze": "systemd"}.items():
        program(name, package)
    machine = Machine(tmp_path)
    yield request.param(machine)
    machine.switch_off()


def codes_in(pdf):
    pages = (page.render(scale=2).to_pil() for page in pypdfium2.PdfDocument(pdf))
    return [code.text for page in pages for code in zxingcpp.read_barcodes(page)]


def sign_up(site, name):
    phone, email = Phone(site), f"{name}@example.org"
    phone.fill_in("/account/new", {"name": name, "email": email, "password": PASSWORD})
    phone.sign_up(EMPTY_EVENT)


def spend(site, token, skill):
    phone = Phone(site)

    def ask(path):
        return json.loads(phone.fetch(f"/api/v1{path}", Authorization=f"Bearer {token}")[1])

    [character] = ask("/me/characters")["items"]
    sent = phone.call_api(token, f"/characters/{character['id']}/spends", {"spend": [{"raise": skill}]}, 202)
    assert eventually(lambda: (now := ask(f"/spends/{sent['id']}")["outcome"]) != "queued" and now) == "applied"


def print_packets(site, password):
    phone = Phone(site)
    phone.fill_in("/account/sign-in", {"email": "organiser@example.org", "password": password})
    job = phone.fill_in(f"/events/{CAST_EVENT}/printing/make/packets", {"paper": "a4"})
    run = eventually(lambda: phone.fetch(job)[0].getheader("Location"))
    return codes_in(phone.fetch(f"{run}/file")[1])


def scan(site, token, code):
    answer = Phone(site).call_api(
        token, f"/events/{CAST_EVENT}/scans", {"code": code, "nonce": os.urandom(8).hex()}, 200
    )
    assert not answer.get("reprint")
    return answer["result"]


def test_it_runs_a_weekend_before_and_after_an_upgrade_and_moves_to_an_empty_server(site):
    check_out(site.machine, RELEASE)
    site.install()
    password = re.search(r"organiser@example\.org\s+(\S+)", site.larp("demo --no-serve --players 4"))[1]
    player, door = (site.larp(f"token {who}@example.org").strip() for who in ("player", "door"))
    sign_up(site, "Early")
    spend(site, player, "stunts")
    codes = print_packets(site, password)
    assert [code.startswith(f"https://{DOMAIN}/") for code in codes] == [True] * 4
    assert scan(site, door, codes[0]) == "admitted"

    check_out(site.machine, None)
    site.upgrade()
    assert "Upgrading the database" in site.machine.log("web")
    assert [scan(site, door, code) for code in codes[:2]] == ["already-in", "admitted"]
    sign_up(site, "Late")
    assert print_packets(site, password) == codes
    spend(site, player, "crime")
    site.larp(f"export --event {EMPTY_EVENT} --out roster.json")
    assert re.findall(r'"name": "(\w+)"', site.path("roster.json").read_text()) == ["Early", "Late"]
    assert f"https://{DOMAIN}, behind a proxy" in site.larp("doctor")
    answer, _page = Phone(site).fetch("/account/sign-in")
    assert answer.getheader("Strict-Transport-Security")
    assert "Secure" in answer.getheader("Set-Cookie")

    # More than the proxy takes at any other address.
    site.machine.run(f"head -c 13000000 /dev/urandom > {site.data}/mail/padding; chmod a+r {site.data}/mail/padding")
    site.larp("backup move.zip")
    backup = site.path("move.zip").read_bytes()
    site.empty()
    link = eventually(lambda: re.findall(rf"https://{DOMAIN}/setup/\S+", site.machine.log("web")))[-1]
    assert Phone(site).upload(f"{urlsplit(link).path}/restore", "move.zip", backup).startswith("/account/sign-in")
    assert [scan(site, door, code) for code in codes[1:3]] == ["already-in", "admitted"]
    spend(site, player, "transport")
