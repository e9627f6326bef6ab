"""Turning an ink story's files into passages: one for each knot and each stitch."""

from dataclasses import replace
from pathlib import Path

from storybible.findings import kinds
from storybible.formats.flows.entries import begun_by_a_game, is_in_pieces
from storybible.formats.flows.finishing import finished
from storybible.formats.flows.scanning import SourceError, source_finding
from storybible.formats.flows.writer import Cursor, Writer, step
from storybible.formats.ink.names import Names
from storybible.formats.ink.parser import Parser
from storybible.formats.ink.sources import read_sources
from storybible.formats.ink.syntax import (
    Divert,
    Flow,
    Gather,
    Include,
    InFile,
    Item,
    LineEnd,
    Tag,
    Text,
)
from storybible.formats.ink.values import TURN, Values, since
from storybible.formats.ink.weave import TICK, Weave
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.grouping import grouped
from storybible.story.model import Role, Story
from storybible.story.script.language import (
    Assign,
    Branch,
    Constant,
    Halt,
    If,
    Node,
    Routine,
    Variable,
    operation,
    unknown,
)
from storybible.wording import some

BEGINNING = "The beginning"
"""The passage that holds whatever stands before the first knot."""


def read_ink(raw: RawStory, texts: SourceFiles) -> Story:
    story = _Reader(raw, texts).read(may_be_whole=True)
    return _Reader(raw, texts).read(may_be_whole=False) if is_in_pieces(story) else story


def read_ink_condition(story: Story, text: str) -> Node | None:
    names, faults = Names(read_sources(story.included[0], SourceFiles())), []
    parser = Parser(text, Path())
    try:
        test = parser.expression()
    except SourceError:
        return None
    test = Values(names, lambda problem, _: faults.append(problem)).test(test)
    return test if parser.at_line_end() and not faults else None


class _Reader:
    def __init__(self, raw: RawStory, texts: SourceFiles) -> None:
        self._main, self._format, self._sources = raw.file, raw.reader, read_sources(raw.file, texts)
        self._names, self._writer = Names(self._sources), Writer()
        self._values = Values(self._names, self._report)
        self._weave = Weave(self._writer, self._names, self._values, self._report)
        self._findings = dict.fromkeys((*self._sources.findings, *self._names.findings))
        self._routines: list[Routine] = []

    def read(self, *, may_be_whole: bool) -> Story:
        """A whole story is played once from its start. Otherwise a game begins its knots, again and again."""
        top, *flows = self._names.flows.values()
        start = self._write_beginning(top)
        is_whole = may_be_whole and bool(start)
        for flow, following in zip(flows, [*flows[1:], None], strict=False):
            self._values.flow = flow
            if flow.is_function:
                self._write_function(flow)
            else:
                self._write_knot(flow, following)
        setup = self._write_declarations()
        self._writer.close()
        if self._weave.counts_turns:
            self._routines.append(self._tick())
        self._report_externals()
        titles = (tag.text.partition(":") for tag in top.items if isinstance(tag, Tag))
        title = next((text.strip() for key, _, text in titles if key.strip().lower() == "title"), "")
        story = finished(
            self._writer.drafts,
            title or self._main.stem,
            self._format,
            start,
            setup,
            self._routines,
            is_played_once=is_whole,
        )
        stitches = grouped((name.partition(".")[0], name) for name in story.passages if "." in name)
        story = replace(
            story,
            passages={
                name: replace(p, parts=tuple(stitches.get(name, ()))) for name, p in story.passages.items()
            },
            findings=tuple(
                replace(f, passage=None) if f.passage not in story.passages else f for f in self._findings
            ),
            is_in_a_game=bool(self._values.externals),
            included=tuple(self._sources.files),
        )
        return story if is_whole else begun_by_a_game(story)

    def _report(self, problem: str, line: int) -> None:
        self._findings[source_finding(problem, self._writer.part.name, self._writer.file, line)] = None

    def _write_beginning(self, top: Flow) -> str | None:
        """Return the start. If the story only diverts to a knot, that is it."""
        items = [item for item in top.items if not _is_blank(item)]
        if not items:
            return None
        if isinstance(first := items[0], Divert) and not (items[1:] or top.labels or first.arguments):
            place = self._names.place(first.path, top)
            if first.kind == "go" and place in self._names.flows and not self._names.flows[place].is_function:
                return place
        writer = self._writer
        writer.open(BEGINNING, top.source, top.file, 1)
        self._weave.diverts.begin_flow(BEGINNING)
        self._weave.write([*top.items, Gather(1, None, writer.line), Divert("go", "DONE", (), 0)])
        writer.stop_all([writer.cursor], Halt.OUT)
        self._weave.diverts.write_named_places()
        return BEGINNING

    def _write_knot(self, flow: Flow, following: Flow | None) -> None:
        writer, items = self._writer, flow.items
        writer.open(flow.name, flow.source, flow.file, flow.line)
        self._weave.diverts.begin_flow(flow.name)
        if following and following.name.startswith(f"{flow.name}.") and all(map(_is_blank, items)):
            items = [*items, Divert("go", following.name, (), flow.line)]
        self._weave.write(items)
        writer.stop_all([writer.cursor], Halt.OUT)
        self._weave.diverts.write_named_places()

    def _write_function(self, flow: Flow) -> None:
        writer, own = self._writer, self._names.locals_of(flow)
        writer.open(flow.name, flow.source, flow.file, flow.line, Role.CODE)
        routine = Routine(flow.name, tuple(own[: len(flow.parameters)]), own=own, line=flow.line)
        self._routines.append(routine)
        writer.cursor = Cursor("", routine.body)
        self._weave.diverts.visit(flow.name)
        self._weave.write(flow.items)

    def _write_declarations(self) -> list[Node]:
        """If there is a game round the story, it may set any variable that the story only reads."""
        names, writer = self._names, self._writer
        setup: list[Node] = [Assign(since(place), Constant(-1)) for place in names.timed]
        writer.open(self._main.name, "", self._main, 1, Role.CODE)
        writer.cursor = Cursor("", setup)
        for name, declared in names.declared.items():
            writer.file, self._values.flow = declared.file, declared.home
            if declared.kind in ("VAR", "LIST"):
                value = self._values.value(declared.value) if declared.value else Constant(names.lists[name])
                is_the_games = (
                    self._values.externals and name not in names.assigned and declared.kind == "VAR"
                )
                writer.add(Assign(Variable(name, line=declared.line), unknown() if is_the_games else value))
        return setup

    def _tick(self) -> Routine:
        counters = map(since, self._names.timed)
        ticks = (If([Branch(operation(">=", counter, Constant(0)), [step(counter)])]) for counter in counters)
        return Routine(TICK, body=[step(Variable(TURN)), *ticks])

    def _report_externals(self) -> None:
        if used := self._values.externals:
            first = self._names.declared[next(iter(used))]
            problem = (
                f"The game supplies {some(used)}, so nothing that depends on {'them' if len(used) > 1 else 'it'} "
                "can be known here."
            )
            finding = kinds.NOT_FOLLOWED.finding(problem, None, first.file, first.line, subjects=used)
            self._findings[finding] = None


def _is_blank(item: Item) -> bool:
    return isinstance(item, Tag | LineEnd | InFile | Include) or (
        isinstance(item, Text) and not item.text.strip()
    )
