"""Expanding `bible:` links and embeds in the author's own pages."""

from collections.abc import Callable
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from storybible.errors import StoryBibleError
from storybible.files.text import read_text
from storybible.plugin.generated import GeneratedFiles
from storybible.site.embeds import expand
from storybible.terminal import printable


def has_references(markdown: str, file: File) -> bool:
    return not file.generated_by and bool(file.abs_src_path) and "(bible:" in markdown.lower()


def expand_references(
    markdown: str, file: File, ours: GeneratedFiles, config: MkDocsConfig, log: Callable[[str], None]
) -> str:
    path = Path(file.abs_src_path or file.src_path)

    def report(reference: str, problem: str) -> None:
        line = read_text(path).partition(reference)[0].count("\n") + 1
        log(
            printable(str(StoryBibleError(problem, remedy="Correct it, or remove it.", file=path, line=line)))
        )

    return expand(
        markdown,
        ours.site,
        source=file.src_uri,
        url=file.dest_uri,
        section=ours.folder,
        directory_urls=config.use_directory_urls,
        report=report,
    )
