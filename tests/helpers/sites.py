"""An author's folder, driven through real builds and the real command."""

import html
import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import yaml
from click.testing import CliRunner
from mkdocs.commands.build import build
from mkdocs.config import load_config

from storybible.cli.main import main

REPOSITORY = Path(__file__).parents[2]
EXAMPLE = {
    "story": REPOSITORY / "example/story",
    "cache": REPOSITORY / "story-bible-cache.json",
    "canon": REPOSITORY / "example/canon.yml",
    "simulations": REPOSITORY / "example/simulations",
}
HOSTILE = '<script>alert(1)</script> *a* _b_ [c](d) {{ 7*7 }} {% raw %} `e` &amp; "f" #g | \\h'
_INNERMOST_FOLD = re.compile(
    r"<details([^>]*)><summary>((?:(?!<details).)*?)</summary>(?:(?!<details).)*?</details>", re.S
)


class Site:
    def __init__(self, root):
        self.root = root
        self.out = root / "site"

    def write(self, name, content):
        """Write text or bytes as they are, and anything else as JSON, which is YAML too."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def configure(self, mkdocs=None, **options):
        """Most tests are about the author's pages. `audience=None` leaves the setting out, as `init` does."""
        options = json.loads(json.dumps({"audience": "author"} | options, default=str))
        config = {
            "site_name": "Test",
            "theme": {"name": "material", "font": False},
            "plugins": ["search", {"story-bible": options}],
        }
        self.write("mkdocs.yml", yaml.safe_dump(config | (mkdocs or {})))
        if not (self.root / "docs").exists():
            self.write("docs/index.md", "# Home\n")

    def build(self, strict=True, mkdocs=None, **options):
        self.configure(mkdocs, **options)
        build(load_config(str(self.root / "mkdocs.yml"), strict=strict))
        return self

    def build_as_initialised(self):
        assert self.run("init").exit_code == 0
        build(load_config(str(self.root / "mkdocs.yml"), strict=True))
        return self

    def run(self, *arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def html(self, page=""):
        """The content of one of our pages, without the theme round it."""
        whole = (self.out / "bible" / page / "index.html").read_text(encoding="utf-8")
        return whole[whole.index("<h1") :].partition("</article>")[0]

    def text(self, page=""):
        without_inline = re.sub(r"</?(?:a|mark|span|em|strong|code|q)\b[^>]*>", "", self.html(page))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", without_inline)).split())

    def bible(self):
        return json.loads((self.out / "story-bible.json").read_text(encoding="utf-8"))

    def files_with(self, words, folder=None):
        """Each of some words that is in a built file or in its address, with that file."""
        folder = folder or self.out
        files = (path for path in folder.rglob("*") if path.is_file() and "assets" not in path.parts)
        texts = {str(path.relative_to(folder)): path.read_text(errors="ignore") for path in files}
        return [
            (w, name) for name, text in texts.items() for w in words if w.lower() in f"{name} {text}".lower()
        ]

    def unfolded(self):
        """Each page's HTML, without what is behind a click, or behind the form for how far one has read."""
        pages = {}
        for path in (path for path in self.out.rglob("index.html") if "read-up-to" not in path.parts):
            text, count = path.read_text(encoding="utf-8"), 1
            while count:
                text, count = _INNERMOST_FOLD.subn(
                    lambda fold: fold[0][8:-10] if " open" in fold[1] else fold[2], text
                )
            pages[path.relative_to(self.out).as_posix()] = text
        return pages

    def broken_links(self):
        pages = {path: _Links(path) for path in self.out.rglob("*.html") if path.name != "404.html"}
        broken = []
        for path, page in pages.items():
            for link in page.links:
                url = urlsplit(link)
                if url.scheme or link.startswith("/"):
                    continue
                target = Path(os.path.normpath(path.parent / unquote(url.path))) if url.path else path
                target = target / "index.html" if target.is_dir() else target
                if not target.exists() or (url.fragment and unquote(url.fragment) not in pages[target].ids):
                    broken.append((path.relative_to(self.out).as_posix(), link))
        return broken


class _Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids = [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        link = attributes.get("href") or attributes.get("xlink:href")
        if tag in ("a", "link") and link not in (None, "#"):
            self.links.append(link)
