"""Where the page can be reached. Nothing here sends a packet or asks a name server."""

import contextlib
import fcntl
import ipaddress
import socket
import struct
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

import segno

_SIOCGIFADDR = 0x8915
_HOME_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")


def hosts_of(bound: str) -> list[str]:
    """What to type to reach a server that listens on this address, the surest first."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    return [*own_addresses()[:1], f"{socket.gethostname().partition('.')[0]}.local"]


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, that of the default route first. Empty except on Linux."""
    if sys.platform != "linux":
        return []
    found = []
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as unconnected:
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()[1:]]
        routes.sort(key=lambda route: int(route[1], 16) != 0)
        for name in dict.fromkeys(route[0] for route in routes):
            with contextlib.suppress(OSError):
                answer = fcntl.ioctl(unconnected, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not is_loopback(address)]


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


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def link_with(url: str, key: str, name: str = "key") -> str:
    """The key is in the fragment, which a browser sends to nobody."""
    return f"{url}#{name}={quote(key, safe='')}"


def qr_rows(link: str) -> list[str]:
    """A 1 for each dark module, with no margin."""
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="L").matrix]


def qr_text(link: str) -> list[str]:
    """For a dark terminal, two modules to a character."""
    rows = [f"00{row}00" for row in qr_rows(link)]
    margin = "0" * len(rows[0])
    rows = [margin, margin, *rows, margin]
    return [
        "".join("█▀▄ "[int(upper + lower, 2)] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
