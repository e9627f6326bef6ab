"""Parses the server's address, accepting the same loose forms as Ollama's own OLLAMA_HOST."""

import ipaddress
from urllib.parse import urlsplit

from storybible.errors import StoryBibleError

DEFAULT_PORT = 11434
# OLLAMA_HOST is also the server's bind address, so a wildcard means loopback to a client.
_LOCAL = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def base_url(host: str | None) -> str:
    given = (host or "").strip().strip("\"'")
    address = f"[{given}]" if ":" in given and _ip(given) else given
    try:
        url = urlsplit(address if "://" in address else f"http://{address}")
        port = url.port or (None if "://" in address else DEFAULT_PORT)
        name = _LOCAL.get(url.hostname or "", url.hostname or "")
        name.encode("idna")
    except ValueError as error:
        raise _not_an_address(given) from error
    if url.scheme not in ("http", "https") or any(map(str.isspace, name)):
        raise _not_an_address(given)
    login, at, _ = url.netloc.rpartition("@")
    place = (f"[{name}]" if ":" in name else name) + (f":{port}" if port else "")
    path = url.path.rstrip("/").removesuffix("/v1").removesuffix("/api")
    return f"{url.scheme}://{login}{at}{place}{path}"


def without_login(url: str) -> str:
    """Strip the user and password from a URL, as messages end up in logs and pull requests."""
    scheme, separator, rest = url.rpartition("://")
    return scheme + separator + rest.rpartition("@")[2]


def is_local(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    ip = _ip(name)
    return ip.is_loopback if ip else name == "localhost"


def _ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def _not_an_address(given: str) -> StoryBibleError:
    return StoryBibleError(
        f"“{without_login(given)}” is not an address for Ollama.",
        remedy=f"Set --host or OLLAMA_HOST to something like http://localhost:{DEFAULT_PORT}.",
    )
