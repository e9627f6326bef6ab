"""The MkDocs plugin: it wires the loaded project's pages into a build, and does nothing else."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count, pairwise
from pathlib import Path
from typing import Any

from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from pydantic import ValidationError

from storybible.errors import StoryBibleError
from storybible.files.documents import explain
from storybible.files.text import read_text
from storybible.files.watching import InputWatcher
from storybible.project import load_project
from storybible.settings import PLUGIN_NAME, Options, Settings, given_options
from storybible.site.bible.json_file import FILE_NAME
from storybible.site.build import STYLESHEET, Site, build_site, source_of
from storybible.site.embeds import UNSEARCHED, expand
from storybible.site.html_blocks import HeldBackHtml, hold_back_html
from storybible.site.menu import group_of, in_menu_order
from storybible.site.output_folder import check_safe_to_empty
from storybible.site.reader_pages.read_up_to import SCRIPT as READ_UP_TO
from storybible.site.reader_pages.search import keep_titles_alone
from storybible.terminal import printable

SECTION_TITLE = "Story bible"
_SEARCH_BOX = 'data-md-component="search" role="dialog">'

log = get_plugin_logger(PLUGIN_NAME)


class StoryBiblePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    _options: Options
    _settings: Settings
    _site: Site
    _section: str
    _held_back: dict[str, HeldBackHtml]
    _urls: dict[str, bool]
    """Each page that holds text of ours, and whether a search may find it."""
    _watcher: InputWatcher | None = None
    _included: tuple[Path, ...] = ()

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        # The command reads the same keys without MkDocs, so one model checks them for both.
        try:
            self._options = Options.model_validate(given_options(options))
        except ValidationError as error:
            return [
                (str(e["loc"][0]), PluginError(explain(e, e["loc"], Options))) for e in error.errors()
            ], []
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Defining this hook keeps one instance, and so one watcher, for all of `mkdocs serve`."""

    @event_priority(-100)  # After anything that writes an input, and just before MkDocs empties its folder.
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        root = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        self._settings = Settings.resolve(root, self._options)
        with _errors_as_messages():
            check_safe_to_empty(Path(config.site_dir), self._settings)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._watch()
        with _errors_as_messages(), _collector_paused():
            project = load_project(self._settings)
            self._included = project.story.included if project.story else ()
            self._site = build_site(project)
        self._watch()
        for problem in self._site.problems:
            log.warning(printable(str(problem)))

        ours = self._site.files(directory_urls=config.use_directory_urls)
        theirs = {file.dest_uri.casefold() for file in files}
        self._section = _free_section(ours, theirs | {file.src_uri.casefold() for file in files})
        generated = {f"{self._section}/{path}": text for path, text in ours.items()}
        self._held_back = {
            path: hold_back_html(text) for path, text in generated.items() if path.endswith(".md")
        }
        generated |= {path: page.markdown for path, page in self._held_back.items()}
        if FILE_NAME in theirs:
            log.warning(
                f"Your own {FILE_NAME} is kept, so the bible's is left out. Rename yours to have both."
            )
        else:
            generated[FILE_NAME] = self._site.json
        if "index.html" not in theirs:
            generated["index.md"] = self._site.context.render(
                "home.md", name=config.site_name, section=self._section
            )
        for path, text in generated.items():
            files.append(File.generated(config, path, content=text, inclusion=InclusionLevel.NOT_IN_NAV))
        config.extra_css.append(f"{self._section}/{STYLESHEET}")
        config.extra_javascript += [f"{self._section}/{name}" for name in self._site.scripts]
        return files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        pages = {ours.path: self._page(files, source_of(ours)) for ours in self._site.pages}
        self._urls = {pages[ours.path].url: ours.in_search for ours in self._site.pages}
        placed = set(map(id, nav.pages)) - {id(pages[""])}
        section = Section(SECTION_TITLE, [])
        groups: dict[str | None, Section] = {None: section}
        for ours in in_menu_order(self._site.pages):
            if id(pages[ours.path]) in placed:
                continue
            if (title := group_of(ours)) not in groups:
                groups[title] = Section(title or "", [])
                groups[title].parent = section
                section.children.append(groups[title])
            groups[title].children.append(pages[ours.path])
        # The overview, if the author's own nav lists it, marks the place for the whole section.
        parent = pages[""].parent
        siblings = parent.children if parent else nav.items
        spot = next((i for i, item in enumerate(siblings) if item is pages[""]), len(siblings))
        if spot < len(siblings):
            section.title = pages[""].title or SECTION_TITLE
            pages[""].title = self._site.pages[0].title
        siblings[spot : spot + 1] = [section]
        section.parent = parent
        for ours in self._site.pages:
            if id(pages[ours.path]) not in placed:
                pages[ours.path].parent = groups.get(group_of(ours), section)
        nav.pages = list(_pages_in(nav.items))
        for before, after in pairwise(nav.pages):
            before.next_page, after.previous_page = after, before
        return nav

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if page.file.generated_by or not page.file.abs_src_path or "(bible:" not in markdown.lower():
            return markdown
        path = Path(page.file.abs_src_path)

        def report(reference: str, problem: str) -> None:
            line = read_text(path).partition(reference)[0].count("\n") + 1
            error = StoryBibleError(problem, remedy="Correct it, or remove it.", file=path, line=line)
            # In the reader edition a spoiler is missing on purpose.
            (log.info if self._settings.for_readers else log.warning)(printable(str(error)))

        expanded = expand(
            markdown,
            self._site,
            source=page.file.src_uri,
            url=page.file.dest_uri,
            section=self._section,
            directory_urls=config.use_directory_urls,
            report=report,
        )
        if UNSEARCHED in expanded:
            self._urls[page.url] = True
        return expanded

    @event_priority(100)  # Other plugins should see the whole page.
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        held_back = self._held_back.get(page.file.src_uri)
        if held_back is None:
            return html
        page.present_anchor_ids = (page.present_anchor_ids or set()) | held_back.anchors
        return held_back.restore(html)

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if self._site.context.progress:
            # It must run before any of the page is drawn.
            source = get_relative_url(f"{self._section}/{READ_UP_TO}", page.url)
            output = output.replace("</head>", f'<script src="{source}"></script></head>', 1)
        # Material leaves its search box without a name for screen readers.
        return output.replace(_SEARCH_BOX, _SEARCH_BOX.replace(">", ' aria-label="Search">'), 1)

    @event_priority(-50)  # After the index is written, and before a plugin copies it for use offline.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._settings.for_readers and "material/search" not in config.plugins:
            keep_titles_alone(Path(config.site_dir), self._urls)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any
    ) -> LiveReloadServer:
        # `server.watch` fails on a path that does not exist yet, and would also react to a log beside an input.
        # So we watch the inputs ourselves, and report each change as one in the folder of pages.
        server.watch(config.docs_dir)
        self._watcher = InputWatcher(server.observer, report_in=config.docs_dir)
        self._watch()
        return server

    def _watch(self) -> None:
        if self._watcher:
            self._watcher.watch((*self._settings.inputs, *self._included))

    def _page(self, files: Files, source: str) -> Page:
        page = files.src_uris[f"{self._section}/{source}"].page
        assert page is not None, "MkDocs makes a page for every Markdown file before on_nav"
        return page


@contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except StoryBibleError as error:
        raise PluginError(printable(str(error))) from error


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nearly all that loading makes stays in use, so searching it for garbage again and again is wasted time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _free_section(ours: Iterable[str], theirs: set[str]) -> str:
    """Choose a folder in which none of our files would replace one of the author's."""
    paths = [variant for path in ours for variant in (path, path.removesuffix(".md") + ".html")]
    for name in chain(["bible", "story-bible"], (f"story-bible-{number}" for number in count(2))):
        if not any(f"{name}/{path}" in theirs for path in paths):
            break
    if name != "bible":
        log.info(f"You have pages of your own in bible/, so the story bible is in {name}/.")
    return name


def _pages_in(items: Iterable[StructureItem]) -> Iterable[Page]:
    for item in items:
        if isinstance(item, Page):
            yield item
        elif isinstance(item, Section):
            yield from _pages_in(item.children)
