"""Compiling an ink story to passages: one for each knot and each stitch."""

from dataclasses import replace
from pathlib import Path

from storybible.findings import kinds
from storybible.formats.flows.assembly import build_story
from storybible.formats.flows.builder import Cursor, FlowBuilder, increment
from storybible.formats.flows.entry_points import is_fragmented, with_entry_points
from storybible.formats.flows.source_parser import SourceError
from storybible.formats.ink import syntax
from storybible.formats.ink.expressions import TURN, InkTranslator, turns_since
from storybible.formats.ink.includes import parse_with_includes
from storybible.formats.ink.parser import InkParser
from storybible.formats.ink.speakers import mark_speakers
from storybible.formats.ink.symbols import InkSymbols
from storybible.formats.ink.syntax import InkFlow, Item
from storybible.formats.ink.weave import TICK, WeaveCompiler
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.grouping import grouped
from storybible.story.model import Role, Story
from storybible.story.script import ir
from storybible.wording import some

BEGINNING = "The beginning"
"""The passage that holds whatever stands before the first knot."""


def read_ink(raw: RawStory, texts: SourceFiles) -> Story:
    """A story that proves to be fragments for a game is compiled again, as its knots may then be replayed."""
    story = _InkCompiler(raw, texts).read(may_be_whole=True)
    return _InkCompiler(raw, texts).read(may_be_whole=False) if is_fragmented(story) else story


def read_ink_condition(story: Story, text: str) -> ir.Node | None:
    symbols, faults = InkSymbols(parse_with_includes(story.included[0], SourceFiles())), []
    parser = InkParser(text, Path())
    try:
        test = parser.expression()
    except SourceError:
        return None
    test = InkTranslator(symbols, lambda error, _: faults.append(error)).test(test)
    return test if parser.at_line_end() and not faults else None


class _InkCompiler:
    def __init__(self, raw: RawStory, texts: SourceFiles) -> None:
        self._main, self._format, self._sources = raw.file, raw.reader, parse_with_includes(raw.file, texts)
        self._symbols, self._builder = InkSymbols(self._sources), FlowBuilder()
        self._translator = InkTranslator(self._symbols, self._report)
        self._weave = WeaveCompiler(self._builder, self._symbols, self._translator, self._report)
        self._findings = dict.fromkeys((*self._sources.findings, *self._symbols.findings))
        self._routines: list[ir.Routine] = []

    def read(self, *, may_be_whole: bool) -> Story:
        """A whole story is played once from its start. Otherwise a game may start its knots, any number of times."""
        top, *flows = self._symbols.flows.values()
        start = self._write_beginning(top)
        is_whole = may_be_whole and bool(start)
        for flow, following in zip(flows, [*flows[1:], None], strict=False):
            self._translator.flow = flow
            if flow.is_function:
                self._write_function(flow)
            else:
                self._write_knot(flow, following)
        setup = self._write_declarations()
        self._builder.close()
        mark_speakers(self._builder.graph.parts.values())
        if self._weave.counts_turns:
            self._routines.append(self._tick())
        self._report_externals()
        titles = (tag.text.partition(":") for tag in top.items if isinstance(tag, syntax.InkTag))
        title = next((text.strip() for key, _, text in titles if key.strip().lower() == "title"), "")
        story = build_story(
            self._builder.graph,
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
            is_in_a_game=bool(self._translator.externals),
            included=tuple(self._sources.files),
        )
        return story if is_whole else with_entry_points(story)

    def _report(self, error: SourceError, line: int) -> None:
        self._findings[error.finding(self._builder.part.name, self._builder.file, line)] = None

    def _write_beginning(self, top: InkFlow) -> str | None:
        """Compile the top level, and return the start. If it only diverts to a knot, that knot is the start."""
        items = [item for item in top.items if not _is_blank(item)]
        if not items:
            return None
        if isinstance(first := items[0], syntax.Divert) and not (items[1:] or top.labels or first.arguments):
            place = self._symbols.place(first.path, top)
            knot = self._symbols.flows.get(place) if place else None
            if first.kind == "go" and knot and not knot.is_function:
                return place
        self._builder.open(BEGINNING, top.source, top.file, 1)
        self._write_body(
            BEGINNING, [*top.items, syntax.Gather(1, None, 1), syntax.Divert("go", "DONE", (), 0)]
        )
        return BEGINNING

    def _write_knot(self, flow: InkFlow, following: InkFlow | None) -> None:
        items = flow.items
        if following and following.name.startswith(f"{flow.name}.") and all(map(_is_blank, items)):
            items = [*items, syntax.Divert("go", following.name, (), flow.line)]
        self._builder.open(flow.name, flow.source, flow.file, flow.line)
        self._write_body(flow.name, items)

    def _write_body(self, passage: str, items: list[Item]) -> None:
        self._weave.diverts.begin_flow(passage)
        self._weave.write(items)
        self._builder.stop_all([self._builder.cursor], ir.Halt.OUT)
        self._weave.diverts.write_indirect_targets()

    def _write_function(self, flow: InkFlow) -> None:
        builder, own = self._builder, self._symbols.locals_of(flow)
        builder.open(flow.name, flow.source, flow.file, flow.line, Role.CODE)
        routine = ir.Routine(flow.name, tuple(own[: len(flow.parameters)]), own=own, line=flow.line)
        self._routines.append(routine)
        builder.cursor = Cursor("", routine.body)
        self._weave.diverts.visit(flow.name)
        self._weave.write(flow.items)

    def _write_declarations(self) -> list[ir.Node]:
        """Return the setup code. A host game may set any variable that the story only reads."""
        symbols, builder, translator = self._symbols, self._builder, self._translator
        setup: list[ir.Node] = [ir.Assign(turns_since(place), ir.Constant(-1)) for place in symbols.timed]
        builder.open(self._main.name, "", self._main, 1, Role.CODE)
        builder.cursor = Cursor("", setup)
        for name, declared in symbols.declared.items():
            builder.file, translator.flow = declared.file, declared.home
            if declared.kind in ("VAR", "LIST"):
                value = (
                    translator.value(declared.value) if declared.value else ir.Constant(symbols.lists[name])
                )
                is_the_games = (
                    translator.externals
                    and ir.lasting(name) not in symbols.assigned
                    and declared.kind == "VAR"
                )
                builder.add(
                    ir.Assign(
                        ir.Variable(ir.lasting(name), line=declared.line),
                        ir.unknown() if is_the_games else value,
                    )
                )
        return setup

    def _tick(self) -> ir.Routine:
        counters = map(turns_since, self._symbols.timed)
        ticks = (
            ir.If([ir.Branch(ir.operation(">=", counter, ir.Constant(0)), [increment(counter)])])
            for counter in counters
        )
        return ir.Routine(TICK, body=[increment(ir.Variable(TURN)), *ticks])

    def _report_externals(self) -> None:
        if used := self._translator.externals:
            first = self._symbols.declared[next(iter(used))]
            problem = (
                f"The game supplies {some(used)}, so nothing that depends on {'them' if len(used) > 1 else 'it'} "
                "can be known here."
            )
            finding = kinds.NOT_FOLLOWED.finding(problem, None, first.file, first.line, subjects=used)
            self._findings[finding] = None


def _is_blank(item: Item) -> bool:
    return isinstance(item, syntax.InkTag | syntax.LineEnd | syntax.InFile | syntax.IncludeLine) or (
        isinstance(item, syntax.Text) and not item.text.strip()
    )
