"""Converting a page that is only headings and held-back HTML, which takes the Markdown parser a millisecond."""

import html
import re
from typing import Any

from markdown.extensions.toc import nest_toc_tokens, slugify, unique
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

_BUILT_IN_EXTENSIONS = ["toc", "tables", "fenced_code"]
_WORD = r"(?:[^\s\\`*_\[\]<>#&]|&(?:#\d+|amp|lt|gt);)++"
_LINE = re.compile(rf"(#{{1,6}}) ({_WORD}(?: {_WORD})*+)|storybibleblock\d+")


class QuickPage(Page):
    """A page with anything else in it goes to the parser, as do all if a setting could change a heading."""

    def render(self, config: MkDocsConfig, files: Files) -> None:
        lines = [_LINE.fullmatch(line) for line in (self.markdown or "").split("\n") if line]
        if not all(lines) or config.markdown_extensions != _BUILT_IN_EXTENSIONS or config.mdx_configs:
            super().render(config, files)
            return
        blocks, anchors = list[str](), set[str]()
        headings: list[Any] = []
        for line in filter(None, lines):
            if not line[1]:
                blocks.append(f"<p>{line[0]}</p>")
                continue
            level, words = len(line[1]), line[2]
            anchor = unique(slugify(html.unescape(words), "-"), anchors)
            headings.append({"level": level, "id": anchor, "name": words})
            blocks.append(f'<h{level} id="{anchor}">{words}</h{level}>')
        nested: Any = nest_toc_tokens(headings)
        self.content, self.toc = "\n".join(blocks), get_toc(nested)
        self.present_anchor_ids, self.links_to_anchors = anchors, None
