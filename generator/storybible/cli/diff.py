import click

from storybible.cli.options import json_option, require_story, settings_options
from storybible.cli.output import StoryBibleCommand, print_json, say
from storybible.project import load_sound_project
from storybible.review.diff import FACT, PASSAGE, changes_since
from storybible.review.formatting import quoted
from storybible.settings import Settings


@click.command("diff", cls=StoryBibleCommand)
@click.argument("revision", metavar="[REV]", default="HEAD")
@json_option
@settings_options
def command(settings: Settings, revision: str, as_json: bool) -> None:
    """Show what the bible gained, lost and changed since a git revision.

    REV is a branch, a tag or a commit. Without one, your files are compared with your last commit.
    """
    if not settings.cache.exists():
        require_story(settings)
    changes = changes_since(load_sound_project(settings), revision)
    if as_json:
        earlier = changes.earlier
        rest = {"passages": changes.passages.as_json(), "commit": earlier.commit, "notes": earlier.notes}
        cut_off = [change.as_json() for change in changes.cut_off]
        print_json(changes.bible.as_json() | rest | {"cut_off": cut_off})
        return
    for title, group in changes.groups.items():
        say(f"{title} ({len(group):,})", bold=True)
        for change in group:
            kind = () if change.kind in (FACT, PASSAGE) else (change.kind,)
            remarks = "; ".join((*kind, *change.details))
            say(f"  {change.text}" + (f" ({remarks})" if remarks else ""))
            if change.quote:
                say(f"      {quoted(change.quote)}")
        say()
    say(changes.summary)
