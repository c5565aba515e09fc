"""Where the web server listens."""

import errno
import http.client
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from crm.runtime.errors import CannotStart

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Address:
    ip: str
    port: int

    @property
    def url(self) -> str:
        ip = self._reachable_ip
        return f"http://[{ip}]:{self.port}" if ":" in ip else f"http://{ip}:{self.port}"

    def is_healthy(self) -> bool:
        try:
            with closing(http.client.HTTPConnection(self._reachable_ip, self.port, timeout=5)) as connection:
                connection.request("GET", "/healthz")
                return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False

    @property
    def _reachable_ip(self) -> str:
        if ipaddress.ip_address(self.ip).is_unspecified:
            return "::1" if ":" in self.ip else LOOPBACK
        return self.ip


@contextmanager
def reserved(host: str, port: int) -> Iterator[Address]:
    """Hold a port (any free one, for 0) without answering on it. Granian would share a taken port in silence."""
    try:
        family, *_, target = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise CannotStart(f"{host!r} is not an address. Give --host one such as 127.0.0.1 or 0.0.0.0.") from None
    with socket.socket(family) as holder:
        try:
            _bind(holder, target)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CannotStart(
                    f"Port {port} is already in use. Stop the program that has it, or choose another with --port."
                ) from None
            raise CannotStart(
                f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --host or --port."
            ) from None
        yield Address(*holder.getsockname()[:2])


def _bind(holder: socket.socket, target: Any) -> None:
    try:
        holder.bind(target)
    except OSError:
        # This gets past the last run's closing connections, but not past a listener. It keeps others out less well.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(target)
