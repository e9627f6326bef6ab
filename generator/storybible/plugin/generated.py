"""The files that we add to a build, and the folder that they go in."""

from collections.abc import Iterable
from itertools import chain, count

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel

from storybible.site.bible.json_file import FILE_NAME
from storybible.site.build import Site, source_of
from storybible.site.html_blocks import HeldBackHtml, hold_back_html

USUAL_FOLDER = "bible"


class Generated:
    """`writers` has every file of ours and `pages` the section's pages, both by their path in the site.

    `theirs` are the files of the author, the theme and other plugins. `placed` are pages in the author's `nav`.
    """

    def __init__(self, site: Site, theirs: Iterable[File], config: MkDocsConfig) -> None:
        self.site, self.theirs = site, list(theirs)
        ours = site.files(directory_urls=config.use_directory_urls)
        taken = {file.dest_uri.casefold() for file in self.theirs}
        self.folder = _free_folder(ours, taken | {file.src_uri.casefold() for file in self.theirs})
        self.pages = {f"{self.folder}/{source_of(page)}": page for page in site.pages}
        nav = str(config.nav)
        self.placed = {source for source in self.pages if source in nav}
        self.writers = {f"{self.folder}/{path}": write for path, write in ours.items()}
        if FILE_NAME not in taken:
            self.writers[FILE_NAME] = site.json
        if "index.html" not in taken:
            self.writers["index.md"] = site.context.later(
                "home.md", name=config.site_name, section=self.folder
            )
        self.held_back: dict[str, HeldBackHtml] = {}

    def fill(self, file: File, text: str) -> None:
        if file.src_uri in self.pages:
            self.held_back[file.src_uri] = hold_back_html(text)
            text = self.held_back[file.src_uri].markdown
        file.content_string = str(text)


def empty_file(path: str, config: MkDocsConfig) -> File:
    return File.generated(config, path, content="", inclusion=InclusionLevel.NOT_IN_NAV)


def _free_folder(ours: Iterable[str], theirs: set[str]) -> str:
    """Choose a folder in which none of our files would replace one of the author's."""
    paths = [variant for path in ours for variant in (path, path.removesuffix(".md") + ".html")]
    names = chain([USUAL_FOLDER, "story-bible"], (f"story-bible-{number}" for number in count(2)))
    return next(name for name in names if not any(f"{name}/{path}" in theirs for path in paths))
