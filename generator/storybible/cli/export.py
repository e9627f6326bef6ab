from pathlib import Path

import click

from storybible.cli.options import json_option, settings_options
from storybible.cli.output import StoryBibleCommand, print_json, say, warn
from storybible.project import load_project
from storybible.settings import Audience, Settings
from storybible.site.build import build_site, source_of
from storybible.site.export import SECTION, export_site
from storybible.site.menu import in_menu_order
from storybible.site.notice import edition_notice
from storybible.wording import counted


@click.command("export", cls=StoryBibleCommand)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace exported pages even if you have edited them.")
@click.option(
    "--audience",
    type=click.Choice([each.value for each in Audience], case_sensitive=False),
    help="Who the pages are for. [default: as in mkdocs.yml, or else reader]",
)
@settings_options
@json_option
def command(folder: Path, force: bool, audience: str | None, settings: Settings, as_json: bool) -> None:
    """Write the site's pages into DIR as plain Markdown, for Zensical or any other generator."""
    chosen = Audience(audience or settings.options.audience or Audience.READER)
    project = load_project(settings)
    site = build_site(project, chosen)
    for problem in site.problems:
        raise problem
    files, set_aside = export_site(site, folder, force=force)
    if set_aside:
        warn(
            f"In case you had edited any, the pages that were replaced are in {set_aside}. Delete it if not."
        )
    nav = [f"{SECTION}/{source_of(page)}" for page in in_menu_order(site.pages)]
    if as_json:
        print_json({"files": files, "nav": nav})
        return
    say(f"Wrote {counted(len(site.pages), 'page')} to {folder / SECTION}.")
    say(edition_notice(project, site))
    say("A menu of every page is slow to build, so list just these in your site's settings:\n\nnav:")
    say("\n".join(f"  - {path}" for path in nav))
