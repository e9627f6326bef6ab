"""How long a build takes, and how soon `mkdocs serve` shows an edit.

Usage: python benchmarks/build.py [real] [large] [endings] [book] [--turns N] [--against REVISION]

All parts by default, with 5 turns. `real` needs STORYBIBLE_CORPUS. `--against` takes turns with a git revision.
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

from projects import THEME, chain_with_endings, write_book, write_made_up, write_real

REPOSITORY = Path(__file__).parents[1]
OURS = "this checkout"
LARGE = 2000
FEW_ENDINGS = (30, 100)
BOOKS = (100_000, 1_000_000)
# The plugin stashes finished HTML away from the Markdown parser. This hook gives plain MkDocs the same shortcut.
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


def python(checkout, folder, *command, **options):
    """Compiled templates are kept in the temporary folder, which here is one within the project's."""
    (folder / "tmp").mkdir(exist_ok=True)
    environment = os.environ | {"PYTHONPATH": str(checkout / "generator"), "TMPDIR": str(folder / "tmp")}
    return subprocess.Popen([sys.executable, "-m", *command], cwd=folder, env=environment, **options)


def build(checkout, folder, *options, emptied=("site", "tmp")):
    """Return the seconds and peak megabytes of a build."""
    for name in emptied:
        shutil.rmtree(folder / name, ignore_errors=True)
    started = time.perf_counter()
    _, status, usage = os.wait4(python(checkout, folder, "mkdocs", "build", "-q", *options).pid, 0)
    if status:
        sys.exit(f"The build in {folder} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def compare_builds(checkouts, folder, turns):
    """The baseline is MkDocs without the plugin, given the same pages ready made."""
    export = python(REPOSITORY, folder, "storybible", "export", "plain", "--json", stdout=subprocess.PIPE)
    nav = json.dumps(["index.md", *json.loads(export.communicate()[0])["nav"]])
    (folder / "shortcut.py").write_text(SHORTCUT)
    (folder / "plain.yml").write_text(f"{THEME}docs_dir: plain\nhooks: [shortcut.py]\nnav: {nav}\n")
    cold, warm, alone = {name: [] for name in checkouts}, {name: [] for name in checkouts}, []
    for _ in range(turns):
        for name, checkout in checkouts.items():
            cold[name].append(build(checkout, folder))
            warm[name].append(build(checkout, folder, emptied=["site"]))
        alone.append(build(REPOSITORY, folder, "-f", "plain.yml"))
    report("A build, with the templates still to compile", cold | {"MkDocs alone": alone})
    report("A build, with them compiled", warm)
    print(f"    at most {max(megabytes for _, megabytes in cold[OURS]):.0f} MB")


def get(url):
    with urlopen(url) as reply:
        return reply.read().decode()


@contextmanager
def serving(checkout, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    server = python(checkout, folder, "mkdocs", "serve", "-q", "-a", address)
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
    time.sleep(1 + random.random())  # A save may come at any moment of a watcher's cycle.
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


def compare_edits(checkouts, folder, file, passage, turns):
    copies = {name: folder.with_name(f"{folder.name}-{n}") for n, name in enumerate(checkouts)}
    runs = {name: [] for name in checkouts}
    with ExitStack() as stack:
        urls = {
            name: stack.enter_context(serving(checkouts[name], shutil.copytree(folder, copy)))
            for name, copy in copies.items()
        }
        for turn in range(turns):
            for name, url in urls.items():
                runs[name].append(edit(url, copies[name] / file, passage, turn))
    report("An edit", runs)
    print(f"    every other page and the search index: {median(whole for _, whole in runs[OURS]):.2f} s")


def report(what, runs):
    """`runs` has each contender's results by turn, with the seconds first in each."""
    seconds = {name: [result[0] for result in results] for name, results in runs.items()}
    ours = seconds.pop(OURS)
    print(f"  {what}: {median(ours):.2f} s")
    for name, theirs in seconds.items():
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        print(
            f"    {name}: {median(theirs):.2f} s; ours takes {median(ratios):.2f} times as long "
            f"(from {min(ratios):.2f} to {max(ratios):.2f})"
        )


def compare_endings(scratch, sizes, turns):
    for endings in sizes:
        write_made_up(scratch / f"{endings}", 2 * endings, chain_with_endings)
    runs = [[build(REPOSITORY, scratch / f"{endings}")[0] for endings in sizes] for _ in range(turns)]
    few, many = map(median, zip(*runs, strict=True))
    print(f"  {few:.2f} s and {many:.2f} s: {median(more / less for less, more in runs):.1f} times the time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["real", "large", "endings", "book"])
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--against", metavar="REVISION")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch, checkouts = Path(temporary), {OURS: REPOSITORY}
        if revision := arguments.against:
            subprocess.run(
                ["git", "archive", "-o", scratch / "other.zip", revision], cwd=REPOSITORY, check=True
            )
            shutil.unpack_archive(scratch / "other.zip", scratch / "other")
            checkouts[revision] = scratch / "other"
        for checkout in checkouts.values():
            compileall.compile_dir(checkout / "generator", quiet=1)  # As pip does when it installs.
        if "real" in arguments.parts:
            print("The real story")
            write_real(scratch / "real", Path(os.environ["STORYBIBLE_CORPUS"]))
            compare_edits(checkouts, scratch / "real", "story/Start.twee", "Start", arguments.turns)
            compare_builds(checkouts, scratch / "real", arguments.turns)
        if "large" in arguments.parts:
            print(f"{LARGE} passages")
            write_made_up(scratch / "large", LARGE)
            compare_edits(checkouts, scratch / "large", "story.twee", f"P{LARGE // 2}", arguments.turns)
            compare_builds(checkouts, scratch / "large", arguments.turns)
        for few in FEW_ENDINGS if "endings" in arguments.parts else ():
            print(f"A chain with {few} and with {10 * few} endings")
            compare_endings(scratch, (few, 10 * few), arguments.turns)
        for words in BOOKS if "book" in arguments.parts else ():
            write_book(scratch / f"book-{words}", words)
            runs = [build(REPOSITORY, scratch / f"book-{words}") for _ in range(arguments.turns)]
            seconds, megabytes = map(median, zip(*runs, strict=True))
            print(f"A book of {words:,} words: {seconds:.1f} s and {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
