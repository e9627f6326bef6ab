"""A real `mkdocs serve`, visited as a browser would, and held against a clean build."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from mkdocs.commands.build import build
from mkdocs.config import load_config

PATIENCE = 120
_RELOADER = re.compile(rb"<script>\s*var livereload.*?livereload\((\d+), \d+\);\s*</script>", re.S)


class Live:
    def __init__(self, site, scratch, url):
        self.site, self.scratch, self.url = site, scratch, url
        self._seen = set()

    @property
    def log(self):
        return (self.scratch / "log").read_text()

    @property
    def folder(self):
        return next(self.scratch.glob("*docs_*"))

    def get(self, path):
        """Return a file's bytes, or None if there is none."""
        try:
            with urlopen(self.url + quote(path), timeout=PATIENCE) as reply:
                return reply.read()
        except HTTPError as error:
            error.close()
            return None

    def save(self, name, content):
        """Save a file whole, or delete it, and wait until the browser is told to reload."""
        version = _RELOADER.search(self.get(""))[1].decode()
        self.put(name, content)
        assert self.get(f"livereload/{version}/1").decode() != version, self.log

    def put(self, name, content):
        path = self.site.root / name
        if content is None:
            path.unlink()
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        (self.scratch / "draft").write_text(content, encoding="utf-8")
        (self.scratch / "draft").replace(path)

    def stale(self, chance):
        """Ask for every file, in any order. Return those that are not as a clean build makes them."""
        pages = sorted(name for name in self._seen if name.startswith("bible/"))
        hasty = {name: self._without_reloader(name) for name in chance.sample(pages, min(len(pages), 8))}
        config = load_config(str(self.site.root / "mkdocs.yml"), site_dir=str(self.scratch / "clean"))
        config.site_url = self.url
        build(config, serve_url=self.url)
        clean = _files_in(self.scratch / "clean")
        self._seen |= {name for name in clean if not name.startswith("assets/")}
        names = chance.sample(sorted(self._seen), len(self._seen))
        served = [*hasty.items(), *((name, self._without_reloader(name)) for name in names)]
        stale = {name for name, content in served if content != clean.get(name)}
        return sorted(stale | {name for name, _ in _files_in(self.folder).items() ^ clean.items()})

    def _without_reloader(self, name):
        content = self.get(name)
        return content and _RELOADER.sub(b"", content)


def _files_in(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@contextmanager
def serving(site, scratch, program="mkdocs", options=()):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with (scratch / "log").open("w") as log:
        command, environment = (
            [sys.executable, "-m", program, "serve", "-a", address, *options],
            {"TMPDIR": str(scratch)},
        )
        server = subprocess.Popen(command, cwd=site.root, stderr=log, env=os.environ | environment)
    live = Live(site, scratch, f"http://{address}/")
    try:
        while server.poll() is None:
            with suppress(OSError):
                live.get("")
                break
            time.sleep(0.1)
        assert server.poll() is None, live.log
        yield live
    finally:
        server.terminate()
        server.wait()
