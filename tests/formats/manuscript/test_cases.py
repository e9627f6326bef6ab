"""Small manuscripts, each of which stands for a kind of file that writers' tools have misread."""

import json
from pathlib import Path

import pytest

from storybible.formats.loader import read_story
from storybible.text.words import words

HERE = Path(__file__).parent
CASES, WORD_CASES = (
    json.loads((HERE / name).read_text(encoding="utf-8")) for name in ("cases.json", "word/expected.json")
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_folder(site, case):
    for name, text in case["files"].items():
        site.write(f"story/{name}", text)
    report = site.json("inspect")
    counts = {passage["name"]: passage["words"] for passage in report["passages"]}
    pages = {each: name["name"] for name in report["names"] for each in (name["name"], *name["aliases"])}
    found = {
        "passages": list(counts),
        "order": report["default_route"],
        "chapters": len(counts),
        "endings": report["endings"],
        "total_words": sum(counts.values()),
        "words": {name: counts.get(name) for name in case.get("words", ())},
        "names": sorted(name["name"] for name in report["names"]),
        "kinds": {n["name"]: n["kind"] for n in report["names"] if n["name"] in case.get("kinds", ())},
    }
    assert {key: found[key] for key in found if key in case} == {
        key: case[key] for key in found if key in case
    }
    assert {finding["code"] for finding in report["findings"]}.isdisjoint(case.get("absent", ()))
    assert {*pages, *(each["name"] for each in report["candidates"])}.isdisjoint(case.get("no_names", ()))
    for one, other in case.get("same", ()):
        assert pages[one] == pages[other]
    for passage, right in case.get("reach", {}).items():
        assert right["always_after"] in site.json("reach", passage)["always_after"]


@pytest.mark.parametrize("name", WORD_CASES)
def test_a_word_document(site, name):
    case, file = WORD_CASES[name], site.write(f"story/{name}", (HERE / "word" / name).read_bytes())
    report = site.json("inspect")
    read = {title: set(words(passage.prose)) for title, passage in read_story([file]).passages.items()}
    assert report["default_route"] == case["chapters"]
    assert sorted(each["name"] for each in report["names"]) == case["names"]
    for title, told in read.items():
        assert told >= {word.lower() for word in case["must"][title]}
        assert told.isdisjoint(word.lower() for word in case["must_not"])
