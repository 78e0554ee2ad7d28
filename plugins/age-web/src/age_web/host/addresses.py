"""Listen at an address, and say who can reach it and by what link."""

from __future__ import annotations

import errno
import ipaddress
import socket
import textwrap
from urllib.parse import urlsplit

from age_core import UsageError

_WARNING = "and has the link, can join. Nothing is encrypted."

# Interfaces that lead to containers, virtual machines and tunnels. A friend is less likely to be behind one.
_VIRTUAL = (
    "br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun",
    "vbox", "veth", "virbr", "vmnet", "wg", "zt",
)  # fmt: skip


def listen(address: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UsageError(f"a port is from 0 to 65535, not {port}")
    try:
        family, *_, place = socket.getaddrinfo(address.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        both = place[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(place, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise UsageError(f"port {port} is in use: give another with --port, or 0 for any that is free") from None
        if number == errno.EACCES:
            raise UsageError(f"this user may not listen on port {port}: give one from 1024 up") from None
        raise UsageError(f"cannot listen at {address!a}: it is not an address of this machine") from None


def link(listener: socket.socket, secret: str) -> str:
    """The secret follows a `#`, and a browser sends that part to no server."""
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_unspecified:
        address = next(iter(_own_addresses(listener.family)), "127.0.0.1")
    return f"http://{_bracketed(address)}:{port}/#{secret}"


def is_for_a_network(link: str) -> bool:
    return not ipaddress.ip_address(urlsplit(link).hostname or "").is_loopback


def reach(listener: socket.socket) -> list[str]:
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_loopback:
        return [
            "Only this machine can open it. For a friend on your network, add",
            f"--bind 0.0.0.0; or have them run: ssh -L {port}:{_bracketed(address)}:{port} YOU@HERE",
        ]
    if not ipaddress.ip_address(address).is_unspecified:
        return [f"Anyone who can reach {address}, port {port},", _WARNING]
    own = _own_addresses(listener.family)
    lines = [f"Anyone who can reach any of this machine's addresses, port {port},", _WARNING]
    if not own:
        return [*lines, "It is on no network now, so the link works only here."]
    others = " or ".join(map(_bracketed, own[1:4]))
    return lines + textwrap.wrap(others and f"If the link fails, try it with {others}", 70)


def _bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    """Those at which another machine could reach a listener of this family, with the likeliest first."""
    import ifaddr  # only --bind pays for ctypes

    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL) or "virtual" in adapter.nice_name.lower()
        for each in adapter.ips:
            address = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            is_v6 = address.version == 6
            if not (address.is_loopback or (is_v6 and (address.is_link_local or family != socket.AF_INET6))):
                found.append(((address.is_link_local, is_virtual, is_v6), str(address)))
    return [address for _, address in sorted(found, key=lambda each: each[0])]
