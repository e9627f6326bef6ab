"""The questions about the cast: what a doubtful name is, and whether two names are one person's.

Each is asked once, on a few excerpts, so the cost grows with the cast and not with the text.
"""

from collections.abc import Iterator
from itertools import islice, pairwise

from storybible.bible.model import Bible
from storybible.cache.model import NameAnswer, statements_key
from storybible.llm.extract import questions
from storybible.llm.questions import Task
from storybible.story.model import Story
from storybible.text.sentences import sentence_around

EXCERPTS_FOR_A_KIND, EXCERPT_REACH = 3, 120
# For a join, the model is shown the places where the two names are closest.
EXCERPTS_FOR_A_JOIN, FURTHEST_APART = 2, 500


def cast_tasks(story: Story, bible: Bible) -> dict[str, Task[NameAnswer]]:
    """`bible` is assembled without earlier answers. A name that is used once is not worth a question."""
    tasks = {}
    for each in bible.candidates:
        uses = list(islice(bible.uses_of(each.name), EXCERPTS_FOR_A_KIND))
        if uses[1:] and not (each.meant or each.may_be or each.is_a_label):
            tasks[statements_key([each.name])] = _kind(
                each.name, story, [(p, m.start, m.end) for p, m in uses]
            )
    for name, other, _ in bible.doubtful_joins:
        if places := sorted(_meetings(bible, name, other), key=lambda place: place[2] - place[1])[
            :EXCERPTS_FOR_A_JOIN
        ]:
            tasks[statements_key([name, other])] = _join(name, other, story, places)
    return tasks


_Place = tuple[str, int, int]


def _kind(name: str, story: Story, places: list[_Place]) -> Task[NameAnswer]:
    chances = yield from questions.NAME_KIND.ask(name, passage=_excerpts(story, places))
    kind = questions.KINDS[chances.picked] if chances and chances.picked else None
    return NameAnswer(kind=kind, passages=_passages(places))


def _join(name: str, other: str, story: Story, places: list[_Place]) -> Task[NameAnswer]:
    chances = yield from questions.SAME_PERSON.ask(name, other, passage=_excerpts(story, places))
    return NameAnswer(is_same=chances.picked == "yes" if chances else None, passages=_passages(places))


def _meetings(bible: Bible, name: str, other: str) -> Iterator[_Place]:
    uses = sorted((*bible.uses_of(name), *bible.uses_of(other)), key=lambda use: (use[0], use[1].start))
    for (passage, one), (later, two) in pairwise(uses):
        if passage == later and one.name != two.name and two.end - one.start <= FURTHEST_APART:
            yield passage, one.start, two.end


def _excerpts(story: Story, places: list[_Place]) -> str:
    texts = ((story.passages[name].prose, start, end) for name, start, end in places)
    excerpts = (
        prose[slice(*sentence_around(prose, start, end, EXCERPT_REACH))] for prose, start, end in texts
    )
    return "\n…\n".join(dict.fromkeys(excerpts))


def _passages(places: list[_Place]) -> list[str]:
    return sorted({name for name, _, _ in places})
