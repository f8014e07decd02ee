"""Which address to listen on."""

import errno
import ipaddress
import os
import socket

import ifaddr

from companion.core.errors import BadInput
from companion.store.files import reason

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "vethernet", "virtualbox")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lan_address() -> str:
    """This computer's likeliest address on the home network, read from its adapters."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for adapter in ifaddr.get_adapters()
        for ip in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not ip.is_loopback and not ip.is_link_local
    ]
    if not found:
        raise BadInput("This computer is on no network. Join the phones' Wi-Fi, or give its address with --host.")
    return min(found)[-1]


def listen(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if os.name == "posix":  # Lets a restart take the port at once. On Windows it would share a busy port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # Or a screen's second message waits 40 ms for the first to be acknowledged. Accepted sockets inherit it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, port))
        listener.listen(128)
    except (OSError, TypeError, UnicodeError) as error:
        listener.close()
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is busy. Choose another with --port.") from None
        why = reason(error) if isinstance(error, OSError) else "it is not an address"
        raise BadInput(f"Cannot listen on {host}, port {port}: {why}. Check --host and --port.") from None
    return listener
