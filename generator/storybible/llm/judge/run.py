"""Bringing the cache's verdicts up to date with the story, and saving them as they come."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from storybible.cache.model import Cache, Judged, Verdict
from storybible.cache.store import editing
from storybible.continuity.statements import Statement
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.llm.judge import questions
from storybible.llm.judge.pairs import Pair, Tellings, after_deaths, pairs_to_judge, stamps, tellings_of
from storybible.llm.judge.screens import ByMeaning, Screen
from storybible.llm.judge.weighing import certainty_of_a_clash
from storybible.llm.ollama.client import Ollama
from storybible.llm.ollama.errors import UnavailableError
from storybible.llm.questions import Task
from storybible.llm.runner import Runner
from storybible.project import Project
from storybible.wording import counted

SECONDS_BETWEEN_SAVES = 20
MOST_FAILURES_IN_A_ROW = 5

AnswerT = TypeVar("AnswerT")
Progress = Callable[[str, int, int], None]
"""Called with what is being asked about, how many have been, and how many there are."""


@dataclass
class Judging:
    """How a run went.

    Attributes:
        judged: The pairs that got a verdict in this run.
        cached: Those that had one from the same models.
        failed: The questions that got no answer, for the reasons in `errors`.
    """

    judged: int = 0
    cached: int = 0
    failed: int = 0
    errors: dict[str, None] = field(default_factory=dict)

    @property
    def summary(self) -> str:
        failed = f", {self.failed:,} not checked" if self.failed else ""
        return (
            f"Judged {counted(self.judged, 'pair')} of statements, {self.cached:,} known from before{failed}."
        )

    @property
    def findings(self) -> list[Finding]:
        """Return what a report must add so that a failure does not pass for a clean result."""
        if not self.failed:
            return []
        problem = (
            f"{counted(self.failed, 'question')} got no answer, so some statements could not be checked."
        )
        return [kinds.NOT_CHECKED.finding(problem, remedy=" ".join(self.errors))]


def judge_project(
    project: Project, ollama: Ollama, screen: Screen, on_progress: Progress = lambda noun, done, total: None
) -> Judging:
    """Ask whatever has not been asked, and save the answers. Load the project again to see them."""
    cache = project.cache or Cache()
    ollama.prefer(cache.judged.by.partition(" ")[0] or cache.usual_model)
    # This settles the model's name. If there is none, the first question will say so.
    with suppress(UnavailableError):
        ollama.check()
    run = _JudgeRun(project, ollama, screen, on_progress)
    try:
        run.judge()
    finally:
        # Ctrl-C must not throw away answers that took minutes.
        run.save()
    return run.judging


class _JudgeRun:
    def __init__(self, project: Project, ollama: Ollama, screen: Screen, on_progress: Progress) -> None:
        self._project, self._ollama, self._screen, self._on_progress = project, ollama, screen, on_progress
        self._model = ollama.model.removesuffix(":latest")
        cache = project.cache or Cache()
        by = " ".join(filter(None, (self._model, screen.name, str(questions.PROMPT_VERSION))))
        self._saved = cache.judged if cache.judged.by == by else Judged(by=by)
        self._judged = self._saved.model_copy(deep=True)
        self._stored = cache.verdicts
        self._known = {key for key, verdict in cache.verdicts.items() if self._is_current(verdict)}
        self._unsaved: dict[str, Verdict] = {}
        self._next_save = time.monotonic() + SECONDS_BETWEEN_SAVES
        self._runner = Runner(ollama, patience=MOST_FAILURES_IN_A_ROW)
        self._screen_has_failed = False
        self.judging = Judging()

    def judge(self) -> None:
        continuity, judged, screen = self._project.continuity, self._judged, self._screen
        tellings, deaths = tellings_of(continuity), after_deaths(continuity)
        self.judging.cached = sum(
            key in deaths or all(map(tellings.get, key.split("-"))) for key in self._known
        )
        now = stamps(tellings, continuity)
        changed = {name for name, stamp in now.items() if judged.passages.get(name) != stamp}
        judged.lasting = {digest: answer for digest, answer in judged.lasting.items() if digest in tellings}
        unsorted = {
            d: _is_lasting(same[0].text)
            for d, same in tellings.items()
            if d not in judged.lasting and not (same[0].is_happening or isinstance(screen, ByMeaning))
        }
        self._ask("statement", unsorted, judged.lasting)
        pairs = self._pairs(tellings, changed) if changed and not self._runner.stopped_by else {}
        clashes = {key: self._compare(pair) for key, pair in pairs.items() if key not in self._known}
        self.judging.judged += self._ask("pair", clashes, self._unsaved)
        lives = {key: self._look_for_life(*line) for key, line in deaths.items() if key not in self._known}
        self.judging.judged += self._ask("later mention", lives, self._unsaved)
        if not self.judging.failed:
            judged.passages = dict(sorted(now.items()))

    def save(self) -> None:
        if self._unsaved or self._judged != self._saved:
            with editing(self._project.settings.cache, self._project.story) as cache:
                cache.verdicts.update(self._unsaved)
                cache.judged = self._judged.model_copy(
                    update={"lasting": dict(sorted(self._judged.lasting.items()))}
                )
            self._unsaved.clear()
            self._saved = self._judged.model_copy(deep=True)
        self._next_save = time.monotonic() + SECONDS_BETWEEN_SAVES

    def _pairs(self, tellings: Tellings, changed: set[str]) -> dict[str, Pair]:
        continuity = self._project.continuity
        claims = lasting = {digest for digest, is_lasting in self._judged.lasting.items() if is_lasting}
        if isinstance(self._screen, ByMeaning):
            claims = set(tellings)
            lasting = {
                digest for digest, same in tellings.items() if same[0].fact and not same[0].is_happening
            }
        # Another model's alarm would stand for ever if its pair were not chosen again.
        alarms = {
            key: key.split("-") for key, verdict in self._stored.items() if verdict.clash and "-" in key
        }
        pairs = {
            key: continuity.meetings.in_order(*(tellings[digest][0] for digest in sides))
            for key, sides in alarms.items()
            if len(sides) == 2 and all(map(tellings.get, sides))
        }
        try:
            return pairs | (
                pairs_to_judge(tellings, claims, lasting, changed, continuity, self._screen) if claims else {}
            )
        except UnavailableError as error:
            self.judging.errors[str(error)] = None
            self.judging.failed += len(claims)
            return {}

    def _ask(self, noun: str, tasks: Mapping[str, Task[AnswerT | None]], answers: dict[str, AnswerT]) -> int:
        """Run each task, and return how many were answered."""
        answered = 0
        if tasks:
            self._on_progress(noun, 0, len(tasks))
        for done, finished in enumerate(self._runner.run(tasks), 1):
            self.judging.errors |= dict.fromkeys(map(str, finished.errors))
            if finished.result is not None:
                answers[finished.key] = finished.result
                answered += 1
                if done < len(tasks):
                    self._on_progress(noun, done, len(tasks))
            if time.monotonic() > self._next_save:
                self.save()
        self.judging.failed += len(tasks) - answered
        return answered

    def _compare(self, pair: Pair) -> Task[Verdict | None]:
        earlier, later = (side.text for side in pair)
        if not isinstance(self._screen, ByMeaning):
            both = yield from questions.BOTH_TRUE.ask(questions.pair(earlier, later))
            return None if both is None else self._verdict(bool(both), round(both.of["no"], 2))
        if self._screen_has_failed:
            return None
        try:
            screened = self._screen.chance_of_a_clash(earlier, later)
        except UnavailableError as error:
            self.judging.errors[str(error)] = None
            self._screen_has_failed = True
            return None
        if screened is None:
            return self._verdict(False)
        certainty = yield from certainty_of_a_clash(earlier, later, screened)
        return None if certainty is None else self._verdict(certainty >= 0.5, round(certainty, 2))

    def _look_for_life(self, name: str, sentence: Statement) -> Task[Verdict | None]:
        entity = self._project.bible.entities.get(name)
        spellings = sorted((name, *(entity.aliases if entity else ())), key=len, reverse=True)
        as_spelt = next((spelling for spelling in spellings if spelling in sentence.text), name)
        alive = yield from questions.ALIVE.ask(as_spelt, passage=sentence.text)
        return None if alive is None else self._verdict(bool(alive))

    def _verdict(self, clash: bool, certainty: float | None = None) -> Verdict:
        return Verdict(
            clash=clash,
            certainty=certainty,
            model=self._ollama.model,
            prompt_version=questions.PROMPT_VERSION,
            screened_by=self._screen.name,
        )

    def _is_current(self, verdict: Verdict) -> bool:
        by = verdict.model.removesuffix(":latest"), verdict.screened_by
        return verdict.prompt_version >= questions.PROMPT_VERSION and by == (self._model, self._screen.name)


def _is_lasting(text: str) -> Task[bool | None]:
    nature = yield from questions.NATURE.ask(text)
    return None if nature is None else bool(nature)
