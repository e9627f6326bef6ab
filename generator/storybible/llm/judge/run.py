"""Bringing the cache's verdicts up to date with the story, and saving them as they come."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from storybible.cache.model import Cache, Judged, Verdict
from storybible.cache.store import editing
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.llm.judge import questions
from storybible.llm.judge.claims import Claim, Sentence, claims_in, sentences_of
from storybible.llm.judge.losses import later_acts, possible_ends
from storybible.llm.judge.pairs import entry_for, pairs_to_judge
from storybible.llm.judge.values import Sort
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
    project: Project, ollama: Ollama, on_progress: Progress = lambda noun, done, total: None
) -> Judging:
    """Ask whatever has not been asked, and save the answers. Load the project again to see them."""
    cache = project.cache or Cache()
    ollama.prefer(cache.judged.by.partition(" ")[0] or cache.usual_model)
    # This settles the model's name. If there is none, the first question will say so.
    with suppress(UnavailableError):
        ollama.check()
    run = _JudgeRun(project, ollama, on_progress)
    try:
        run.judge()
    finally:
        # Ctrl-C must not throw away answers that took minutes.
        run.save()
    return run.judging


class _JudgeRun:
    def __init__(self, project: Project, ollama: Ollama, on_progress: Progress) -> None:
        self._project, self._ollama, self._on_progress = project, ollama, on_progress
        self._model = ollama.model.removesuffix(":latest")
        cache = project.cache or Cache()
        by = f"{self._model} {questions.PROMPT_VERSION}"
        self._judged = cache.judged.model_copy(deep=True) if cache.judged.by == by else Judged(by=by)
        self._verdicts = dict(cache.verdicts)
        self._saved = self._judged.model_copy(deep=True), dict(self._verdicts)
        self._known = {key for key, verdict in cache.verdicts.items() if self._is_current(verdict)}
        self._next_save = time.monotonic() + SECONDS_BETWEEN_SAVES
        self._runner = Runner(ollama, patience=MOST_FAILURES_IN_A_ROW)
        self.judging = Judging()

    def judge(self) -> None:
        continuity = self._project.continuity
        sentences = sentences_of(continuity)
        digests = {each.statement.digest for each in sentences}
        self.judging.cached = sum(digests.issuperset(key.split("-")) for key in self._known)
        self._compare_claims(claims_in(sentences, continuity))
        self._follow_ends(sentences)
        if not self.judging.failed:
            self._judged.pending = []
            self._forget_all_but(digests if continuity.story else None)

    def save(self) -> None:
        judged, verdicts = self._saved
        if (judged, verdicts) != (self._judged, self._verdicts):
            with editing(self._project.settings.cache, self._project.story) as cache:
                kept = {k: v for k, v in cache.verdicts.items() if k in self._verdicts or k not in verdicts}
                cache.verdicts = kept | self._verdicts
                ordered = dict(sorted(self._judged.questions.items()))
                cache.judged = self._judged.model_copy(update={"questions": ordered})
            self._saved = self._judged.model_copy(deep=True), dict(self._verdicts)
        self._next_save = time.monotonic() + SECONDS_BETWEEN_SAVES

    def _compare_claims(self, claims: Mapping[str, Claim]) -> None:
        judged, continuity = self._judged, self._project.continuity
        new = {key: claim for key, claim in claims.items() if key not in judged.questions}
        for key, question in self._ask("detail", {key: _question_for(claim) for key, claim in new.items()}):
            judged.questions[key] = question
            judged.pending.append(key)
        entries = {
            key: entry_for(claim, judged.questions[key], continuity)
            for key, claim in claims.items()
            if key in judged.questions
        }
        pairs = pairs_to_judge(entries, [key for key in judged.pending if key in entries])
        tasks = {key: certainty_of_a_clash(pair) for key, pair in pairs.items() if key not in self._known}
        for key, certainty in self._ask("pair", tasks):
            question = max(pairs[key], key=lambda entry: bool(entry.names)).question
            self._decide(key, certainty >= 0.5, question, round(certainty, 2) or None)
            self.judging.judged += 1

    def _follow_ends(self, sentences: Sequence[Sentence]) -> None:
        continuity = self._project.continuity
        if not continuity.standings:
            return
        possible = possible_ends(sentences, continuity)
        tasks = {key: task for key, (_, task) in possible.items() if key not in self._known}
        for key, subject in self._ask("possible death or mishap", tasks):
            self._decide(key, bool(subject), subject)
        ends = [(change.track.who, change.statement) for change in continuity.standings.deaths]
        ends += [
            (verdict.about, sentence.statement)
            for key, (sentence, _) in possible.items()
            if (verdict := self._verdicts.get(key)) and verdict.about
        ]
        acts = later_acts(ends, sentences, continuity)
        for key, clash in self._ask(
            "later mention", {k: task for k, task in acts.items() if k not in self._known}
        ):
            self._decide(key, clash)
            self.judging.judged += 1

    def _ask(self, noun: str, tasks: Mapping[str, Task[AnswerT | None]]) -> Iterator[tuple[str, AnswerT]]:
        """Run the tasks, and yield the result of each that is answered."""
        if tasks:
            self._on_progress(noun, 0, len(tasks))
        for done, finished in enumerate(self._runner.run(tasks), 1):
            self.judging.errors |= dict.fromkeys(map(str, finished.errors))
            if finished.result is None:
                self.judging.failed += 1
                continue
            yield finished.key, finished.result
            if done < len(tasks):
                self._on_progress(noun, done, len(tasks))
            if time.monotonic() > self._next_save:
                self.save()

    def _decide(
        self, key: str, clash: bool, about: str | None = None, certainty: float | None = None
    ) -> None:
        self._verdicts[key] = Verdict(
            clash=clash,
            certainty=certainty,
            about=about if clash else None,
            model=self._ollama.model,
            prompt_version=questions.PROMPT_VERSION,
        )

    def _forget_all_but(self, digests: set[str] | None) -> None:
        """Drop other judges' verdicts, and whatever is of words that have gone, as the cache is committed."""
        self._verdicts = {
            key: verdict for key, verdict in self._verdicts.items() if self._is_current(verdict)
        }
        if digests is not None:
            self._verdicts = {
                k: v for k, v in self._verdicts.items() if digests.issuperset(k.rpartition(":")[2].split("-"))
            }
            self._judged.questions = {
                k: q for k, q in self._judged.questions.items() if k.split()[0] in digests
            }

    def _is_current(self, verdict: Verdict) -> bool:
        is_by_this_model = verdict.model.removesuffix(":latest") == self._model
        return is_by_this_model and verdict.prompt_version >= questions.PROMPT_VERSION


def _question_for(claim: Claim) -> Task[str | None]:
    hint = questions.AS_KIN if claim.value.sort is Sort.KIN else ""
    return questions.QUESTION.ask(claim.excerpt, claim.answer + hint)
