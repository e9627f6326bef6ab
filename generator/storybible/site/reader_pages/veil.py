"""Putting a whole page or embed behind a click, out of the search and out of the menu's titles."""

import re
from dataclasses import replace

from markupsafe import Markup

from storybible.site.context import Context
from storybible.site.outputs import Embed, Page

_HEADING = re.compile(r"^(#{2,6}) (.*)$", re.MULTILINE)


def veiled_page(context: Context, page: Page, title: str) -> Page:
    # Markdown is not read inside a fold.
    body = _HEADING.sub(lambda found: f"<h{len(found[1])}>{found[2]}</h{len(found[1])}>", page.body)
    body = context.render("readers/veil.html", title=page.title, body=Markup(body))
    return replace(page, title=title, body=body, in_search=False)


def veiled_embed(context: Context, embed: Embed) -> Embed:
    return replace(embed, html=context.render("readers/veil.html", title=None, body=embed.html))
