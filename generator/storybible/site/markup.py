"""Escaping, slugs, and links that are made relative once a page's location is known."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from operator import eq

from markupsafe import Markup

MAX_SLUG_LENGTH = 60

# Character references mean the same in Markdown, HTML, attributes and SVG, so one table serves them all.
# It covers the syntax of Jinja and of the usual Markdown extensions too.
_ESCAPES = {ord(c): f"&#{ord(c)};" for c in '"*_`[]{}\\|#~^$=+@'} | {
    ord("&"): "&amp;",
    ord("<"): "&lt;",
    ord(">"): "&gt;",
    **dict.fromkeys((*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029, 0xFFFE, 0xFFFF), " "),
}
_TO_ESCAPE = re.compile(f"[{re.escape(''.join(map(chr, _ESCAPES)))}]")
_SITE_LINK = re.compile(r'="@/([^"#]*)([^"]*)"')
_SVG_EDGE = re.compile(r"(</?svg)\b")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def text(value: object) -> Markup:
    """Escape a value for HTML and Markdown alike, on one line. Markup passes through."""
    return value if isinstance(value, Markup) else _escaped(str(value))


@lru_cache(maxsize=4096)
def _escaped(plain: str) -> Markup:
    return Markup(_TO_ESCAPE.sub(lambda match: _ESCAPES[ord(match[0])], plain))


def href(path: str, anchor: str = "") -> Markup:
    """Link to a page (`characters/odo`) or a file (`runs/a/arc.json`) of ours, from anywhere.

    The result is a placeholder for `href="..."`, which `resolve_links` makes relative.
    Both arguments must be made of slugs, as they are not escaped.
    """
    return Markup(f"@/{path}#{anchor}" if anchor else f"@/{path}")


def resolve_links(body: str, *, from_folder: str, section: str, directory_urls: bool) -> str:
    """Turn each `href()` into a link relative to the URL folder of the page that holds it."""
    parent, _, own = from_folder.strip("/").rpartition("/")

    def relative(path: str, has_anchor: bool) -> str:
        # Sibling pages share a cache entry, unless the link may lead into this page's own folder.
        folder = from_folder if own in path or not parent else f"{parent}/*"
        return _relative(folder, section, directory_urls, path, has_anchor)

    body = _SITE_LINK.sub(lambda match: f'="{relative(match[1], bool(match[2]))}{match[2]}"', body)
    return _with_xlinks(body) if "<svg" in body else body


@lru_cache(maxsize=16_384)
def _relative(from_folder: str, section: str, directory_urls: bool, path: str, has_anchor: bool) -> str:
    here, there = list(filter(None, from_folder.split("/"))), [section, *filter(None, path.split("/"))]
    shared = len(list(takewhile(bool, map(eq, here, there))))
    link = "/".join([".."] * (len(here) - shared) + there[shared:]) or "."
    if link == "." and has_anchor:
        return ""
    is_file = "." in path.rpartition("/")[2]
    return link if is_file else f"{link}/" if directory_urls else f"{link}/index.html".removeprefix("./")


def _with_xlinks(body: str) -> str:
    """Use `xlink:href` inside an SVG, where a plain `href` breaks Material's instant navigation."""
    parts, depth = _SVG_EDGE.split(body), 0
    for index in range(1, len(parts), 2):
        depth += 1 if parts[index] == "<svg" else -1
        if depth:
            parts[index + 1] = parts[index + 1].replace(' href="', ' xlink:href="')
    return "".join(parts)


def slug(name: str) -> str:
    """Make a name safe for a URL, an anchor and every file system."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    words = "-".join(re.findall(r"[a-z0-9]+", plain))[:MAX_SLUG_LENGTH].strip("-")
    return words if words and not _RESERVED_ON_WINDOWS.fullmatch(words) else digest(name)


def unique_slugs(names: Iterable[str]) -> dict[str, str]:
    """Give each name its own slug, whatever their order; a name that shares one gets a digest added."""
    slugs: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(set(names)):
        plain = slug(name)
        slugs[name] = f"{plain}-{digest(name)}" if plain in taken else plain
        taken.add(slugs[name])
    return slugs


def digest(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:8]
