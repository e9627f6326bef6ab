"""Removes what readers must never see. It fails closed: if the spoilers are in doubt, the whole story goes."""

from collections.abc import Iterator
from dataclasses import replace

from storybible.arcs.library.model import Simulations
from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.bible.story_loader import suspect_exclusions
from storybible.errors import StoryBibleError
from storybible.formats.registry import is_linear
from storybible.project import InputKind, Project
from storybible.routes.endings import EndingOverrides
from storybible.routes.queries import Routes
from storybible.site.editions.bible_filter import with_filtered_bible
from storybible.site.editions.masking import masked
from storybible.site.editions.simulations import visible_simulations
from storybible.site.editions.spoiler_detector import SpoilerDetector
from storybible.site.editions.withheld import WithheldReason, withheld_passages
from storybible.story.model import Passage, Story, reordered
from storybible.structure.dead_branches import dead_branches
from storybible.text.words import Span
from storybible.wording import did_you_mean


def without_spoilers(project: Project) -> Project:
    story, routes, canon = project.story, project.routes, project.canon
    problems = {**dict(_doubts(project)), **project.problems}
    if not story or not routes or InputKind.CANON in problems:
        # Simulations are safe if there is no story at all, but not if there is one that could not be read.
        simulations = Simulations() if problems else visible_simulations(project, lambda _: False)
        bare = replace(project, story=None, routes=None, cache=None, canon=Canon(), bible=Bible())
        return replace(bare, simulations=simulations, problems=problems)

    withheld = withheld_passages(story, routes, canon)
    skipped = {
        name for name, reason in withheld.items() if reason in (WithheldReason.DRAFT, WithheldReason.NOTES)
    }
    if is_linear(story) and skipped:
        routes = canon.routes_of(reordered(story, [name for name in story.passages if name not in skipped]))
        linked = {name: replace(p, links=routes.links_out(name)) for name, p in story.passages.items()}
    else:
        linked = dict(story.passages)
    shown = {
        name: masked(passage, withheld, [*passage.spoiler_spans, *_dead_spans(passage, routes)])
        for name, passage in linked.items()
        if name not in withheld
    }
    start = routes.starts[0] if routes.starts and not routes.guessed_start else None
    visible = replace(
        story,
        passages=shown,
        start=start if start in shown else None,
        findings=(),
        notes=(),
        remarks=(),
        scripts=tuple(masked(script, withheld) for script in story.scripts),
        menu=tuple(name for name in story.menu if name in shown),
    )
    cut = [name for name in shown if any(link.target in withheld for link in routes.links_out(name))]
    marks = EndingOverrides(
        *([name for name in names if name in shown] for names in (canon.endings, canon.not_endings))
    )
    visible_routes = Routes(visible, canon.starts, canon.links, canon.default_route, cut, marks, routes.play)
    detector = SpoilerDetector(project.bible, story, visible, withheld)
    project = with_filtered_bible(
        project, visible, visible_routes, withheld, detector, _involved(project.bible, story, withheld)
    )
    return replace(project, simulations=visible_simulations(project, detector.reveals))


def _dead_spans(passage: Passage, routes: Routes) -> Iterator[Span]:
    stretches = map(passage.stretch_of, dead_branches(routes, passage.name))
    return ((stretch.start, stretch.end) for stretch in stretches if stretch)


def _involved(bible: Bible, story: Story, withheld: dict[str, WithheldReason]) -> set[str]:
    """Return the entities that are named in a spoiler or a draft."""
    return {
        mention.name
        for name, mentions in bible.mentions.items()
        for mention in mentions
        if withheld.get(name, WithheldReason.UNREACHABLE) is not WithheldReason.UNREACHABLE
        or any(start <= mention.start < end for start, end in story.passages[name].spoiler_spans)
    }


def _doubts(project: Project) -> Iterator[tuple[InputKind, StoryBibleError]]:
    """Yield a reason why the spoilers cannot be known: no story, or a misspelt name in the canon file."""
    story, canon = project.story, project.canon
    if story is None:
        if project.cache:
            problem = "The readers' edition needs the story, to tell which facts are spoilers."
            remedy = (
                "Set `story:` in mkdocs.yml to the story's file or folder. "
                "Or, to publish all that the cache holds, set `audience: author`."
            )
            yield InputKind.STORY, StoryBibleError(problem, remedy=remedy, file=project.settings.cache)
        return
    typos = [
        (("spoilers", index), f"The spoiler “{name}” is not a passage, so it cannot be hidden.{hint}")
        for index, name in enumerate(canon.spoilers)
        if name not in story.passages
        for hint in [did_you_mean(name, story.passages)]
    ] + [
        (("leave_out", index), f"“{entry}” is under leave_out, and no file or folder is called that.{hint}")
        for index, entry, hint in suspect_exclusions(story, canon, project.settings.root)
    ]
    for keys, problem in typos[:1]:
        remedy = "Until you correct its name or remove it, nothing of the story is published."
        yield (
            InputKind.CANON,
            StoryBibleError(problem, remedy=remedy, file=canon.file, line=canon.line_of(keys)),
        )
