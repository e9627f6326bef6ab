"""Compiling Yarn files to passages: one for each node, or node group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from storybible.errors import shown_path
from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.formats.flows.assembly import build_story
from storybible.formats.flows.builder import FlowBuilder, visit_count
from storybible.formats.flows.entry_points import with_entry_points
from storybible.formats.flows.source_parser import SourceError
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.formats.yarn.dialogue import DialogueCompiler
from storybible.formats.yarn.expressions import YarnTranslator, availability_routine
from storybible.formats.yarn.line_parser import LineParser
from storybible.formats.yarn.parser import parse
from storybible.formats.yarn.syntax import DECLARATIONS, YarnCommand, YarnNode
from storybible.grouping import grouped
from storybible.story.model import Role, Story
from storybible.story.script import ir
from storybible.wording import SLIP_SCORE, did_you_mean

START = "Start"


def read_yarn(raw: RawStory, texts: SourceFiles) -> Story:
    return _YarnCompiler(raw.parts, texts).read(raw.title or "", raw.reader)


def read_yarn_condition(story: Story, text: str) -> ir.Node | None:
    nodes = [node for file in story.included for node in parse(SourceFiles().read(file), file).nodes]
    translator = YarnTranslator(nodes)
    try:
        gate = LineParser(text).when()
    except SourceError:
        return None
    test = gate.test and translator.value(gate.test)
    is_known = not translator.has_game_functions and all(
        title in story.passages for title, _ in translator.visit_tests
    )
    return test if is_known and not gate.is_once else None


class _YarnCompiler:
    def __init__(self, files: Sequence[Path], texts: SourceFiles) -> None:
        parsed = [parse(texts.read(file), file) for file in files]
        self._files, self._findings = files, [finding for each in parsed for finding in each.findings]
        self._nodes = [node for each in parsed for node in each.nodes]
        self._groups = dict(self._passages())
        self._builder, self._translator = FlowBuilder(), YarnTranslator(self._nodes)
        self._dialogue = DialogueCompiler(self._builder, self._translator, set(self._groups))

    def read(self, title: str, format: str) -> Story:
        builder, translator = self._builder, self._translator
        for name, nodes in self._groups.items():
            asked = len(translator.visit_tests)
            source = "\n\n".join(node.source for node in nodes)
            part = builder.open(name, source, nodes[0].file, nodes[0].line)
            part.tags += [tag for node in nodes for tag in node.tags]
            builder.begin(name, is_sequel=False)
            self._dialogue.write_passage(nodes)
            self._findings += self._unknown_nodes(name, translator.visit_tests[asked:])
        builder.close()
        builder.graph.labels += self._indirect_targets()
        builder.graph.likely_targets += filter(self._strings().__contains__, builder.graph.labels)
        setup, routines = self._declarations()
        start = next((name for name in self._groups if name.casefold() == START.casefold()), None)
        story = build_story(builder.graph, title, format, start, setup, routines, is_played_once=False)
        linked = {link.target for passage in story.passages.values() for link in passage.links}
        passages = {
            name: replace(passage, role=Role.CODE)
            if name != start and name not in linked and self._only_declares(name)
            else passage
            for name, passage in story.passages.items()
        }
        is_entry = start and start not in linked and self._is_run_again(start)
        story = replace(
            story,
            passages=passages,
            findings=tuple(self._findings),
            entries=(start,) if start and is_entry else (),
            is_in_a_game=translator.has_game_functions or self._dialogue.has_game_commands,
            included=tuple(self._files),
        )
        story = with_entry_points(story, builder.graph.likely_targets)
        if story.is_in_a_game:
            # The game may set any variable that the story only reads.
            read = {use.name for each in (*passages.values(), *story.scripts) for use in each.variables}
            setup += [
                ir.Assign(ir.Variable(name), ir.unknown()) for name in sorted(read - translator.assigned)
            ]
        return story

    def _passages(self) -> Iterator[tuple[str, list[YarnNode]]]:
        for title, nodes in grouped((node.title, node) for node in self._nodes).items():
            first = [node for node in nodes if node.when] if nodes[0].when else nodes[:1]
            others = [node for node in nodes[1:] if not (node.when and nodes[0].when)]
            yield title, first
            for number, node in enumerate(others, 2):
                name = f"{title} ({number})"
                problem = (
                    f"“{title}” is also the title of the node at {shown_path(first[0].file)}, "
                    f"line {first[0].line}."
                )
                remedy = "Rename one of them, or give each a “when:” to make them a group."
                self._findings.append(
                    kinds.DUPLICATE_PASSAGE.finding(problem, name, node.file, node.line, remedy=remedy)
                )
                yield name, [node]

    def _only_declares(self, name: str) -> bool:
        body = [each for node in self._groups[name] for each in node.body]
        return bool(body) and all(isinstance(c, YarnCommand) and c.name in DECLARATIONS for c in body)

    def _is_run_again(self, start: str) -> bool:
        """Tell whether a node is meant to be run again: it tests state that only an earlier run can have set."""
        own = {c.words[0] for node in self._groups[start] for c in node.commands if c.name == "set"}
        own.add(visit_count(start).name)
        for node, *_ in self._builder.graph.parts[start].code:
            if isinstance(node, ir.Assign):
                own.discard(node.target.name)
            elif not isinstance(node, ir.Variable | ir.If | ir.Choice):
                names = (variable.name for variable in ir.variables_in(node))
                if any(name in own or name.startswith(visit_count("/").name) for name in names):
                    return True
        return False

    def _indirect_targets(self) -> list[str]:
        jumps = (c for node in self._nodes for c in node.commands if c.name in ("jump", "detour"))
        return (
            list(self._groups)
            if any(ir.literal(each) is None for jump in jumps for each in jump.values)
            else []
        )

    def _strings(self) -> set[str]:
        values = (value for node in self._nodes for command in node.commands for value in command.values)
        return set(filter(None, map(ir.literal, ir.nodes_in(values))))

    def _declarations(self) -> tuple[list[ir.Node], list[ir.Routine]]:
        builder, translator = self._builder, self._translator
        setup: list[ir.Node] = []
        routines = [
            ir.Routine(
                availability_routine(title),
                body=[
                    ir.Exit("return", ir.operation("or", *map(self._dialogue.node_tests.__getitem__, nodes)))
                ],
            )
            for title, nodes in self._groups.items()
            if nodes[0].when
        ]
        for name, (node, command) in translator.declared.items():
            value = translator.value(command.values[0])
            if name in translator.smart:
                routines.append(ir.Routine(name, body=[ir.Exit("return", value)]))
            else:
                setup.append(value := ir.Assign(ir.Variable(name, line=command.line), value))
            builder.graph.parts[node.title].code.append((value, node.file, None))
        return setup, routines

    def _unknown_nodes(self, name: str, asked: Sequence[tuple[str, int]]) -> Iterator[Finding]:
        for title, line in dict(asked).items():
            if title not in self._groups and title.partition(".")[0] not in self._groups:
                hint = did_you_mean(title, self._groups, SLIP_SCORE)
                problem = f"“{name}” tests for a visit to “{title}”, but there is no such node."
                place, severity = (name, self._groups[name][0].file, line), Severity.MAJOR if hint else None
                yield kinds.UNKNOWN_PASSAGE.finding(
                    problem, *place, subjects=[title], remedy=hint, severity=severity
                )
