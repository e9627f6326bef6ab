"""Our section of the site's menu."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from storybible.plugin.generated import GeneratedFiles
from storybible.site.menu import group_of, in_menu_order

SECTION_TITLE = "Story bible"


class BibleNav:
    """Adds the index pages to `nav`, except those that the author has placed there."""

    def __init__(self, nav: Navigation, files: Files, generated: GeneratedFiles) -> None:
        self.nav = nav
        pages = {ours.path: page_of(files, source) for source, ours in generated.pages.items()}
        overview, section = pages[""], Section(SECTION_TITLE, [])
        placed = set(map(id, nav.pages)) - {id(overview)}
        self._groups: dict[str | None, Section] = {None: section}
        for ours in in_menu_order(generated.site.pages):
            if id(pages[ours.path]) in placed:
                continue
            if (title := group_of(ours.path)) not in self._groups:
                self._groups[title] = Section(title or "", [])
                self._groups[title].parent = section
                section.children.append(self._groups[title])
            self._groups[title].children.append(pages[ours.path])
        # The overview, if the author's own nav lists it, marks the place for the whole section.
        section.parent = overview.parent
        siblings = overview.parent.children if overview.parent else nav.items
        spot = next((i for i, item in enumerate(siblings) if item is overview), len(siblings))
        if spot < len(siblings):
            section.title = overview.title or SECTION_TITLE
            overview.title = generated.site.pages[0].title
        siblings[spot : spot + 1] = [section]
        for path, page in pages.items():
            if id(page) not in placed:
                self.adopt(page, path)
        nav.pages = list(pages_in(nav.items))
        for before, after in pairwise(nav.pages):
            before.next_page, after.previous_page = after, before

    def adopt(self, page: Page, path: str) -> None:
        """Give a page a parent, so that the menu highlights its group even if it does not list the page."""
        page.parent = self._groups.get(group_of(path), self._groups[None])


def page_of(files: Files, source: str) -> Page:
    page = files.src_uris[source].page
    assert page is not None, "MkDocs makes a page for every Markdown file before on_nav"
    return page


def pages_in(items: Iterable[StructureItem]) -> Iterator[Page]:
    for item in items:
        if isinstance(item, Page):
            yield item
        elif isinstance(item, Section):
            yield from pages_in(item.children)
