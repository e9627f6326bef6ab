"""A built site served under a sub-path, and a browser tab that tolerates no error on it."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE_MS = 30_000
LOOKS = [("light", 1280), ("dark", 390)]
THEME = {
    "name": "material",
    "font": False,
    "features": ["navigation.instant"],
    "palette": [
        {"media": "(prefers-color-scheme: light)", "scheme": "default", "primary": "black"},
        {"media": "(prefers-color-scheme: dark)", "scheme": "slate", "primary": "black"},
    ],
}

expect.set_options(timeout=PATIENCE_MS)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(site):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(QuietHandler, directory=site.root)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site.url = f"http://127.0.0.1:{server.server_port}/site/"
        yield site
        server.shutdown()


@contextmanager
def tab(browser, site, scheme="light", width=1280, **options):
    """Fail the test on a console error, or a request to anyone else."""
    faults = []
    viewport = {"width": width, "height": 800}
    context = browser.new_context(base_url=site.url, viewport=viewport, color_scheme=scheme, **options)

    def refuse(route):
        faults.append(f"fetched {route.request.url}")
        route.abort()

    context.route(lambda url: not url.startswith(site.url), refuse)
    page = context.new_page()
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    context.close()
    assert faults == []


def open_folds(page):
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def search(page, words):
    """Return the results that are on screen, once the search has answered."""
    if (
        not (box := page.get_by_role("textbox", name="Search")).is_visible()
        or page.viewport_size["width"] < 960
    ):
        page.locator('.md-header__button[for="__search"]').click()
    expect(page.locator(".md-search-result__meta")).not_to_contain_text("Initializing")
    box.fill("")
    box.press("Backspace")
    expect(page.locator(".md-search-result__meta")).to_contain_text("Type to start")
    box.fill(words)
    box.press("End")
    expect(page.locator(".md-search-result__meta")).to_contain_text("matching")
    return page.locator(".md-search-result__item:visible")
