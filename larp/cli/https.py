"""Serving HTTPS ourselves, for a site with no internet. Waitress has no TLS, so cheroot does this."""

import contextlib
import io
import ipaddress
import logging
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import ifaddr
import qrcode
from cheroot import wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from larp.foundation.certificates import Authority, is_local
from larp.foundation.errors import Refused
from larp.foundation.settings import Settings

EVERY_ADDRESS = ("0.0.0.0", "::")
# Each slow phone occupies a thread, which waitress would spare.
THREADS = 32
SILENT_SECONDS = 10
LARGEST_HEADERS = 64 * 1024


@dataclass(frozen=True)
class Tls:
    """The user's own certificate, or with none, one that this installation makes."""

    certificate: Path | None = None
    key: Path | None = None


class _Adapter(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        # Cheroot shakes hands in the thread that accepts, where one phone that lost its signal would stop the rest.
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Connection(HTTPConnection):
    def communicate(self) -> bool:
        try:
            self.socket.do_handshake()
        except OSError:
            return False
        return bool(super().communicate())  # type: ignore[no-untyped-call]


class _Server(wsgi.Server):
    ConnectionClass = _Connection
    listener: socket.socket

    def bind(self, *_address: Any) -> socket.socket:
        self.socket = self.listener
        return self.listener

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Cheroot's own prints an exception's words.
        logging.getLogger("cheroot").log(level, "The HTTPS server failed" if traceback else msg, exc_info=traceback)


def prepare(app: Flask, listener: socket.socket, host: str, tls: Tls) -> tuple[wsgi.Server, list[str]]:
    """The server, and the names by which phones can reach it, the likeliest first."""
    settings: Settings = app.config["SETTINGS"]
    names = _own_addresses() if host in EVERY_ADDRESS else [host]
    certificate = tls.certificate or _make_certificate(app, settings, names)
    server = _Server(listener.getsockname()[:2], app, THREADS, server_name="Dramatis", request_queue_size=128)
    server.listener, server.timeout, server.max_request_header_size = listener, SILENT_SECONDS, LARGEST_HEADERS
    try:
        server.ssl_adapter = _Adapter(str(certificate), str(tls.key or certificate), private_key_password="")
    except OSError as error:
        raise click.ClickException(
            f"{certificate} cannot be used. Give a PEM certificate, and with --key its own key, without a password."
        ) from error
    app.config["SESSION_COOKIE_SECURE"] = True
    return server, names


def invite(app: Flask, address: str) -> None:
    """Show the QR code that phones join by."""
    code, picture = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(f"{address}/door")
    code.print_ascii(picture, invert=True)
    with contextlib.suppress(UnicodeEncodeError):
        click.echo(picture.getvalue())
    click.echo(f"On each door phone, scan this or open {address}/door")
    if authority := app.config.get("LOCAL_AUTHORITY"):
        click.echo(
            "The phone will warn of an unknown certificate. Go on, and the camera works, but a reload needs the"
            " network.\nInstall the certificate from that page, and the door works offline across reloads too."
            f"\nIts SHA-256 fingerprint is {authority.fingerprint}"
        )


def _make_certificate(app: Flask, settings: Settings, names: list[str]) -> Path:
    wanted = [*names, *filter(None, [urlsplit(settings.fixed_base_url or "").hostname])]
    if outside := [name for name in wanted if not is_local(name)]:
        raise click.ClickException(
            f"{outside[0]} is not a private address or a local name, so Dramatis cannot make a certificate for it."
            " Give your own with --certificate and --key."
        )
    folder = settings.data_dir / "https"
    try:
        authority = app.config["LOCAL_AUTHORITY"] = Authority.kept_at(folder / "authority.pem")
        authority.issue([*wanted, "localhost", "127.0.0.1"], folder / "server.pem")
    except Refused as refusal:
        raise click.ClickException(refusal.message) from refusal
    return folder / "server.pem"


def _own_addresses() -> list[str]:
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    return likeliest_first([address for address in found if is_local(address)]) or ["localhost"]


def likeliest_first(addresses: list[str]) -> list[str]:
    """Home routers and hotspots use 192.168. Containers and VPNs tend to the other ranges."""
    order = {"192": 0, "10": 1, "172": 2, "127": 3}
    return sorted(addresses, key=lambda address: (order[address.split(".")[0]], ipaddress.ip_address(address)))
