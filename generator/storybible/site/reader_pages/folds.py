"""Wraps a whole page or embed in a fold, which keeps it out of the search too."""

import re
from dataclasses import replace

from markupsafe import Markup

from storybible.site.context import Context
from storybible.site.outputs import Embed, Page

_HEADING = re.compile(r"^(#{2,6}) (.*)$", re.MULTILINE)


def veiled_page(context: Context, page: Page, title: str) -> Page:
    def write() -> str:
        # Markdown is not parsed inside an HTML block.
        body = _HEADING.sub(lambda found: f"<h{len(found[1])}>{found[2]}</h{len(found[1])}>", page.write())
        return context.render("readers/veil.html", title=page.title, body=Markup(body))

    return replace(page, title=title, write=write, in_search=False)


def veiled_embed(context: Context, embed: Embed) -> Embed:
    return replace(embed, write=lambda: context.render("readers/veil.html", title=None, body=embed.write()))
