"""`bible:` links and embeds in an author's own Markdown."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import unquote

from storybible.site.build import Site
from storybible.site.markup import resolve_links
from storybible.wording import did_you_mean, listed

KINDS = ("card", "chart", "sheet")
UNSEARCHED = "<article data-search-exclude>"
"""Read up to does not filter search results on an author's own pages, so embeds stay out of the index."""

# Unlike a link in CommonMark, a name may hold spaces.
_REFERENCE = re.compile(
    r"(?P<embed>!?)\[(?P<label>[^\[\]\n]*)\]\(bible:(?P<name>(?:[^()\n]|\([^()\n]*\))*)\)", re.I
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
    """Replace the references in the page at `source`. `report` gets each broken one, and the reason."""

    def link(label: str, name: str) -> str:
        context = site.context
        path = (
            context.urls.entity_path(name)
            or context.whole.urls.entity_path(name)
            or context.urls.passage_path(name)
        )
        path = path or next(
            (page.path for page in site.pages if page.in_nav and page.path == name.lower()), None
        )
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
        choices = {e.name: e.write for e in site.embeds if e.kind == kind}
        wanted = next(
            (n for n in choices if n.casefold() == (entity.name if entity else name).casefold()), None
        )
        if wanted is None:
            raise LookupError(f"The bible has no {kind} called “{name}”.{did_you_mean(name, choices)}")
        html = resolve_links(
            choices[wanted](),
            from_folder=posixpath.dirname(url),
            section=section,
            directory_urls=directory_urls,
        )
        return f"\n\n{UNSEARCHED}{html}</article>\n\n" if site.context.for_readers else f"\n\n{html}\n\n"

    def replace(match: re.Match[str]) -> str:
        name = unquote(match["name"]).strip() or match["label"]
        try:
            return (
                embed(match["label"].strip().lower(), name) if match["embed"] else link(match["label"], name)
            )
        except LookupError as error:
            report(match[0], str(error))
            return "" if match["embed"] else match["label"]

    parts, done = [], 0
    for match in _references(markdown):
        parts += [markdown[done : match.start()], replace(match)]
        done = match.end()
    return "".join(parts) + markdown[done:]


def _references(markdown: str) -> list[re.Match[str]]:
    """Find the references that are neither escaped nor in code or a comment."""
    # Imported here, as most sites have no references, and it would add a tenth of a second to their builds.
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

    found = []

    def reference(state: StateInline, silent: bool) -> bool:
        if match := _REFERENCE.match(markdown, state.env["offset"] + state.pos):
            found.append(match)
            state.pos += len(match[0])
        return bool(match)

    # In MkDocs, indented text is more often an admonition than code.
    parser = MarkdownIt("commonmark").disable(["code", "link", "image"])
    parser.inline.ruler.before("link", "reference", reference)
    starts = [0, *(match.end() for match in re.finditer("\n", markdown)), len(markdown)]
    for block in parser.disable("inline").parse(markdown):
        if block.map and block.type in ("inline", "html_block"):
            start, end = (starts[line] for line in block.map)
            parser.inline.parse(markdown[start:end], parser, {"offset": start}, [])
    return found
