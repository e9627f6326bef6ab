"""Nothing typed in a YAML file is dropped in silence."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import small_story
from runs import OUTLINE
from storybible.files.yaml_loader import DataLoader, load_yaml

PIECES = st.lists(
    st.sampled_from(["Day 5", "20:00", "é 東京", "it's", "null", "7", "true", "a-b"]), max_size=4
)


@given(values=st.lists(PIECES, min_size=1, max_size=4), end=st.sampled_from(["", " ", ",", ",\n "]))
def test_values_between_braces_read_as_typed(values, end):
    typed = {f"key{number}": ", ".join(["Once", *pieces]) for number, pieces in enumerate(values)}
    text = ", ".join(f"{key}: {value}" for key, value in typed.items())
    assert load_yaml(f"- {{{text}, blank: {end}}}", Path(), DataLoader) == [typed | {"blank": None}]
    assert load_yaml(f"{{{text}{end}}}", Path(), DataLoader) == typed


def test_a_list_of_bare_keys_stays_one():
    assert load_yaml("{ann, bo}", Path(), DataLoader) == {"ann": None, "bo": None}


def test_a_canon_summary_keeps_its_commas(site):
    small_story.write(site, canon="names:\n  Wenna: {summary: Old, stubborn, kind}").build()
    assert "Old, stubborn, kind" in site.text("characters/wenna")


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("canon.yml", 'names:\n  Wenna: {summary: "Old", stubborn}', "stubborn"),
        ("canon.yml", "ignore: [Piran]\nspoliers:", "spoliers"),
        ("simulations/mill.arcs.yml", 'arcs:\n  - {title: "Bread", salt, events: [bread]}', "salt"),
    ],
)
def test_a_key_that_does_not_belong_is_refused_even_with_no_value(site, caplog, name, text, key):
    small_story.write(site).write("simulations/mill.yml", OUTLINE.read_text())
    site.write(name, text)
    site.build(strict=False)
    assert f"{name}, line 2" in caplog.text
    assert f"{key} is not a key that belongs here" in caplog.text


def test_a_misspelt_key_in_front_matter_is_a_finding(site):
    site.write("story/one.md", "---\nauthor: Me\ntensoin: 7\n---\nIt rained.")
    [finding] = site.json("check")["findings"]
    assert (finding["code"], finding["subjects"][0], finding["line"]) == ("misspelt-key", "tensoin", 3)
    assert "“tension”?" in finding["message"]
