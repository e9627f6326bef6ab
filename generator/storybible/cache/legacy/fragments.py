"""Classifies the untyped fragments of legacy caches, such as “was killed by Odo”, by their grammar.

The default is an event, because calling one branch's outcome a constant is the worse mistake.
"""

import re

from storybible.cache.model import FactType
from storybible.names.model import Kind

_TIE = (
    "friend|brother|sister|mother|father|parent|son|daughter|child|wife|husband|spouse|partner|cousin|uncle|"
    "aunt|niece|nephew|grand\\w+|mentor|teacher|apprentice|master|servant|rival|enemy|neighbou?r|companion"
)
_RELATIONSHIP = re.compile(rf"(?:is|was) (?:.{{0,40}}['’]s (?:\w+ )?(?:{_TIE})\b|.{{0,20}}\b(?:{_TIE}) of )")
_HISTORY = re.compile(
    r"\b(?:(?:years|centuries|long) ago|formerly|used to be|birth|was born)\b|^was .* once$|^was once "
)
_CHANGE = re.compile(
    r"\b(?:dead|alive|kill\w*|slain|died|now|currently|during|after|earlier|when|while|by the end|"
    r"where|the one who|(?:a person|one) (?:who|\w+ing)|participant|in (?:\w+ ){1,2}hand|"
    r"who (?:is )?\w+(?:ed|ing)|that (?:was|were)|that \w+ (?:is |was )?\w+(?:ed|ing))\b"
)
_PARTICIPLE = (
    r"(?:\w+(?:ed|ing|en)|held|hit|lit|left|lost|found|worn|torn|drawn|thrown|struck|caught|cut|put|set|"
    r"kept|hurt|stuck|swung|shot|brought|sent|told|gone|done|come|run|hung)\b"
)
_STATIVE = r"(?:located|situated|made|called|named|known|owned|built|shaped|carved|connected|surrounded)\b"
_PASSING_STATE = (
    r"(?:in|on|at|with|being|still|about|out|present|visible|empty|full|open|wet|(?:un)?able|ready|safe)\b"
)
_TRAIT = (
    r"(?:tall|short|old|young|large|big|small|huge|thin|male|female|blind|deaf|human|from|good at|skilled)"
)
_LASTING = re.compile(
    rf"(?:is|are) (?:an?|the|one of|part of|\w+['’]s|{_STATIVE}|(?:very )?{_TRAIT}(?:er)?|\w+ years old)\b"
    rf"|(?:has|have) (?!to |{_PARTICIPLE}(?! \w+s\b))"
    r"|(?:owns|belongs?|lives?|works (?:as|at|in|the)|contains?|leads to|lies|can|cannot|knows how|likes)\b"
)
_DESCRIPTION = re.compile(rf"(?:is|are) (?!(?:not |\w+ly )?(?:{_PARTICIPLE}|{_PASSING_STATE}))")
_VERB = re.compile(
    rf"(?:\w+ly )?(?:are|were|have|had|can|could|will|would|did|does|may|must|fell|went|took|gave|ran|saw|"
    rf"got|tore|spoke|drew|threw|ate|slept|woke|led|met|sat|rose|broke|began|knew|thought|heard|"
    rf"said|made|felt|came|stood|\w+ed|\w*[^s\W]s(?!['’]))\b(?<!various)|{_PARTICIPLE}(?<!ing)(?! by)"
)
_ABOUT_THE_TEXT = re.compile(
    r"(?:is )?(?:(?:an?|the) (?:character|person|location|place|item|object)|mentioned|present)"
    r"(?: in (?:the|this) (?:story|passage|scene|text|narrative))?\.?"
)
_DETERMINER = re.compile(r"(?:the|an?|his|her|their|its) ")


def type_of(fragment: str, subject: str, kind: Kind) -> FactType:
    text = _without_subject(fragment, subject).casefold()
    if _HISTORY.search(text):
        return FactType.HISTORY
    if _CHANGE.search(text):
        return FactType.EVENT
    if kind is Kind.CHARACTER and _RELATIONSHIP.match(text):
        return FactType.RELATIONSHIP
    if not _VERB.match(text) and not re.search(rf"\b{_PARTICIPLE}", text):
        text = f"is a {text}"  # A bare label, such as "village blacksmith".
    if _LASTING.match(text) or (kind is not Kind.CHARACTER and _DESCRIPTION.match(text)):
        return FactType.IDENTITY if kind is Kind.CHARACTER else FactType.SETTING
    return FactType.EVENT


def sentence(fragment: str, subject: str) -> str:
    """Make a fragment a sentence by prefixing its subject, changing none of its words."""
    if _without_subject(fragment, subject) != fragment:
        return fragment
    lead = f"The {subject}" if subject[:1].islower() and not _DETERMINER.match(subject) else subject
    joint = " " if _VERB.match(fragment) and fragment[:1].islower() else ": "
    return f"{lead[:1].upper()}{lead[1:]}{joint}{fragment}"


def says_nothing(fragment: str) -> bool:
    return bool(_ABOUT_THE_TEXT.fullmatch(fragment.casefold()))


def _without_subject(fragment: str, subject: str) -> str:
    lead = f"{subject} "
    return fragment[len(lead) :] if fragment.casefold().startswith(lead.casefold()) else fragment
