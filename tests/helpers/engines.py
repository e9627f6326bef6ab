"""A story in its real Twine engine, in Chromium. Each passage is given an empty element that says it was shown."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from storybible.formats.candidates import FileRules
from storybible.formats.discovery import StoryFinder
from storybible.story.model import Role

HERE = Path(__file__).parent
ADDRESS = "https://story.invalid/"  # answered by Playwright itself
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
VERSIONS = {"sugarcube": "2.31.1", "harlowe": "3.1.0", "chapbook": "1.2.0", "snowman": "2.0.2"}


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)


class Engine:
    """`engines` is the folder that npm installed into. `formats` may hold later releases, as Twine names them."""

    def __init__(self, browser, engines, paths, story, formats=None):
        self.names = [None, *(name for name, p in story.passages.items() if p.role is Role.STORY)]
        later = sorted(Path(formats).glob(f"{story.format}-*/format.js")) if formats else []
        shipped = (
            f"node_modules/extwee-formats/story-formats/{story.format}-{VERSIONS[story.format]}/format.js"
        )
        self.format = later[-1] if later else Path(engines, shipped)
        passages = [
            {"name": p.name, "text": self._marked(p, story.format), "tags": p.tags}
            for p in {
                (p.name, "script" in p.tags and p.file): p
                for p in StoryFinder(paths, FileRules()).stories()[0].passages
            }.values()
            if p.name not in ("StoryData", "StoryTitle")
        ]
        html = subprocess.run(
            ["node", HERE / "compile_story.mjs", engines, self.format],
            input=json.dumps({"start": story.start, "passages": passages}).encode(),
            stdout=subprocess.PIPE,
            check=True,
        ).stdout

        def serve(route):
            is_story = route.request.url.partition("?")[0] == ADDRESS
            route.fulfill(body=html, content_type="text/html; charset=utf-8") if is_story else route.abort()

        self.page = browser.new_page()
        self.page.route("**", serve)
        self.page.add_init_script("localStorage.clear(); sessionStorage.clear();")
        self.page.add_init_script(path=HERE / "engine_player.js")

    def _marked(self, passage, format):
        if passage.name not in self.names or {"script", "stylesheet"} & set(passage.tags):
            return passage.text
        mark = f'<span data-met="{self.names.index(passage.name)}"></span>'
        variables = re.match(r"(?s).*?^--$\n?", passage.text, re.M) if format == "chapbook" else None
        at = variables.end() if variables else 0
        return passage.text[:at] + mark + "\n\n" * (format in ("chapbook", "snowman")) + passage.text[at:]

    def begin(self):
        self.page.goto(ADDRESS)
        self.page.evaluate("player.settle()")

    def follow(self, steps):
        """Make a walkthrough's choices. Return the passages then on the page, or None if a choice was not there."""
        self.begin()
        for _, choice in steps:
            if choice is None:
                self.page.evaluate("player.settle()")
            elif not self.page.evaluate("label => player.choose(label)", choice):
                return None
        return {self.names[number] for number in self.page.evaluate("player.shown()")}

    def labels(self):
        return self.page.evaluate("player.labels()")

    def wander(self, turns, seed, sought=()):
        """Click at random. Return the passages that were met, and which of some texts were."""
        self.begin()
        result = self.page.evaluate("given => player.wander(...given)", [turns, seed, list(sought)])
        return {self.names[number] for number in result["met"]}, set(result["found"])

    def close(self):
        self.page.close()
