"""Applies the canon file's rejections, corrections and additions to facts, and checks its passage names."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from storybible.bible.canon import FACT_TYPES, Addition, Canon, Selector
from storybible.bible.cast import Cast
from storybible.bible.evidence import QuoteVerifier
from storybible.bible.model import Fact, QuoteStatus, SetAside
from storybible.cache.model import FactType, StoredEvidence
from storybible.files.documents import KeyPath
from storybible.findings.model import Finding
from storybible.names.model import Kind
from storybible.story.model import Story
from storybible.wording import did_you_mean

REJECTED = "You rejected it in the canon file"


@dataclass
class CorrectedFacts:
    facts: list[Fact]
    set_aside: list[SetAside] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def apply_canon(facts: list[Fact], canon: Canon, cast: Cast, verifier: QuoteVerifier) -> CorrectedFacts:
    result = CorrectedFacts(list(facts))

    def select(selector: Selector, keys: KeyPath) -> list[int]:
        about = cast.resolve(selector.about) or selector.about
        chosen = [
            index
            for index, fact in enumerate(facts)
            if about in (None, fact.subject)
            and selector.matches((fact.statement, *fact.formerly), (e.quote for e in fact.evidence))
        ]
        if not chosen:
            wanted = str(selector.fact or selector.quote)
            result.findings.append(canon.unmatched(keys, wanted, f"No fact matches “{wanted}”."))
        return chosen

    for number, correction in enumerate(canon.correct):
        for index in select(correction, ("correct", number)):
            fact = result.facts[index]
            # The attribute was extracted from the statement, so a new wording or subject invalidates it.
            is_same = not (correction.to or correction.move_to)
            result.facts[index] = fact._replace(
                statement=correction.to or fact.statement,
                subject=cast.resolve(correction.move_to) or fact.subject,
                type=FACT_TYPES[correction.type] if correction.type else fact.type,
                attribute=fact.attribute if is_same else None,
                value=fact.value if is_same else None,
                by_author=True,
                is_loose=False,
            )
    rejected = {index for n, selector in enumerate(canon.reject) for index in select(selector, ("reject", n))}
    result.set_aside = [set_aside(facts[index], REJECTED) for index in sorted(rejected)]
    result.facts = [fact for index, fact in enumerate(result.facts) if index not in rejected]
    for number, addition in enumerate(canon.add):
        fact = _added_fact(addition, cast, verifier)
        result.facts.append(fact)
        if any(evidence.standing is QuoteStatus.UNVERIFIED for evidence in fact.evidence):
            problem = f"The story does not have the words “{addition.quote}”."
            result.findings.append(canon.unmatched(("add", number, "quote"), str(addition.quote), problem))
    return result


def set_aside(fact: Fact, reason: str) -> SetAside:
    quote = fact.evidence[0].quote if fact.evidence else ""
    return SetAside(fact.statement, reason, next(iter(fact.passages), None), quote)


def unknown_passages(canon: Canon, story: Story) -> Iterator[Finding]:
    for keys, name in _passage_references(canon):
        if name not in story.passages:
            problem = f"No passage is called “{name}”.{did_you_mean(name, story.passages)}"
            yield canon.unmatched(keys, name, problem)


def _passage_references(canon: Canon) -> Iterator[tuple[KeyPath, str]]:
    for key in ("tension", "links", "summaries", "dates"):
        yield from (((key, name), name) for name in getattr(canon, key))
    yield from ((("add", n, "passage"), fact.passage) for n, fact in enumerate(canon.add) if fact.passage)
    for key in ("starts", "endings", "not_endings", "default_route", "flashbacks", "spoilers"):
        yield from (((key, n), name) for n, name in enumerate(getattr(canon, key)))
    for key in ("links", "routes"):
        for owner, names in getattr(canon, key).items():
            yield from (((key, owner, n), name) for n, name in enumerate(names))


def _added_fact(addition: Addition, cast: Cast, verifier: QuoteVerifier) -> Fact:
    subject, related = cast.resolve(addition.about), cast.resolve(addition.related)
    if addition.type:
        fact_type = FACT_TYPES[addition.type]
    elif addition.changes:
        fact_type = FactType.EVENT
    elif related:
        fact_type = FactType.RELATIONSHIP
    elif subject:
        fact_type = FactType.IDENTITY if cast.kind_of(subject) is Kind.CHARACTER else FactType.SETTING
    else:
        fact_type = FactType.WORLD_RULE
    evidence = verifier.check([StoredEvidence(quote=addition.quote or "")], addition.passage)
    passages = tuple(dict.fromkeys(filter(None, [e.passage for e in evidence] or [addition.passage])))
    fact = Fact("", subject, addition.fact, fact_type, evidence, passages, related, by_author=True)
    attribute, value = next(iter(addition.changes.items()), (None, None))
    return fact._replace(attribute=attribute, value=value)
