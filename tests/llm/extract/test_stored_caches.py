"""Caches that `extract` finds already there: damaged, merged, older or committed."""

import json
import shutil
from contextlib import suppress

import pytest

from comparisons import CACHE, commit
from extractions import FORD, MILL, QUAY, counts, entries, facts
from ollama_servers import Raw
from sites import EXAMPLE, REPOSITORY
from storybible.files.git import GitError, git


@pytest.mark.parametrize(
    "content", ['{"passage_extractions": {"Start', '{"meta": {"format_version": 4}}', "[]"]
)
def test_a_damaged_or_newer_cache_is_never_overwritten(site, model, content):
    site.write(CACHE, content)
    result = site.run("extract", "--full")
    assert (result.exit_code, CACHE in result.stderr) == (2, True)
    assert (site.root / CACHE).read_text() == content


def test_two_authors_extractions_are_merged(site, model, extracted):
    site.write(".gitignore", ".*.lock")
    commit(site)
    for branch, text in (("one", "Marrec kept bees."), ("two", "Marrec kept goats.")):
        git(site.root, "checkout", "-b", branch, "HEAD~" if branch == "two" else "HEAD")
        site.write(f"story/{branch}.twee", f":: Weir {branch}\n{text}")
        site.run("extract")
        commit(site)
    with suppress(GitError):
        git(site.root, "-c", "user.name=A", "-c", "user.email=a@example.org", "merge", "one")
    assert "<<<<<<<" in (site.root / CACHE).read_text()
    assert counts(site) == (0, 5, 0)
    assert facts(site)["Weir one"] + facts(site)["Weir two"] == ["Marrec kept bees.", "Marrec kept goats."]


@pytest.mark.parametrize("name", "ABCDEFGHI")
def test_an_older_cache_is_imported_and_kept(site, model, corpus, name):
    old = (corpus / f"nanowrimo/caches/{name}.json").read_text(encoding="utf-8")
    site.write(CACHE, old)
    model.answer = lambda request: Raw({}, 404)
    result = site.json("extract", "--story", corpus / "nanowrimo/story")
    imported, kept, replaced, gone = (
        int(w.replace(",", "")) for w in result["notes"][0].split() if w[0].isdigit()
    )
    assert kept == sum(len(e["facts"]) + len(e.get("set_aside", [])) for e in entries(site).values())
    assert imported == kept + replaced + gone
    assert json.loads(
        (site.root / "story-bible-cache.legacy.json").read_text(encoding="utf-8")
    ) == json.loads(old)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_released_format_still_opens(site, version):
    site.build(cache=REPOSITORY / f"tests/fixtures/cache-v{version}.json")
    assert all(fact in site.text("characters/ysolde") for fact in (MILL, FORD))
    assert "Marrec was a pirate" in site.text("set-aside")


def test_the_first_formats_facts_stay_until_their_passage_is_read_again(site, model):
    first = REPOSITORY / "tests/fixtures/first-release"
    shutil.rmtree(site.root / "story")
    shutil.copytree(first / "story", site.root / "story")
    shutil.copy(first / CACHE, site.root)
    before = entries(site)
    site.write("story/more.twee", f":: Quay\n{QUAY}")
    assert counts(site) == (1, 21, 0)
    assert {name: entries(site)[name] for name in before} == before
    assert json.loads((site.root / CACHE).read_text(encoding="utf-8"))["meta"]["format_version"] == 3


def test_the_examples_cache_is_current_and_as_the_command_left_it(site, dead_host):
    cache = shutil.copy(EXAMPLE["cache"], site.root)
    site.configure(**EXAMPLE | {"cache": cache})
    assert counts(site, "--host", dead_host) == (0, 22, 0)
    assert (site.root / CACHE).read_bytes() == EXAMPLE["cache"].read_bytes()
