"""The questions that span passages: which facts are one, and how a profile reads."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence

from storybible.bible.model import Bible, Fact
from storybible.bible.profiles import profile_groups
from storybible.cache.model import statements_key
from storybible.grouping import grouped
from storybible.llm.extract.asking import Asker
from storybible.llm.extract.checking import surely_says
from storybible.llm.extract.summary import checked_sentence_on
from storybible.text.likeness import likeness
from storybible.text.words import words

# Statements less alike than this, their subject's name apart, are not worth a question.
ALIKE = 0.4
# Only so many statements are remembered for each word, so that the work grows no faster than the story.
REMEMBERED_FOR_A_WORD = 8
JOIN = "Say all of this in one short sentence, in the same language. Add nothing."


def same_facts(bible: Bible, read: Collection[str], known: dict[str, bool], asker: Asker) -> dict[str, bool]:
    """Say of each likely pair whether each statement bears the other out. `read` holds those worth comparing."""
    verdicts = {}
    facts = (fact for fact in bible.facts if fact.statement in read)
    for (subject, _), group in grouped(((f.subject, f.type.is_lasting), f) for f in facts).items():
        for one, other in _likely_pairs(subject, group):
            key = statements_key((one, other))
            if (verdict := known[key] if key in known else _is_same(one, other, asker)) is not None:
                verdicts[key] = verdict
    return verdicts


def profile_sentences(bible: Bible, known: dict[str, str], asker: Asker) -> dict[str, str]:
    """Word each group of a profile's facts as one sentence. It is empty where the model did not manage that."""
    sentences = {}
    for group in (group for groups in profile_groups(bible).values() for group in groups if group[1:]):
        statements, unanswered = [fact.statement for fact in group], asker.unanswered
        key = statements_key(statements)
        sentence = known[key] if key in known else checked_sentence_on(" ".join(statements), JOIN, asker)
        if asker.unanswered == unanswered:
            sentences[key] = sentence or ""
    return sentences


def _is_same(one: str, other: str, asker: Asker) -> bool | None:
    shorter, longer = sorted((one, other), key=len)
    return surely_says(shorter, longer, asker) and surely_says(longer, shorter, asker)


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
