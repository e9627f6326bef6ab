"""English for messages and pages: counts, lists and near-miss hints."""

from collections.abc import Iterable
from decimal import Decimal

from rapidfuzz import fuzz, process

SCIENTIFIC_FROM = 10**12
PERCENTAGE_FROM = 10_000
NEAR_MISS_SCORE, SLIP_SCORE = 60, 80

_BELOW_TWENTY = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
TENS = {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
CARDINALS = {word: value for value, word in enumerate(_BELOW_TWENTY.split(), 1)} | TENS


def number(value: int) -> str:
    """Write a count; route counts can run to hundreds of digits."""
    if value < SCIENTIFIC_FROM:
        return f"{value:,}"
    leading, exponent = f"{Decimal(value):.1e}".split("e+")
    return f"about {leading} × 10^{exponent}"


def counted(value: int, noun: str, plural: str | None = None) -> str:
    return f"{number(value)} {noun if value == 1 else plural or noun + 's'}"


def ordinal(value: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{value}{'th' if 10 <= value % 100 <= 20 else endings.get(value % 10, 'th')}"


def share(part: int, whole: int) -> str:
    """Write “2 of 62”, or “25% of” where the counts are too long to take in."""
    if whole < PERCENTAGE_FROM:
        return f"{part:,} of {whole:,}"
    percent = (200 * part + whole) // (2 * whole)
    return f"{'under 1' if percent < 1 else 'over 99' if percent > 99 else percent}% of"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    """Put “a” or “an” before a word for a relative. The spelling decides, which suffices for those."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def some(names: Iterable[str], most: int = 8, noun: str = "other") -> str:
    """List names in quotation marks, in at most `most` items: the last counts any that are left out."""
    quoted = [f"“{name}”" for name in names]
    if len(quoted) > most:
        quoted[most - 1 :] = [counted(len(quoted) - most + 1, noun)]
    return listed(quoted)


def nearest(word: str, choices: Iterable[str], least_score: int) -> str | None:
    """Return the choice most similar to a word, if it scores at least `least_score` out of 100."""
    found = process.extractOne(
        word, sorted(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=least_score
    )
    return found[0] if found else None


def did_you_mean(word: str, choices: Iterable[str], least_score: int = NEAR_MISS_SCORE) -> str:
    """Return a sentence offering the nearest choice, with a leading space, or nothing."""
    return f" Did you mean “{choice}”?" if (choice := nearest(word, choices, least_score)) else ""


def digits(count: int) -> str:
    """Write a route count in full. It can outgrow JSON's numbers, and even Python's limit on `str(int)`."""
    return f"{Decimal(count):f}"
