"""Which address to listen on."""

import errno
import ipaddress
import re
import socket

import ifaddr

from companion.core.errors import BadInput
from companion.store.files import reason

LOOPBACK = "127.0.0.1"
# By the start of a name on Linux and macOS, and by a word of a name or a description on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|vmnet|vmenet|vnic|vbox|u?tun|tap|wg|zt)"
    r"|virtual|hyper-v|vmware|vpn|wireguard|wintun|tailscale|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lan_address() -> str:
    """This computer's likeliest address on the home network, read from its adapters."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if each.is_IPv4 and not ((ip := ipaddress.IPv4Address(each.ip)).is_loopback or ip.is_link_local):
                # On Windows the first is the name, and the second the description.
                names = f"{each.nice_name} {adapter.nice_name}"
                virtual, wired = bool(_VIRTUAL.search(names)), not _WIRELESS.search(names)
                found.append((virtual, not ip.is_private, wired, not str(ip).startswith("192.168."), str(ip)))
    if not found:
        raise BadInput("This computer is on no network. Join the phones' Wi-Fi, or give its address with --host.")
    return min(found)[-1]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is busy. Choose another with --port.") from None
        why = reason(error).partition(" (while")[0]
        raise BadInput(f"Cannot listen on {host}, port {port}: {why}. Check --host and --port.") from None
    except (TypeError, ValueError):
        raise BadInput(f"Cannot listen on {host}: it is not an address. Check --host.") from None
    # Or a screen's second message waits 40 ms for the first to be acknowledged. Accepted sockets inherit it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
