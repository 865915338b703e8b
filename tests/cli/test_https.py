"""``larp serve --https``, on loopback."""

import socket
import ssl
from pathlib import Path
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest
from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from larp.cli.https import likeliest_first
from larp.foundation.errors import Refused
from larp.web.certificates import Authority, is_local
from tests.support.servers import eventually


def fetch(address, authority):
    context = ssl.create_default_context(cadata=authority.for_phones)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return build_opener(ProxyHandler({}), HTTPSHandler(context=context)).open(address, timeout=20)


def test_a_phone_that_installs_the_certificate_trusts_the_server(larp, environment, capfd):
    address = larp.serve("--https").replace("http:", "https:")
    folder, printed = Path(environment["LARP_DATA_DIR"]), []
    eventually(lambda: printed.append(capfd.readouterr().out) or "fingerprint" in "".join(printed))
    authority = Authority.kept_at(folder / "https" / "authority.pem")
    for text in (f"{address}/door", "█", authority.fingerprint):
        assert text in "".join(printed)
    # Phones that connect and then lose their signal, and one that speaks plain HTTP, hold up nobody.
    silent = [socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))) for _ in range(6)]
    silent[0].sendall(b"GET / HTTP/1.1\r\n\r\n")
    assert fetch(f"{address}/door/dramatis.crt", authority).read() == authority.for_phones
    assert "; Secure" in fetch(f"{address}/account/sign-in", authority).headers["Set-Cookie"]
    assert (folder / "last-address").read_text() == address
    assert {file.stat().st_mode & 0o777 for file in (folder / "https").iterdir()} == {0o600}
    for each in silent:
        each.close()


def test_ones_own_certificate_is_served_and_a_broken_one_is_named(larp, tmp_path):
    authority = Authority.kept_at(tmp_path / "mine.pem")
    authority.issue(["127.0.0.1"], tmp_path / "server.pem")
    refused = larp(
        "serve", "--port", 0, "--certificate", tmp_path / "server.pem", "--key", tmp_path / "mine.pem", check=False
    )
    assert (refused.returncode, "server.pem cannot be used" in refused.stderr) == (1, True)
    address = larp.serve("--certificate", tmp_path / "server.pem").replace("http:", "https:")
    assert b"Download the certificate" not in fetch(f"{address}/door", authority).read()


def test_the_authority_cannot_vouch_for_a_site_on_the_internet(app, tmp_path):
    authority = Authority.kept_at(tmp_path / "authority.pem")

    def verify(name):
        authority.issue([name], tmp_path / "server.pem")
        verifier = PolicyBuilder().store(Store([authority.certificate])).build_server_verifier(x509.DNSName(name))
        return verifier.verify(x509.load_pem_x509_certificate((tmp_path / "server.pem").read_bytes()), [])

    assert verify("laptop.local")[-1] == authority.certificate
    with pytest.raises(VerificationError, match="name constraints"):
        verify("bank.example.com")
    assert [is_local(host) for host in ("192.168.1.9", "Laptop.local", "203.0.113.9", "notlocal")] == [1, 1, 0, 0]


def test_a_damaged_authority_is_never_replaced_unasked(app, tmp_path):
    (tmp_path / "authority.pem").write_text("torn")
    with pytest.raises(Refused, match="is damaged"):
        Authority.kept_at(tmp_path / "authority.pem")


def test_the_qr_code_names_the_address_that_a_hotspot_would_give():
    assert likeliest_first(["127.0.0.1", "172.17.0.1", "192.168.4.2", "10.8.0.3"])[0] == "192.168.4.2"
