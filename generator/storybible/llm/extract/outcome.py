"""What an extraction did."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from storybible.llm.extract.drafts import Draft
from storybible.llm.extract.plan import Plan
from storybible.llm.extract.progress import Progress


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
    progress: Progress = field(default_factory=Progress)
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

    def record(self, draft: Draft) -> None:
        """Count a passage whose reading is over, and saved."""
        name, earlier = draft.passage.name, draft.earlier
        if draft.problem:
            self.failed[name] = str(draft.problem)
        if draft.has_entry:
            (self.in_part if draft.problem else self.extracted).append(name)
            self.replaced += earlier.size if earlier and earlier.model is None else 0
