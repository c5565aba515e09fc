"""Where a webhook may go. Any admin of any workspace can name an address, so this server's own network is closed."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType
from django.conf import settings
from yarl import URL

from campaigns.outgoing.models import MAX_URL_LENGTH
from crm.errors import Refusal

PRIVATE = (
    "This address is on a private or local network. Give a public one, or ask whoever runs this server to add its "
    "network to WEBHOOK_ALLOWED_NETWORKS."
)
_PUBLIC_IPV6, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
# Some versions of Python call these global: protocol assignments, Azure's host services and 6to4 tunnels.
_ALSO_CLOSED = [ip_network(each) for each in ("192.0.0.0/24", "168.63.129.16/32", "2002::/16")]


class PrivateAddress(OSError):
    pass


def is_allowed(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and (ip.ipv4_mapped or ip in _NAT64):
        ip = IPv4Address(ip.packed[-4:])
    if any(ip in network for network in settings.WEBHOOK_ALLOWED_NETWORKS):
        return True
    if ip.is_multicast or any(ip in network for network in _ALSO_CLOSED):
        return False
    return ip.is_global and (ip.version == 4 or ip in _PUBLIC_IPV6)


def vetted_socket(target: AddrInfoType) -> socket.socket:
    """Every connection starts here, with the very address that it will use, so no answer from DNS can get round it."""
    family, kind, protocol, _, address = target
    if not is_allowed(str(address[0])):
        raise PrivateAddress(PRIVATE)
    return socket.socket(family, kind, protocol)


def check_url(text: str) -> None:
    """What can be told without looking the name up."""
    malformed = Refusal("Give a whole address, such as https://example.com/webhooks.", field="url")
    try:
        url = URL(text)
        host = url.raw_host or ""
        host.encode("idna")
    except ValueError:
        raise malformed from None
    if url.scheme not in ("http", "https") or not host or url.port == 0 or " " in text or not text.isprintable():
        raise malformed
    if len(text) > MAX_URL_LENGTH:
        raise Refusal(f"An address can have {MAX_URL_LENGTH:,} characters at most.", field="url")
    if url.raw_user is not None or url.raw_password is not None:
        raise Refusal("Leave the user and password out. The signature proves that a call is from here.", field="url")
    try:
        is_closed = not is_allowed(host)
    except ValueError:
        is_closed = False  # A name, which is judged when we connect.
    if is_closed:
        raise Refusal(PRIVATE, field="url")
