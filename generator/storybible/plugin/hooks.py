"""The MkDocs event handlers, in the order that they run. They only wire the other modules together."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from pydantic import ValidationError

from storybible import memo
from storybible.errors import StoryBibleError
from storybible.files.documents import explain
from storybible.plugin import theme_cache
from storybible.plugin.gc_pause import gc_paused, skip_collection_at_exit, thaw
from storybible.plugin.generated import GeneratedFiles, log, remove_private_files
from storybible.plugin.host import MATERIAL_SEARCH, material_search
from storybible.plugin.navigation import BibleNav, page_of
from storybible.plugin.references import expand_references, has_references
from storybible.project import Project, load_project
from storybible.settings import Audience, Options, Settings, given_options
from storybible.site.build import build_site
from storybible.site.embeds import UNSEARCHED
from storybible.site.notice import edition_notice
from storybible.site.output_folder import check_safe_to_empty
from storybible.site.reader_pages.read_up_to import SCRIPT as READ_UP_TO
from storybible.site.reader_pages.search import keep_titles_alone
from storybible.terminal import printable

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from storybible.plugin.preview.session import PreviewSession, Regenerate

_SEARCH_BOX = 'data-md-component="search" role="dialog">'
# Material's own notice of its end of life, just above this line in the terminal, recommends Zensical.
_ZENSICAL = (
    "Zensical cannot run this plugin: it builds your site with no bible, and no error. "
    "To use it, run `storybible export` first."
)
_DIRTY = (
    "--dirty keeps the pages of an earlier build, even those that readers must not see. Build without it."
)


class StoryBiblePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    _options: Options
    _settings: Settings
    _project: Project
    _ours: GeneratedFiles
    _nav: BibleNav
    _env: jinja2.Environment
    _files: Files
    _searchable: dict[str, bool]
    """The URL of each page that holds text of ours, and whether a search may find it."""
    _caches_theme: bool
    _included: tuple[Path, ...] = ()
    """Files outside the configured inputs that the story included when it was last read."""
    _preview: "PreviewSession | None" = None
    _is_serving = False
    _is_dirty = False
    _has_warned_of_zensical = False

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        # The CLI reads the same keys without MkDocs, so one model validates them for both.
        try:
            self._options = Options.model_validate(given_options(options))
        except ValidationError as error:
            return [
                (str(e["loc"][0]), PluginError(explain(e, e["loc"], Options))) for e in error.errors()
            ], []
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Defining this hook makes MkDocs keep one instance for all of `mkdocs serve`."""
        self._is_serving, self._is_dirty = command == "serve", dirty
        skip_collection_at_exit()
        if self._is_serving:
            self._preview = _new_preview(None if dirty else self._regenerate)

    def on_config(self, config: MkDocsConfig) -> None:
        if config.theme.name == "material" and not self._has_warned_of_zensical:
            self._has_warned_of_zensical = True
            log.info(_ZENSICAL)
        if self._preview:
            self._preview.before_full_build(config)

    @event_priority(-100)  # After anything that writes an input, and just before MkDocs empties `site_dir`.
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if self._is_dirty and not self._is_serving and self._audience is Audience.READER:
            raise PluginError(_DIRTY)
        with _plugin_errors(), gc_paused():
            self._load(config)
            check_safe_to_empty(Path(config.site_dir), self._project, Path(config.docs_dir))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        if self._audience is Audience.READER:
            remove_private_files(files, self._settings)
        with _plugin_errors(), gc_paused(keep_frozen=True):
            self._generate(list(files), config).add_to(files, config)
        self._ours.log_problems()
        if not self._is_serving:
            log.info(edition_notice(self._project, self._ours.site))
        self._ours.log_clashes()
        return files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        self._nav = BibleNav(nav, files, self._ours)
        self._searchable = {page_of(files, s).url: page.in_search for s, page in self._ours.pages.items()}
        self._caches_theme = theme_cache.can_cache_theme(config)
        return nav

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if not has_references(markdown, page.file):
            return markdown
        # The readers' edition lacks spoilers on purpose, so a broken reference must not fail a strict build.
        report = log.info if self._audience is Audience.READER else log.warning
        with _plugin_errors():
            expanded = expand_references(markdown, page.file, self._ours, config, report)
        if UNSEARCHED in expanded:
            self._searchable[page.url] = True
        return expanded

    @event_priority(100)  # Other plugins should see the whole page.
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if stashed := self._ours.stashed.get(page.file.src_uri):
            html = stashed.restore(html)
            page.present_anchor_ids = (page.present_anchor_ids or set()) | stashed.anchors
            if self._caches_theme:
                page.meta.setdefault("template", theme_cache.TEMPLATE)
        return self._with_banner(html) if self._is_serving and not self._options.audience else html

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> jinja2.Environment:
        if self._caches_theme:
            theme_cache.ThemeCache().install(env)
        if search := material_search(config):
            from storybible.plugin.search_index import OutlineSearchIndex  # It imports Material's search.

            search.search_index = OutlineSearchIndex(search.search_index, self._is_searched_page_of_ours)
        self._env, self._files = env, files
        return env

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if self._ours.site.context.progress:
            # In the head, as it must hide spoilers before the first paint.
            source = get_relative_url(f"{self._ours.folder}/{READ_UP_TO}", page.url)
            output = output.replace("</head>", f'<script src="{source}"></script></head>', 1)
        # Material gives its search dialog no accessible name.
        return output.replace(_SEARCH_BOX, _SEARCH_BOX.replace(">", ' aria-label="Search">'), 1)

    @event_priority(-50)  # After the index is written, and before the offline plugin copies it.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._audience is Audience.READER and MATERIAL_SEARCH not in config.plugins:
            keep_titles_alone(Path(config.site_dir), self._searchable)
        if self._preview:
            self._preview.after_full_build(config, self._env, self._files, self._nav, self._ours)
        memo.evict_unused()
        thaw()

    @event_priority(-100)  # Other plugins may put MkDocs' own builder back on the server.
    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any
    ) -> "LiveReloadServer":
        if not self._preview:  # `mkdocs serve --clean` starts up as a build.
            self._preview = _new_preview(None)
            self._preview.watch((*self._settings.inputs, *self._included), config)
        self._preview.start(server)
        return server

    def on_shutdown(self) -> None:
        if self._preview:
            self._preview.stop()
        self._preview, self._is_serving, self._is_dirty = None, False, False

    @property
    def _audience(self) -> Audience:
        """`mkdocs serve --clean` starts up as a build, and so shows what would be published."""
        return self._options.audience or (Audience.AUTHOR if self._is_serving else Audience.READER)

    def _load(self, config: MkDocsConfig) -> None:
        root = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        self._settings = Settings.resolve(root, self._options)
        if self._preview:
            self._preview.watch((*self._settings.inputs, *self._included), config)
        self._project = load_project(self._settings)
        story = self._project.story
        self._included = (*story.included, *story.watched) if story else ()
        if self._preview:
            self._preview.watch(self._included, config, keep_others=True)

    def _generate(self, theirs: list[File], config: MkDocsConfig) -> GeneratedFiles:
        self._ours = GeneratedFiles(build_site(self._project, self._audience), theirs, config)
        return self._ours

    def _regenerate(self, theirs: list[File], config: MkDocsConfig) -> GeneratedFiles | None:
        with suppress(StoryBibleError):  # The full build that follows reports it.
            self._load(config)
            return self._generate(theirs, config)
        return None

    def _is_searched_page_of_ours(self, page: Page) -> bool:
        ours = self._ours.pages.get(page.file.src_uri)
        return ours is not None and ours.in_search

    def _with_banner(self, html: str) -> str:
        """The banner follows the title, as the search would index anything before that as a section."""
        with _plugin_errors():
            banner = str(self._ours.site.context.render("preview.html"))
        title, end, rest = html.partition("</h1>")
        return f"{title}{end}{banner}{rest}" if end else banner + html


def _new_preview(regenerate: "Regenerate | None") -> "PreviewSession":
    # Imported late, so that a plain build depends on neither the server nor MkDocs' private names.
    from storybible.plugin.preview.session import PreviewSession

    return PreviewSession(regenerate)


@contextmanager
def _plugin_errors() -> Iterator[None]:
    try:
        yield
    except StoryBibleError as error:
        raise PluginError(printable(str(error))) from error
