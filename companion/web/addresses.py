"""Where the page can be reached. Nothing here sends a packet or asks a name server."""

import contextlib
import io
import ipaddress
import os
import socket
from urllib.parse import quote, urlsplit

import ifaddr
import segno

_HOME_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")


def hosts_of(bound: str) -> list[str]:
    """What to type to reach a server that listens on this address, the surest first."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    return [*own_addresses()[:1], f"{socket.gethostname().partition('.')[0]}.local"]


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to reach a phone first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = [each for each in map(ipaddress.IPv4Address, found) if not each.is_loopback]
    # An address that ends in 1 is usually this computer's own bridge, for containers.
    addresses.sort(key=lambda each: (each.is_link_local, each.packed[-1] == 1, not each.is_private))
    return list(map(str, addresses))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_home_name(host_header: str) -> bool:
    """Whether no outside site can own this name, and so point it at the table (DNS rebinding)."""
    try:
        name = (urlsplit(f"//{host_header}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    with contextlib.suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return bool(name) and ("." not in name or name.endswith(_HOME_DOMAINS))


def cannot_listen(error: OSError, host: str, port: int) -> str:
    why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
    ports = f"port {port}" if is_loopback(host) else f"ports {port} and {port + 1}"
    return f"cannot listen on {host}, {ports} ({why})"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def link_with(url: str, key: str, name: str = "key") -> str:
    """The key is in the fragment, which a browser sends to nobody."""
    return f"{url}#{name}={quote(key, safe='')}"


def qr_rows(link: str) -> list[str]:
    """The QR code, with a 1 for each dark module, with no margin."""
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="L").matrix]


def qr_text(link: str) -> list[str]:
    """The QR code for a dark terminal, two modules to a character."""
    text = io.StringIO()
    segno.make_qr(link, error="L").terminal(text, border=1, compact=True)
    return text.getvalue().splitlines()
