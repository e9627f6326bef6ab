"""Bringing the cache's verdicts up to date with the story, and saving them as they come."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from storybible.cache.model import Cache, Judged, Verdict
from storybible.cache.store import editing
from storybible.continuity.statements import Statement
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.llm.judge import questions
from storybible.llm.judge.pairs import Pair, Tellings, after_deaths, pairs_to_judge, stamps, tellings_of
from storybible.llm.judge.screens import ByMeaning, Screen
from storybible.llm.judge.weighing import STEPS, Weighing, log_odds
from storybible.llm.ollama.client import Ollama
from storybible.llm.ollama.errors import ModelError, UnavailableError
from storybible.project import Project
from storybible.wording import counted

SECONDS_BETWEEN_SAVES = 20
MOST_FAILURES_IN_A_ROW = 5
PAIRS_WEIGHED_TOGETHER = 50
LEAST_CERTAINTY = 0.85
"""For the one question that decides where there is no entailment model."""

QuestionT = TypeVar("QuestionT")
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
        self._has_given_up = False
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
            d: same[0].text
            for d, same in tellings.items()
            if d not in judged.lasting and not (same[0].is_happening or isinstance(screen, ByMeaning))
        }
        self._ask(
            "statement", unsorted, lambda text: questions.is_lasting(text, self._ollama), judged.lasting
        )
        pairs = self._pairs(tellings, changed) if changed and not self._has_given_up else {}
        pairs = {key: pair for key, pair in pairs.items() if key not in self._known}
        if isinstance(screen, ByMeaning):
            self._weigh(pairs, screen)
        else:
            self.judging.judged = self._ask("pair", pairs, self._compare, self._unsaved)
        deaths = {key: line for key, line in deaths.items() if key not in self._known}
        self.judging.judged += self._ask("later mention", deaths, self._look_for_life, self._unsaved)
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

    def _ask(
        self,
        noun: str,
        waiting: Mapping[str, QuestionT],
        ask: Callable[[QuestionT], AnswerT],
        answers: dict[str, AnswerT],
    ) -> int:
        """Put each question, and return how many were answered. With no `noun`, it goes unannounced."""
        answered = failures_in_a_row = 0
        for index, (key, question) in enumerate(waiting.items()):
            if self._has_given_up:
                break
            if noun:
                self._on_progress(noun, index, len(waiting))
            try:
                answers[key] = ask(question)
            except (ModelError, UnavailableError) as error:
                self.judging.errors[str(error)] = None
                failures_in_a_row += 1
                self._has_given_up = (
                    isinstance(error, UnavailableError) or failures_in_a_row == MOST_FAILURES_IN_A_ROW
                )
                continue
            answered, failures_in_a_row = answered + 1, 0
            if time.monotonic() > self._next_save:
                self.save()
        self.judging.failed += len(waiting) - answered
        return answered

    def _compare(self, pair: Pair) -> Verdict:
        chance = questions.chance_of_an_error(pair[0].text, pair[1].text, self._ollama)
        return self._verdict(chance >= LEAST_CERTAINTY, round(chance, 2))

    def _weigh(self, pairs: Mapping[str, Pair], screen: ByMeaning) -> None:
        likely: dict[str, Weighing] = {}

        def sift(key: str) -> None:
            earlier, later = (side.text for side in pairs[key])
            if (chance := screen.chance_of_a_clash(earlier, later)) is None:
                self._unsaved[key] = self._verdict(False)
                self.judging.judged += 1
            else:
                likely[key] = Weighing(earlier, later, log_odds(chance))

        self._ask("pair", {key: key for key in pairs}, sift, {})
        keys = list(likely)
        for first in range(0, len(keys), PAIRS_WEIGHED_TOGETHER):
            batch = {key: likely[key] for key in keys[first : first + PAIRS_WEIGHED_TOGETHER]}
            self._on_progress("likely pair", first, len(keys))
            for step in STEPS:
                answered: dict[str, None] = {}
                self._ask("", batch, partial(step, ollama=self._ollama), answered)
                batch = {key: batch[key] for key in answered}
            self._unsaved |= {
                k: self._verdict(w.certainty >= 0.5, round(w.certainty, 2)) for k, w in batch.items()
            }
            self.judging.judged += len(batch)

    def _look_for_life(self, line: tuple[str, Statement]) -> Verdict:
        name, sentence = line
        entity = self._project.bible.entities.get(name)
        spellings = sorted((name, *(entity.aliases if entity else ())), key=len, reverse=True)
        as_spelt = next((spelling for spelling in spellings if spelling in sentence.text), name)
        return self._verdict(questions.shows_alive(as_spelt, sentence.text, self._ollama))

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
