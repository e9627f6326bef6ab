"""Explaining why a passage's reachability is unknown: the first edge on its route that has no witness."""

from itertools import pairwise

from storybible.errors import shown_path
from storybible.play.play import Reachability
from storybible.routes.queries import Routes
from storybible.story.model import Story


def why_undecided(story: Story, routes: Routes, passage: str) -> str:
    route = routes.route_to(passage) or (passage,)
    if route[0] in story.entries and routes.answer(passage) is not Reachability.YES:
        by = "it" if route[0] == passage else f"“{route[0]}”, which leads there"
        return f"That depends on the game, which decides when to begin {by}."
    if routes.play.states:
        cause = "That rests on something which is only known in play. Play that far, and see."
    else:
        cause = "Not every way through the story could be tried."
    edges = pairwise(dict.fromkeys((*route, passage)))
    for source, target in (edge for edge in edges if routes.answer(edge[1]) is Reachability.UNKNOWN):
        shown = routes.shown_with(source)
        for holder, link in (each for each in routes.links_in(target) if each[0] in shown):
            place = f"{shown_path(link.file or story.passages[holder].file)}:{link.line}"
            needs = f", and needs {link.condition}" if link.condition else ""
            return (
                f"No sure way was found from “{source}” to “{target}”. The link is at {place}{needs}. {cause}"
            )
    return f"Nothing rules it out, but no sure way was found. {cause}"
