"""An author's own templates: what the manual promises them, and what they are told when one no longer works."""

import re

import pytest
from mkdocs.exceptions import Abort

import small_story
from sites import REPOSITORY

MANUAL = (REPOSITORY / "site_src/manual/templates.md").read_text(encoding="utf-8")
PAGES = {
    "bible/overview.md": "",
    "bible/entity.md": "characters/wenna",
    "parts/card.html": "characters",
    "bible/passage.md": "passages/start",
}
# What each listed value prints, as a pattern; a pair differs between the author's edition and the readers'.
EXPECTED = {
    "site.for_readers": ("False", "True"),
    'site.html.entity_link("Wenna")': r'<a href="[^"]*">Wenna</a>',
    'site.html.passage_link("Start")': r'<a href="[^"]*">Start</a>',
    'site.told("Start")': ("", ' data-told="f"'),
    "site.told()": ("", ' data-told="0"'),
    "title": "The Orchard",
    "entity.name": "Wenna",
    "entity.aliases": ".*'Old Wenna'.*",
    "entity.kind": "character",
    "entity.passages": ".*'Start', 'Dawn'.*",
    "passage.name": "Start",
    "passage.words": r"\d\d",
    "prose": ".*was a beekeeper.*",
    "facts": r".*Wenna is a beekeeper\..*",
    "fact.statement": r"Wenna is a beekeeper\.",
    "site.html.fact(fact)": r"<li.*Wenna is a beekeeper\..*<blockquote.*Wenna was a beekeeper.*</li>",
}


def listed_values():
    """Yield each value in the manual's table, with each template that is said to have it."""
    for where, values in re.findall(r"^\| (.*?) \| (`.*?`) \|", MANUAL, re.M):
        templates = re.findall(r"`(.*?)`", where)
        if where.startswith("Each"):
            templates = ["bible/entity.md", "bible/passage.md"]
        yield from ((t, value) for t in templates or PAGES for value in re.findall(r"`(.*?)`", values))


@pytest.mark.parametrize("audience", ["author", "reader"])
def test_every_value_that_the_manual_lists_is_there(site, audience):
    listed = list(listed_values())
    assert {value for _, value in listed} == set(EXPECTED)
    for name in PAGES:
        body = "{% for fact in (facts if facts is defined else [none]) %}<div>"
        body += "".join(f"«{n}»{{{{ {value} }}}}«»" for n, (t, value) in enumerate(listed) if t == name)
        site.write(f"mine/{name}", body + "</div>{% endfor %}")
    small_story.write(site, canon="names: {Wenna: {aliases: [Old Wenna]}}")
    site.build(templates="mine", audience=audience)
    for number, (name, value) in enumerate(listed):
        printed = re.findall(f"«{number}»(.*?)«»", site.html(PAGES[name]), re.S)
        expected = EXPECTED[value]
        pattern = expected if isinstance(expected, str) else expected[audience == "reader"]
        assert any(re.fullmatch(pattern, text, re.S) for text in printed), (name, value, printed)


def test_the_manuals_example_builds_and_is_escaped(site):
    site.write("mine/bible/entity.md", re.search(r"```jinja\n(.*?)```", MANUAL, re.S)[1])
    statement = "Wenna is a <b>*beekeeper*</b>."
    small_story.write(site, [small_story.FACTS[0] | {"fact": statement}]).build(templates="mine")
    assert f"Wenna is a character. {statement}" in site.text("characters/wenna")


def test_stylesheets_and_scripts_are_added_or_replaced_by_name(site):
    for name in ("css/yours.css", "css/map.css", "js/yours.js"):
        site.write(f"mine/{name}", f"/* my {name} */")
    small_story.write(site).build(templates="mine")
    css, js = ((site.out / f"bible/story-bible.{end}").read_text(encoding="utf-8") for end in ("css", "js"))
    assert re.findall(r"/\* my (\S+)", css + js) == ["css/map.css", "css/yours.css", "js/yours.js"]
    assert (".sb-card" in css, ".sb-map-key" in css, "storyBibleMap" in js) == (True, False, True)


def edited(name, old, new):
    source = (REPOSITORY / "templates" / name).read_text(encoding="utf-8")
    assert old in source
    return source.replace(old, new)


ENTITY, LINKS, FACTS = "bible/entity.md", "parts/links.html", "parts/facts.html"
IMPORT = '{% import "parts/links.html" as links %}\n'
FAULTS = {
    "a value": (ENTITY, "\n{{ first_words }}", 2, "“first_words”"),
    "a value that is only tested": (ENTITY, "\n{% if companions %}Some{% endif %}", 2, "“companions”"),
    "a value in a loop": (ENTITY, "\n{% for tie in ties %}{{ tie }}{% endfor %}", 2, "“ties”"),
    "a value given to our macro": (ENTITY, IMPORT + "{{ links.quote(gone, 'Start') }}", 2, "“gone”"),
    "a method of the site": (ENTITY, "\n{{ site.apart_from_endings([]) }}", 2, "“apart_from_endings”"),
    "a macro": (ENTITY, IMPORT + "{{ links.route([]) }}", 2, "“route”"),
    "an imported macro": (
        ENTITY,
        '{% from "parts/links.html" import route %}\n{{ route([]) }}',
        2,
        "“route”",
    ),
    "an imported file": (ENTITY, '\n{% import "parts/pieces.html" as pieces %}', 2, "“parts/pieces.html”"),
    "a parent file": (ENTITY, '{% extends "bible/base.md" %}', 1, "“bible/base.md”"),
    "a filter": (ENTITY, "\n{{ entity.name | gone }}", 2, "gone"),
    "a value of the wrong type": (ENTITY, "\n{{ site.html.fact(entity) }}", 2, "cannot be used"),
    "a copy that includes itself": (ENTITY, '{% include "bible/entity.md" %}', 1, "cannot be used"),
    "a value in a macro that we call": (
        FACTS,
        "{% macro leading(facts, most) %}\n{{ gone }}{% endmacro %}",
        2,
        "“gone”",
    ),
    "a macro that our templates call": (LINKS, edited(LINKS, "macro reach(", "macro far("), None, "“reach”"),
    "a macro that our code calls": (LINKS, edited(LINKS, "macro to(", "macro at("), None, "“to”"),
    "a macro's arguments": (FACTS, "\n{% macro leading(facts) %}{% endmacro %}", 2, "“leading”"),
    "a macro's caller": (
        "parts/edition.html",
        edited("parts/edition.html", "{{ caller() }}{% endif %}{% endmacro", "{% endif %}{% endmacro"),
        4,
        "“author”",
    ),
    "an encoding": (ENTITY, "Café".encode("cp1252"), None, "UTF-8"),
    "a stylesheet's encoding": ("css/yours.css", "/* Café */".encode("cp1252"), None, "UTF-8"),
}


@pytest.mark.parametrize(("name", "source", "line", "subject"), FAULTS.values(), ids=FAULTS)
def test_a_fault_names_the_authors_file_and_line(site, name, source, line, subject):
    small_story.write(site).write(f"mine/{name}", source)
    site.configure(templates="mine")
    result = site.run("export", "out")
    message = " ".join(result.output.split())
    assert result.exit_code
    assert not (site.root / "out").exists()
    assert f"mine/{name}{f', line {line}' if line else ''}: " in message
    assert subject in message


def test_a_build_stops_and_says_which_template_to_copy_again(site, caplog):
    small_story.write(site).write(f"mine/{ENTITY}", "{{ first_words }}")
    with pytest.raises(Abort):
        site.build(templates="mine")
    assert f"mine/{ENTITY}, line 1" in caplog.text
    assert f"templates/{ENTITY} again" in caplog.text
    assert "Traceback" not in caplog.text
