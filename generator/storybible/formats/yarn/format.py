"""Yarn's registration, and grouping its files into stories."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from storybible.formats.format import Collector, Format
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.story.model import Story
from storybible.story.script.ir import Node


@dataclass
class YarnCollector(Collector):
    _projects: list[Path] = field(default_factory=list)

    def claim(self, file: Path, *, is_named: bool) -> bool:
        if is_project := file.suffix.lower() == ".yarnproject":
            self._projects.append(file)
        return is_project or super().claim(file, is_named=is_named)

    def stories(self) -> list[RawStory]:
        """Each project is a story. Where there is none, all the files are one."""
        projects = {self._files_of(project): project for project in reversed(self._projects)}
        stories = [RawStory(file, file.stem, parts=[*parts]) for parts, file in projects.items() if parts]
        if stories or not self.files:
            return stories
        folder = Path(os.path.commonpath([file.resolve() for file in self.files]))
        return [RawStory(self.files[0], folder.stem, parts=self.files)]

    def _files_of(self, project: Path) -> tuple[Path, ...]:
        from storybible.formats.yarn.projects import project_files

        files = project_files(project, self.format.suffixes)
        return tuple(file for file in files if not self.candidates.is_omitted(file))


def _read(raw: RawStory, texts: SourceFiles, dialect: str | None) -> Story:
    from storybible.formats.yarn.compiler import read_yarn

    return read_yarn(raw, texts)


def _read_condition(story: Story, text: str) -> Node | None:
    from storybible.formats.yarn.compiler import read_yarn_condition

    return read_yarn_condition(story, text)


YARN = Format("yarn", (".yarn",), _read, _read_condition, YarnCollector, label="Yarn")
