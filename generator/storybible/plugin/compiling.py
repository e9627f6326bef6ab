"""Having another processor compile the templates while the story is read, in a machine's first build.

That is every build on GitHub. The two processes share nothing but the folder of compiled templates.
"""

import sys
import threading
from contextlib import suppress
from pathlib import Path

import jinja2
from mkdocs.config.defaults import MkDocsConfig

from storybible.site.templates import BUNDLED, CompiledTemplates, Templates, compiled_templates

_OURS = ("bible/*", "parts/*", "map/*", "review/*", "pacing/*")
_THE_THEMES = ("*.html", "*.xml", "partials/*.html")


def start_compiling(config: MkDocsConfig) -> None:
    # Only on Linux, and with no other thread, is it safe to fork. Any other start would take longer than it saves.
    if sys.platform != "linux" or threading.active_count() > 1:
        return
    if (compiled := compiled_templates()) and compiled.is_empty:
        import multiprocessing

        with suppress(OSError):
            multiprocessing.get_context("fork").Process(
                target=_compile, args=(config, compiled), daemon=True
            ).start()


def _compile(config: MkDocsConfig, compiled: CompiledTemplates) -> None:
    theme = config.theme.get_env()
    theme.bytecode_cache = compiled
    for env, folder, patterns in (
        (Templates().jinja, BUNDLED, _OURS),
        (theme, Path(config.theme.dirs[0]), _THE_THEMES),
    ):
        for file in (file for pattern in patterns for file in sorted(folder.glob(pattern))):
            # The build meets any fault for itself, if it needs that template.
            with suppress(jinja2.TemplateError):
                env.get_template(file.relative_to(folder).as_posix())
