"""Listen at an address, and say who can reach it and by what link."""

from __future__ import annotations

import errno
import ipaddress
import socket

from age_core import UsageError

# Set aside for documentation, so that no one is there. They serve only to ask which way the route to the world goes.
_FAR_AWAY = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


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
        address = _outward_address(listener.family) or _outward_address(socket.AF_INET) or socket.gethostname()
    return f"http://[{address}]:{port}/#{secret}" if ":" in address else f"http://{address}:{port}/#{secret}"


def reach(listener: socket.socket) -> list[str]:
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_loopback:
        return [
            "Only this machine can open it. For a friend on your network, add",
            f"--bind 0.0.0.0; or have them run: ssh -L {port}:localhost:{port} YOU@HERE",
        ]
    where = "any of this machine's addresses" if ipaddress.ip_address(address).is_unspecified else address
    return [f"Anyone who can reach {where}, port {port},", "and has the link, can join. Nothing is encrypted."]


def _outward_address(family: socket.AddressFamily) -> str:
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_FAR_AWAY[family], 9))  # this looks up a route, and sends nothing
            return str(probe.getsockname()[0])
    except OSError:
        return ""
