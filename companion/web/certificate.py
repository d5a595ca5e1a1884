"""The self-signed certificate for HTTPS, which the box makes and renews."""

import contextlib
import ipaddress
import ssl
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from companion.system.files import write_atomically
from companion.system.home import home_folder

LIFETIME = timedelta(days=800)  # Apple's devices refuse more than 825
RENEWAL = timedelta(days=30)  # before the end


def certificate_path() -> Path:
    return home_folder() / "page-certificate.pem"


def load_certificate(context: ssl.SSLContext, hosts: Sequence[str]) -> x509.Certificate:
    """Puts the stored one into `context`. Raises `OSError`, or `ValueError` if it will not do."""
    try:
        stored = x509.load_pem_x509_certificate(certificate_path().read_bytes())
        names = stored.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        missing = [host for host in hosts if _name(host) not in names]
        if not missing:
            context.load_cert_chain(certificate_path())
            return stored
    except (ValueError, ssl.SSLError, x509.ExtensionNotFound):
        raise ValueError("it is damaged") from None
    raise ValueError(f"it is not for {missing[0]}")


class Certificate:
    """Keeps `context` supplied. Each new certificate makes browsers ask again, so they are rare."""

    def __init__(self, hosts: Sequence[str]) -> None:
        """The stored one is used if it names all of `hosts`."""
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.public = ""
        """The certificate without its private key, as PEM."""
        self._hosts = hosts
        self._ends = datetime.min.replace(tzinfo=UTC)
        with contextlib.suppress(OSError, ValueError):
            stored = load_certificate(self.context, hosts)
            self.public, self._ends = _public(stored), stored.not_valid_after_utc
        self.renew(datetime.now(UTC))

    def renew(self, now: datetime) -> None:
        """Only if it is due."""
        if now + RENEWAL < self._ends:
            return
        pem, self._ends = _make(self._hosts, now), now + LIFETIME
        try:
            write_atomically(certificate_path(), pem, mode=0o600)
            self.context.load_cert_chain(certificate_path())
        except OSError:  # on a read-only card it lasts until the next start; ssl reads only files
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "pem").write_bytes(pem)
                self.context.load_cert_chain(Path(folder, "pem"))
        self.public = _public(x509.load_pem_x509_certificate(pem))


def _public(certificate: x509.Certificate) -> str:
    return certificate.public_bytes(Encoding.PEM).decode()


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _make(hosts: Sequence[str], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name.from_rfc4514_string("CN=bgref")
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))  # a phone's clock may be behind
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(map(_name, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + private
