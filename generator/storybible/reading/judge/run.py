"""Asking a model whether two statements contradict each other, and keeping its answers in the cache."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from storybible.cache.model import Verdict
from storybible.cache.store import editing
from storybible.continuity.statements import Statements
from storybible.continuity.timeline import Timeline
from storybible.findings import Finding, Severity
from storybible.llm.client import Ollama
from storybible.llm.errors import ModelError, UnavailableError
from storybible.project import Project
from storybible.reading.judge.pairs import Pair, pairs_to_judge
from storybible.wording import counted

PROMPT_VERSION = 1
# How likely the model must find the first of three labels. Lower, and paraphrases start to raise alarms.
CERTAINTY = 0.4
SAVE_EVERY = 10
MOST_FAILURES_IN_A_ROW = 5

# The wording of a textbook task, which small models do far better than "do these contradict each other?".
INSTRUCTION = (
    "Natural language inference. "
    "Label the hypothesis as entailment, neutral or contradiction, given the premise."
)
CLASH, FOLLOWS, NEITHER = LABELS = ("contradiction", "entailment", "neutral")
EXAMPLES = (
    ("Tam had never left the island.", "Tam had travelled all over the world.", CLASH),
    ("Edda was a poor cook.", "Edda could not boil an egg.", FOLLOWS),
    ("Rolf kept no horses.", "Rolf kept goats and hens.", NEITHER),
    ("Bea owned no land.", "Bea's farm was the largest in the county.", CLASH),
    ("Ivo disliked music.", "Ivo had always been fond of painting.", NEITHER),
    ("The well at Dunn always gave water.", "The well at Dunn was never dry.", FOLLOWS),
    ("Joss was a timid, quiet boy.", "Joss was the loudest boy in school.", CLASH),
    ("Nia's uncle was a thief.", "Nia was an honest woman.", NEITHER),
    ("The road to Cray is never closed.", "Snow closes the road to Cray every year.", CLASH),
    ("Mab's house had a slate roof.", "Mab's house stood by the church.", NEITHER),
    ("Cato was very old.", "Cato was not a young man.", FOLLOWS),
    ("Hob had never held a sword.", "Hob had been a swordsman for years.", CLASH),
    ("Ghosts cannot cross water.", "Ghosts walk at night.", NEITHER),
    ("Una was afraid of heights.", "Una was not afraid of snakes.", NEITHER),
)


@dataclass
class Judging:
    """How a run went, counted in pairs.

    Attributes:
        clashes: Among those `judged` in this run.
        cached: Answered in an earlier run by the same model.
        failed: Not checked, for the reasons in `errors`.
    """

    judged: int = 0
    clashes: int = 0
    cached: int = 0
    failed: int = 0
    errors: tuple[str, ...] = ()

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
        message = (
            f"{counted(self.failed, 'pair')} of statements could not be checked. {' '.join(self.errors)}"
        )
        return [Finding("not-checked", Severity.MINOR, message)]


def judge_project(
    project: Project, ollama: Ollama, on_progress: Callable[[int, int], None] | None = None
) -> Judging:
    """Judge every pair that has no verdict yet, and save the verdicts. Load the project again to see them.

    Args:
        on_progress: Called with the number of pairs asked so far and the number to ask.
    """
    statements = Statements(project.story, project.bible).select()
    pairs = pairs_to_judge(statements, Timeline(project.story, project.routes))
    known = project.cache.verdicts if project.cache else {}
    waiting = {key: pair for key, pair in pairs.items() if not _is_current(known.get(key), ollama)}
    judging = Judging(cached=len(pairs) - len(waiting))
    unsaved: dict[str, Verdict] = {}
    failures_in_a_row = 0
    try:
        for index, (key, pair) in enumerate(waiting.items()):
            if on_progress:
                on_progress(index, len(waiting))
            try:
                unsaved[key] = _judge(pair, ollama)
            except (ModelError, UnavailableError) as error:
                judging.errors = tuple(dict.fromkeys((*judging.errors, str(error))))
                failures_in_a_row += 1
                if isinstance(error, UnavailableError) or failures_in_a_row == MOST_FAILURES_IN_A_ROW:
                    break
                continue
            failures_in_a_row = 0
            judging.judged += 1
            judging.clashes += unsaved[key].clash
            if len(unsaved) == SAVE_EVERY:
                _save(unsaved, project)
    finally:
        # Ctrl-C must not throw away answers that took minutes.
        _save(unsaved, project)
    judging.failed = len(waiting) - judging.judged
    return judging


def _is_current(verdict: Verdict | None, ollama: Ollama) -> bool:
    if verdict is None or verdict.prompt_version < PROMPT_VERSION:
        return False
    return verdict.model.removesuffix(":latest") == ollama.model.removesuffix(":latest")


def _judge(pair: Pair, ollama: Ollama) -> Verdict:
    # The shared part goes first, where Ollama can reuse its work on it.
    messages = [{"role": "system", "content": INSTRUCTION}]
    for fact, claim, answer in EXAMPLES:
        messages += [_question(fact, claim), {"role": "assistant", "content": json.dumps({"label": answer})}]
    messages.append(_question(pair[0].text, pair[1].text))
    chances = ollama.ask_choice(messages, "label", LABELS)
    return Verdict(clash=chances[CLASH] >= CERTAINTY, model=ollama.model, prompt_version=PROMPT_VERSION)


def _question(fact: str, claim: str) -> dict[str, str]:
    return {
        "role": "user",
        "content": f"Premise: {' '.join(fact.split())}\nHypothesis: {' '.join(claim.split())}",
    }


def _save(verdicts: dict[str, Verdict], project: Project) -> None:
    if verdicts:
        with editing(project.settings.cache, project.story) as cache:
            cache.verdicts.update(verdicts)
        verdicts.clear()
