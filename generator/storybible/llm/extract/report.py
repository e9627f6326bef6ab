"""Telling an author what an extraction did, or would do."""

from collections.abc import Iterator

from storybible.grouping import grouped
from storybible.llm.extract.outcome import Outcome
from storybible.llm.extract.questions import PROMPT_VERSION
from storybible.wording import counted, some


def notes(outcome: Outcome, model: str, *, is_dry_run: bool = False) -> Iterator[str]:
    """Yield a sentence or two for each thing, other than reading, that happens to the cache."""
    plan = outcome.plan
    lost = sum(entry.size for entry in plan.removed.values())
    if outcome.merged_conflicts:
        yield f"{'Would merge' if is_dry_run else 'Merged'} the two sides of git's conflict, passage by passage."
    if outcome.imported is not None and is_dry_run:
        yield f"Would import {counted(outcome.imported, 'fact')} from an older tool's cache."
    elif outcome.imported is not None:
        yield (
            f"Imported {counted(outcome.imported, 'fact')} from an older tool's cache: "
            f"{max(outcome.imported - outcome.replaced - lost, 0):,} kept, "
            f"{outcome.replaced:,} replaced by a new reading, and {lost:,} from passages that have gone."
        )
    if plan.renamed and outcome.imported is None:
        yield f"No need to read again what was only renamed or copied: {some(plan.renamed)}."
    if plan.removed:
        yield (
            f"{'Would remove' if is_dry_run else 'Removed'} {counted(lost, 'fact')} of "
            f"{counted(len(plan.removed), 'passage')} no longer in the story: {some(plan.removed)}."
        )
    if plan.restored:
        yield f"No need to read again what the backup has a reading of: {some(plan.restored)}."
    if outcome.copy:
        yield f"What this removes or replaces {'would be' if is_dry_run else 'is'} kept in {outcome.copy.name}."
    for reader, count in plan.read_by_others(model, PROMPT_VERSION).items():
        yield f"Keeping {counted(count, 'passage')} as read by {reader}. A full extraction would read them again."


def results(outcome: Outcome) -> Iterator[str]:
    if outcome.extracted or outcome.in_part:
        aside = outcome.set_aside.total()
        yield f"Kept {counted(outcome.facts, 'fact')}" + (f", and set aside {aside:,}:" if aside else ".")
        yield from (f"{count:5,}  {reason}" for reason, count in outcome.set_aside.most_common())
    in_part = set(outcome.in_part)
    failures = grouped(((reason, name in in_part), name) for name, reason in outcome.failed.items())
    for (reason, is_in_part), names in failures.items():
        yield f"Could not read {'all of ' if is_in_part else ''}{some(names)}. {reason}"
    if outcome.failed:
        yield "Their earlier facts are kept, and the next extraction will ask only what is missing."
    if outcome.not_compared:
        yield f"Facts told twice have not all been joined, nor profiles worded. {outcome.not_compared}"
