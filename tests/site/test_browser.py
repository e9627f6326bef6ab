"""The example site, served under a sub-path and used in a real Chromium."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

from sites import REPOSITORY, Site

PATIENCE_MS = 30_000
# One page of each kind; a pattern stands for its first match.
KINDS = [
    "",
    "manual/canon",
    "bible",
    "bible/characters",
    "bible/characters/maren*",
    "bible/characters/dagney",
    "bible/places/*",
    "bible/timeline",
    "bible/relationships",
    "bible/variables",
    "bible/passages",
    "bible/passages/the-reeves-table",
    "bible/map",
    "bible/endings",
    "bible/state",
    "bible/pacing",
    "bible/pacing/*",
    "bible/runs",
    "bible/runs/*",
    "bible/runs/*/arcs/*",
    "bible/worlds/*",
    "bible/conflicts",
    "bible/review",
]

expect.set_options(timeout=PATIENCE_MS)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("served"))
    handler = functools.partial(QuietHandler, directory=site.root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site.url = f"http://127.0.0.1:{server.server_port}/site/"
        config = str(REPOSITORY / "mkdocs.yml")
        build(load_config(config, site_dir=str(site.out), site_url=site.url, strict=True))
        yield site
        server.shutdown()


@pytest.fixture
def page(browser, example):
    """A tab that fails the test on a console error or a request to anyone else."""
    faults = []
    context = browser.new_context(base_url=example.url, viewport={"width": 1280, "height": 800})

    def refuse(route):
        faults.append(f"fetched {route.request.url}")
        route.abort()

    context.route(lambda url: not url.startswith(example.url), refuse)
    page = context.new_page()
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    context.close()
    assert faults == []


def address(example, pattern):
    index = min(example.out.glob(f"{pattern}/index.html".lstrip("/")))
    return index.relative_to(example.out).as_posix().removesuffix("index.html") or "."


def tab_to(page, selector):
    for _ in range(200):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"the keyboard never reaches {selector}")


def test_no_link_is_broken(example):
    assert example.broken_links() == []


def test_a_search_for_a_name_leads_to_its_page(page):
    page.goto("bible/")
    page.get_by_role("textbox", name="Search").press_sequentially("Dagny")
    page.locator('.md-search-result__link[href*="characters/dagny"]').first.click()
    expect(page.locator(".md-content h1")).to_contain_text("Dagny")


def test_a_fact_leads_to_its_quote_highlighted(page, example):
    page.goto(address(example, "bible/characters/maren*"))
    quote = page.locator(".sb-facts .sb-quote").first
    words = quote.locator("span").first.inner_text()
    quote.get_by_role("link").click()
    mark = page.locator("mark:target")
    expect(mark).to_contain_text(words)
    expect(mark).to_be_in_viewport()
    expect(mark).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


@pytest.mark.parametrize("pattern", ["bible/pacing/*", "bible/runs/*/arcs/*"])
def test_a_point_on_a_chart_leads_to_its_beat(page, example, pattern):
    page.goto(address(example, pattern))
    point = page.locator(".sb-dots a").last
    beat = point.get_attribute("xlink:href").partition("#")[2]
    expect(page.locator(f"#{beat}")).not_to_be_in_viewport()
    point.locator("circle").click()
    expect(page.locator(f"#{beat}")).to_be_in_viewport()


def test_instant_navigation_keeps_the_document_and_its_links(page):
    page.goto("bible/", wait_until="networkidle")
    page.evaluate("window.stayed = true")
    page.locator(".sb-contents").get_by_role("link", name="Story map").click()
    expect(page.locator(".md-content h1")).to_have_text("Story map")
    assert page.evaluate("window.stayed")
    page.locator("article svg a", has_text="Eel Pot").first.click()
    expect(page.locator(".md-content h1")).to_have_text("The Eel Pot")
    page.locator(".sb-passage").get_by_role("link", name="Tobin").first.click()
    expect(page.locator(".md-content h1")).to_contain_text("Tobin")


def test_folds_and_charts_work_from_the_keyboard(page, example):
    page.goto(address(example, "bible/pacing/*"))
    tab_to(page, ".sb-chart summary")
    page.keyboard.press("Enter")
    expect(page.locator(".sb-chart table").first).to_be_visible()
    page.reload()
    tab_to(page, ".sb-dots a")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("#beat-"))


@pytest.mark.parametrize(("scheme", "palette", "width"), [("light", "default", 1280), ("dark", "slate", 390)])
@pytest.mark.parametrize("pattern", KINDS)
def test_a_page_is_accessible_and_fits_its_window(page, example, pattern, scheme, palette, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(address(example, pattern))
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", palette)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
