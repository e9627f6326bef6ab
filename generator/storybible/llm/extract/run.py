"""Bringing the cache up to date with the story, and saving the work as it is done."""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.bible.sections import categorized_facts
from storybible.cache.backup import back_up, backup_path, load_backup
from storybible.cache.journal import Journal
from storybible.cache.model import Cache
from storybible.cache.store import editing, legacy_path, load
from storybible.llm.extract.comparing import profile_tasks, sameness_tasks
from storybible.llm.extract.drafts import Draft
from storybible.llm.extract.names import Names
from storybible.llm.extract.order import batches, useful_first
from storybible.llm.extract.outcome import Outcome
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.plan import make_plan
from storybible.llm.extract.progress import Progress
from storybible.llm.extract.reader import Reading, read_piece
from storybible.llm.extract.settling import cast_tasks
from storybible.llm.extract.summary import chapter_summary
from storybible.llm.ollama.client import Ollama
from storybible.llm.ollama.errors import UnavailableError
from storybible.llm.questions import T, Task
from storybible.llm.runner import Runner
from storybible.routes.queries import Routes
from storybible.story.model import Story

# Ollama remembers only the last text that it read, unless it is set up for more. Workers would push out each other's.
DEFAULT_WORKERS = 1
# A save rewrites the whole cache. So that saving never dominates, the next waits this many times as long.
REST_AFTER_SAVING = 10


def preview(
    path: Path,
    story: Story,
    canon: Canon,
    ollama: Ollama,
    *,
    full: bool = False,
    only: Collection[str] | None = None,
) -> Outcome:
    """Work out what `extract` would do, and touch nothing."""
    run = _Run(path, story, canon, ollama, full, only)
    run.outcome.progress.total = sum(p.words for draft in run.drafts() for p in draft.to_read.values())
    return run.outcome


def extract(
    path: Path,
    story: Story,
    canon: Canon,
    ollama: Ollama,
    *,
    full: bool = False,
    only: Collection[str] | None = None,
    workers: int = DEFAULT_WORKERS,
    on_progress: Callable[[Outcome], None] = lambda outcome: None,
) -> Outcome:
    """Read what is new or changed. `on_progress` is called before the first piece, and as each gets on."""
    run = _Run(path, story, canon, ollama, full, only, on_progress)
    outcome = run.outcome
    if outcome.plan.to_read:
        ollama.check()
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
    runner = Runner(ollama, journal, workers=workers)
    try:
        run.read(runner)
        run.compare(runner)
    except KeyboardInterrupt:
        outcome.interrupted = True
    with editing(path, story) as cache:
        run.sum_up(cache)
        if not (runner.has_replayed or outcome.failed):
            cache.meta.words_per_minute = outcome.progress.measured_pace or cache.meta.words_per_minute
        is_whole = only is None and not (outcome.failed or outcome.interrupted or cache.meta.to_compare)
    if is_whole:
        journal.clear()
    return outcome


class _Run:
    def __init__(
        self,
        path: Path,
        story: Story,
        canon: Canon,
        ollama: Ollama,
        full: bool,
        only: Collection[str] | None,
        on_progress: Callable[[Outcome], None] = lambda outcome: None,
    ) -> None:
        # The cache is published, so it must not hold a name that only the author's notes have joined.
        story = replace(story, notes=())
        self._path, self._story, self._canon, self._ollama = path, story, canon, ollama
        self._on_progress = on_progress
        self._unsaved: dict[Draft, None] = {}
        self._next_save = 0.0
        stored = load(path, story)
        ollama.prefer(stored.cache.usual_model)
        plan = make_plan(story, stored.cache, load_backup(path), full=full, only=only)
        progress = Progress(last_pace=stored.cache.meta.words_per_minute)
        self.outcome = Outcome(plan, progress, merged_conflicts=stored.had_conflicts)
        if stored.legacy_text is not None and stored.cache.passage_extractions:
            self.outcome.imported = sum(entry.size for entry in stored.cache.passage_extractions.values())
            self.outcome.copy = legacy_path(path)
        elif plan.at_risk:
            self.outcome.copy = backup_path(path)

    @cached_property
    def _routes(self) -> Routes:
        return self._canon.routes_of(self._story)

    @cached_property
    def _cast(self) -> Bible:
        """The bible without the cache, so that what is asked does not depend on what has been read."""
        return assemble(self._story, self._routes, None, self._canon)

    @cached_property
    def _names(self) -> Names:
        return Names(self._story, self._routes, self._cast)

    def drafts(self) -> list[Draft]:
        plan = self.outcome.plan
        return [
            Draft(passage, self._names.pieces(passage), plan.entries.get(passage.name), self._ollama.model)
            for passage, _ in plan.to_read
        ]

    def read(self, runner: Runner) -> None:
        if not (drafts := self.drafts()):
            return
        owners = {piece: draft for draft in drafts for piece in draft.to_read.values()}
        waiting = useful_first(list(owners), self._cast)
        self.outcome.progress.total = sum(piece.words for piece in waiting)
        self._on_progress(self.outcome)
        self._unsaved = {draft: None for draft in drafts if draft.is_over}
        on_noted = partial(self._on_noted, runner)
        try:
            for batch in batches(waiting):
                for read in runner.run({p: read_piece(p, self._names, on_noted) for p in batch}):
                    owners[read.key].add(read.key, read.result, read.errors)
                    self._count(runner, read.key, read.result)
                    self._save_soon(owners[read.key])
                ready = (draft for draft in drafts if draft.needs_summary and not draft.to_read)
                for line in runner.run(
                    {draft: chapter_summary(draft.passage, draft.summaries) for draft in ready}
                ):
                    line.key.sum_up(line.result, line.errors)
                    self._save_soon(line.key)
                self._save()
        finally:
            self._save()

    def compare(self, runner: Runner) -> None:
        """Settle doubtful names, join facts that are told twice, and word the profiles."""
        cache = load(self._path, self._story).cache
        if runner.stopped_by or not cache.meta.to_compare:
            return
        try:
            self._ollama.check()
        except UnavailableError as error:
            self.outcome.not_compared = str(error)
            return
        entries = (entry for entry in cache.passage_extractions.values() if entry.has_loose_subjects)
        read = {fact.fact for entry in entries for fact in entry.facts}
        known, cache.same_facts = cache.same_facts, {}
        settled, cache.name_answers = cache.name_answers, {}
        bible = assemble(self._story, self._routes, cache, self._canon)
        cache.name_answers = self._answers(cast_tasks(self._story, bible), settled, runner)
        if cache.name_answers:
            bible = assemble(self._story, self._routes, cache, self._canon)
        cache.same_facts = self._answers(sameness_tasks(bible, read), known, runner)
        if any(cache.same_facts.values()):
            bible = assemble(self._story, self._routes, cache, self._canon)
        worded = cache.profile_sentences
        sentences = self._answers(profile_tasks(bible, worded), worded, runner)
        with editing(self._path, self._story) as stored:
            stored.same_facts, stored.profile_sentences = cache.same_facts, sentences
            stored.name_answers = cache.name_answers
            stored.meta.to_compare = self.outcome.not_compared is not None

    def sum_up(self, cache: Cache) -> None:
        entries = cache.passage_extractions = dict(sorted(cache.passage_extractions.items()))
        if not entries and not cache.categorized_facts:
            return
        cache.meta.title = self._story.title
        cache.meta.total_passages_extracted = sum(not entry.is_unread for entry in entries.values())
        cache.meta.total_facts = sum(len(entry.facts) for entry in entries.values())
        cache.categorized_facts = categorized_facts(self._story, self._routes, cache)

    def _answers(self, tasks: Mapping[str, Task[T]], known: Mapping[str, T], runner: Runner) -> dict[str, T]:
        answers = {key: known[key] for key in tasks if key in known}
        for finished in runner.run({key: task for key, task in tasks.items() if key not in known}):
            if finished.errors:
                self.outcome.not_compared = str(finished.errors[0])
            else:
                answers[finished.key] = finished.result
        return answers

    def _advance(self, runner: Runner, words: float) -> None:
        progress = self.outcome.progress
        progress.done += words
        progress.replayed += 0 if runner.has_asked else words

    def _on_noted(self, runner: Runner, piece: Piece) -> None:
        self._advance(runner, piece.words / 2)
        self._on_progress(self.outcome)

    def _count(self, runner: Runner, piece: Piece, reading: Reading | None) -> None:
        self._advance(runner, piece.words / 2 if reading else piece.words)
        if reading:
            self.outcome.facts += len(reading.facts)
            self.outcome.set_aside.update(note.reason for note in reading.set_aside)

    def _save_soon(self, draft: Draft) -> None:
        self._unsaved[draft] = None
        if time.monotonic() >= self._next_save:
            self._save()

    def _save(self) -> None:
        # Whatever a failed save leaves out is still in the journal.
        drafts, self._unsaved, started = self._unsaved, {}, time.monotonic()
        if entries := {draft.passage.name: draft.entry(self._canon) for draft in drafts if draft.has_entry}:
            for name, entry in entries.items():
                slips = (slip.wrong for slip in self._cast.slips)
                entry.misspelt = [
                    each.word for each in slips if any(use.passage == name for use in each.uses)
                ]
            with editing(self._path, self._story) as cache:
                cache.passage_extractions |= entries
                cache.meta.last_extracted = max(entry.extracted_at or "" for entry in entries.values())
                cache.meta.to_compare = True
            self._next_save = time.monotonic() + (time.monotonic() - started) * REST_AFTER_SAVING
        for draft in (draft for draft in drafts if draft.is_over):
            self.outcome.record(draft)
        if drafts:
            self._on_progress(self.outcome)
