"""All that is known about a story's pacing, for the site and the terminal alike."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from storybible.arcs.pacing.curves import Curve, curves_of, steps_of
from storybible.arcs.pacing.notes import Note, notes_on
from storybible.arcs.pacing.ranking import Ranked, ranked_endings
from storybible.arcs.pacing.ratings import Rating, Source, ratings_of, tag_findings
from storybible.arcs.pacing.sheets import Describer, Outline, SheetWriter
from storybible.arcs.score import BUILD
from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.cache.model import Cache
from storybible.findings.model import Finding
from storybible.routes.queries import Routes
from storybible.routes.stopping import Route
from storybible.story.model import Story
from storybible.wording import counted, listed


@dataclass(frozen=True)
class Pacing:
    """Each route's curve, and a beat sheet in `outlines` for each that has a rating.

    `unrated` names the passages on a route that have words and no rating. `problems` reports the tension tags
    and named routes that could not be used.
    """

    curves: tuple[Curve, ...]
    ratings: Mapping[str, Rating]
    unrated: tuple[str, ...]
    problems: tuple[Finding, ...]
    outline: Callable[[Curve], Outline]
    take_notes: Callable[[], list[Note]]

    @cached_property
    def rated(self) -> list[Curve]:
        """The routes that have a beat sheet. With no rating, its beats could only be made up."""
        return [curve for curve in self.curves if curve.peak is not None]

    @cached_property
    def outlines(self) -> Mapping[Curve, Outline]:
        return {curve: self.outline(curve) for curve in self.rated}

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return tuple(self.take_notes())

    @cached_property
    def ranking(self) -> list[Ranked]:
        return ranked_endings(self.outlines)

    @property
    def provenance(self) -> str:
        """Say in a sentence who rated what."""
        counts = Counter(rating.source for rating in self.ratings.values())
        models = listed(sorted({rating.model for rating in self.ratings.values() if rating.model}))
        by = {
            Source.TAG: "by the author’s tags",
            Source.CANON: "in the author’s canon file",
            Source.MODEL: f"by the model {models}".strip(),
        }
        parts = [
            f"{counted(counts[source], 'passage')} {words}" for source, words in by.items() if counts[source]
        ]
        if not parts:
            return "No passage has a tension yet."
        gaps = f" Unrated, and shown as gaps: {len(self.unrated):,}." if self.unrated else ""
        return f"Rated from 0 to 10: {listed(parts)}.{gaps}"

    def as_json(self) -> dict[str, Any]:
        return {
            "routes": [self._route_json(curve) for curve in self.curves],
            "ranking": [
                {"ending": each.curve.ending, "score": each.score, "weakness": each.weakness or None}
                for each in self.ranking
            ],
            "notes": [
                {
                    "code": n.code,
                    "passage": n.passage,
                    "message": n.message,
                    "routes": [c.name for c in n.curves],
                }
                for n in self.notes
            ],
            "findings": [finding.as_json() for finding in self.problems],
        }

    def _route_json(self, curve: Curve) -> dict[str, Any]:
        outline = self.outlines.get(curve)
        beats = outline.sheet.beats if outline else ()
        score = outline.sheet.score if outline else None
        parts = dict(score.parts) if score else {}
        build = parts.pop(BUILD, None)
        return {
            "name": curve.name,
            "ending": curve.ending,
            "default": curve.is_default,
            "passages": [step.name for step in curve.steps],
            "words": [step.words for step in curve.steps],
            "tension": [step.tension for step in curve.steps],
            "rated_by": [step.rating and step.rating.source.value for step in curve.steps],
            "beats": [beat.type.value for beat in beats],
            "beat_passages": [beat.id for beat in beats],
            "score": score and {"composite": score.composite, **parts},
            "build": build,
        }


def study_pacing(
    story: Story,
    routes: Routes,
    bible: Bible,
    canon: Canon,
    stored: Cache | None,
    variance_divisor: float,
    describe: Describer,
) -> Pacing:
    ratings = ratings_of(story, canon, stored)
    steps = steps_of(story, routes, ratings)
    named, problems = _named_routes(story, routes, canon)
    curves = tuple(curves_of(routes, steps, named))
    writer = SheetWriter(story, bible, variance_divisor, describe)
    return Pacing(
        curves,
        ratings,
        tuple(name for name, step in steps.items() if step.words and not step.rating),
        (*tag_findings(story), *problems),
        cache(writer.outline),
        partial(notes_on, curves, routes, steps),
    )


def _named_routes(story: Story, routes: Routes, canon: Canon) -> tuple[dict[str, Route], list[Finding]]:
    named, problems = {}, []
    for name, passages in canon.routes.items():
        unknown = [f"“{passage}”" for passage in passages if passage not in story.passages]
        if not unknown and (route := routes.route_through(*passages)):
            named[name] = route
            continue
        cause = "no reader can meet all its passages"
        if unknown:
            cause = f"the story has no passage {listed(unknown, 'or')}"
        problem = f"The route “{name}” is not drawn, because {cause}."
        problems.append(canon.unmatched(("routes", name), name, problem, "Correct it in the canon file."))
    return named, problems
