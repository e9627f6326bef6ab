"""A shallow parse of English narration: the subject and verb of each clause, and the tags of quotations.

The patterns run on a *skeleton*: the prose with each name and each quotation overwritten by a run of one
placeholder character, so that offsets are preserved.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from storybible.text import lexicon
from storybible.text.pronouns import PRONOUNS, gender_of_noun
from storybible.text.words import Span, without_spans

NAME, SPEECH = "\x01", "\x02"
LONGEST_TAG, LONGEST_LEAD_IN = 120, 500


class Phrase(Enum):
    NAME = auto()
    PRONOUN = auto()
    TELLER = auto()
    """The "I" or "you" of the narration."""
    DESCRIPTION = auto()


class Subject(NamedTuple):
    """The subject of a clause.

    Attributes:
        key: A name's entity, a description's last word, or a pronoun in lower case.
        gender: What the phrase itself shows. A name shows none.
        sentence: The span of its sentence.
        is_main: Whether it is the first subject of its sentence.
        partners: The names before it in a subject such as "Ada, Odo and Wren".
    """

    phrase: Phrase
    key: str
    gender: str
    start: int
    verb: str
    sentence: Span = (0, 0)
    is_main: bool = True
    partners: tuple[str, ...] = ()

    @property
    def is_someone(self) -> bool:
        """Whether it may be a person: "the guard" may, and "the rain" may not."""
        return (
            self.phrase is not Phrase.DESCRIPTION
            or bool(self.gender)
            or self.key in lexicon.PEOPLE
            or self.verb in _SPEAKING
        )


_NOUN_PHRASE = (
    rf"(?:(?:(?:[Tt]he|[Hh]is|[Hh]er|[Mm]y|[Yy]our) (?:[a-z]+ ){{0,2}}?|(?:[Pp]oor|[Ll]ittle|[Oo]ld|[Yy]oung) )?"
    rf"(?P<name>{NAME}++)(?!['’]s\b)"
    r"|(?P<pronoun>[Hh]e|[Ss]he|I|[Yy]ou|[Tt]hey|[Ww]e|[Ii]t|[Ss]omeone|[Ss]omebody)\b"
    rf"|(?:[Tt]h(?:e|is|at|eir)|[Aa]n?|[Aa]nother|[Hh]is|[Hh]er|[Mm]y|[Yy]our|{NAME}++['’]s) "
    r"(?:[\w-]++ ){0,3}?(?P<noun>[\w-]++)(?!['’]))"
)
_ADVERB = r"(?:(?:\w+ly|then|now|again|also|only|just|still|soon|at last|at once) )?"
_VERB = (
    rf"(?P<verb>(?:{'|'.join(sorted(lexicon.IRREGULAR_PASTS | lexicon.SPEECH_VERBS | lexicon.AUXILIARIES))}"
    r"|[a-z]{2,}ed|[a-z]+[^\Wsu]s|[a-z]+sses)\b)"
)
# After "I" and "you", a verb in the present tense has no ending to know it by.
_ANY_VERB = rf"(?:{_VERB}|(?:(?<=\bI )|(?<=\b[Yy]ou ))(?P<plain>[a-z]+))"
_CLAUSE = re.compile(rf"{_NOUN_PHRASE}(?:, [^,.;{SPEECH}]{{1,60}}+,)? {_ADVERB}{_ANY_VERB}")
_INVERTED = re.compile(
    rf"{_ADVERB}(?P<verb>[^\W\d_A-Z]++)(?: (?:on|in|out|back|up))? {_NOUN_PHRASE}"
    rf"(?(noun)(?=[^\w ]|$| (?:\w+ly|\w+ing|{'|'.join(sorted(lexicon.FUNCTION_WORDS))})\b))"
)
_SENTENCE = re.compile(rf"[^\s{SPEECH}](?:[^.!?\n{SPEECH}]|[.!?](?=[\w.!?]))*+[.!?]?")
_CLAUSE_START = re.compile(
    r"(?:[;:,—]|--) ?(?:(?:and|but|so|then|yet|while|when|as) )?|^(?:And|But|So|Then|Now|When|As|While|At last|\w+ly) "
    r"| (?=(?:and|but|when|while) )\w+ "
)
_LIST, _LISTED = re.compile(rf"(?:{NAME}++, )*+{NAME}++,? and "), re.compile(f"{NAME}+")
_AFTER_A_QUOTATION = re.compile(r"[ ,]*+(?:(?:[—―–]|--) ?)?")
_ENDS_A_SENTENCE = re.compile(r"[.!?…]\W*$")
_HAS_A_FULL_STOP = re.compile(r"(?<!\.)\.\W*$")
_CLOSES_A_TAG = re.compile(r"(?: \w+ly)?\.")
_LEADS_IN = re.compile(
    rf"(?: (?:[^{NAME},;.]|(?<=to ){NAME}++){{0,40}}+)?(?:, [^{NAME};.]{{1,60}}?)?[,:]?[ —-]*$"
)
_SPEAKING = lexicon.SPEECH_VERBS - lexicon.UNSEEN_VERBS


def skeleton(prose: str, names: Iterable[Span], quotations: Iterable[Span]) -> str:
    text = prose.replace(NAME, " ").replace(SPEECH, " ")
    return without_spans(without_spans(text, names, NAME), quotations, SPEECH)


def subjects(text: str, span: Span, names: Mapping[int, str]) -> Iterator[Subject]:
    """Yield the subjects in a stretch of a skeleton. `names` has each mention's entity by its offset."""
    for sentence in _SENTENCE.finditer(text, *span):
        start, end = sentence.span()
        is_main, done = True, start
        for at in (start, *(start + each.end() for each in _CLAUSE_START.finditer(sentence[0]))):
            if at >= done and (clause := _CLAUSE.match(text, at, end)) and (found := _subject(clause, names)):
                listed = _LISTED.finditer(text, start, at) if _LIST.fullmatch(text, start, at) else ()
                partners = tuple(names[each.start()] for each in listed if each.start() in names)
                yield found._replace(sentence=(start, end), is_main=is_main, partners=partners)
                is_main, done = False, clause.end()


def tag_after(text: str, quotation: str, gap: Span, names: Mapping[int, str]) -> Subject | None:
    """Return who says a quotation, if the narration after it goes on to tell."""
    start, end = gap
    lead = _AFTER_A_QUOTATION.match(text, start, end)
    assert lead is not None
    start, end = lead.end(), min(end, start + LONGEST_TAG)
    runs_on = text[start : start + 1].islower() or not _ENDS_A_SENTENCE.search(quotation[-6:])
    if (clause := _CLAUSE.match(text, start, end)) and (subject := _subject(clause, names)):
        if runs_on and subject.key != "it" and (subject.verb in _SPEAKING or "," in quotation[-2:] + lead[0]):
            return subject
        if _HAS_A_FULL_STOP.search(quotation[-6:]):
            is_whole = _CLOSES_A_TAG.match(text, clause.end()) and subject.verb in lexicon.QUOTING_VERBS
            return subject if is_whole else None
        return subject if text[start].islower() or subject.verb in _SPEAKING else None
    clause = _INVERTED.match(text, start, end)
    return _subject(clause, names) if clause and lexicon.is_verb(clause["verb"]) else None


def tag_before(text: str, last: Subject, quotation_start: int) -> bool:
    """Whether the last clause before a quotation leads into it, as "Odo said to her," does."""
    if last.verb not in _SPEAKING or quotation_start - last.start > LONGEST_TAG:
        return False
    verb_end = text.index(last.verb, last.start) + len(last.verb)
    return bool(_LEADS_IN.match(text, verb_end, quotation_start))


def lead_in(text: str, quotation_start: int) -> Span | None:
    """Return the sentence that a quotation completes, as it does "Odo turned to her, and said:"."""
    start = max(quotation_start - LONGEST_LEAD_IN, 0)
    before = text[start:quotation_start].rstrip()
    if not before.endswith((",", ":", "-", "—")):
        return None
    return start + max(before.rfind(end) for end in (". ", "? ", "! ", "\n", SPEECH)) + 1, quotation_start


def _subject(clause: re.Match[str], names: Mapping[int, str]) -> Subject | None:
    verb = clause["verb"] or clause["plain"]
    if clause["verb"] and not lexicon.is_verb(verb):
        return None
    if clause["name"]:
        start = clause.start("name")
        return Subject(Phrase.NAME, names[start], "", start, verb) if start in names else None
    if word := (clause["pronoun"] or "").lower():
        phrase = (
            Phrase.TELLER
            if word in ("i", "you")
            else Phrase.PRONOUN
            if word in PRONOUNS
            else Phrase.DESCRIPTION
        )
        return Subject(phrase, word, PRONOUNS.get(word, ""), clause.start(), verb)
    noun = clause["noun"].lower()
    return Subject(Phrase.DESCRIPTION, noun, gender_of_noun(noun), clause.start(), verb)
