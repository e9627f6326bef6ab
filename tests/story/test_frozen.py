"""Code frozen into a cache key, and thawed again."""

import pytest

from random_stories import FORMATS, random_story, written
from storybible.formats.loader import read_story
from storybible.story.script.frozen import freeze, thaw
from storybible.story.script.ir import ALWAYS, Assign, Branch, Constant, Variable, operation
from storybible.story.skeleton import skeleton_of


@pytest.mark.parametrize("format", FORMATS)
def test_thawed_code_freezes_to_the_same_key(site, format):
    skeleton, nodes = skeleton_of(read_story([site.write(*written(random_story(1), format))]))
    root, copies = thaw(skeleton.code)
    assert freeze(root) == (skeleton.code, copies)
    assert set(copies) & set(nodes) == {ALWAYS}
    assert not any(getattr(node, "line", 0) for node in copies)


def test_shared_nodes_stay_shared():
    gold = Variable("$gold", line=3)
    [branch], _ = thaw(freeze([Branch(ALWAYS, [Assign(gold, operation("+", gold, Constant(1)))])])[0])
    assert branch.test is ALWAYS
    assert branch.body[0].target is branch.body[0].value.operands[0]


def test_values_that_are_equal_but_behave_differently_are_different_keys():
    assert len({freeze([Constant(value)])[0] for value in (1, 1.0, "1", (1,), (1.0,))}) == 5


def test_code_may_nest_deeper_than_python_recurses():
    node = Constant(1)
    for _ in range(5000):
        node = operation("not", node)
    assert len(thaw(freeze([node])[0])[1]) == len(freeze([node])[1]) > 5000
