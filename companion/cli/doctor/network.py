"""Whether a phone could reach the page. Only a phone can prove it, so the rest is advice."""

import socket
import ssl
from datetime import UTC, datetime

from cryptography.hazmat.primitives.hashes import SHA256

from companion.cli.doctor.findings import Finding, State
from companion.settings import Settings
from companion.settings.schema import PageSettings
from companion.system.lock import is_referee_running
from companion.web.addresses import cannot_listen, hosts_of, is_loopback, own_addresses, url_of
from companion.web.certificate import RENEWAL, certificate_path, load_certificate
from companion.web.opening import with_phones
from hardware.host import host


def phones(settings: Settings) -> list[Finding]:
    is_camera = settings.camera.source == "phone"
    page = with_phones(settings.page) if is_camera else settings.page
    if not page.enabled or is_loopback(page.host):
        detail = "they are kept out, unless you play with --camera phone or --host 0.0.0.0"
        return [Finding("phones", State.UNCHECKED, detail)]
    if not own_addresses():
        state = State.FAILED if is_camera else State.UNCHECKED
        return [
            Finding("phones", state, "this computer is on no network", "Join the phone's Wi-Fi.")
        ]
    try:
        hosts = hosts_of(_bound_address(page))
    except OSError as error:
        advice = "Close the program that has the port, or change page.host or page.port."
        return [Finding("phones", State.FAILED, cannot_listen(error, page.host, page.port), advice)]
    cure = host.firewall_cure.format(first=page.port, last=page.port + 1)
    advice = (
        f"If it does not open, let TCP ports {page.port} and {page.port + 1} through the firewall: "
        f"{cure}. A guest or hotel network keeps devices apart: join the main Wi-Fi or the phone's "
        "hotspot, and turn off any VPN."
    )
    detail = f"while bgref plays, try {url_of(hosts[0], page.port)} on one"
    return [Finding("phones", State.UNCHECKED, detail, advice), _certificate(hosts)]


def _bound_address(page: PageSettings) -> str:
    """Tries both ports, unless the referee has them. Raises `OSError`."""
    family = socket.AF_INET6 if ":" in page.host else socket.AF_INET
    for port in [0] if is_referee_running() else [page.port, (page.port + 1) % 2**16]:
        with socket.create_server((page.host, port), family=family) as probe:
            address = probe.getsockname()[0]
    return str(address)


def _certificate(hosts: list[str]) -> Finding:
    advice = "bgref makes a new one when it next starts, and each phone's browser then warns once."
    try:
        stored = load_certificate(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), hosts)
    except FileNotFoundError:
        return Finding("certificate", State.UNCHECKED, "there is none yet", advice)
    except OSError as error:
        detail = f"cannot read {certificate_path()}: {error.strerror}"
        return Finding("certificate", State.FAILED, detail, "Delete it, and start bgref again.")
    except ValueError as error:
        return Finding("certificate", State.UNCHECKED, str(error), advice)
    ends = stored.not_valid_after_utc
    if datetime.now(UTC) + RENEWAL >= ends:
        return Finding("certificate", State.UNCHECKED, f"its last day is {ends:%Y-%m-%d}", advice)
    fingerprint = stored.fingerprint(SHA256())[:8].hex(" ").upper()
    detail = f"it lasts until {ends:%Y-%m-%d}; its SHA-256 fingerprint begins {fingerprint}"
    return Finding("certificate", State.OK, detail)
