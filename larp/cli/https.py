"""Certificates for ``larp serve --https``, and how phones are invited to a site with no internet."""

import contextlib
import io
import ipaddress
import ssl
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import click
import ifaddr
import qrcode

from larp.foundation.errors import Refused
from larp.foundation.settings import settings
from larp.web.certificates import Authority, is_local

# Each with the address at which this computer reaches it.
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
LOOPBACK = ("localhost", *EVERY_ADDRESS.values())


@dataclass(frozen=True)
class Tls:
    certificate: Path
    key: Path
    # Set when this installation made the certificate.
    authority_file: Path | None = None

    def authority(self) -> Authority | None:
        return Authority.kept_at(self.authority_file) if self.authority_file else None


def names_for_phones(host: str) -> list[str]:
    """The names by which phones can reach a server on this host, the likeliest first."""
    return _own_addresses() if host in EVERY_ADDRESS else [host]


def own_certificate(certificate: Path, key: Path | None) -> Tls:
    """The user's certificate, refused unless the key is its own."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise Refused(
            f"{certificate} cannot be used. Give a PEM certificate, and with --key its own key, without a password."
        ) from error
    return Tls(certificate, key or certificate)


def make_certificate(names: list[str]) -> Tls:
    """A certificate for these local names, from the installation's own authority."""
    wanted = [*names, *filter(None, [urlsplit(settings().fixed_base_url or "").hostname])]
    if outside := [name for name in wanted if not is_local(name)]:
        raise Refused(
            f"{outside[0]} is not a private address or a local name, so Dramatis cannot make a certificate for it."
            " Give your own with --certificate and --key."
        )
    folder = settings().data_dir / "https"
    Authority.kept_at(folder / "authority.pem").issue([*wanted, "localhost", "127.0.0.1"], folder / "server.pem")
    return Tls(folder / "server.pem", folder / "server.pem", folder / "authority.pem")


def invite_phones(tls: Tls, host: str, address: str) -> None:
    """Show the QR code that phones join by."""
    code, picture = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(f"{address}/door")
    code.print_ascii(picture, invert=True)
    with contextlib.suppress(UnicodeEncodeError):
        click.echo(picture.getvalue())
    click.echo(f"On each door phone, scan this or open {address}/door")
    if authority := tls.authority():
        click.echo(
            "The phone will warn of an unknown certificate. Go on, and the camera works, but a reload needs the"
            " network.\nInstall the certificate from that page, and the door works offline across reloads too."
            f"\nIts SHA-256 fingerprint is {authority.fingerprint}"
        )
    if host in LOOPBACK:
        click.echo("Only this computer can reach it. For phones, add --host 0.0.0.0.", err=True)


def _own_addresses() -> list[str]:
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    return likeliest_first([address for address in found if is_local(address)]) or ["localhost"]


def likeliest_first(addresses: list[str]) -> list[str]:
    """Home routers and hotspots use 192.168. Containers and VPNs tend to the other ranges."""
    order = {"192": 0, "10": 1, "172": 2, "127": 3}
    return sorted(addresses, key=lambda address: (order[address.split(".")[0]], ipaddress.ip_address(address)))
