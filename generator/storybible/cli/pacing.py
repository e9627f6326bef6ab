import click

from storybible.arcs.pacing.curves import Curve
from storybible.arcs.pacing.ratings import MAX_TENSION
from storybible.arcs.pacing.sheets import Outline
from storybible.arcs.score import EVERY_PART
from storybible.cli.options import json_option, require_story, settings_options
from storybible.cli.output import StoryBibleCommand, print_json, say
from storybible.project import load_sound_project
from storybible.settings import Settings
from storybible.wording import counted, listed


@click.command("pacing", cls=StoryBibleCommand)
@settings_options
@json_option
def command(settings: Settings, as_json: bool) -> None:
    """Show the tension, beats and pacing notes for the route to each ending."""
    require_story(settings)
    project = load_sound_project(settings)
    pacing, routes = project.pacing, project.routes
    assert pacing is not None
    assert routes is not None
    if as_json:
        print_json(pacing.as_json())
        return
    say(pacing.provenance)
    if not pacing.ratings:
        say("Tag passages tension:0 to tension:10, or run `storybible extract` to have a model rate them.")
    if not routes.is_complete:
        say("Much of the story is not joined to its start by links, so these routes show only part of it.")
    for curve in pacing.curves:
        _show_route(curve, pacing.outlines.get(curve))
    if pacing.ranking[1:]:
        say()
        say("Endings, the strongest first", bold=True)
        for each in pacing.ranking:
            say(f"  {each.score:.2f}  {each.curve.ending}. {each.weakness}".rstrip())
    if pacing.notes or pacing.problems:
        say()
        say("Notes", bold=True)
    for note in pacing.notes:
        say(f"  {note.title}. {note.message}")
    for problem in pacing.problems:
        say(f"  {problem.message}")


def _show_route(curve: Curve, outline: Outline | None) -> None:
    kind = " (the default route)" if curve.is_default else f" (to {curve.ending})" if curve.is_named else ""
    say()
    say(
        f"{curve.name}{kind}: {counted(curve.words, 'word')} in {counted(len(curve.steps), 'passage')}",
        bold=True,
    )
    if not outline:
        return
    for at, beat in zip(outline.positions, outline.sheet.beats, strict=True):
        rating = curve.steps[at].rating
        bar = f"{'#' * round(rating.value):.<{MAX_TENSION}} {rating.value:>4.3g}" if rating else "unrated"
        by = f" ({rating.source})" if rating else ""
        say(f"  {bar:<15}  {beat.type.label:<13}  {beat.id}{by}")
    if score := outline.sheet.score:
        say(
            f"  Score {score.composite:.2f}, on {listed(EVERY_PART[part].label.lower() for part in score.parts)} only."
        )
