import html
import json
import random
import re
import shutil

import pytest
from mkdocs.exceptions import Abort

import small_story
from runs import FIXTURES, OUTLINE, event, outline, random_run
from sites import HOSTILE, REPOSITORY

SHEET = "runs/mill/arcs/wenna"
LARGEST_PAGE = 300_000


@pytest.fixture
def mill(site):
    site.write("simulations/mill.yml", OUTLINE.read_text())
    return site


def test_a_run_has_charts_secrets_and_a_sheet_for_each_arc(mill):
    small_story.write(mill).build()
    run = mill.text("runs/mill")
    assert "Authored, not simulated" in run
    assert "Piran sells the flour. Piran Rowe knows from the start" in run
    assert "Wenna is deceived (minute 20), then knows (minute 40)" in run
    assert mill.html("runs/mill").count('<figure class="sb-chart') == 3

    sheet = mill.html(SHEET)
    data = json.loads((mill.out / "bible" / SHEET / "beat-sheet.json").read_text())
    assert data == mill.json("arcs", "simulations/mill.yml", "--protagonist", "wenna")["arcs"][0]
    numbers = [str(number) for number in range(1, len(data["beats"]) + 1)]
    assert re.findall(r'<a xlink:href="#beat-(\d+)"[^>]*><circle', sheet) == numbers
    assert "<script" not in sheet
    markdown = (mill.out / "bible" / SHEET / "beat-sheet.md.txt").read_text()
    prompt = html.unescape(sheet.partition('class="sb-prompt"')[2])
    assert all(beat["description"] in markdown and beat["description"] in prompt for beat in data["beats"])
    assert "close to Wenna" in prompt
    assert f"{300 * len(numbers):,} words in all" in prompt

    story, _, simulated = mill.text("characters/wenna").partition("In simulations")
    assert "Wenna is a beekeeper." in story
    assert "To keep the mill." in simulated
    assert "keep the mill" not in json.dumps(mill.bible())
    assert "The Mill" in mill.text("characters/jory")
    assert mill.broken_links() == []


def test_an_exports_text_shows_as_typed_everywhere(site):
    typed = HOSTILE + " {{ site_name }}"
    data = outline()
    data["metadata"] |= {"title": f"T {typed}", "setting": f"S {typed}"}
    data["agents"][0] |= {
        "name": f"Wenna {typed}",
        "goal_summary": f"G {typed}",
        "primary_flaw": f"F {typed}",
    }
    data["locations"][0]["name"] = f"P {typed}"
    data["secrets"][0]["description"] = f"Piran {typed}."
    data["events"][6] |= {"id": f"I {typed}", "description": f"Piran {HOSTILE}", "dialogue": f"D {typed}"}
    site.write("simulations/mill.json", data)
    site.write("docs/index.md", "![sheet](bible:mill-wenna)\n\n![chart](bible:mill)\n")
    site.build(mkdocs={"use_directory_urls": False})
    for page, starts in {"runs": "TS", "runs/mill": "TS", "runs/mill/events": "TIP", SHEET: "TSGFPD"}.items():
        assert [start for start in starts if f"{start} {typed}" not in site.text(page)] == []
    assert f"Piran {HOSTILE}" in site.text(SHEET)
    assert not [page for page in site.out.rglob("*.html") if "<script>alert" in page.read_text()]
    assert "<script>" not in (site.out / "bible" / SHEET / "beat-sheet.md.txt").read_text()
    assert (site.out / "index.html").read_text().count('class="sb-beat-text"') >= 8
    assert site.broken_links() == []


def test_damaged_exports_and_pins_are_named_and_the_rest_builds(mill, caplog):
    mill.write("simulations/cut.json", '{"events": [\n{"source_agent": "a"')
    mill.write("simulations/cut.arcs.yml", "arcs: [{events: [a]}]")
    mill.write("simulations/list.json", {"shopping": []})
    mill.write("simulations/newer.yml", "format_version: 2\nrun: mill\narcs: []")
    pins = "arcs:\n- events: [bread, tally, sacks, flood]\n- events: [flod]\n- events: [bread, sacks, flood, blame]\n"
    mill.write("simulations/mill.arcs.yml", pins)
    mill.build(strict=False)
    for report in (caplog.text, mill.text("runs")):
        assert "cut.json, line 2: This is not valid JSON" in report
        assert "list.json, line 1: This is not an event export" in report
        assert "newer.yml, line 1: This file is in format 2" in report
        assert "mill.arcs.yml, line 2: These events do not make an arc. Missing CONSEQUENCE" in report
        assert "Add blame" in report
        assert "mill.arcs.yml, line 3: The run “mill” has no event “flod”. Did you mean “flood”?" in report
        assert "cut.arcs.yml" not in report
    assert "in 4 beats" in mill.text("runs/mill/arcs/pinned-3")
    with pytest.raises(Abort):
        mill.build()


def test_version_1_pins_and_prose_open_and_the_prose_goes_stale_with_its_arc(mill):
    for name in ("mill.arcs.yml", "mill-pinned-high-water.prose.json"):
        shutil.copy(FIXTURES / name, mill.root / "simulations")
    page, words = "runs/mill/arcs/pinned-high-water", "The water came over the sill"
    text = mill.build(simulations="simulations/mill.yml").text(page)
    assert (
        text.index("Machine-written")
        < text.index("floods the mill. ", text.index("Beats"))
        < text.index(words)
    )
    assert "stale" not in text

    mill.write("simulations/mill.yml", OUTLINE.read_text().replace("floods the mill", "burns the mill"))
    assert words in mill.build().text(page).partition("stale The arc has changed")[2]

    (mill.root / "simulations/mill.arcs.yml").unlink()
    assert words in mill.build().text("runs/mill").partition("an arc that this run no longer has")[2]


def test_readers_get_no_apparatus_and_no_secret_without_a_click(mill):
    small_story.write(mill).build(audience="reader")
    for page in ("runs", "runs/mill", "runs/mill/events", SHEET, "characters/piran-rowe"):
        assert not re.search(r"(?i)score|prompt|storybible|mill\.yml|<code>", mill.html(page))
        unfolded = re.sub(r"(?s)<section data-search-exclude=\"\"><details.*?</section>", "", mill.html(page))
        assert not re.search("sells the flour|sluice", unfolded)
    assert "sells the flour" in mill.text(SHEET)
    assert not re.search("sells the flour|sluice", (mill.out / "search/search_index.json").read_text())
    assert not list(mill.out.rglob("beat-sheet.*"))
    assert mill.broken_links() == []


def test_the_smallest_and_a_long_run_both_make_light_pages(site):
    site.write("simulations/one.json", [event("ann")])
    site.write("simulations/long.json", random_run(random.Random(1), 1600))
    site.build()
    assert "No arc was found for Ann." in site.text("runs/one")
    assert "e1599" in site.text("runs/long/events-4")
    assert max(page.stat().st_size for page in site.out.rglob("*.html")) < LARGEST_PAGE
    assert site.broken_links() == []


def test_the_example_run_has_an_arc_for_everyone(site):
    found = site.json("arcs", REPOSITORY / "example/simulations/ice-fair.yml")
    assert (len(found["arcs"]), found["rejected"]) == (6, [])


def test_a_real_log_and_its_payload_are_one_run_and_a_log_alone_is_not_flat(site, corpus):
    names = ("seed_1.nf-sim.json", "seed_1.nf-viz.json", "seed_2.nf-sim.json")
    site.build(simulations=[corpus / "simulations" / name for name in names])
    assert sorted(path.name for path in (site.out / "bible/runs").iterdir()) == [
        "index.html",
        "seed-1",
        "seed-2",
    ]
    assert len(list(site.out.rglob("beat-sheet.json"))) == 12
    assert "The eight parts of tension" in site.text("runs/seed-2")
    assert len(set(re.findall(r'title="Tension ([\d.]+)"', site.html("runs/seed-2/events")))) > 20
    assert not [page for page in site.out.rglob("*.html") if "secret_" in page.read_text()]
    assert max(page.stat().st_size for page in site.out.rglob("*.html")) < LARGEST_PAGE
    assert site.broken_links() == []
