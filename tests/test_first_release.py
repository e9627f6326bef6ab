"""What an author had at the first release: its example, the files that it stored, and its templates.

`fixtures/first-release/` is never edited. `built.json` in it lists what that release made of the rest.
"""

import json
import shutil

import pytest

from sites import REPOSITORY

RELEASE = REPOSITORY / "tests/fixtures/first-release"
BUILT = json.loads((RELEASE / "built.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("templates", [None, "templates"], ids=["our templates", "its templates"])
def test_every_fact_and_address_is_still_there(site, templates):
    shutil.copytree(RELEASE, site.root, dirs_exist_ok=True)
    entity = site.root / "templates/bible/entity.md"
    entity.write_text(entity.read_text(encoding="utf-8") + "\n\nMy own copy.", encoding="utf-8")
    site.build(templates=templates)
    assert [address for address in BUILT["addresses"] if not (site.out / address).is_file()] == []
    pages = {page: site.text(page) for page in BUILT["facts"]}
    assert [fact for page, facts in BUILT["facts"].items() for fact in facts if fact not in pages[page]] == []
    assert ("My own copy." in site.text("characters/maren-holt")) == bool(templates)
    assert site.broken_links() == []


@pytest.mark.parametrize("audience", ["author", "reader"])
@pytest.mark.parametrize("kept", [True, False], ids=["its shared parts", "all but its shared parts"])
def test_its_templates_work_among_ours(site, kept, audience):
    shutil.copytree(RELEASE, site.root, dirs_exist_ok=True)
    for path in [path for path in (site.root / "templates").iterdir() if (path.name == "parts") != kept]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    site.build(templates="templates", audience=audience)
    assert "apprentice" in site.text("characters/maren-holt")
    # Its facts have no anchors for a profile's footnotes to lead to.
    assert [link for _, link in site.broken_links() if not link.startswith("#fact-")] == []
