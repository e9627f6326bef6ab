"""The example site, served under a sub-path and used in a real Chromium."""

import json
import re

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

from served import LOOKS, assert_accessible, open_folds, search, served, tab
from sites import REPOSITORY, Site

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


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    with served(Site(tmp_path_factory.mktemp("served"))) as site:
        build(
            load_config(
                str(REPOSITORY / "mkdocs.yml"), site_dir=str(site.out), site_url=site.url, strict=True
            )
        )
        yield site


@pytest.fixture
def page(browser, example):
    with tab(browser, example) as page:
        yield page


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


@pytest.mark.parametrize("look", LOOKS)
def test_a_search_for_a_name_gives_its_page_first(browser, example, look):
    with tab(browser, example, *look) as page:
        for name, path in {
            "Tobin": "tobin",
            "maren holt": "maren",
            "Pike": "corwin",
            "Skerrow": "places/skerrow",
        }.items():
            page.goto("bible/")
            expect(search(page, name).first.locator("a").first).to_have_attribute(
                "href", re.compile(rf"/{path}[a-z-]*/(\?|$)")
            )


def test_the_search_index_runs_no_words_together(example):
    entries = json.loads((example.out / "search/search_index.json").read_text())["docs"]
    texts = (
        re.sub(r"</?(?:p|li|ul|ol|pre|sup)>|\$\w+", " ", e["text"])
        for e in entries
        if e["location"].startswith("bible/")
    )
    assert [found for text in texts for found in re.findall(r"\w*[a-z]{2}[.]?[A-Z][a-z]\w*", text)] == []


def test_the_menu_is_in_groups(page):
    page.goto("bible/characters/")
    menu = page.locator(".md-sidebar--primary")
    for title in ("The world", "The story", "For the author", "What choices change"):
        expect(menu.get_by_text(title, exact=True).locator("visible=true").first).to_be_visible()


@pytest.mark.parametrize("look", LOOKS)
def test_a_characters_page_opens_with_who_they_are_and_how_they_end(browser, example, look):
    with tab(browser, example, *look) as page:
        page.goto(address(example, "bible/characters/corwin*"))
        expect(page.locator(".sb-profile")).to_contain_text("grain merchant")
        expect(page.locator(".sb-box")).to_contain_text("First seen")
        assert page.locator(".sb-fates").first.bounding_box()["y"] < 2 * page.viewport_size["height"]
        expect(page.locator(".sb-fates").first).to_contain_text("drowned")


def lit(page):
    return page.locator(".sb-map-view a.sb-lit title").all_text_contents()


def test_the_map_finds_a_passage_and_lights_a_way_that_can_be_played(page):
    page.goto("bible/map/")
    page.get_by_label("Find a passage").fill("one thr")
    page.keyboard.press("Enter")
    expect(page.locator("#p-one-throw")).to_be_in_viewport()
    assert any("Noon Convoy" in title or "Short Road" in title for title in lit(page))
    assert not any("Eel Pot" in title for title in lit(page)), "the rope is left there"
    assert page.locator("path.sb-lit").count() == len(lit(page)) - 1
    page.locator("#p-the-landing").focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("status")).not_to_contain_text("One Throw")
    page.get_by_label("Find a passage").fill("zzz")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("No passage has")


def test_a_finger_lights_a_way_on_the_map(browser, example):
    with tab(browser, example, "dark", 390, has_touch=True) as page:
        page.goto("bible/map/")
        page.get_by_label("Choosing a passage lights").tap()
        page.locator("#p-the-watch").tap()
        expect(page.get_by_role("status")).to_contain_text("The Closed Road → The Watch")
        page.get_by_role("link", name="Read “The Watch”").tap()
        expect(page.locator(".md-content h1")).to_have_text("The Watch")


def test_an_ending_has_every_step_from_the_start(page):
    page.goto("bible/endings/")
    card = page.locator(".sb-ending-card", has_text="Open Water")
    card.get_by_text("Every step").click()
    expect(card.locator("ol > li").first).to_contain_text("The Bell House: choose")
    expect(card.locator("ol > li").last).to_have_text("Open Water")


def test_canon_lines_are_copied_from_the_review(browser, example):
    with tab(browser, example, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.goto("bible/review/")
        finding = page.locator(".sb-finding", has_text="Dagney").first
        finding.get_by_text("Lines for the canon file").click()
        finding.get_by_role("button", name="Copy").click()
        expect(finding.get_by_role("button")).to_have_text("Copied")
        assert (
            page.evaluate("navigator.clipboard.readText()")
            == 'intended:\n  - first: "Dagney"\n    second: "Dagny"\n'
        )


@pytest.mark.parametrize("look", LOOKS)
def test_each_arcs_ring_can_be_touched_and_opens_that_arc(browser, example, look):
    with tab(browser, example, *look) as page:
        page.goto(address(example, "bible/runs/*"))
        cards = page.locator(".sb-arcs .sb-card-name a").evaluate_all("links => links.map(link => link.href)")
        rings = page.locator(".sb-badge circle")
        expect(rings).to_have_count(len(cards))
        for number, card in enumerate(cards):
            rings.nth(number).scroll_into_view_if_needed()
            box = rings.nth(number).bounding_box()
            assert box["width"] >= 24
            touched = "([x, y]) => new URL(document.elementFromPoint(x, y).closest('a').href.baseVal, location).href"
            for across in (0.15, 0.5, 0.85):
                assert page.evaluate(
                    touched, [box["x"] + across * box["width"], box["y"] + box["height"] / 2]
                ).startswith(card)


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
    open_folds(page)
    assert_accessible(page)
