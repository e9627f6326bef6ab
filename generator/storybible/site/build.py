"""Assembles the site: lists every section's outputs for one edition, and writes a page as Markdown."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from storybible.errors import StoryBibleError
from storybible.project import Project
from storybible.settings import Audience
from storybible.site.bible import entities, passages, review, topics
from storybible.site.bible.entity_page import ExtraSection, entity_page
from storybible.site.bible.json_file import bible_json
from storybible.site.bible.overview import overview
from storybible.site.context import Context
from storybible.site.editions.edition import edition_of
from storybible.site.map import pages as map_pages
from storybible.site.markup import resolve_links, text
from storybible.site.menu import in_menu_order
from storybible.site.outputs import READERS, Download, Embed, Output, Page, Writer
from storybible.site.pacing import pages as pacing_pages
from storybible.site.reader_pages import read_up_to
from storybible.site.reader_pages.folds import veiled_embed, veiled_page
from storybible.site.runs.pages import RunPages
from storybible.site.worlds.pages import WorldPages
from storybible.wording import capitalised

STYLESHEET = "story-bible.css"
SCRIPT = "story-bible.js"
SIMULATION_BOOST = 0.1
# The search indexer strips these tags, and without a space would join the words on either side.
_BLOCK_END = re.compile(r"<(?:/(?:blockquote|cite|d[dt]|div|figcaption|summary|t[dh])|br)>(?=\S)")
# Lets the stylesheet restyle the headings of our pages, and leave the author's alone.
_PAGE_MARKER = '<div class="sb-page"></div>'


@dataclass(frozen=True)
class Site:
    """Nothing is rendered yet. `problems` are for the terminal, as they may name what readers must not see."""

    context: Context
    pages: list[Page]
    downloads: list[Download]
    embeds: list[Embed]
    problems: list[StoryBibleError]

    @property
    def scripts(self) -> list[str]:
        return [SCRIPT, *([read_up_to.SCRIPT] if self.context.progress else [])]

    def json(self) -> str:
        return bible_json(self.context.whole, self.context.profiles)

    def files(self, *, directory_urls: bool, footer: str = "") -> dict[str, Writer]:
        """Return a writer for each file, by its path within our section. `footer` ends every page."""
        files = {download.path: download.write for download in self.downloads}
        return files | {source_of(p): partial(_markdown, p, footer, directory_urls) for p in self.pages}


def build_site(project: Project, audience: Audience) -> Site:
    edition, problems = edition_of(project, audience)
    context = Context(edition)
    outputs = _admitted(context, _outputs(context))
    pages = [output for output in outputs if isinstance(output, Page)]
    pages.insert(0, overview(context, in_menu_order(pages)))
    outputs = [
        Download(STYLESHEET, partial(context.templates.joined, "css", ".css"), READERS),
        Download(SCRIPT, partial(context.templates.joined, "js", ".js"), READERS),
        pages[0],
        *outputs,
        *read_up_to.outputs(context, pages),
    ]
    return Site(
        context,
        [output for output in outputs if isinstance(output, Page)],
        [output for output in outputs if isinstance(output, Download)],
        [output for output in outputs if isinstance(output, Embed)],
        problems,
    )


def _admitted(context: Context, outputs: Iterable[Output]) -> list[Output]:
    return [
        replace(each, in_search=False)
        if isinstance(each, Page) and each.gives_away and context.for_readers
        else each
        for each in outputs
        if context.admits(each.audience)
    ]


def source_of(page: Page) -> str:
    return f"{page.path}/index.md".lstrip("/")


def _outputs(context: Context) -> Iterator[Output]:
    runs, worlds = RunPages(context), WorldPages(context)
    extras: list[ExtraSection] = [runs.character_section, worlds.character_section]
    if not context.for_readers:
        extras.insert(0, partial(pacing_pages.character_section, context))
    unveiled = _admitted(
        context, (*entities.outputs(context, extras), *topics.outputs(context), *passages.outputs(context))
    )
    yield from unveiled
    yield from map_pages.outputs(context.whole)
    if context.whole is context:
        yield from pacing_pages.outputs(context)
    else:
        yield from _veiled_outputs(context, {each.path for each in unveiled if isinstance(each, Page)})
    for output in (*runs.outputs(), *worlds.outputs()):
        yield replace(output, boost=SIMULATION_BOOST) if isinstance(output, Page) else output
    yield from review.outputs(context)
    yield from topics.set_aside_outputs(context)


def _veiled_outputs(context: Context, taken: set[str]) -> Iterator[Output]:
    """Yield, folded, the pages that show veiled text or exist only because of it. `taken` paths have a page."""
    whole, veil = context.whole, context.veil
    for page in passages.passage_pages(whole, sorted(veil.passages)):
        title = capitalised(veil.title_of(page.title)) if page.title in veil.untitled else page.title
        yield veiled_page(whole, page, title)
    for entity in whole.project.bible.entities.values():
        if whole.urls.entity_path(entity.name) not in taken:
            told = whole.told.page(veil.passages.intersection(entity.passages))
            page = replace(entity_page(whole, entity, []), told=told)
            yield veiled_page(whole, page, "A name from further on")
    for output in pacing_pages.outputs(whole):
        if isinstance(output, Embed):
            yield veiled_embed(whole, output)
        elif isinstance(output, Page):
            yield output if output.in_nav else veiled_page(whole, output, "The way to an ending")
    for output in (*topics.outputs(whole), *entities.indexes(whole)):
        if isinstance(output, Page) and output.path not in taken:
            yield replace(veiled_page(whole, output, output.title), told=None)


def _markdown(page: Page, footer: str, directory_urls: bool) -> str:
    # Links stay within the section, so its real name makes no difference to them.
    body = resolve_links(
        f"{page.write()}{footer}", from_folder=f"s/{page.path}", section="s", directory_urls=directory_urls
    )
    # Themes do not escape titles, and one that MkDocs took from the heading would have been unescaped.
    title = text(page.title)
    meta = "hide: [toc]\n" if page.wide else ""
    search = {"exclude": True} if not page.in_search else {"boost": page.boost} if page.boost else None
    meta += f"search: {json.dumps(search)}\n" if search else ""
    body = _BLOCK_END.sub(lambda tag: f"{tag[0]} ", body)
    heading = "" if body.lstrip().startswith("# ") else f"# {title}\n\n"
    front_matter = f"---\ntitle: {json.dumps(str(title), ensure_ascii=False)}\n{meta}---"
    return f"{front_matter}\n\n{heading}{body.strip()}\n\n{_PAGE_MARKER}\n"
