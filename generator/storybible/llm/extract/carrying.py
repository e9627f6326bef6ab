"""What a new reading of a passage keeps of the one that it replaces."""

from storybible.bible.canon import Canon, Selector
from storybible.cache.model import CacheEntry, StoredFact
from storybible.story.model import Passage
from storybible.text.likeness import likeness
from storybible.text.quotes import locate
from storybible.text.words import Span, folded

# Two statements this alike, on the same words of the story, are taken for wordings of one fact.
SAME_FACT = 0.6


def carry_over(earlier: CacheEntry, entry: CacheEntry, passage: Passage, canon: Canon) -> None:
    """Keep the author's corrections matching, and lose nothing to a reading that is not finished.

    Only facts whose words still stand in the passage are carried.
    """
    selectors = [*canon.reject, *canon.correct]
    if not selectors and not entry.unfinished:
        return
    said = {folded(fact.fact) for fact in entry.facts}
    placed = [(fact, span) for fact in entry.facts if (span := _place(fact, passage))]
    idle = [selector for selector in selectors if not any(_picks(selector, fact) for fact in entry.facts)]
    for old in earlier.facts:
        is_chosen = any(_picks(selector, old) for selector in idle)
        span = _place(old, passage) if is_chosen or entry.unfinished else None
        if span is None or folded(old.fact) in said:
            continue
        nearby = [new for new, (start, end) in placed if start < span[1] and span[0] < end]
        twin = max(nearby, key=lambda new: likeness(new.fact, old.fact), default=None)
        if twin is None or likeness(twin.fact, old.fact) < SAME_FACT or (is_chosen and not _agree(twin, old)):
            # Without its piece, it is not taken for part of that piece's reading.
            entry.facts.append(old.model_copy(update={"piece": None}))
        elif is_chosen:
            twin.formerly = [*twin.formerly, *old.formerly, old.fact]


def _agree(new: StoredFact, old: StoredFact) -> bool:
    """Tell whether a canon entry's `about` and `quote` would pick the new fact, as they do the old."""
    quoted = folded(new.evidence[0].quote)
    return new.subject == old.subject and all(folded(e.quote) in quoted for e in old.evidence)


def _picks(selector: Selector, fact: StoredFact) -> bool:
    return selector.matches((fact.fact, *fact.formerly), (e.quote for e in fact.evidence))


def _place(fact: StoredFact, passage: Passage) -> Span | None:
    return next(filter(None, (locate(e.quote, passage.prose) for e in fact.evidence)), None)
