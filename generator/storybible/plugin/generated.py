"""The files that the plugin adds to a build, the folder that they go in, and the files that it takes out."""

import glob
from collections.abc import Iterable
from itertools import chain, count

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel

from storybible.settings import PLUGIN_NAME, Settings
from storybible.site.bible.json_file import FILE_NAME
from storybible.site.build import STYLESHEET, Site, source_of
from storybible.site.html_blocks import StashedHtml, stash_html
from storybible.terminal import printable

DEFAULT_FOLDER = "bible"

log = get_plugin_logger(PLUGIN_NAME)


class GeneratedFiles:
    """Our files for one build. Keys are source paths within the site.

    Attributes:
        theirs: The files of the author, the theme and other plugins, which ours never replace.
        writers: Renders the text of each file of ours.
        pages: The pages of our section.
        in_authors_nav: Those of them that the author's `nav` lists.
        stashed: The HTML of each filled page, which bypasses the Markdown parser.
        hashes: A hash of each file's text, once `add_to` has run.
    """

    def __init__(self, site: Site, theirs: Iterable[File], config: MkDocsConfig) -> None:
        self.site, self.theirs = site, list(theirs)
        ours = site.files(directory_urls=config.use_directory_urls)
        taken = {file.dest_uri.casefold() for file in self.theirs}
        self.folder = _free_folder(ours, taken | {file.src_uri.casefold() for file in self.theirs})
        self.pages = {f"{self.folder}/{source_of(page)}": page for page in site.pages}
        nav = str(config.nav)
        self.in_authors_nav = {source for source in self.pages if source in nav}
        self.writers = {f"{self.folder}/{path}": write for path, write in ours.items()}
        if FILE_NAME not in taken:
            self.writers[FILE_NAME] = site.json
        if "index.html" not in taken:
            self.writers["index.md"] = site.context.later(
                "home.md", name=config.site_name, section=self.folder
            )
        self.stashed: dict[str, StashedHtml] = {}
        self.hashes: dict[str, int] = {}

    def add_to(self, files: Files, config: MkDocsConfig) -> None:
        for path, write in self.writers.items():
            files.append(file := empty_file(path, config))
            self.fill(file, text := write())
            self.hashes[path] = hash(text)
        config.extra_css.append(f"{self.folder}/{STYLESHEET}")
        config.extra_javascript += [f"{self.folder}/{name}" for name in self.site.scripts]

    def fill(self, file: File, text: str) -> None:
        if file.src_uri in self.pages:
            self.stashed[file.src_uri] = stash_html(text)
            text = self.stashed[file.src_uri].markdown
        file.content_string = str(text)

    def log_problems(self) -> None:
        for problem in self.site.problems:
            log.warning(printable(str(problem)))

    def log_clashes(self) -> None:
        if self.folder != DEFAULT_FOLDER:
            log.info(f"You have pages of your own in bible/, so the story bible is in {self.folder}/.")
        if FILE_NAME not in self.writers:
            log.warning(
                f"Your own {FILE_NAME} is kept, so the bible's is left out. Rename yours to have both."
            )


def empty_file(path: str, config: MkDocsConfig) -> File:
    return File.generated(config, path, content="", inclusion=InclusionLevel.NOT_IN_NAV)


def remove_private_files(files: Files, settings: Settings) -> None:
    """MkDocs would publish the canon file, the cache and its backups verbatim, if they lie in `docs_dir`."""
    backups = settings.cache.parent.glob(f"{glob.escape(settings.cache.stem)}.*{settings.cache.suffix}")
    private = {str(path) for path in (settings.canon, settings.cache, *backups)}
    for file in [file for file in files if file.abs_src_path in private]:
        files.remove(file)


def _free_folder(ours: Iterable[str], theirs: set[str]) -> str:
    """Choose a folder in which none of our files would replace one of the author's."""
    paths = [variant for path in ours for variant in (path, path.removesuffix(".md") + ".html")]
    names = chain([DEFAULT_FOLDER, "story-bible"], (f"story-bible-{number}" for number in count(2)))
    return next(name for name in names if not any(f"{name}/{path}" in theirs for path in paths))
