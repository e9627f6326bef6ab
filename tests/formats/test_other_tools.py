"""Projects that we cannot read are known for what they are."""

import pytest

SCENE = "You wake on the barge.\n\n*choice\n  #Row\n    *goto weir\n*label weir\n*finish\n" * 9
PROJECTS = {
    "ChoiceScript": {
        "scenes/startup.txt": "*title Mill\n*scene_list\n  startup\n  1\n",
        "scenes/1.txt": SCENE,
    },
    "Ren'Py": {"game/script.rpy": 'label start:\n    "Hello."\n' * 9},
    "novelWriter": {"nwProject.nwx": "<novelWriterXML/>", "content/a1.nwd": "### Scene\n\nRain.\n" * 9},
    "Manuskript": {"Mill/MANUSKRIPT": "1", "Mill/outline/0-Chapter_1.md": "title: Chapter 1\n\nRain."},
    "Fountain": {"mill.fountain": "INT. MILL - DAY\n\nODO\nHello.\n" * 9},
}


@pytest.mark.parametrize("tool", PROJECTS)
def test_it_is_named_with_what_to_do_and_a_stray_text_is_not_taken_for_it(site, tool):
    for name, text in {**PROJECTS[tool], **({} if tool == "Manuskript" else {"log.txt": "Started."})}.items():
        site.write(name, text)
    said = " ".join((result := site.run("init")).output.split())
    assert (result.exit_code, tool in said, "name that file instead" in said) == (2, True, True)


@pytest.mark.parametrize("tool", PROJECTS)
def test_an_export_beside_it_is_read(site, tool):
    for name, text in {**PROJECTS[tool], "book.md": "The river rose all night. " * 50}.items():
        site.write(f"story/{name}", text)
    report = site.json("inspect")
    assert (report["default_route"], tool in report["findings"][0]["message"]) == (["book"], True)


def test_emphasis_is_no_command(site):
    site.write("story/1.txt", "*set free*\n\n*choice*\n\n*label me* she said.")
    assert site.json("inspect")["default_route"] == ["1"]
