"""The files that an author had at the first release still build.

`fixtures/first-release/` is never edited. `built.json` in it lists what that release made of the rest.
"""

import json
import shutil

from sites import REPOSITORY

RELEASE = REPOSITORY / "tests/fixtures/first-release"
BUILT = json.loads((RELEASE / "built.json").read_text(encoding="utf-8"))


def test_every_fact_and_address_is_still_there(site):
    shutil.copytree(RELEASE, site.root, dirs_exist_ok=True)
    site.build()
    assert [address for address in BUILT["addresses"] if not (site.out / address).is_file()] == []
    pages = {page: site.text(page) for page in BUILT["facts"]}
    assert [fact for page, facts in BUILT["facts"].items() for fact in facts if fact not in pages[page]] == []
    assert site.broken_links() == []


def test_it_builds_for_readers_too(site):
    shutil.copytree(RELEASE, site.root, dirs_exist_ok=True)
    assert "apprentice" in site.build(audience="reader").text("characters/maren-holt")
    assert site.broken_links() == []
