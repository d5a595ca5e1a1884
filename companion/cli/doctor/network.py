"""Whether a phone could reach the page. Only a phone can prove it, so the rest is advice."""

from companion.cli.doctor.findings import Finding, State
from companion.settings import Settings
from companion.web.addresses import is_loopback, own_addresses, url_of


def phones(settings: Settings) -> Finding:
    page, addresses = settings.page, own_addresses()
    is_camera = settings.camera.source == "phone"
    if not (is_camera or (page.enabled and not is_loopback(page.host))):
        detail = "they are kept out, unless you play with --camera phone or --host 0.0.0.0"
        return Finding("phones", State.UNCHECKED, detail)
    if not addresses:
        state = State.FAILED if is_camera else State.UNCHECKED
        return Finding("phones", state, "this computer is on no network", "Join the phone's Wi-Fi.")
    advice = (
        f"If it does not open, let Python, or TCP ports {page.port} and {page.port + 1}, through "
        "the firewall; on Windows, mark the network as private. A guest or hotel network keeps "
        "devices apart: join the main Wi-Fi or the phone's hotspot, and turn off any VPN."
    )
    detail = f"while bgref plays, try {url_of(addresses[0], page.port)} on one"
    return Finding("phones", State.UNCHECKED, detail, advice)
