"""Edits elsewhere in a story do not scan a passage again, and never change what an earlier read returned."""

import pytest

from storybible import memo
from storybible.formats.loader import read_story
from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.story.script.ir import Call, nodes_in

START = ":: Start\n<<if $lit>>[[Cellar]]<</if>>\n<<sett $lit to true>>\n"
CELLAR = ":: Cellar\nDark.\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Return a function that reads a version of a story, and gives it with the names of the passages scanned."""
    scanned, finish = [], PassageBuilder.finish
    monkeypatch.setattr(PassageBuilder, "finish", lambda out: scanned.append(out.raw.name) or finish(out))

    def read(text):
        memo.evict_unused()
        scanned.clear()
        (tmp_path / "story.twee").write_text(text, encoding="utf-8")
        return read_story([tmp_path / "story.twee"], "sugarcube"), set(scanned)

    return read


def lines(story):
    return [node.line for node in nodes_in(story.passages["Start"].script) if node.line]


def is_call_needed(story):
    return next(node for node in story.passages["Start"].script if isinstance(node, Call)).is_needed


def test_a_passage_that_moves_is_not_scanned_again(read):
    first, _ = read(START + CELLAR)
    before = lines(first)
    read(START + CELLAR)
    moved, scanned = read(":: Preface\nOnce.\n" + START + CELLAR)
    assert scanned == {"Preface"}
    assert lines(moved) == [line + 2 for line in before]
    assert lines(first) == before


def test_defining_a_misspelt_macro_leaves_the_earlier_story_alone(read):
    misspelt, _ = read(START + CELLAR)
    defined, _ = read(START + CELLAR + ':: Code [widget]\n<<widget "sett">><</widget>>')
    assert (is_call_needed(misspelt), is_call_needed(defined)) == (False, True)
