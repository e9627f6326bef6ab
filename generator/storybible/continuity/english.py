"""Word lists and patterns for the continuity heuristics. All are in lower case."""

import re
from collections.abc import Iterable

from storybible.memo import memoize
from storybible.text.lexicon import FUNCTION_WORDS, word_set
from storybible.text.stems import stem
from storybible.text.words import words

# Each shade, with the plain colours that it could be called.
COLOURS = {
    shade: frozenset(colours.split())
    for colours, shades in {
        "grey": "grey gray slate",
        "grey white": "silver",
        "grey blue": "steel",
        "white": "white",
        "blue": "blue azure sapphire",
        "green": "green emerald jade",
        "brown green": "hazel",
        "brown": "brown chestnut",
        "brown yellow": "amber sandy",
        "brown red": "auburn",
        "brown black": "dark",
        "black": "black raven",
        "red": "red ginger copper crimson scarlet",
        "yellow": "yellow blond blonde golden gold flaxen fair",
        "purple": "purple violet",
        "pink": "pink",
        "orange red": "orange",
    }.items()
    for shade in shades.split()
}
WORDS_FOR_HAIR = word_set("curls braids plaits locks tresses ringlets haired")
LOOKS = WORDS_FOR_HAIR | word_set("hair eyes eyed beard")
# Only opposite points clash: one place can be both north and east of another.
COMPASS = {"north": "ne nw", "south": "se sw", "east": "ne se", "west": "nw sw"}
MATERIALS = {
    material: frozenset(families.split())
    for families, materials in {
        "stone": "stone granite marble limestone sandstone slate",
        "wood": "wood timber oak pine ash yew",
        "iron": "iron steel",
        "iron bronze gold silver": "metal",
        "bronze": "bronze brass copper",
        **{plain: plain for plain in ("gold", "silver", "glass", "brick", "bone", "clay", "leather", "ice")},
    }.items()
    for material in materials.split()
}

# The attribute and value that each adjective implies.
TRAITS = {
    word: (attribute, value)
    for (attribute, value), described in {
        ("height", "tall"): "tall tallest towering",
        ("height", "short"): "short shortest",
        ("build", "thin"): "thin thinnest skinny slender slim gaunt",
        ("build", "fat"): "fat fattest stout plump portly",
        ("wealth", "rich"): "rich richest wealthy wealthiest",
        ("wealth", "poor"): "poor poorest penniless destitute",
    }.items()
    for word in described.split()
}

# What a person or a place has the same number of from one scene to the next.
COUNTABLES = word_set(
    "brother sister sibling son daughter child moon sun tower gate bridge storey floor mast"
)
KINDS_OF = {"sibling": ("sibling", "brother", "sister"), "child": ("child", "son", "daughter")}
SKILLS = word_set("swim read write ride drive fly sing cook dance sail")
# Modifiers that do not alter a relation, unlike "half", "step" and "former".
PLAIN_KIN = word_set("older elder younger little big only twin own")
# Before "her eyes", these show that the eyes are somebody else's.
REGARDING = word_set("""
    into at met meet meets meeting saw see sees seen noticed notices watched watches studied studies admired
    loved loves liked remembered recalled kissed stroked touched caught held avoided searched found looked
    looks stared stares gazed glanced faced turned""")
# True one moment and false the next, even if a model has filed them as lasting.
MOODS = word_set("""
    alone amused angry asleep awake aware busy calm certain comfortable confident convinced drunk face cheeks
    glad happy here hungry hurry impressed injured interested late mood nervous present ready sad sky sure
    surprised thirsty tired upset willing worried wounded want wants""")

NEGATIONS = word_set("not never no cannot nobody nothing")
NEGATION = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))})\b")
HEDGE = re.compile(
    r"\?|\b(?:if|unless|whether|would|might|perhaps|maybe|probably|suppos\w+|wish\w*|dream\w*|imagin\w+"
    r"|pretend\w*|lied|claim\w*|rumou?r\w*|thought|thinks?|believ\w+|seem\w*|as though|disguis\w+|wig"
    r"|almost|nearly|either)\b"
)
# Explicit signs that something has changed.
TRANSFORMATION = re.compile(
    r"\b(?:no longer|any ?more|bec[ao]m\w+|dye[ds]?|bleach\w+|used to|chang\w+|glow\w+|transform\w+|rebuilt"
    r"|(?:years?|months|winters?|summers?|decades?) "
    r"(?:on(?! (?:the|an?|his|her) )|later|(?:had |have )?(?:pass\w*|went by|gone by))"
    r"|(?<!never )learn(?:ed|t|s)|taught|lessons?|birthday"
    r"|(?:was|were|is|are|been) (?:now|once)|once (?:had|been)|now (?:had|has)|as a (?:child|boy|girl|young)"
    rf"|(?:turn(?:ed|s|ing)|went|gone|faded to) (?:\d+|{'|'.join(COLOURS)}))\b"
)
# Eyes and hair stand near many words for a change, but few such changes are of their colour.
RECOLOURING = re.compile(
    rf"\b(?:colou?r\w*|dye[ds]?|bleach\w+|transform\w+|(?:{'|'.join(sorted(LOOKS))}) (?:ha\w+ )?chang\w+"
    rf"|chang\w+ \S+ (?:{'|'.join(sorted(LOOKS))})|{'|'.join(COLOURS)})\b"
)
# Narration that opens by moving the story on by years. `years` is their number, if it is given. A subordinate
# clause in the present tense only says what always happens.
TIME_SKIP = re.compile(
    r"^(?!\W*(?:as|when|if)\b[^,]* pass\b)"
    r"\W*(?:[\w,]+ ){0,3}?(?:(?P<years>\d+|a) (?:\w+ )?)?(?P<unit>years?|winters?|summers?|decades?) "
    r"(?:on(?! (?:the|an?|his|her) )|later|after\w*|(?:had |have )?(?:pass\w*|elapsed|went by|gone by))\b"
)
EVER = re.compile(r"\b(?:never|always|all (?:his|her|their|§0's) life|from birth|since (?:birth|infancy))\b")
INABILITY = re.compile(r"\b(?:can not|can never|could (?:not|never)|unable|impossible|blind|deaf|mute)\b")
LIFE_EVENT = re.compile(
    r"\b(?:died|killed|lost|born|birth to|adopt\w+|married|destroyed|collapsed|burn\w+)\b"
)
# Weaker signs, which only set a statement at another time.
OTHER_TIME = re.compile(
    r"\b(?:now|these days|nowadays|gone|grown|grew(?! up)|again|finally|at last|by (?:the end|then|the time)"
    r"|after|afterwards|later|until|once|at first|back then|ago|yet|since (?!birth|infancy|childhood|s?he was)"
    r"|when (?:\S+ )?was)\b"
)

_MASKED_NAME = re.compile(r"(§\d+)")
# Function words that still affect what a statement claims.
_SIGNIFICANT = word_set(
    "all some only before after above below inside outside from to with without more most"
)
_STOP_WORDS = (FUNCTION_WORDS - _SIGNIFICANT) | word_set("s will able")


def any_of(options: Iterable[str]) -> str:
    """Make a pattern for any of some words, which tries the longest first."""
    return f"(?:{'|'.join(sorted(options, key=lambda option: (-len(option), option)))})"


@memoize
def stems(text: str) -> tuple[str, ...]:
    """Return the stems of a normalised sentence's content words, in order. Negations are dropped."""
    parts = ([part] if part.startswith("§") else words(part) for part in _MASKED_NAME.split(text))
    return tuple(stem(word) for part in parts for word in part if word not in _STOP_WORDS)


def stem_set(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))
