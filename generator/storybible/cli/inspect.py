from collections import Counter
from typing import Any

import click

from storybible.bible.model import Bible
from storybible.cli.file_lists import left_lines, structure_lines
from storybible.cli.options import (
    format_option,
    json_option,
    require_passage,
    require_story,
    settings_options,
    with_format,
)
from storybible.cli.output import StoryBibleCommand, print_json, say
from storybible.errors import has_paragraphs, shown_path
from storybible.findings.model import Finding
from storybible.formats.registry import is_linear
from storybible.names.model import Kind
from storybible.play.play import Reachability
from storybible.project import load_sound_project
from storybible.review.findings import all_findings
from storybible.review.formatting import place
from storybible.routes.queries import ROUTES_BY_LINKS, STEERED_BY_A_GAME, Routes
from storybible.settings import Settings
from storybible.story.model import Link, Role, Story
from storybible.story.variables import story_variables
from storybible.wording import counted, digits, listed, number, share

MAX_LISTED = 40
_HEADINGS = {Kind.CHARACTER: "People", Kind.PLACE: "Places", Kind.THING: "Things"}


@click.command("inspect", cls=StoryBibleCommand)
@settings_options
@format_option
@click.option("--passage", metavar="NAME", help="Show one passage's links, and what the reader knows there.")
@json_option
def command(settings: Settings, format: str | None, passage: str | None, as_json: bool) -> None:
    """Show the story's routes, endings, names and faults. Needs no model."""
    require_story(settings)
    project = load_sound_project(with_format(settings, format))
    story, routes, bible = project.story, project.routes, project.bible
    assert story is not None
    assert routes is not None
    if passage is not None:
        require_passage(passage, story.passages)
    if as_json:
        detail = {} if passage is None else {"passage": _passage_json(routes, passage)}
        print_json(_story_json(story, routes, bible, all_findings(project)) | detail)
    elif passage is None:
        _show_story(story, routes, bible)
        _section("How it was divided", list(structure_lines(story)))
        _section("Your notes", [f"{name}: {shown_path(own[0].file)}" for name, own in bible.notes.items()])
        _section("Left out", list(left_lines(story.left_out, {p.file for p in story.passages.values()})))
        lines = [f"{place(f)}{': ' * bool(f.file)}{f.message} [{f.kind.code}]" for f in all_findings(project)]
        _section("To look at", lines or ["Nothing."])
    else:
        _show_passage(story, routes, bible, passage)


def _links(story: Story, routes: Routes, name: str) -> list[Link]:
    """Return the links as written, broken ones too, and then those that the canon file declares."""
    return list(dict.fromkeys((*story.passages[name].links, *routes.links_out(name))))


def _story_json(story: Story, routes: Routes, bible: Bible, findings: list[Finding]) -> dict[str, Any]:
    return {
        "title": story.title,
        "format": story.format,
        "start": routes.starts[0] if routes.starts else None,
        "entries": list(routes.entries),
        "routes": digits(routes.total),
        "has_loops": routes.has_loops,
        "is_complete": routes.is_complete,
        "follows_state": routes.follows_state,
        "endings": list(routes.endings),
        "default_route": list(routes.default_route),
        "passages": [
            {
                "name": name,
                "words": passage.words,
                "file": shown_path(passage.file),
                "line": passage.line,
                "book": passage.book or None,
                "part": passage.part or None,
                "reachable": routes.answer(name) is not Reachability.NO,
                "reach": routes.answer(name).value,
                "links": [
                    {
                        "target": link.target,
                        "kind": link.kind.value,
                        "label": link.label,
                        "condition": link.condition,
                    }
                    for link in _links(story, routes, name)
                ],
            }
            for name, passage in story.passages.items()
        ],
        "left_out": [{"file": shown_path(file), "reason": why.value} for file, why in story.left_out.items()],
        "structure": [{"file": shown_path(file), "remark": text} for file, text in story.remarks],
        "names": [
            {"name": e.name, "kind": e.kind.value, "aliases": list(e.aliases), "passages": list(e.passages)}
            for e in bible.entities.values()
        ],
        "candidates": [
            {
                "name": c.name,
                "kind": c.kind.value,
                "passages": list(c.passages),
                "misspelling_of": c.meant,
                "may_be": list(c.may_be),
            }
            for c in bible.candidates
        ],
        "variables": [
            {
                "name": variable.name,
                "set": list(dict.fromkeys(passage.name for passage, _ in variable.set_at)),
                "read": list(dict.fromkeys(passage.name for passage, _ in variable.read_at)),
                "values": routes.play.values_of(variable.name),
            }
            for variable in story_variables(story)
        ],
        "findings": [finding.as_json() for finding in findings],
    }


def _passage_json(routes: Routes, name: str) -> dict[str, Any]:
    return {
        "name": name,
        "routes": digits(routes.count([name])),
        "links_in": list(dict.fromkeys(source for source, _ in routes.links_in(name))),
        "choices": [
            {"passage": c.passage, "label": c.label, "target": c.target} for c in routes.choices_to(name)
        ],
        "always_before": list(routes.always_before(name)),
        "maybe_before": list(routes.maybe_before(name)),
    }


def _section(heading: str, lines: list[str]) -> None:
    if not lines:
        return
    say()
    say(heading, bold=True)
    for line in lines[:MAX_LISTED]:
        say(f"  {line}")
    if len(lines) > MAX_LISTED:
        say(f"  and {len(lines) - MAX_LISTED:,} more, which --json lists")


def _route_share(routes: Routes, name: str) -> str:
    return f" (on {share(routes.count([name]), routes.total)} routes)" if routes.is_complete else ""


def _show_story(story: Story, routes: Routes, bible: Bible) -> None:
    told = [passage for passage in story.passages.values() if passage.role is Role.STORY]
    answers = Counter(routes.answer(passage.name) for passage in told)
    others = {Reachability.NO: "out of reach", Reachability.UNKNOWN: "not known"}
    reach = [
        f"{answers[Reachability.YES]:,} reachable",
        *(f"{answers[a]:,} {w}" for a, w in others.items() if answers[a]),
    ]
    say(story.title, bold=True)
    say(
        f"{counted(sum(p.words for p in told), 'word')} in {counted(len(told), 'passage')}, {', '.join(reach)}."
    )
    if story.format:
        say(f"Read as {'chapters' if is_linear(story) else story.format}.")
    if routes.is_complete:
        loops = (
            " It has loops, each counted once straight through and once in full." if routes.has_loops else ""
        )
        say(f"{counted(routes.total, 'route')} to {counted(len(routes.endings), 'ending')}.{loops}")
        if routes.unfinished:
            say(
                f"On {share(routes.unfinished, routes.total)} routes the reader is stopped short of an ending."
            )
        if not routes.follows_state:
            say(ROUTES_BY_LINKS)
    elif routes.is_steered_by_a_game:
        say(STEERED_BY_A_GAME)
    else:
        say("Too little of the story is joined to its start by links for routes to be counted.")
    _section("Begun by the game, as nothing in the story leads there", list(routes.entries))
    _section("The default route", list(routes.default_route))
    _section("Endings", [name + _route_share(routes, name) for name in routes.endings])
    entities = sorted(bible.entities.values(), key=lambda entity: -len(entity.passages))
    for kind, heading in _HEADINGS.items():
        lines = [
            f"{' / '.join((e.name, *e.aliases))}: {counted(len(e.passages), 'passage')}"
            for e in entities
            if e.kind is kind
        ]
        _section(heading, lines)
    doubtful = [
        f"{c.name}: perhaps {listed(c.may_be, 'or') or f'a {c.kind}'}"
        for c in bible.candidates
        if not c.meant
    ]
    _section("Names to confirm, under “names” or “ignore” in the canon file", doubtful)
    variables = story_variables(story)
    _section(
        "Story variables",
        [
            f"{v.name}: set {number(len(v.set_at))}, read {number(len(v.read_at))}; {routes.play.values_of(v.name)}"
            for v in variables
        ],
    )


def _show_passage(story: Story, routes: Routes, bible: Bible, name: str) -> None:
    def described(other: str, link: Link) -> str:
        label = f" “{link.label}”" if link.label and link.label != other else ""
        return f"{other}{label} ({link.kind}{f', if {link.condition}' if link.condition else ''})"

    passage = story.passages[name]
    say(name + _route_share(routes, name), bold=True)
    line = "" if has_paragraphs(passage.file) else f", line {passage.line}"
    say(f"{shown_path(passage.file)}{line}; {counted(passage.words, 'word')}.")
    _section("Leads to", [described(link.target, link) for link in _links(story, routes, name)])
    _section("Reached from", [described(source, link) for source, link in routes.links_in(name)])
    _section(
        "Every reader here has chosen",
        [f"“{c.label or c.target}” in {c.passage}" for c in routes.choices_to(name)],
    )
    heard: set[str] = set()
    told: set[str] = set()
    for who, passages in (
        ("Every reader has", routes.always_before(name)),
        ("Some readers have", routes.maybe_before(name)),
    ):
        names = dict.fromkeys(
            m.name for p in passages for m in bible.mentions.get(p, ()) if m.name not in heard
        )
        facts = {f.id: f.statement for p in reversed(passages) for f in bible.told_in(p) if f.id not in told}
        _section(f"{who} read", list(passages))
        _section(f"{who} heard of", list(names))
        _section(f"{who} been told, latest first", list(facts.values()))
        heard.update(names)
        told.update(facts)
    _section(
        "New here", list(dict.fromkeys(m.name for m in bible.mentions.get(name, ()) if m.name not in heard))
    )
