"""Bringing the cache up to date with the story, and saving the work as it is done."""

import time
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon
from storybible.bible.sections import categorized_facts
from storybible.cache.backup import back_up, backup_path, load_backup
from storybible.cache.journal import Journal
from storybible.cache.model import Cache, CacheEntry
from storybible.cache.store import editing, legacy_path, load
from storybible.llm.extract.asking import Answers, Asker
from storybible.llm.extract.carrying import carry_over
from storybible.llm.extract.comparing import profile_sentences, same_facts
from storybible.llm.extract.plan import Plan, make_plan
from storybible.llm.extract.reader import PROMPT_VERSION, Reading, read_passage
from storybible.llm.extract.subjects import Names
from storybible.llm.extract.workers import Result, readings
from storybible.llm.ollama.client import Ollama
from storybible.llm.ollama.errors import ModelError, UnavailableError
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Story

# Ollama remembers only the last text that it read, unless it is set up for more. Workers would push out each other's.
DEFAULT_WORKERS = 1
# A save rewrites the whole cache. So that saving never dominates, the next waits this many times as long.
REST_AFTER_SAVING = 10


@dataclass
class Outcome:
    """How an extraction went, or has gone so far.

    Attributes:
        failed: Why each passage that could not be read whole was not, by its name.
        in_part: Those of them whose other answers have been saved as facts.
        not_compared: Why the questions that span passages could not all be asked.
        set_aside: How many of the model's statements were not kept, by reason.
        imported: How many facts an older tool's cache held, if this run found one.
        replaced: How many of those a new reading has replaced.
        copy: Where the cache was kept as it had been.
    """

    plan: Plan
    extracted: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    in_part: list[str] = field(default_factory=list)
    not_compared: str | None = None
    facts: int = 0
    set_aside: Counter[str] = field(default_factory=Counter)
    merged_conflicts: bool = False
    imported: int | None = None
    replaced: int = 0
    copy: Path | None = None
    interrupted: bool = False

    @property
    def summary(self) -> str:
        return (
            f"Extracted {len(self.extracted):,} of {len(self.plan.to_read):,}, {len(self.failed):,} failed."
        )


def preview(path: Path, story: Story, *, full: bool = False, only: Collection[str] | None = None) -> Outcome:
    """Work out what `extract` would do, and touch nothing."""
    stored = load(path, story)
    plan = make_plan(story, stored.cache, load_backup(path), full=full, only=only)
    outcome = Outcome(plan, merged_conflicts=stored.had_conflicts)
    if stored.legacy_text is not None and stored.cache.passage_extractions:
        outcome.imported = sum(entry.size for entry in stored.cache.passage_extractions.values())
        outcome.copy = legacy_path(path)
    elif plan.at_risk:
        outcome.copy = backup_path(path)
    return outcome


def extract(
    path: Path,
    story: Story,
    canon: Canon,
    ollama: Ollama,
    *,
    full: bool = False,
    only: Collection[str] | None = None,
    workers: int = DEFAULT_WORKERS,
    on_progress: Callable[[Outcome, Passage | None], None] = lambda outcome, passage: None,
) -> Outcome:
    """Read what is new or changed. `on_progress` is called before the first passage, and as each is saved."""
    outcome = preview(path, story, full=full, only=only)
    if outcome.plan.to_read:
        ollama.check()
    run = _Run(path, story, canon, outcome, on_progress)
    with editing(path, story) as cache:
        # Planned again under the lock, since another run may have saved meanwhile.
        outcome.plan = make_plan(story, cache, load_backup(path), full=full, only=only)
        if outcome.imported is None:
            back_up(path, cache, outcome.plan.at_risk)
        cache.passage_extractions = dict(outcome.plan.entries)
        if not (outcome.plan.to_read or cache.meta.to_compare):
            run.sum_up(cache)
            return outcome
    journal = Journal(path)
    # Reading again to catch up with this version costs only the questions that it has added.
    kept = (
        e for e in outcome.plan.entries.values() if not e.redo or (e.prompt_version or 0) < PROMPT_VERSION
    )
    earlier = (answers for entry in kept for answers in entry.answers)
    answers = Answers(ollama, journal, earlier)
    try:
        run.read(answers, workers)
        run.compare(answers)
    except KeyboardInterrupt:
        outcome.interrupted = True
    with editing(path, story) as cache:
        run.sum_up(cache)
        is_whole = only is None and not (outcome.failed or outcome.interrupted or cache.meta.to_compare)
    if is_whole:
        journal.clear()
    return outcome


@dataclass
class _Run:
    path: Path
    story: Story
    canon: Canon
    outcome: Outcome
    on_progress: Callable[[Outcome, Passage | None], None]
    is_model_gone: bool = False

    @cached_property
    def routes(self) -> Routes:
        return self.canon.routes_of(self.story)

    def read(self, answers: Answers, workers: int) -> None:
        passages = [passage for passage, _ in self.outcome.plan.to_read]
        if not passages:
            return
        names = Names(assemble(self.story, self.routes, None, self.canon))
        self.on_progress(self.outcome, None)
        unsaved: list[Result] = []
        next_save = 0.0
        try:
            with closing(readings(passages, lambda p: read_passage(p, names, answers), workers)) as results:
                for result in results:
                    unsaved += filter(None, [result])
                    if unsaved and (started := time.monotonic()) >= next_save:
                        # Whatever a failed save leaves out is still in the journal.
                        batch, unsaved = unsaved, []
                        self._save(batch)
                        next_save = time.monotonic() + (time.monotonic() - started) * REST_AFTER_SAVING
        finally:
            self._save(unsaved)

    def compare(self, answers: Answers) -> None:
        """Join facts that are told twice, and word the profiles."""
        cache = load(self.path, self.story).cache
        if self.is_model_gone or not cache.meta.to_compare:
            return
        asker = Asker(answers)
        read = {
            fact.fact for entry in cache.passage_extractions.values() if entry.answers for fact in entry.facts
        }
        known, cache.same_facts = cache.same_facts, {}
        try:
            bible = assemble(self.story, self.routes, cache, self.canon)
            cache.same_facts = same_facts(bible, read, known, asker)
            if any(cache.same_facts.values()):
                bible = assemble(self.story, self.routes, cache, self.canon)
            sentences = profile_sentences(bible, cache.profile_sentences, asker)
        except UnavailableError as error:
            self.outcome.not_compared = str(error)
            return
        self.outcome.not_compared = next(map(str, asker.failures), None)
        with editing(self.path, self.story) as stored:
            stored.same_facts, stored.profile_sentences = cache.same_facts, sentences
            stored.meta.to_compare = bool(asker.failures)

    def sum_up(self, cache: Cache) -> None:
        entries = cache.passage_extractions = dict(sorted(cache.passage_extractions.items()))
        if not entries and not cache.categorized_facts:
            return
        cache.meta.title = self.story.title
        cache.meta.total_passages_extracted = sum(not entry.is_unread for entry in entries.values())
        cache.meta.total_facts = sum(len(entry.facts) for entry in entries.values())
        cache.categorized_facts = categorized_facts(self.story, self.routes, cache)

    def _save(self, results: list[Result]) -> None:
        read = [(passage, result.entry) for passage, result in results if isinstance(result, Reading)]
        if read:
            with editing(self.path, self.story) as cache:
                for passage, entry in read:
                    self._replace(cache, passage, entry)
        for passage, result in results:
            self._count(passage, result)
            self.on_progress(self.outcome, passage)

    def _replace(self, cache: Cache, passage: Passage, entry: CacheEntry) -> None:
        if earlier := cache.passage_extractions.get(passage.name):
            carry_over(earlier, entry, passage, self.canon)
            self.outcome.replaced += earlier.size if earlier.model is None else 0
        cache.passage_extractions[passage.name] = entry
        cache.meta.last_extracted = entry.extracted_at
        cache.meta.to_compare = True

    def _count(self, passage: Passage, result: Reading | ModelError | UnavailableError) -> None:
        outcome = self.outcome
        self.is_model_gone |= isinstance(result, UnavailableError)
        if problem := result.problem if isinstance(result, Reading) else result:
            outcome.failed[passage.name] = str(problem)
        if isinstance(result, Reading):
            (outcome.in_part if problem else outcome.extracted).append(passage.name)
            outcome.facts += len(result.entry.facts)
            outcome.set_aside.update(item.reason for item in result.entry.set_aside)
