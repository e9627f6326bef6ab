"""Every stretch of capitalised words in a text, with the words on either side."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from storybible.memo import memoize
from storybible.text import lexicon
from storybible.text.pronouns import pronoun_after
from storybible.text.speech import AFTER_A_LISTED_NAME, without_speech
from storybible.text.words import MARKS, UNSPACED

LONGEST_NAME = 6
LONGEST_WORD = 40
# How far to look for the neighbouring words.
NEARBY = 40

_CAPITALS = "".join(c for c in map(chr, (*range(0x590), *range(0x1E00, 0x2000))) if c.isupper())
# The rest of a name such as K-9 or R2-D2.
_SERIAL = r"[A-Z]{0,3}-?\d{1,4}(?:-?[A-Z]{1,2}\d{0,4})?\b"
_LETTERS = rf"(?:[^\W\d_{UNSPACED}]++|[{MARKS}])"
# A name's word, with any hyphens and apostrophes. The capital comes first, so that the search can skip to it.
_NAME_WORD = re.compile(
    rf"[{_CAPITALS}](?<![^\W_{UNSPACED}].)(?<![{MARKS}@#$/\\].)"
    rf"(?:{_SERIAL}|{_LETTERS}*+)(?:['’-]{_LETTERS}++)*+(?![\d_])"
)
_PREFIX = re.compile(r"(?<!\w)(?:[dl]['’]|[ae]l-)$")
_CLITIC = re.compile(r"['’](s|ll|d|ve|re|m)$", re.IGNORECASE)
_SUFFIXES = lexicon.word_set("ing ed ish ian ism ist ite esque s")
_PARTICLES_BEFORE = re.compile(rf"\b(?:(?:{'|'.join(sorted(lexicon.PARTICLES))}) )+$")
_ENGLISH = re.compile(r"\b(?:the|and|of|to|with|said|says|had|his)\b")
_LOWER_WORD = re.compile(r"(?<![\w'’-])[a-zß-ÿа-я]\w{3}")
_NARRATED = re.compile(r"\w")
_BEFORE = re.compile(r"(?:(\w+) )?(\w+) $")
_AFTER = re.compile(r" ([^\W\d_]+(?:'t)?)")
_MID_SENTENCE = re.compile(r"""(?:[^\W_](?:[,;]|['’]|,["”’'»])? \(?|[^\W_] ?(?:--|[—–]) ?)$""")
_SENTENCE_END = re.compile(r"""[.!?…,;"”’'»]\W*$""")
_SENTENCE_BREAK = re.compile(r"[a-z]{4}[.!?]\W? [A-Z]")
# In these two, a null character stands for the name.
_ADDRESSED = re.compile(r""", \0[,.!?]|["“‘']\0,""")
# A shorter word that opens a speech, with a comma after it, is more often a noise than a name.
SHORTEST_HAILED = 5
_PERSON = "|".join(sorted(lexicon.PEOPLE - lexicon.PRONOUNS))
_INTRODUCED = re.compile(
    rf"\b(?:(?:{_PERSON}),?(?: called)?|named|[Mm]y name(?:['’]s| is)) \0(?!['’])"
    rf"|\0(?:,? (?:who|(?:{_PERSON}) of)\b"
    rf"|(?:,| is| was) (?:an?|the|his|her|my|your|our|\w+['’]s) (?:\w+ )?(?:{_PERSON})\b)"
)
# Marks that strike a letter through, or pile up on it, are a glitch effect and no alphabet's.
_GLITCH = re.compile("[\u0334-\u0338]|[\u0300-\u036f]{2}")


class Sighting(NamedTuple):
    """Capitalised words that may be a name.

    Attributes:
        opens: It opens a sentence, a line or a quotation, where a capital proves nothing.
        before: The word straight before it, in lower case; `earlier` is the one before that.
        labels: It opens a line and a colon follows, as a speaker's name does in a script.
        in_label: Its line has no full stop, as a link's label has none.
        spoken: It stands between quotation marks.
        pronoun: "he" or "she", if one follows before any other name does.
        addressed: It is set off by commas inside a speech, as whoever is spoken to is.
        follows_speech: It comes straight after a speech, with "the" between them.
        introduced: The words beside it call it a person: "her brother Odo", "Odo, who".
        context: The text round it, by which a sentence that two branches share is known for one.
    """

    words: tuple[str, ...]
    opens: bool
    earlier: str = ""
    before: str = ""
    after: str = ""
    possessive: bool = False
    labels: bool = False
    in_label: bool = False
    spoken: bool = False
    pronoun: str = ""
    addressed: bool = False
    follows_speech: bool = False
    introduced: bool = False
    context: str = ""


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    clitic: str


def bare(word: str) -> str:
    """Reduce a word to the form that the word lists hold."""
    return word.lower().rstrip(".").replace("’", "'")


@memoize
def sightings(prose: str) -> tuple[Sighting, ...]:
    return tuple(_sightings(prose))


def _sightings(prose: str) -> Iterator[Sighting]:
    for line in filter(None, unicodedata.normalize("NFC", prose).splitlines()):
        line = " ".join(line.split())
        runs = list(_runs(line))
        in_label = not (_SENTENCE_END.search(line[-NEARBY:]) or _SENTENCE_BREAK.search(line))
        # Headings and many link labels give Every Long Word a capital.
        if in_label and sum(map(len, runs)) > 1 and not _LOWER_WORD.search(line):
            continue
        narration = without_speech(line)
        for index, run in enumerate(runs):
            if len(run) == 1 and run[0].text.lower() in lexicon.FUNCTION_WORDS:
                continue
            limit = runs[index + 1][0].start + len("She ") if index + 1 < len(runs) else len(line)
            is_spoken = narration[run[0].start] == " "
            # The "he" of "he said" is not whoever is named in the speech.
            if is_spoken and (told := _NARRATED.search(narration, run[-1].end, limit)):
                limit = told.start()
            if len(run) <= LONGEST_NAME:
                yield from _split(_sighting(line, run, limit, in_label, is_spoken))


def _runs(line: str) -> Iterator[list[_Word]]:
    run: list[_Word] = []
    for match in _NAME_WORD.finditer(line):
        word = _word(match)
        if word is None:
            continue
        if run and word.start - run[-1].end <= len(" van der ") and (joined := _joined(run, word, line)):
            run[-1:] = joined
        else:
            if run:
                yield run
            run = [*_particles_before(word, line), word]
    if run:
        yield run


def _particles_before(word: _Word, line: str) -> Iterator[_Word]:
    """In an English sentence, "van der" belongs to the surname after it. In other languages "de" is a word."""
    found = _PARTICLES_BEFORE.search(line, max(word.start - len("van der "), 0), word.start)
    if found and _ENGLISH.search(line, max(found.start() - NEARBY, 0), word.end + NEARBY):
        yield from (_Word(particle, found.start(), found.end(), "") for particle in found[0].split())


def _word(match: re.Match[str]) -> _Word | None:
    text, start = match[0], match.start()
    if len(text) > LONGEST_WORD or _GLITCH.search(text):
        return None
    if match.string[start - 1] in "'’-" and (
        prefix := _PREFIX.search(match.string, max(0, start - 3), start)
    ):
        text, start = prefix[0] + text, prefix.start()
    if text.isalpha():
        return None if text == "I" else _Word(text, start, match.end(), "")
    clitic = _CLITIC.search(text)
    if clitic:
        text = text[: clitic.start()]
    parts = text.split("-")
    while len(parts) > 1 and parts[1].lower().startswith(parts[0].lower()) and parts[0] != parts[1]:
        start += len(parts.pop(0)) + 1  # A stammer: "K-Kian".
    while len(parts) > 1 and _is_no_part_of_a_name(parts[-1]):
        parts.pop()
    text = "-".join(parts)
    if text == "I" or text.islower():
        return None
    return _Word(text, start, start + len(text), clitic[1].lower() if clitic else "")


def _is_no_part_of_a_name(ending: str) -> bool:
    """Spot the end of "London-born" or "Odo-ish", or a word after a hyphen that is typed for a dash."""
    is_word = ending in lexicon.FUNCTION_WORDS or (len(ending) > 3 and lexicon.is_english(ending))
    return is_word or ending in _SUFFIXES


def _joined(run: list[_Word], word: _Word, line: str) -> list[_Word] | None:
    """Return a run's last word, the next one and what links them, if they belong to one name."""
    last = run[-1]
    gap = line[last.end : word.start]
    has_article = line.endswith(("the ", "The "), 0, run[0].start)
    if _is_shouted(last.text) != _is_shouted(word.text):
        return None
    left, right = bare(last.text), bare(word.text)
    if gap == ". ":
        is_initial = len(left) == 1 and right not in lexicon.FUNCTION_WORDS
        if is_initial or (left in lexicon.ABBREVIATIONS and right not in lexicon.FUNCTION_WORDS):
            return [last._replace(text=last.text + "."), word]
        return None
    if right in lexicon.FUNCTION_WORDS or left in lexicon.FUNCTION_WORDS:
        return None
    if right in lexicon.WEEKDAYS and not (left in lexicon.TITLES or lexicon.is_english(left)):
        return None
    if gap == " ":
        return [last, word]
    if gap in ("'s ", "’s ") and (right in lexicon.PLACE_WORDS or _are_plain_words(left, right)):
        return [last._replace(text=last.text + gap.strip()), word]
    links = gap.split()
    is_head = (
        left in lexicon.PLACE_WORDS
        or left in lexicon.GROUP_WORDS
        or (has_article and lexicon.is_english(left))
    )
    is_of = links == ["&"] or (links in (["of"], ["of", "the"]) and is_head)
    if links and gap[0] == gap[-1] == " " and (is_of or lexicon.PARTICLES.issuperset(links)):
        return [last, *(_Word(link, last.end, last.end, "") for link in links), word]
    return None


def _are_plain_words(owner: str, owned: str) -> bool:
    """Two everyday words with capitals make one name, as in "Hangman's Rest". "Odo's Gold" may be two."""
    is_someone = owner in lexicon.GIVEN_NAMES or owned in lexicon.TITLES
    return lexicon.is_english(owner) and lexicon.is_english(owned) and not is_someone


def _is_shouted(word: str) -> bool:
    return word.removesuffix("s").isupper() and len(word.removesuffix("s")) > 1


def _sighting(line: str, run: list[_Word], limit: int, in_label: bool, spoken: bool) -> Sighting:
    start, last = run[0].start, run[-1]
    left = line[max(0, start - NEARBY) : start]
    before = (
        _BEFORE.search(left, left.rfind(" ", 0, left.rfind(" ", 0, -1)) + 1)
        if left[-2:-1].isalpha()
        else None
    )
    after = _AFTER.match(line, last.end, last.end + NEARBY)
    return Sighting(
        words=tuple(word.text for word in run),
        opens=not _MID_SENTENCE.search(left[-5:]),
        earlier=(before[1] or "").lower() if before else "",
        before=before[2].lower() if before else "",
        after=after[1] if after else "",
        possessive=last.clitic == "s",
        labels=start == 0 and line.startswith(": ", last.end),
        in_label=in_label,
        spoken=spoken,
        pronoun=pronoun_after(line, last.end, limit),
        addressed=spoken
        and not AFTER_A_LISTED_NAME.search(left)
        and (left.endswith(", ") or last.end - start >= SHORTEST_HAILED)
        and bool(_ADDRESSED.search(f"{left[-2:]}\0{line[last.end : last.end + 1]}")),
        follows_speech=left.endswith(('" the ', "” the ", "’ the ")),
        context=line[max(0, start - NEARBY) : last.end + NEARBY],
        introduced=bool(_INTRODUCED.search(f"{left}\0{line[last.end : last.end + NEARBY]}")),
    )


def _split(seen: Sighting) -> Iterator[Sighting]:
    """Part names that merely stand side by side."""
    words = seen.words
    if len(words) == 3 and bare(words[0]) in lexicon.TWO_OBJECT_VERBS:
        words = words[1:]
        seen = seen._replace(words=words, opens=False, earlier="", before=bare(seen.words[0]))
    for index in range(1, len(words)):
        title_follows = bare(words[index]) in lexicon.TITLES and index + 1 < len(words)
        is_own = bare(words[index - 1]) in lexicon.TITLES or bare(words[-1]) in lexicon.GROUP_WORDS
        if title_follows and not is_own:
            break
        is_clause = (
            len(words) == 2 and seen.before in lexicon.TWO_OBJECT_VERBS and lexicon.is_verb(seen.after)
        )
        if is_clause and bare(words[0]) not in lexicon.TITLES:
            break
    else:
        yield seen
        return
    yield Sighting(words[:index], seen.opens, seen.earlier, seen.before)
    yield seen._replace(words=words[index:], opens=False, earlier="", before="")
