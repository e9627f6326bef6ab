"""The whole site, as `{path: text}`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from storybible.errors import StoryBibleError
from storybible.project import Project, with_simulated_characters
from storybible.site.bible import entities, passages, review, topics
from storybible.site.bible.json_file import bible_json
from storybible.site.bible.overview import overview
from storybible.site.context import Context
from storybible.site.map import pages as map_pages
from storybible.site.markup import resolve_links, text
from storybible.site.outputs import Download, Embed, Output, Page
from storybible.site.pacing import pages as pacing_pages
from storybible.site.reader_edition import reader_edition
from storybible.site.runs import pages as run_pages
from storybible.site.worlds import pages as world_pages

STYLESHEET = "story-bible.css"
# Lets the stylesheet restyle the headings of our pages, and leave the author's alone.
_OURS = '<div class="sb-page"></div>'


@dataclass(frozen=True)
class Site:
    context: Context
    pages: list[Page]
    downloads: list[Download]
    embeds: list[Embed]
    json: str

    @property
    def problems(self) -> list[StoryBibleError]:
        project = self.context.project
        return [*project.problems.values(), *project.simulations.problems]

    def files(self, *, directory_urls: bool) -> dict[str, str]:
        """Return our section's files, by their path within it."""
        files = {download.path: download.text for download in self.downloads}
        for page in self.pages:
            # Links stay within the section, so its real name makes no difference to them.
            body = resolve_links(
                page.body, from_folder=f"s/{page.path}", section="s", directory_urls=directory_urls
            )
            files[source_of(page)] = _with_title(page, body)
        return files


def build_site(project: Project) -> Site:
    if project.settings.for_readers:
        project = reader_edition(project)
    context = Context(with_simulated_characters(project))
    outputs = list(_outputs(context))
    pages = [output for output in outputs if isinstance(output, Page)]
    return Site(
        context,
        [overview(context, [page for page in pages if page.in_nav]), *pages],
        [
            Download(STYLESHEET, context.templates.stylesheet()),
            *(o for o in outputs if isinstance(o, Download)),
        ],
        [output for output in outputs if isinstance(output, Embed)],
        bible_json(context),
    )


def source_of(page: Page) -> str:
    return f"{page.path}/index.md".lstrip("/")


def _outputs(context: Context) -> Iterator[Output]:
    extras = [pacing_pages.on_character_page, run_pages.on_character_page, world_pages.on_character_page]
    yield from entities.outputs(context, extras)
    for part in (topics, passages, map_pages, pacing_pages, run_pages, world_pages, review):
        yield from part.outputs(context)
    yield from topics.set_aside_outputs(context)


def _with_title(page: Page, body: str) -> str:
    # Themes print a title as it is, so it is escaped here. A title taken from the heading would not be.
    title = text(page.title)
    hide = "hide: [toc]\n" if page.wide else ""
    hide += "" if page.in_search else "search: {exclude: true}\n"
    heading = "" if body.lstrip().startswith("# ") else f"# {title}\n\n"
    front_matter = f"---\ntitle: {json.dumps(str(title), ensure_ascii=False)}\n{hide}---"
    return f"{front_matter}\n\n{heading}{body.strip()}\n\n{_OURS}\n"
