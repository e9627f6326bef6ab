"""Bringing the cache up to date with the story, saving each passage as soon as it is read."""

import threading
from collections import Counter
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue

from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon
from storybible.bible.sections import categorized_facts
from storybible.cache.backup import back_up, backup_path
from storybible.cache.freshness import passages_to_read
from storybible.cache.model import Cache, Entry
from storybible.cache.store import editing, legacy_path, load
from storybible.errors import StoryBibleError
from storybible.llm.client import Ollama
from storybible.llm.errors import ModelError, UnavailableError
from storybible.reading.extract.plan import Plan, make_plan
from storybible.reading.extract.reader import Reader
from storybible.story.model import Passage, Story
from storybible.story.routes.queries import Routes

DEFAULT_WORKERS = 3
# Windows cannot interrupt a wait that has no end.
_WAIT_SECONDS = 0.5


@dataclass
class Outcome:
    """How an extraction went, or has gone so far.

    Attributes:
        failed: Why each passage that could not be read was not, by its name.
        set_aside: How many of the model's statements were not kept, by reason.
        imported: How many facts an older tool's cache held, if this run found one.
        replaced: How many of those a new reading has replaced.
        copy: Where the cache was kept as it had been.
    """

    plan: Plan
    extracted: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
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
    plan = make_plan(story, stored.cache, load(backup_path(path)).cache, full=full, only=only)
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
    """Read what is new or changed. `on_progress` is called before the first passage, and after each."""
    outcome = preview(path, story, full=full, only=only)
    if outcome.plan.to_read:
        ollama.check()
    routes = Routes(story, canon.starts, canon.links, canon.default_route)
    with editing(path, story) as cache:
        # Planned again under the lock, since another run may have saved meanwhile.
        outcome.plan = make_plan(story, cache, load(backup_path(path)).cache, full=full, only=only)
        if outcome.imported is None:
            back_up(path, cache, outcome.plan.at_risk)
        cache.passage_extractions = dict(outcome.plan.entries)
        _sum_up(cache, story, routes)
    if not outcome.plan.to_read:
        return outcome
    try:
        entities = assemble(story, None, None, canon).entities.values()
        reader = Reader(ollama, entities, passages_to_read(story))
        on_progress(outcome, None)
        with closing(_readings([p for p, _ in outcome.plan.to_read], reader.read, workers)) as readings:
            for passage, result in readings:
                if isinstance(result, Entry):
                    _save(path, story, passage, result, outcome)
                else:
                    outcome.failed[passage.name] = str(result)
                on_progress(outcome, passage)
    except KeyboardInterrupt:
        outcome.interrupted = True
    with editing(path, story) as cache:
        _sum_up(cache, story, routes)
    return outcome


def _save(path: Path, story: Story, passage: Passage, entry: Entry, outcome: Outcome) -> None:
    with editing(path, story) as cache:
        earlier = cache.passage_extractions.get(passage.name)
        cache.passage_extractions[passage.name] = entry
        cache.meta.last_extracted = entry.extracted_at
    outcome.extracted.append(passage.name)
    outcome.facts += len(entry.facts)
    outcome.set_aside.update(item.reason for item in entry.set_aside)
    outcome.replaced += earlier.size if earlier and earlier.model is None else 0


def _sum_up(cache: Cache, story: Story, routes: Routes) -> None:
    entries = cache.passage_extractions = dict(sorted(cache.passage_extractions.items()))
    if not entries and not cache.categorized_facts:
        return
    cache.meta.title = story.title
    cache.meta.total_passages_extracted = sum(not entry.is_unread for entry in entries.values())
    cache.meta.total_facts = sum(len(entry.facts) for entry in entries.values())
    cache.categorized_facts = categorized_facts(story, routes, cache)


def _readings(
    passages: Sequence[Passage], read: Callable[[Passage], Entry], workers: int
) -> Generator[tuple[Passage, Entry | StoryBibleError], None, None]:
    """Yield each passage's entry, or what went wrong, as soon as there is one.

    The threads are daemons, as a pool's are not: Ctrl-C must not wait minutes for a reply.
    """
    waiting = iter(passages)
    done: SimpleQueue[tuple[Passage, Entry | Exception]] = SimpleQueue()
    gone: list[UnavailableError] = []
    closed = threading.Event()

    def work() -> None:
        while not closed.is_set() and (passage := next(waiting, None)):
            try:
                done.put((passage, gone[0] if gone else read(passage)))
            except Exception as error:  # noqa: BLE001 - raised again below, unless it is the model's
                gone.extend([error] if isinstance(error, UnavailableError) else [])
                done.put((passage, error))

    for _ in range(min(workers, len(passages))):
        threading.Thread(target=work, daemon=True).start()
    try:
        left = len(passages)
        while left:
            with suppress(Empty):
                passage, result = done.get(timeout=_WAIT_SECONDS)
                if not isinstance(result, Entry | ModelError | UnavailableError):
                    raise result
                left -= 1
                yield passage, result
    finally:
        closed.set()
