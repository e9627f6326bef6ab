"""A model settles the doubtful names, once."""

import pytest

from extractions import FILE
from readings import asked, noting

JOIN = "Margaret ran. Margaret hid. Margaret slept. Peggy crossed the yard."


def names(site):
    return {each["name"]: each for each in site.json("inspect")["names"]}


@pytest.mark.parametrize(("answer", "aliases"), [("Yes", ["Peggy"]), ("No", [])])
def test_a_doubtful_join_is_asked_about_once(site, stand_in, answer, aliases):
    site.write(FILE, f":: Start\n{JOIN}\n[[Mill]]\n:: Mill\nIt rained.")
    stand_in.answer = noting(same=answer)
    site.run("extract")
    assert names(site)["Margaret"]["aliases"] == aliases
    site.write(FILE, f":: Start\n{JOIN}\n[[Mill]]\n:: Mill\nIt snowed.")
    site.run("extract")
    assert len(asked(stand_in, "same")) == 1
    assert names(site)["Margaret"]["aliases"] == aliases


def test_a_join_that_was_read_in_a_spoiler_is_not_published(site, stand_in):
    start = f"Margaret ran. {'It rained. ' * 60}Peggy crossed the yard."
    site.write(FILE, f":: Start\n{start}\n[[Mill]]\n:: Mill [spoiler]\n{JOIN}")
    stand_in.answer = noting(same="Yes")
    site.run("extract")
    assert "Also called Peggy" in site.build().text("characters/margaret")
    assert "Also called" not in site.build(audience="reader").text("characters/margaret")


@pytest.mark.parametrize(("answer", "kinds"), [("Location", ["place"]), ("Thing", [])])
def test_a_doubtful_name_is_asked_about_once_however_often_it_is_used(site, stand_in, answer, kinds):
    site.write(FILE, ":: Start\nHe cut some Quenby cheese.\n[[Mill]]\n:: Mill\nThey sell cheap Quenby lamps.")
    assert names(site) == {}
    stand_in.answer = noting(kind=answer)
    site.run("extract")
    assert [each["kind"] for each in names(site).values()] == kinds
    assert len(asked(stand_in, "kind")) == 1
