"""`Pacing`: the analysis that both the site and `storybible pacing` show."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from storybible.arcs.pacing.curves import Curve, curves_of, steps_of
from storybible.arcs.pacing.notes import PacingNote, notes_on
from storybible.arcs.pacing.ranking import RankedEnding, ranked_endings
from storybible.arcs.pacing.ratings import Rating, RatingSource, ratings_of, tag_findings
from storybible.arcs.pacing.sheets import Outline, PassageDescriber, RouteSheetBuilder
from storybible.arcs.score import BUILD
from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.bible.scenes import Scenes
from storybible.cache.model import Cache
from storybible.findings.model import Finding
from storybible.routes.queries import Routes
from storybible.routes.terminals import Route
from storybible.story.model import Story
from storybible.wording import counted, listed


@dataclass(frozen=True)
class Pacing:
    """A tension curve for each route. Beat sheets and notes are computed on demand.

    Attributes:
        unrated: The passages on a route that have words but no rating.
        problems: The tension tags and named routes that could not be used.
    """

    curves: tuple[Curve, ...]
    ratings: Mapping[str, Rating]
    unrated: tuple[str, ...]
    problems: tuple[Finding, ...]
    outline: Callable[[Curve], Outline]
    take_notes: Callable[[], list[PacingNote]]

    @cached_property
    def rated(self) -> list[Curve]:
        """The curves with at least one rating. Only these get a beat sheet."""
        return [curve for curve in self.curves if curve.peak is not None]

    @cached_property
    def outlines(self) -> Mapping[Curve, Outline]:
        return {curve: self.outline(curve) for curve in self.rated}

    @cached_property
    def notes(self) -> tuple[PacingNote, ...]:
        return tuple(self.take_notes())

    @cached_property
    def ranking(self) -> list[RankedEnding]:
        return ranked_endings(self.outlines)

    @property
    def provenance(self) -> str:
        """A sentence that says where the ratings came from."""
        counts = Counter(rating.source for rating in self.ratings.values())
        models = listed(sorted({rating.model for rating in self.ratings.values() if rating.model}))
        by = {
            RatingSource.TAG: "by the author’s tags",
            RatingSource.CANON: "in the author’s canon file",
            RatingSource.MODEL: f"by the model {models}".strip(),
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
    scenes: Scenes,
    canon: Canon,
    stored: Cache | None,
    variance_divisor: float,
    describe: PassageDescriber,
) -> Pacing:
    ratings = ratings_of(story, canon, stored)
    steps = steps_of(story, routes, ratings)
    named, problems = _named_routes(story, routes, canon)
    curves = tuple(curves_of(routes, steps, named))
    builder = RouteSheetBuilder(story, bible, scenes, variance_divisor, describe)
    return Pacing(
        curves,
        ratings,
        tuple(name for name, step in steps.items() if step.words and not step.rating),
        (*tag_findings(story), *problems),
        cache(builder.outline),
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
