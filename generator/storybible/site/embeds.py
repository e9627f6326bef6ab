"""`bible:` links and embeds in an author's own Markdown."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import unquote

from storybible.site.build import Site
from storybible.site.markup import resolve_links
from storybible.wording import did_you_mean, listed

KINDS = ("card", "chart", "sheet")

# Code and comments come first, so that what they hold is passed over.
_REFERENCE = re.compile(
    r"^[ \t]*(?P<fence>```+|~~~+)(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`+)(?!`)[^\n]{1,500}?(?P=ticks)"
    r"|<!--(?s:.*?)(?:-->|\Z)"
    r"|(?<!\\)(?P<embed>!?)\[(?P<label>[^\[\]\n]*)\]\(bible:(?P<name>(?:[^()\n]|\([^()\n]*\))*)\)",
    re.MULTILINE | re.IGNORECASE,
)


def expand(
    markdown: str,
    site: Site,
    *,
    source: str,
    url: str,
    section: str,
    directory_urls: bool,
    report: Callable[[str, str], None],
) -> str:
    """Replace references in the page at `source`. One that matches nothing goes to `report`, with why."""

    def link(label: str, name: str) -> str:
        context = site.context
        path = context.entity_path(name) or context.passage_path(name)
        if path is None:
            raise LookupError(
                f"The bible has nothing called “{name}”.{did_you_mean(name, context.project.bible.entities)}"
            )
        return (
            f"[{label}]({posixpath.relpath(f'/{section}/{path}/index.md', posixpath.dirname(f'/{source}'))})"
        )

    def embed(kind: str, name: str) -> str:
        if kind not in KINDS:
            raise LookupError(f"“{kind}” cannot be embedded. Write {listed(KINDS, 'or')} in the brackets.")
        entity = site.context.project.bible.find(name) if kind == "card" else None
        choices = {e.name: e.html for e in site.embeds if e.kind == kind}
        wanted = next(
            (n for n in choices if n.casefold() == (entity.name if entity else name).casefold()), None
        )
        if wanted is None:
            raise LookupError(f"The bible has no {kind} called “{name}”.{did_you_mean(name, choices)}")
        html = resolve_links(
            choices[wanted],
            from_folder=posixpath.dirname(url),
            section=section,
            directory_urls=directory_urls,
        )
        return f"\n\n{html}\n\n"

    def replace(match: re.Match[str]) -> str:
        if match["name"] is None:
            return match[0]
        name = unquote(match["name"]).strip() or match["label"]
        try:
            return (
                embed(match["label"].strip().lower(), name) if match["embed"] else link(match["label"], name)
            )
        except LookupError as error:
            report(match[0], str(error))
            return "" if match["embed"] else match["label"]

    return _REFERENCE.sub(replace, markdown)
