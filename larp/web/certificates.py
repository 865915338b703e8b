"""Certificates for HTTPS on a network with no internet.

Phones install the authority once. It may vouch only for private addresses and local names, so that whoever steals
this computer cannot pose to those phones as a site on the internet.
"""

import ipaddress
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Self

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.files import write_whole

PRIVATE_NETWORKS = [
    ipaddress.ip_network(network)
    for network in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8", "::1/128", "fc00::/7")
]
LOCAL_DOMAINS = ("localhost", "local", "home.arpa", "internal")
AUTHORITY_LIFETIME = timedelta(days=10 * 365)
# Phones refuse a server's certificate that lasts much over a year.
SERVER_LIFETIME = timedelta(days=360)
CLOCK_SLACK = timedelta(days=30)


@dataclass(frozen=True)
class Authority:
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    @classmethod
    def kept_at(cls, path: Path) -> Self:
        """The authority in this file, made on first use."""
        if not path.exists():
            key = ec.generate_private_key(ec.SECP256R1())
            name = _name(f"Dramatis door {secrets.token_hex(3)}")
            permitted = [*map(x509.IPAddress, PRIVATE_NETWORKS), *map(x509.DNSName, LOCAL_DOMAINS)]
            builder = (
                _builder(name, name, key, AUTHORITY_LIFETIME, signs_certificates=True)
                .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
                .add_extension(x509.NameConstraints(permitted, None), critical=True)
            )
            write_whole(path, _pem(builder.sign(key, hashes.SHA256()), key))
        try:
            stored = serialization.load_pem_private_key(path.read_bytes(), None)
            if isinstance(stored, ec.EllipticCurvePrivateKey):
                return cls(x509.load_pem_x509_certificate(path.read_bytes()), stored)
        except (ValueError, TypeError):
            pass
        raise Refused(f"{path} is damaged. Delete it to make a new one, which the phones must then install.")

    @property
    def for_phones(self) -> bytes:
        return self.certificate.public_bytes(serialization.Encoding.DER)

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ").upper()

    def issue(self, hosts: Iterable[str], path: Path) -> None:
        """Write a server's certificate and key, as one file."""
        key = ec.generate_private_key(ec.SECP256R1())
        signer = x509.AuthorityKeyIdentifier.from_issuer_public_key(self.key.public_key())
        builder = (
            _builder(_name("Dramatis server"), self.certificate.subject, key, SERVER_LIFETIME, signs_certificates=False)
            .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
            .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
            .add_extension(x509.SubjectAlternativeName(map(_general_name, dict.fromkeys(hosts))), critical=False)
            .add_extension(signer, critical=False)
        )
        write_whole(path, _pem(builder.sign(self.key, hashes.SHA256()), key))


def is_local(host: str) -> bool:
    """Whether the authority may vouch for this address or name."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.isascii() and any(f".{host.lower()}".endswith(f".{domain}") for domain in LOCAL_DOMAINS)
    return any(address in network for network in PRIVATE_NETWORKS)


def _builder(
    subject: x509.Name,
    issuer: x509.Name,
    key: ec.EllipticCurvePrivateKey,
    lifetime: timedelta,
    *,
    signs_certificates: bool,
) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=True,
        key_cert_sign=signs_certificates,
        crl_sign=signs_certificates,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    now = clock.now()
    return (
        x509.CertificateBuilder(
            issuer, subject, key.public_key(), x509.random_serial_number(), now - CLOCK_SLACK, now + lifetime
        )
        .add_extension(usage, critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _pem(certificate: x509.Certificate, key: ec.EllipticCurvePrivateKey) -> bytes:
    encoding = serialization.Encoding.PEM
    private = key.private_bytes(encoding, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(encoding) + private
