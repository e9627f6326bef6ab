"""Jinja, set up so that a template cannot forget to escape."""

import re
import zlib
from collections.abc import Callable, Iterable, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from storybible import wording
from storybible.errors import StoryBibleError, has_paragraphs, shown_line
from storybible.site.markup import href, slug, text
from storybible.site.template_loader import TemplateLoader

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the templates inside the package; a checkout holds them at its top.
BUNDLED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"

_INDENT = re.compile(r"\n[ \t]+")


def _each(items: Iterable[Any], show: Callable[[Any], object], separator: str) -> Markup:
    """Like `map` and `join`, with any callable."""
    return Markup(str(text(separator)).join(text(show(item)) for item in items))


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's default is a ChainMap, which makes each `{% import %}` cost more than rendering a small template.
        return {**self.globals, **(d or {})}


class _BytecodeCache(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # A full disk only costs time.
            super().dump_bytecode(bucket)


def compiled_templates() -> jinja2.BytecodeCache | None:
    """Return a bytecode cache in the user's temporary folder. Compiling takes longer than rendering a small site."""
    # Jinja keys the cache by a template's source, but the bytecode also depends on its version and our settings.
    settings = zlib.crc32(jinja2.__version__.encode() + Path(__file__).read_bytes())
    with suppress(OSError, RuntimeError):
        return _BytecodeCache(pattern=f"story-bible-{settings:x}-%s.cache")
    return None


class Templates:
    """Renders our templates, or the author's file of the same name in `overrides`.

    Every `{{ value }}` goes through `markup.text`. Indentation is removed, as Markdown would take it for code.
    """

    def __init__(self, overrides: Path | None = None, **shared: Any) -> None:
        self._loader = TemplateLoader(BUNDLED, overrides)
        self.jinja = _Environment(
            loader=self._loader,
            autoescape=True,
            finalize=text,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=compiled_templates(),
            optimized=False,  # Folding constants takes longer than it saves.
        )
        self.jinja.globals.update(href=href, shown_line=shown_line, has_paragraphs=has_paragraphs, **shared)
        self.jinja.filters.update(
            capitalised=wording.capitalised,
            counted=wording.counted,
            each=_each,
            listed=wording.listed,
            number=wording.number,
            share=wording.share,
            slug=slug,
        )

    def render(self, template: str, /, **values: Any) -> Markup:
        try:
            return Markup(_INDENT.sub("\n", self.jinja.get_template(template).render(values)).lstrip(" \t"))
        except StoryBibleError:
            raise
        except Exception as error:  # An author's template is code, and can raise anything.
            if blamed := self._loader.blame(error):
                raise blamed from error
            raise

    def macro(self, template: str, name: str) -> Callable[..., Markup]:
        found: Callable[..., Markup] = getattr(self.jinja.get_template(template).module, name)
        return found

    def joined(self, folder: str, suffix: str) -> str:
        """Join a folder's stylesheets or scripts, in name order."""
        names = (
            n for n in self._loader.list_templates() if n.startswith(f"{folder}/") and n.endswith(suffix)
        )
        return "\n".join(self._loader.get_source(self.jinja, name)[0] for name in names)
