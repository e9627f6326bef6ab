from collections.abc import Iterator

import click

from storybible.bible.story_loader import arranged_story
from storybible.cli.options import (
    format_option,
    json_option,
    require_passage,
    require_story,
    settings_options,
)
from storybible.cli.output import StoryBibleCommand, print_json, say
from storybible.errors import StoryBibleError
from storybible.formats.loader import read_condition
from storybible.play.play import Reachability
from storybible.play.transcripts import transcript
from storybible.project import read_optional_canon
from storybible.routes.queries import Routes
from storybible.routes.reach_query import ReachResult, reach
from storybible.settings import Settings
from storybible.story.model import Story
from storybible.story.script.ir import TYPING, VISITS, Node, is_story_variable, shown_path, variables_in
from storybible.story.variables import story_variables
from storybible.structure.dead_branches import values_of
from storybible.structure.undecided import why_undecided
from storybible.structure.unreachable import cut_off_parts, why_cut_off
from storybible.text.words import count_words
from storybible.wording import counted, did_you_mean, listed, some

MAX_NAMED = 12


@click.command("reach", cls=StoryBibleCommand)
@click.argument("passage")
@click.option(
    "--without", metavar="PASSAGE", multiple=True, help="A passage to stay away from. Can be repeated."
)
@click.option("--where", metavar="CONDITION", help="What must hold on arriving, written as in your story.")
@format_option
@json_option
@settings_options
def command(
    settings: Settings,
    passage: str,
    without: tuple[str, ...],
    where: str | None,
    format: str | None,
    as_json: bool,
) -> None:
    """Tell whether a reader can come to PASSAGE, and by which choices. Needs no model.

    Put a condition in single quotation marks, so that the terminal leaves it alone: --where '$gold > 5'
    """
    require_story(settings)
    canon = read_optional_canon(settings.canon)
    story = arranged_story(settings.story, format or settings.options.format, canon)
    for name in (passage, *without):
        require_passage(name, story.passages)
    test = None if where is None else _parse_condition(story, where)
    found = reach(story, canon.routes_of, passage, without, test)
    reason = ""
    if not found.walkthrough:
        reason = _why_not_reached(
            story, found.unchanged or canon.routes_of(story), found, passage, without, test
        )
    text = transcript(story, found.walkthrough, canon.links) if found.walkthrough else None
    words = None if text is None else count_words(text)
    if as_json:
        steps = found.walkthrough.steps if found.walkthrough else ()
        print_json(
            {
                "passage": passage,
                "reachable": found.answer.value,
                "walkthrough": [step._asdict() for step in steps],
                "needs_luck": bool(found.walkthrough and found.walkthrough.needs_luck),
                "words": words,
                "always_after": list(found.always_after),
                "reason": reason or None,
            }
        )
        return
    goal = f"“{passage}”" + f" without {some(without)}" * bool(without) + f" where {where}" * bool(where)
    verdicts = {
        Reachability.YES: f"Yes: a reader can reach {goal}.",
        Reachability.NO: f"No: no reader can reach {goal}.",
        Reachability.UNKNOWN: f"It is not known whether a reader can reach {goal}.",
    }
    say(verdicts[found.answer], bold=True)
    for line in [reason] if reason else _walkthrough_lines(found):
        say(line)
    if words:
        say()
        say(f"A reader who goes this way is shown {counted(words, 'word')}.")
    if found.always_after:
        say()
        say(f"Every reader who does has first read {some(found.always_after, MAX_NAMED)}.")


def _parse_condition(story: Story, text: str) -> Node:
    test = read_condition(story, text)
    names = [variable.name for variable in story_variables(story)]
    if test is None:
        raise StoryBibleError(
            f"The condition “{text}” cannot be read." if names else "This story has no variables to test.",
            remedy="Write it as you would in your story, between single quotation marks, or leave out --where.",
        )
    for name in (variable.name for variable in variables_in(test)):
        if name.startswith(VISITS):
            require_passage(name.removeprefix(VISITS), story.passages)
        elif is_story_variable(name) and shown_path(name) not in names:
            raise StoryBibleError(
                f"The story has no variable {name}.{did_you_mean(name, names)}",
                remedy="`storybible inspect` lists its variables.",
            )
    return test


def _walkthrough_lines(found: ReachResult) -> Iterator[str]:
    assert found.walkthrough
    *steps, last = found.walkthrough.steps
    if found.walkthrough.needs_luck:
        yield "This way depends on chance, so it may take several tries."
    yield ""
    for number, (passage, choice) in enumerate(steps, 1):
        action = "the story moves on" if choice is None else f"choose “{choice}”" if choice else "go on"
        if choice and choice.startswith(TYPING):
            action = f"type “{choice.removeprefix(TYPING)}”"
        yield f"{number:>4}. In “{passage}”, {action}."
    yield f"{len(steps) + 1:>4}. You are in “{last.passage}”."


def _why_not_reached(
    story: Story,
    routes: Routes,
    found: ReachResult,
    passage: str,
    without: tuple[str, ...],
    test: Node | None,
) -> str:
    if found.answer is Reachability.UNKNOWN:
        return why_undecided(story, routes, passage)
    if routes.answer(passage) is Reachability.NO:
        part = next((part for part in cut_off_parts(story, routes) if passage in part.passages), None)
        if part is None:
            return "Nothing that a reader is shown uses it."
        first = part.passages[0]
        behind = f"It lies behind “{first}”, which no reader can reach. " * (first != passage)
        return behind + why_cut_off(story, routes, part)
    needed = [f"“{name}”" for name in without if name in (passage, *routes.always_before(passage))]
    if needed or not test:
        return f"Every way there goes through {listed(needed) or listed((f'“{n}”' for n in without), 'or')}."
    return f"No reader{' who keeps away from there' * bool(without)} arrives with that true.{values_of(routes, test)}"
