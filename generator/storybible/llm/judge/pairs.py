"""Files each claim under the question that it answers, and pairs those that seem to answer one differently."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice

from storybible.continuity import english
from storybible.continuity.analysis import Continuity
from storybible.continuity.conflicts import plain_clashes, verdict_key
from storybible.continuity.referents import TELLER
from storybible.grouping import grouped
from storybible.llm.judge.claims import Claim
from storybible.llm.judge.questions import EXAMPLE_NAMES
from storybible.llm.judge.values import Sort, differ
from storybible.text.lexicon import FUNCTION_WORDS, TITLES, word_set
from storybible.text.stems import stem
from storybible.text.words import without_spans, words

PARTNERS = 2
# Only so many claims are looked at under one word, which keeps the work in line with the story.
MOST_UNDER_A_WORD = 300
LEAST_LIKENESS = 2.5

# The words of any question, which show nothing of what it is about.
_FRAME = word_set("""
    many much colour color related person describe describes described description adjective kind type name long
    time day season month made place mentioned referred speaker located""")
_SYNONYMS = {"far": "miles", "age": "old", "located": "live", **dict.fromkeys(english.WORDS_FOR_HAIR, "hair")}


@dataclass(frozen=True, eq=False)
class Entry:
    """A claim under its question.

    Attributes:
        names: Those in the question that the claim's own sentence bears out.
        topic: The stems of the question's other words.
        context: The stems of the words round the value.
    """

    claim: Claim
    question: str
    names: frozenset[str]
    topic: frozenset[str]
    context: frozenset[str]


Pair = tuple[Entry, Entry]


def entry_for(claim: Claim, question: str, continuity: Continuity) -> Entry:
    mentions = continuity.statements.finder.find(question)
    asked = {each.name for each in mentions} | ({TELLER} if TELLER in question else set())
    rest = without_spans(question, ((each.start, each.end) for each in mentions), " ")
    answer = _stems(claim.answer)
    topic = _stems(rest.replace(TELLER, "")) - answer - _stems(" ".join(EXAMPLE_NAMES))
    if claim.value.sort is Sort.TRAIT:
        topic = frozenset({english.TRAITS[claim.answer][0]})
    return Entry(claim, question, claim.sentence.names & asked, topic, _stems(claim.excerpt) - answer)


def pairs_to_judge(entries: Mapping[str, Entry], wanted: Collection[str]) -> dict[str, Pair]:
    """Return, by verdict key, each `wanted` claim with the few most like it. `entries` are in reading order."""
    rank = {entry: index for index, entry in enumerate(entries.values())}
    index = grouped(
        ((e.claim.value.sort, word), e) for e in rank for word in (*e.topic, *_name_words(e.names))
    )
    best: dict[str, tuple[float, Pair]] = {}
    for entry in (entries[key] for key in wanted):
        cues = sorted(entry.topic | _name_words(entry.claim.sentence.names))
        near = (
            other
            for cue in cues
            for other in index.get((entry.claim.value.sort, cue), ())[:MOST_UNDER_A_WORD]
        )
        scores = {other: _likeness(entry, other) for other in dict.fromkeys(near) if _may_clash(entry, other)}
        likely = (
            other for other in sorted(scores, key=lambda e: -scores[e]) if scores[other] >= LEAST_LIKENESS
        )
        for other in islice(likely, PARTNERS):
            first, second = sorted((entry, other), key=rank.__getitem__)
            key = verdict_key(first.claim.statement, second.claim.statement)
            if key not in best or scores[other] > best[key][0]:
                best[key] = scores[other], (first, second)
    return {
        key: pair
        for key, (_, pair) in best.items()
        if not any(plain_clashes([entry.claim.statement for entry in pair]))
    }


def _may_clash(one: Entry, other: Entry) -> bool:
    first, second = one.claim, other.claim
    if first.statement.digest == second.statement.digest or first.statement.overlaps(second.statement):
        return False
    if first.value.sort is Sort.TRAIT and one.topic != other.topic:
        return False
    # "How old was she when she married?" is not "How old is she?"
    if (" when " in one.question) != (" when " in other.question):
        return False
    return differ(first.value, second.value)


def _likeness(one: Entry, other: Entry) -> float:
    """It depends on the two alone, so an edit elsewhere changes no pair."""
    topic = one.topic & other.topic
    echoes = ((one.topic & other.context) | (other.topic & one.context)) - topic
    if one.names and other.names:
        subjects = 1.5 * _shared(one.names, other.names)
    else:
        # A question that names nobody may still be about someone whom its sentence names.
        subjects = _shared(one.names, other.claim.sentence.names) + _shared(
            other.names, one.claim.sentence.names
        )
    if not (subjects or (len(topic) > 1 and not (one.names and other.names))):
        return 0
    if one.claim.value.sort is not Sort.KIN and not (topic or echoes):
        return 0
    return 1.5 * subjects + 1.5 * len(topic) + len(echoes) - 0.2 * len(one.topic ^ other.topic)


def _shared(some: frozenset[str], others: frozenset[str]) -> int:
    """ "The Hammond children" and "Mrs. Hammond" have different entities, so a shared word is enough."""
    return sum(not _name_words({name}).isdisjoint(_name_words(others)) for name in some)


def _name_words(names: Collection[str]) -> frozenset[str]:
    return frozenset(
        f"§{word}" for name in names for word in words(name) if word not in TITLES | FUNCTION_WORDS
    )


def _stems(text: str) -> frozenset[str]:
    said = (_SYNONYMS.get(word, word) for word in words(text))
    return frozenset(
        stem(word) for word in said if word not in FUNCTION_WORDS and word not in _FRAME and word[2:]
    )
