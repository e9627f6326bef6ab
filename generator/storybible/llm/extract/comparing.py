"""The questions that span passages: which facts are one, and how a profile reads."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence

from storybible.bible.model import Bible, Fact
from storybible.bible.profiles import MOST_FACTS_IN_A_SENTENCE, profile_groups
from storybible.cache.model import statements_key
from storybible.grouping import grouped
from storybible.llm.extract import questions
from storybible.llm.extract.summary import checked_line
from storybible.llm.questions import Task
from storybible.text.likeness import likeness
from storybible.text.words import words

# Statements less alike than this, their subject's name apart, are not worth a question.
ALIKE = 0.5
# Only so many statements are remembered for each word, so that the work grows no faster than the story.
REMEMBERED_FOR_A_WORD = 8


def sameness_tasks(bible: Bible, read: Collection[str]) -> dict[str, Task[bool]]:
    """Ask of each likely pair whether each statement bears the other out. `read` holds those worth comparing."""
    facts = (fact for fact in bible.facts if fact.statement in read)
    return {
        statements_key(pair): _is_same(*pair)
        for (subject, _), group in grouped(((f.subject, f.type.is_lasting), f) for f in facts).items()
        for pair in _likely_pairs(subject, group)
    }


def profile_tasks(bible: Bible, worded: Collection[str]) -> dict[str, Task[str]]:
    """Word each full group of a profile's facts as one sentence. It is empty where the model did not manage that.

    A smaller group is not worth a question, but keeps its sentence if its key is in `worded`.
    """
    texts = ([fact.statement for fact in group] for some in profile_groups(bible).values() for group in some)
    keyed = {statements_key(statements): statements for statements in texts}
    return {
        key: _joined(statements)
        for key, statements in keyed.items()
        if len(statements) == MOST_FACTS_IN_A_SENTENCE or key in worded
    }


def _joined(statements: Sequence[str]) -> Task[str]:
    return (yield from checked_line(questions.PROFILE, " ".join(statements))) or ""


def _is_same(one: str, other: str) -> Task[bool]:
    shorter, longer = sorted((one, other), key=len)
    if not (yield from questions.ENTAILS.ask(longer, passage=shorter)):
        return False
    return bool((yield from questions.ENTAILS.ask(shorter, passage=longer)))


def _likely_pairs(subject: str | None, facts: Sequence[Fact]) -> Iterator[tuple[str, str]]:
    """Pair each statement with the earlier one that is most like it."""
    name = set(words(subject or ""))
    told: dict[str, deque[int]] = {}
    rests = [[word for word in words(fact.statement) if word not in name] for fact in facts]
    for number, rest in enumerate(rests):
        sharing = Counter(earlier for word in rest for earlier in told.get(word, ()))
        alike = {
            earlier: likeness(" ".join(rest), " ".join(rests[earlier]))
            for earlier, _ in sharing.most_common(3)
        }
        if alike and max(alike.values()) >= ALIKE:
            yield facts[max(alike, key=alike.__getitem__)].statement, facts[number].statement
        for word in dict.fromkeys(rest):
            told.setdefault(word, deque(maxlen=REMEMBERED_FOR_A_WORD)).append(number)
