"""How long a build takes, and how soon `mkdocs serve` shows an edit, taking turns with the first release.

Usage: python benchmarks/build.py [real] [large] [endings] [--turns N]    (all three by default; 5 turns)

Run it in a clone with its history. `real` needs STORYBIBLE_CORPUS.
"""

import argparse
import compileall
import json
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from projects import THEME, chain_with_endings, write_made_up, write_real

REPOSITORY = Path(__file__).parents[1]
FIRST_RELEASE = "caf3882"
LARGE = 2000
FEW_ENDINGS = (30, 100)
# The plugin takes finished HTML past the Markdown parser. This hook gives plain MkDocs the same shortcut.
SHORTCUT = """
from storybible.site.html_blocks import stash_html

held = {}

def on_page_markdown(markdown, page, **_):
    held[page.url] = stash_html(markdown)
    return held[page.url].markdown

def on_page_content(html, page, **_):
    page.present_anchor_ids |= held[page.url].anchors
    return held.pop(page.url).restore(html)
"""


def python(release, folder, *command, **options):
    """Compiled templates are kept in the temporary folder, which here is one within the project's."""
    (folder / "tmp").mkdir(exist_ok=True)
    environment = os.environ | {"PYTHONPATH": str(release / "generator"), "TMPDIR": str(folder / "tmp")}
    return subprocess.Popen([sys.executable, "-m", *command], cwd=folder, env=environment, **options)


def build(release, folder, *options, emptied=("site", "tmp")):
    """Return the seconds and peak megabytes of a build."""
    for name in emptied:
        shutil.rmtree(folder / name, ignore_errors=True)
    started = time.perf_counter()
    _, status, usage = os.wait4(python(release, folder, "mkdocs", "build", "-q", *options).pid, 0)
    if status:
        sys.exit(f"The build in {folder} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def compare_builds(first, folder, turns):
    """The third contender is MkDocs without the plugin, given the same pages ready made."""
    export = python(REPOSITORY, folder, "storybible", "export", "plain", "--json", stdout=subprocess.PIPE)
    nav = json.dumps(["index.md", *json.loads(export.communicate()[0])["nav"]])
    (folder / "shortcut.py").write_text(SHORTCUT)
    (folder / "plain.yml").write_text(f"{THEME}docs_dir: plain\nhooks: [shortcut.py]\nnav: {nav}\n")
    runs = [
        (
            build(REPOSITORY, folder),
            build(REPOSITORY, folder, emptied=["site"]),
            build(first, folder),
            build(REPOSITORY, folder, "-f", "plain.yml"),
        )
        for _ in range(turns)
    ]
    report("A build, with the templates still to compile", [(cold[0], then[0]) for cold, _, then, _ in runs])
    report("A build, with them compiled", [(warm[0], then[0]) for _, warm, then, _ in runs])
    memory, alone = max(run[0][1] for run in runs), median(run[3][0] for run in runs)
    print(f"    at most {memory:.0f} MB; MkDocs alone {alone:.2f} s")


def get(url):
    with urlopen(url) as reply:
        return reply.read().decode()


@contextmanager
def serving(release, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    server = python(release, folder, "mkdocs", "serve", "-q", "-a", address)
    try:
        while server.poll() is None:
            with suppress(OSError):
                get(f"http://{address}/")
                break
            time.sleep(0.2)
        yield f"http://{address}"
    finally:
        server.terminate()
        server.wait()


def edit(url, file, passage, turn):
    """Add a paragraph, which moves every line below it, and wait as a browser does.

    Return the seconds until its page has it, and until the whole site has.
    """
    page, words = f"{url}/bible/passages/{passage.lower()}/", f"It had rained {turn + 2} days running."
    version = re.search(r"livereload\((\d+)", get(page))[1]
    text = re.sub(rf"(?m)^:: ?{passage}\b.*\n", rf"\g<0>{words}\n\n", file.read_text(), count=1)
    time.sleep(1 + random.random())  # A save comes at any moment between two looks at the files.
    started = time.perf_counter()
    file.write_text(text)
    while get(f"{url}/livereload/{version}/{turn}") == version:
        pass
    if words not in get(page):
        sys.exit(f"{page} is stale")
    shown = time.perf_counter() - started
    if words not in get(f"{url}/search/search_index.json"):
        sys.exit("The search index is stale")
    return shown, time.perf_counter() - started


def compare_edits(first, folder, file, passage, turns):
    with ExitStack() as stack:
        copies = {
            release: folder.with_name(f"{folder.name}-{release.name}") for release in (REPOSITORY, first)
        }
        urls = [
            stack.enter_context(serving(release, shutil.copytree(folder, to)))
            for release, to in copies.items()
        ]
        runs = [
            [edit(url, copy / file, passage, turn) for url, copy in zip(urls, copies.values(), strict=True)]
            for turn in range(turns)
        ]
    report("An edit", [(ours[0], then[0]) for ours, then in runs])
    print(f"    every other page and the search index: {median(ours[1] for ours, _ in runs):.2f} s")


def report(what, pairs):
    ratios = [then / ours for ours, then in pairs]
    ours, then = map(median, zip(*pairs, strict=True))
    print(
        f"  {what}: {ours:.2f} s; the first release {then:.2f} s: "
        f"{median(ratios):.2f} times as fast (from {min(ratios):.2f} to {max(ratios):.2f})"
    )


def compare_endings(scratch, sizes, turns):
    for endings in sizes:
        write_made_up(scratch / f"{endings}", 2 * endings, chain_with_endings)
    runs = [[build(REPOSITORY, scratch / f"{endings}")[0] for endings in sizes] for _ in range(turns)]
    few, many = map(median, zip(*runs, strict=True))
    print(f"  {few:.2f} s and {many:.2f} s: {median(more / less for less, more in runs):.1f} times the time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["real", "large", "endings"])
    parser.add_argument("--turns", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch, first = Path(temporary), Path(temporary, "first-release")
        subprocess.run(
            ["git", "archive", "-o", scratch / "first.zip", FIRST_RELEASE], cwd=REPOSITORY, check=True
        )
        shutil.unpack_archive(scratch / "first.zip", first)
        for release in (first, REPOSITORY):
            compileall.compile_dir(release / "generator", quiet=1)  # As pip does when it installs.
        if "real" in arguments.parts:
            print("The real story")
            write_real(scratch / "real", Path(os.environ["STORYBIBLE_CORPUS"]))
            compare_edits(first, scratch / "real", "story/Start.twee", "Start", arguments.turns)
            compare_builds(first, scratch / "real", arguments.turns)
        if "large" in arguments.parts:
            print(f"{LARGE} passages")
            write_made_up(scratch / "large", LARGE)
            compare_edits(first, scratch / "large", "story.twee", f"P{LARGE // 2}", arguments.turns)
            compare_builds(first, scratch / "large", arguments.turns)
        for few in FEW_ENDINGS if "endings" in arguments.parts else ():
            print(f"A chain with {few} and with {10 * few} endings")
            compare_endings(scratch, (few, 10 * few), arguments.turns)


if __name__ == "__main__":
    main()
