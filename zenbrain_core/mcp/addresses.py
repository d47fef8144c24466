"""Where a server listens, and the names that it answers to.

A web page can point its own name at this machine (DNS rebinding), but its browser still sends that
name as Host and Origin.
"""

import errno
import ipaddress
import os
import re
import socket
from collections.abc import Iterable

from zenbrain_core.errors import InvalidInputError, ZenBrainError

_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+?)\.?)(?::([0-9]{1,5}))?")
_ORIGIN = re.compile(rf"[a-z][a-z0-9+.-]*://{_AUTHORITY.pattern}")


class Address:
    def __init__(
        self, host: str, port: int, hosts: Iterable[str] = (), origins: Iterable[str] = ()
    ) -> None:
        """`hosts` and `origins` are allowed besides the server's own."""
        self._host, self._port = host.strip("[]").lower(), port
        self._hosts = {_allowed_host(one) for one in hosts}
        self.origins = sorted({_allowed_origin(one) for one in origins})
        try:
            found = socket.getaddrinfo(self._host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise InvalidInputError(f"--host {host!r:.60} is no address ({error})") from error
        first = next((one for one in found if one[0] == socket.AF_INET), found[0])
        self._family, self._where = first[0], first[4]
        self.is_loopback = _is_loopback(str(self._where[0]))
        # Through a proxy or a web page, others reach a loopback server too.
        self.is_exposed = not self.is_loopback or bool(self._hosts or self.origins)

    def listen(self) -> socket.socket:
        try:
            listener = socket.create_server(self._where, family=self._family)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise ZenBrainError(
                    f"port {self._port} is in use: choose another with --port, or 0 for any"
                ) from error
            cause = os.strerror(error.errno or 0)
            raise ZenBrainError(f"can't listen on {self._host}:{self._port}: {cause}") from error
        # Connections inherit it. Without it, a reply's body waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port = listener.getsockname()[1]
        return listener

    @property
    def url(self) -> str:
        host = f"[{self._host}]" if ":" in self._host else self._host
        return f"http://{host}:{self._port}"

    def accepts_host(self, header: str) -> bool:
        """At any port, which forwarding may change. An address in digits can't be rebound."""
        name = _name(header)
        is_own = name == self._host or _is_loopback(name)
        return is_own or name in self._hosts or (not self.is_loopback and _ip(name) is not None)

    def accepts_origin(self, header: str) -> bool:
        """A page on another port of this machine is another program's."""
        own = (f"http://{name}:{self._port}" for name in ("localhost", "127.0.0.1", "[::1]"))
        return header.lower() in (*self.origins, self.url, *own)


def _name(authority: str) -> str:
    found = _AUTHORITY.fullmatch(authority.lower())
    return found[1] or found[2] if found else ""


def _ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    return name == "localhost" or ((address := _ip(name)) is not None and address.is_loopback)


def _allowed_host(text: str) -> str:
    if not (name := _name(text)):
        raise InvalidInputError(
            f"--allow-host takes one name, such as memory.example.com, not {text!r:.60}"
        )
    return name


def _allowed_origin(text: str) -> str:
    if not _ORIGIN.fullmatch(origin := text.lower().rstrip("/")):
        raise InvalidInputError(
            f"--allow-origin takes one origin, such as https://app.example.com, not {text!r:.60}"
        )
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", origin)  # as a browser sends it
