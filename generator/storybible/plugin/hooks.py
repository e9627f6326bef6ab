"""The hooks that wire the project's pages into a build."""

import atexit
import gc
import glob
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext
from pydantic import ValidationError

from storybible.errors import StoryBibleError
from storybible.files.documents import explain
from storybible.files.text import read_text
from storybible.plugin import frames
from storybible.plugin.collecting import collector_paused
from storybible.plugin.compiling import start_compiling
from storybible.plugin.generated import USUAL_FOLDER, Generated, empty_file
from storybible.plugin.headings import QuickPage
from storybible.plugin.navigation import Menu, page_of
from storybible.plugin.preview import Preview
from storybible.plugin.searching import SEARCH_PLUGIN, Outline, cuts_up_chinese, search_index
from storybible.plugin.updating import BuiltSite, Jobs
from storybible.project import Project, load_project
from storybible.settings import PLUGIN_NAME, Audience, Options, Settings, given_options
from storybible.site.bible.json_file import FILE_NAME
from storybible.site.build import STYLESHEET, build_site
from storybible.site.embeds import UNSEARCHED, expand
from storybible.site.notice import edition_notice
from storybible.site.output_folder import check_safe_to_empty
from storybible.site.reader_pages.read_up_to import SCRIPT as READ_UP_TO
from storybible.site.reader_pages.search import keep_titles_alone
from storybible.site.templates import compiled_templates
from storybible.terminal import printable

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

_SEARCH_BOX = 'data-md-component="search" role="dialog">'
# Material's own notice of its end of life, just above this line in the terminal, recommends Zensical.
_ZENSICAL = (
    "Zensical cannot run this plugin: it builds your site with no bible, and no error. "
    "To use it, run `storybible export` first."
)
_DIRTY = (
    "--dirty keeps the pages of an earlier build, even those that readers must not see. Build without it."
)

log = get_plugin_logger(PLUGIN_NAME)


class StoryBiblePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    _options: Options
    _settings: Settings
    _project: Project
    _generated: Generated
    _menu: Menu
    _frames: frames.Frames
    _is_plain: bool
    """Whether the site is Material with its search and nothing else, so that we know all that looks at a page."""
    _urls: dict[str, bool]
    """Each page that holds text of ours, and whether a search may find it."""
    _index: Any
    _outline: Outline | None
    """The page that is being written, if the search is shown only its outline."""
    _included: tuple[Path, ...] = ()
    _texts: dict[str, int]
    """A hash of each file of ours."""
    _env: jinja2.Environment
    _files: Files
    _preview: Preview | None = None
    _is_serving = False
    _is_dirty = False
    _has_warned_of_zensical = False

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
        """Defining this hook keeps one instance for all of `mkdocs serve`."""
        self._is_serving, self._is_dirty = command == "serve", dirty
        if self._is_serving:
            self._preview = Preview(None if dirty else self._update)
        # Python would otherwise search the whole project for garbage on its way out.
        atexit.register(gc.freeze)

    def on_shutdown(self) -> None:
        if self._preview:
            self._preview.stop()
        self._preview, self._is_serving, self._is_dirty = None, False, False

    def on_config(self, config: MkDocsConfig) -> None:
        if config.theme.name == "material" and not self._has_warned_of_zensical:
            self._has_warned_of_zensical = True
            log.info(_ZENSICAL)
        self._is_plain = _is_plain(config)
        if self._is_plain:
            start_compiling(config)
        if self._preview:
            self._preview.before_whole_build(config, is_plain=self._is_plain)

    @event_priority(-100)  # After anything that writes an input, and just before MkDocs empties its folder.
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if self._is_dirty and not self._is_serving and self._audience is Audience.READER:
            raise PluginError(_DIRTY)
        self._find_inputs(config)
        with _errors_as_messages(), collector_paused():
            self._project = load_project(self._settings)
            check_safe_to_empty(Path(config.site_dir), self._project, Path(config.docs_dir))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        if self._audience is Audience.READER:
            _drop_working_files(files, self._settings)
        with _errors_as_messages(), collector_paused():
            generated = self._generate(self._project, list(files), config)
            self._texts = {}
            for path, write in generated.writers.items():
                files.append(file := empty_file(path, config))
                generated.fill(file, text := write())
                self._texts[path] = hash(text)
                # MkDocs gives a title from the author's `nav` only to a page of its own making.
                if self._is_plain and path in generated.pages and path not in generated.placed:
                    QuickPage(None, file, config)
        for problem in generated.site.problems:
            log.warning(printable(str(problem)))
        if not self._is_serving:
            log.info(edition_notice(self._project, generated.site))
        if generated.folder != USUAL_FOLDER:
            log.info(f"You have pages of your own in bible/, so the story bible is in {generated.folder}/.")
        if FILE_NAME not in generated.writers:
            log.warning(
                f"Your own {FILE_NAME} is kept, so the bible's is left out. Rename yours to have both."
            )
        config.extra_css.append(f"{generated.folder}/{STYLESHEET}")
        config.extra_javascript += [f"{generated.folder}/{name}" for name in generated.site.scripts]
        return files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        self._menu = Menu(nav, files, self._generated)
        self._frames = frames.Frames(nav)
        self._urls = {page_of(files, source).url: p.in_search for source, p in self._generated.pages.items()}
        return nav

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if page.file.generated_by or not page.file.abs_src_path or "(bible:" not in markdown.lower():
            return markdown
        path = Path(page.file.abs_src_path)

        def report(reference: str, problem: str) -> None:
            line = read_text(path).partition(reference)[0].count("\n") + 1
            error = StoryBibleError(problem, remedy="Correct it, or remove it.", file=path, line=line)
            # In the reader edition a spoiler is missing on purpose.
            (log.info if self._audience is Audience.READER else log.warning)(printable(str(error)))

        with _errors_as_messages():
            expanded = expand(
                markdown,
                self._generated.site,
                source=page.file.src_uri,
                url=page.file.dest_uri,
                section=self._generated.folder,
                directory_urls=config.use_directory_urls,
                report=report,
            )
        if UNSEARCHED in expanded:
            self._urls[page.url] = True
        return expanded

    @event_priority(100)  # Other plugins should see the whole page.
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        held_back = self._generated.held_back.get(page.file.src_uri)
        if held_back is None:
            return self._with_banner(html)
        page.present_anchor_ids = (page.present_anchor_ids or set()) | held_back.anchors
        if self._is_plain:
            del self._generated.held_back[page.file.src_uri]  # Nobody will ask again, and it is large.
            if self._frames.suit(page, html):
                page.meta.setdefault("template", frames.TEMPLATE)
        return self._with_banner(held_back.restore(html))

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> jinja2.Environment:
        self._index = search_index(config) if self._is_plain and not cuts_up_chinese() else None
        if self._is_plain:
            env.bytecode_cache = compiled_templates()
            self._frames.install(env)
        self._env, self._files = env, files
        return env

    @event_priority(50)
    def _before_search(self, context: TemplateContext, /, *, page: Page, **_: Any) -> None:
        ours = self._generated.pages.get(page.file.src_uri)
        self._outline = (
            Outline(page.content or "", self._index) if ours and ours.in_search and self._index else None
        )
        if self._outline:
            page.content = self._outline.headings

    @event_priority(-50)
    def _after_search(self, context: TemplateContext, /, *, page: Page, **_: Any) -> None:
        if self._outline:
            self._outline.fill_in()
            page.content = self._outline.content

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if self._generated.site.context.progress:
            # It must run before any of the page is drawn.
            source = get_relative_url(f"{self._generated.folder}/{READ_UP_TO}", page.url)
            output = output.replace("</head>", f'<script src="{source}"></script></head>', 1)
        # Material leaves its search box without a name for screen readers.
        return output.replace(_SEARCH_BOX, _SEARCH_BOX.replace(">", ' aria-label="Search">'), 1)

    @event_priority(-50)  # After the index is written, and before a plugin copies it for use offline.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._audience is Audience.READER and SEARCH_PLUGIN not in config.plugins:
            keep_titles_alone(Path(config.site_dir), self._urls)
        if self._preview:
            parts = (config, self._env, self._files, self._menu, self._generated, self._texts)
            self._preview.after_build(partial(BuiltSite, *parts))

    @event_priority(-100)  # Other plugins may hand MkDocs' own builder back to the server.
    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any
    ) -> "LiveReloadServer":
        if not self._preview:  # With `--clean`, MkDocs says at start-up that it will only build.
            self._preview = Preview(None)
            self._find_inputs(config)
        self._preview.start(server, config)
        return server

    @property
    def _audience(self) -> Audience:
        """`mkdocs serve --clean` starts up as a build, and so shows what would be published."""
        return self._options.audience or (Audience.AUTHOR if self._is_serving else Audience.READER)

    def _with_banner(self, html: str) -> str:
        """It goes after the title, since the search would take anything before that for a section."""
        if self._options.audience or not self._is_serving:
            return html
        with _errors_as_messages():
            banner = str(self._generated.site.context.render("preview.html"))
        title, end, rest = html.partition("</h1>")
        return f"{title}{end}{banner}{rest}" if end else banner + html

    def _find_inputs(self, config: MkDocsConfig) -> None:
        root = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        self._settings = Settings.resolve(root, self._options)
        if self._preview:
            self._preview.watch((*self._settings.inputs, *self._included), config)

    def _generate(self, project: Project, theirs: list[File], config: MkDocsConfig) -> Generated:
        self._project = project
        self._included = project.story.included if project.story else ()
        if self._preview:
            self._preview.watch(self._included, config, as_well=True)
        self._generated = Generated(build_site(project, self._audience), theirs, config)
        return self._generated

    def _update(self, built: BuiltSite) -> Jobs | None:
        """Leave a fault to the whole build, which reports it as usual."""
        with suppress(StoryBibleError, PluginError), collector_paused():
            self._find_inputs(built.config)
            generated = self._generate(load_project(self._settings), built.theirs, built.config)
            if jobs := built.jobs_for(generated):
                for problem in generated.site.problems:
                    log.warning(printable(str(problem)))
            return jobs
        return None


def _drop_working_files(files: Files, settings: Settings) -> None:
    """MkDocs would publish the canon file, the cache and its copies as they are, if they lie among the pages."""
    copies = settings.cache.parent.glob(f"{glob.escape(settings.cache.stem)}.*{settings.cache.suffix}")
    private = {str(path) for path in (settings.canon, settings.cache, *copies)}
    for file in [file for file in files if file.abs_src_path in private]:
        files.remove(file)


def _is_plain(config: MkDocsConfig) -> bool:
    others = [name for name in config.plugins if name not in (PLUGIN_NAME, SEARCH_PLUGIN)]
    # Material's feedback form has each page's address in its links.
    is_changed = config.theme.custom_dir or config.extra_templates or "analytics" in config.extra
    return config.theme.name == "material" and not others and not is_changed


@contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except StoryBibleError as error:
        raise PluginError(printable(str(error))) from error
