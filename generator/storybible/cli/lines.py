from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from storybible.cli.options import format_option, json_option, require_story, settings_options, with_format
from storybible.cli.output import StoryBibleCommand, print_json, say
from storybible.errors import StoryBibleError, shown_path
from storybible.names.model import Kind
from storybible.project import Project, load_sound_project
from storybible.settings import Settings
from storybible.text.speech import without_marks
from storybible.wording import counted, did_you_mean


@click.command("lines", cls=StoryBibleCommand)
@click.argument("name", required=False)
@settings_options
@format_option
@json_option
def command(settings: Settings, name: str | None, format: str | None, as_json: bool) -> None:
    """List the story's dialogue with its speakers, or all that NAME says. Needs no model."""
    require_story(settings)
    project = load_sound_project(with_format(settings, format))
    speaker = name and _character(project, name)
    every = list(_lines(project))
    lines = [line for line in every if not speaker or line["speaker"] == speaker]
    if as_json:
        print_json({"lines": lines})
        return
    for passage, group in groupby(lines, key=lambda line: line["passage"]):
        say(passage, bold=True)
        for line in group:
            say(f"  {line['text']}" if speaker else f"  {line['speaker'] or '?'}: {line['text']}")
        say()
    unknown = sum(line["speaker"] is None for line in every)
    total = f"{speaker} has {counted(len(lines), 'line')}." if speaker else f"{counted(len(lines), 'line')}."
    say(
        f"{total} The speaker of {unknown:,} of the story's {len(every):,} is not known, or has no name."
        if unknown
        else total
    )


def _character(project: Project, name: str) -> str:
    entity = project.bible.find(" ".join(name.split()))
    if entity and entity.kind is Kind.CHARACTER:
        return entity.name
    people = (e for e in project.bible.entities.values() if e.kind is Kind.CHARACTER)
    hint = did_you_mean(name, (spelling for e in people for spelling in (e.name, *e.aliases)))
    raise StoryBibleError(
        f"No character is called “{name}”.{hint}", remedy="`storybible inspect` lists them."
    )


def _lines(project: Project) -> Iterator[dict[str, Any]]:
    assert project.story is not None
    for name in project.bible.mentions:
        passage = project.story.passages[name]
        for utterance in project.continuity.scenes.utterances_in(name):
            for start, end in utterance.parts:
                said = passage.prose[start:end]
                is_quoted = utterance.turn or (
                    said[0] in '"“' and said[-1] in '"”' and not any(mark in said[1:-1] for mark in '"“')
                )
                yield {
                    "speaker": utterance.speaker,
                    "text": " ".join((without_marks(said) if is_quoted else said).split()),
                    "passage": name,
                    "file": shown_path(passage.file_at(start)),
                    "line": passage.line_at(start),
                }
