"""How a build's time, memory and size grow, and what the plugin adds to MkDocs' own time.

Usage: python benchmarks/build.py [RUNS]    (the median of RUNS counts; default 3)
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

SIZES = (200, 2000)
FACTS_PER_PASSAGE = 5
PASSAGES_PER_CHARACTER = 10
THEME = "site_name: Benchmark\ntheme: {name: material, font: false}\n"
VERBS = ("carried", "mended", "hid", "sold", "found", "painted", "buried", "weighed")
NOUNS = ("kettle", "ladder", "saddle", "ledger", "fiddle", "anchor", "basket", "mirror", "blanket", "compass")
FILLER = "The road went on between wet hedges, and for a long while nobody had anything to say about it. "
# The plugin takes finished HTML past the Markdown parser. This hook gives plain MkDocs the same shortcut.
SHORTCUT = """
from storybible.site.html_blocks import hold_back_html

held = {}

def on_page_markdown(markdown, page, **_):
    held[page.url] = hold_back_html(markdown)
    return held[page.url].markdown

def on_page_content(html, page, **_):
    page.present_anchor_ids |= held[page.url].anchors
    return held.pop(page.url).restore(html)
"""


def write_project(folder, passages):
    """Write a story of branches that rejoin, about 150 words a passage, with a cache for it."""
    chance = random.Random(1)

    def word():
        return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(4))

    names = [word().title() for _ in range(passages // PASSAGES_PER_CHARACTER)]
    twee, entries = [':: StoryData\n{"start": "P0", "format": "Harlowe"}'], {}
    for number in range(passages):
        facts = []
        for index in range(FACTS_PER_PASSAGE):
            name = chance.choice(names)
            words = f"{name} {chance.choice(VERBS)} the {word()} {chance.choice(NOUNS)}"
            kind = "event" if index % 2 else "character_identity"
            evidence = [{"passage": f"P{number}", "quote": words}]
            facts.append({"fact": f"{words}.", "subject": name, "type": kind, "evidence": evidence})
        following = (number + 1, number + 2) if number % 3 == 0 else (number + 3 - number % 3,)
        links = " ".join(f"[[Go on to {n}->P{n}]]" for n in following if n < passages)
        prose = "\n\n".join(f"{FILLER}Later that day {fact['fact']}" for fact in facts)
        twee.append(f":: P{number} [tension:{chance.randrange(11)}]\n{prose}\n{links}")
        entries[f"P{number}"] = {"model": "none", "facts": facts}
    (folder / "docs").mkdir()
    (folder / "story.twee").write_text("\n\n".join(twee))
    cache = {"meta": {"format_version": 1}, "passage_extractions": entries}
    (folder / "story-bible-cache.json").write_text(json.dumps(cache))
    (folder / "mkdocs.yml").write_text(THEME + "plugins: [search, {story-bible: {story: story.twee}}]\n")


def measure(folder, *command):
    """Return the seconds and peak megabytes of one run."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", *command], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def compare(folder, runs):
    """Take turns at building with the plugin, and building the same pages, ready made, without it."""
    export = [sys.executable, "-m", "storybible", "export", "plain", "--json"]
    nav = json.dumps(["index.md", *json.loads(subprocess.check_output(export, cwd=folder))["nav"]])
    (folder / "shortcut.py").write_text(SHORTCUT)
    (folder / "plain.yml").write_text(f"{THEME}docs_dir: plain\nhooks: [shortcut.py]\nnav: {nav}\n")
    results = []
    for _ in range(runs):
        alone, _ = measure(folder, "mkdocs", "build", "-q", "-f", "plain.yml")
        seconds, memory = measure(folder, "mkdocs", "build", "-q")
        results.append((seconds, memory, alone))
    seconds, memory, alone = map(median, zip(*results, strict=True))
    ratios = [ours / theirs for ours, _, theirs in results]
    size = sum(path.stat().st_size for path in (folder / "site").rglob("*") if path.is_file()) / 1e6
    print(
        f"  {seconds:.1f} s, {memory:.0f} MB, site {size:.1f} MB; MkDocs alone {alone:.1f} s: "
        f"{seconds / alone:.2f}x (from {min(ratios):.2f} to {max(ratios):.2f})"
    )
    return seconds, memory, size


def main():
    runs = int(sys.argv[1]) if sys.argv[1:] else 3
    print(f"storybible --help: {median(measure('.', 'storybible', '--help')[0] for _ in range(5)):.2f} s")
    figures = []
    for passages in SIZES:
        print(f"{passages} passages, {passages * FACTS_PER_PASSAGE} facts")
        with tempfile.TemporaryDirectory() as folder:
            write_project(Path(folder), passages)
            figures.append(compare(Path(folder), runs))
    growth = [large / small for small, large in zip(*figures, strict=True)]
    print("Growth: time {:.1f}x, memory {:.1f}x, size {:.1f}x".format(*growth))
    if corpus := os.environ.get("STORYBIBLE_CORPUS"):
        print("The real story")
        options = {"story": f"{corpus}/nanowrimo/story", "cache": f"{corpus}/nanowrimo/caches/I.json"}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "docs").mkdir()
            Path(folder, "mkdocs.yml").write_text(
                f"{THEME}plugins: [search, {{story-bible: {json.dumps(options)}}}]"
            )
            compare(Path(folder), runs)


if __name__ == "__main__":
    main()
