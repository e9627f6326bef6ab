"""Small stories with known casts, through the real commands."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

CASES = yaml.safe_load(Path(__file__).with_name("cast_cases.yml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(site, case):
    for name, text in case["files"].items():
        site.write(f"story/{name}", text)
    report = site.json("inspect")
    pages = {spelling: each for each in report["names"] for spelling in (each["name"], *each["aliases"])}
    codes = {finding["code"] for finding in report["findings"]}
    if "names" in case:
        assert sorted(each["name"] for each in report["names"]) == sorted(case["names"])
    if "lines" in case:
        assert Counter(line["speaker"] for line in site.json("lines")["lines"]) == case["lines"]
    assert all(pages[one] is pages[other] for one, other in case.get("same", ()))
    assert not any(pages[one] is pages[other] for one, other in case.get("apart", ()))
    assert {name: pages[name]["kind"] for name in case.get("kinds", ())} == case.get("kinds", {})
    assert pages.keys().isdisjoint(case.get("no_names", ()))
    assert codes.issuperset(case.get("present", ()))
    assert codes.isdisjoint(case.get("absent", ()))
