"""The HTML attributes by which the Read up to script hides and ranks elements. See `editions/progress.py`."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import and_

from markupsafe import Markup

from storybible.bible.model import Fact
from storybible.site.editions.progress import ReadingProgress, Weights

_UNMARKED = Markup()


class ProgressMarks:
    """With no `progress`, as in the author's edition of a game, every attribute is empty and every mask is None."""

    def __init__(self, progress: ReadingProgress | None) -> None:
        self._progress = progress

    def __call__(self, *passages: str, text: str = "") -> Markup:
        """Show an element once any of the passages, and every name in `text`, is known.

        With no passages, only a reader who has finished sees it.
        """
        return self._attribute(lambda progress: progress.of_any(passages) & progress.of_names_in(text))

    def facts(self, *facts: Fact) -> Markup:
        return self._attribute(lambda progress: reduce(and_, map(progress.of_fact, facts)))

    def branch(self, facts: Sequence[Fact]) -> Markup:
        """Show an element only once every passage of every fact is known."""
        return self._attribute(lambda progress: progress.of_all(p for fact in facts for p in fact.passages))

    def spelling(self, spelling: str) -> Markup:
        return self._attribute(lambda progress: progress.of_spelling(spelling))

    def ranks(self, top: Sequence[str], weights: Callable[[], Weights], most: int) -> dict[str, Markup]:
        """Return the names to list, each with the attributes by which the script ranks it at each stop.

        `top` leads the whole story. Names that lead only part of the way follow it, marked `data-early`.
        """
        if not self._progress:
            return dict.fromkeys(top, _UNMARKED)
        places = self._progress.leaders(weights(), most)
        return {
            name: Markup(
                f' data-places="{" ".join(map(str, places.get(name, [0])))}"{" data-early" * (name not in top)}'
            )
            for name in dict.fromkeys((*top, *places))
        }

    def page(self, passages: Iterable[str]) -> int | None:
        """`Page.told` for a page that opens once any of the passages is known."""
        return self._progress.of_any(passages) if self._progress else None

    @property
    def always(self) -> int | None:
        """`Page.told` for a page that every reader may open, because its elements carry their own marks."""
        return self._progress.of_all(()) if self._progress else None

    def _attribute(self, measure: Callable[[ReadingProgress], int]) -> Markup:
        return Markup(f' data-told="{measure(self._progress):x}"') if self._progress else _UNMARKED
