"""After an edit, the caches give the same results as a cold load, line numbers included."""

import random
import re

import pytest

from random_stories import FORMATS, random_story, written
from storybible import memo
from storybible.bible.canon import Canon
from storybible.formats.loader import read_story
from storybible.story.skeleton import skeleton_of
from storybible.structure.findings import structure_findings

OPENING = re.compile(r"^(?::: (?!Story).*|=+ \w+.*|---)\n", re.M)


def reading(file):
    story = read_story([file])
    routes = Canon().routes_of(story)
    skeleton, nodes = skeleton_of(story)
    ways = [(routes.count([name]), routes.links_out(name), routes.steps_to(name)) for name in story.passages]
    lines = [getattr(node, "line", None) for node in nodes]
    return (story, skeleton, lines, structure_findings(story, routes), routes.endings, ways), routes


def with_more_prose(text, chance):
    at = chance.choice(list(OPENING.finditer(text))).end()
    return text[:at] + "It rained.\n" * chance.randint(1, 3) + text[at:]


def assert_warm_equals_cold(file, versions):
    def readings(evictions):
        for text in versions:
            file.write_text(text, encoding="utf-8")
            for _ in range(evictions):
                memo.evict_unused()
            yield reading(file)

    fresh = [answers for answers, _ in readings(evictions=2)]  # An entry survives only one.
    kept = list(readings(evictions=1))
    assert [answers for answers, _ in kept] == fresh
    return [routes for _, routes in kept]


@pytest.mark.parametrize("format", FORMATS)
def test_random_stories_read_the_same_after_edits(tmp_path, format):
    chance, reused = random.Random(format), 0
    for seed in range(12):
        (name, first), (_, other) = (written(random_story(each), format) for each in (seed, seed + 100))
        second = with_more_prose(first, chance)
        versions = [first, second, first, other, with_more_prose(second, chance)]
        routes = assert_warm_equals_cold(tmp_path / name, versions)
        reused += routes[0].play is routes[1].play
    assert reused > 6


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            ":: Start\n<<sett $a to 1>>[[B]]\n:: B\nEnd.",
            ":: Start\n<<sett $a to 1>>[[B]]\n:: B\nEnd.\n:: sett\nOh.",
        ),
        (":: Start\n[[$door]] <<set $a to 1>>", ":: Start\n[[$door]] <<set $a to 1>>\n:: $door\nOpen."),
        (
            ":: Start\n<<set $n to 'Odo'>>[[B]]\n:: B\nHi $n.",
            ":: Start\n<<set $n to 'Ilse'>>[[B]]\n:: B\nHi $n.",
        ),
        (
            ":: Start\n[[B]]\n:: B\nLater. [[Start]] [[C]]\n:: C\nTODO",
            ":: Start\n[[B]]\n:: B\nLater. [[Start]] [[C]]\n:: C\nDone.",
        ),
    ],
    ids=["a macro is defined", "a name becomes a passage's", "a printed text changes", "a stub is written"],
)
def test_an_edit_to_one_passage_reaches_the_others(tmp_path, before, after):
    assert_warm_equals_cold(tmp_path / "story.twee", [before, after, before])


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("story.twee", ":: Start\nDusk.\n<<set $n to 1>><<if $n gt 2>>Many.<</if>>", "never-shown"),
        (
            "story.twee",
            ':: Start\nDusk.\n<<set $n to 1>><<if $n is 2>><<goto "B">><</if>>[[B]]\n:: B\nOver.',
            "impossible-value",
        ),
        ("story.ink", "-> quay\n== quay\nDusk.\n* Wait\n  Nobody comes.\n* Go\n  -> END\n", "stuck"),
    ],
)
def test_more_prose_moves_a_finding_without_a_replay(tmp_path, name, text, code):
    def read(text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        memo.evict_unused()
        story = read_story([tmp_path / name])
        return story, Canon().routes_of(story)

    story, routes = read(text)
    [before] = structure_findings(story, routes)
    edited, new_routes = read(text.replace("Dusk.", "Dusk.\nIt rained.\nIt stopped."))
    [after] = structure_findings(edited, new_routes)
    assert new_routes.play is routes.play
    assert (before.kind.code, after.kind.code, after.line) == (code, code, before.line + 2)
    assert structure_findings(story, routes) == [before]
