"""Whether a name is a character's, a place's or a thing's, or no name at all."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storybible.names.forms import Form
from storybible.names.given_names import is_given_name
from storybible.names.model import Kind
from storybible.names.ranking import Features, Ranker, rank
from storybible.names.sightings import bare
from storybible.text import lexicon

# Below these probabilities, a name is only a candidate. A false character costs most, as scenes are cast from them.
SURE = {Kind.CHARACTER: 0.7, Kind.PLACE: 0.6, Kind.THING: 0.5}

# Less is asked of one who speaks, acts or is addressed in this share of its uses.
SURE_IF_SEEN, SEEN_SHARE = 0.4, 0.2
_IMPERSONAL = ("the", "a", "in", "at", "on", "town of", "describes")
_LOCATIVE = ("in", "on")
_DEEDS = ("acts", "addressed", "speaks")
_PERSONAL = (*_DEEDS, "acts with article", "is", "owns", "he or she", "met", "introduced", "hailed")
# A name that speaks in this share of its uses is a character, whatever else it looks like.
SPEAKING_SHARE = 0.3
PASSING_USES, MANY_USES = 2, 25
MUTE_SHARE, MOSTLY = 0.01, 0.8
IDLE_SHARE, LOCATIVE_SHARE = 0.03, 0.2

# TikTok, but not McAllister.
_BRAND = re.compile(r"(?!Ma?c|Fitz|[DL][aeiu][A-Z])[A-Z][a-z]{2,}[A-Z]")
_TOPONYM = re.compile(r".{3}(?:shire|ton|ham|ford|bury|burgh?|field|ville|land|mouth|bridge|ia|gate|port)$")
_NO_NAMES_MARKS = re.compile(r"(?<!^[odl])'(?!s )|-[a-z]")


class Guess(NamedTuple):
    kind: Kind
    is_doubtful: bool


def guess_kind(forms: Sequence[Form], ranker: Ranker[Kind | None] = rank) -> Guess:
    """Pool the uses of some spellings of one name."""
    uses = sum(len(form.seen) for form in forms)
    if any((form.titles and form.core) or form.speaks >= SPEAKING_SHARE * uses for form in forms):
        return Guess(Kind.CHARACTER, all(map(_only_looks_personal, forms)))
    features = _features(forms)
    options = {kind: {f"{kind}: {name}": value for name, value in features.items()} for kind in (*Kind, None)}
    chances = ranker("kind", forms, options)
    # An invented name is all that a draft may have of someone. Labelled novels have too few to weigh.
    if features.get("a rare word acts", 0) >= SPEAKING_SHARE and not any(
        f"{cue} share" in features for cue in _IMPERSONAL
    ):
        return Guess(Kind.CHARACTER, all(form.is_interface for form in forms) or _is_hearsay(forms))
    is_a_pair = not {"and", "&"}.isdisjoint(forms[0].words)
    if _is_a_vessel(features, uses) or _is_a_setting(features, uses):
        return Guess(next(each for each in chances if each and each is not Kind.CHARACTER), False)
    kind = next(each for each in chances if each and not (is_a_pair and each is Kind.CHARACTER))
    least = _needed_of_a_character(features) if kind is Kind.CHARACTER else SURE[kind]
    is_slight = kind is Kind.CHARACTER and (_is_hearsay(forms) or all(map(_only_looks_personal, forms)))
    return Guess(kind, chances[kind] < least or is_slight or all(form.is_interface for form in forms))


def _only_looks_personal(form: Form) -> bool:
    """ "Mr. E" and "the German" most often stand for someone who has a page, and "the General Strike" for nobody."""
    last = bare(form.words[-1])
    if len(form.words) == 1 and last in lexicon.NOT_NAMES - lexicon.MONTH_NAMES:
        return any(seen.before in lexicon.DETERMINERS for seen in form.seen)
    is_a_thing = (
        bool(form.titles and form.core)
        and lexicon.is_english(last)
        and last not in lexicon.TITLES | lexicon.PEOPLE
        and all(seen.before == "the" for seen in form.seen)
    )
    return (len(last) == 1 or is_a_thing) and not form.speaks


def _is_a_vessel(features: Features, uses: int) -> bool:
    """A ship acts, and may be "she". But someone called "the Dodger" so often would have spoken by now."""
    is_mute = _share(features, "speaks") < MUTE_SHARE and "office" not in features
    is_boarded = _share(features, *_LOCATIVE) > _share(features, "met")
    return uses >= MANY_USES and _share(features, "the") >= MOSTLY and is_mute and is_boarded


def _is_a_setting(features: Features, uses: int) -> bool:
    """A world may own things, like a person. But someone named so often would have acted by now."""
    deeds, locative = _share(features, *_DEEDS, "acts with article"), _share(features, *_LOCATIVE)
    return uses >= MANY_USES and deeds < IDLE_SHARE and locative >= LOCATIVE_SHARE


def _is_hearsay(forms: Sequence[Form]) -> bool:
    """Whether it is only dropped in speech, once or twice, with nothing but its capital to make it a person's."""
    seen = [each for form in forms for each in form.seen]
    return (
        len(seen) <= PASSING_USES
        and all(each.spoken and not (each.introduced or each.pronoun) for each in seen)
        and not any(
            is_given_name(bare(form.words[0])) or form.cues["met"] or form.cues["addressed"] for form in forms
        )
    )


def _needed_of_a_character(features: Features) -> float:
    """The look of a name is never enough, unless it is a given name. Something must show a person."""
    deeds, signs = _share(features, *_DEEDS), _share(features, *_PERSONAL)
    is_given = "given name" in features or "full name" in features
    if _share(features, "in") > signs or not (signs or is_given):
        return math.inf
    if "everyday words" in features:
        return SURE[Kind.CHARACTER] if deeds else math.inf
    return SURE_IF_SEEN if deeds >= SEEN_SHARE else SURE[Kind.CHARACTER]


def _share(features: Features, *cues: str) -> float:
    return sum(features.get(f"{cue} share", 0) for cue in cues)


def _features(forms: Sequence[Form]) -> Features:
    counts = sum((form.cues for form in forms), Counter[str]())
    uses = counts.pop("use")
    features = {"bias": 1.0, "uses": math.log(uses)}
    for cue, count in counts.items():
        features[f"{cue} count"], features[f"{cue} share"] = math.log1p(count), count / uses
    longest = max(forms, key=lambda form: (len(form.words), is_given_name(bare(form.words[0]))))
    last = bare(longest.words[-1])
    if not (lexicon.looks_english(last) or last in lexicon.ATLAS or _NO_NAMES_MARKS.search(last)):
        features["a rare word acts"] = counts["acts"] / uses
    return features | dict.fromkeys(_shapes(longest), 1.0)


def _shapes(form: Form) -> Iterator[str]:
    words = [bare(word) for word in form.words if not word.islower() and word != "&"] or [bare(form.text)]
    everyday = [lexicon.looks_english(word) and word not in lexicon.GIVEN_NAMES for word in words]
    is_surname = words[-1] in lexicon.SURNAME_PLACES
    found = {
        "office": bool(form.titles) or (words[0] in lexicon.TITLES and "of" in form.words),
        "place word": form.kind_by_words is Kind.PLACE and not is_surname,
        "place word or surname": form.kind_by_words is Kind.PLACE and is_surname,
        "group word": form.kind_by_words is Kind.THING,
        "landmark": len(words) == 1 and words[0] in lexicon.PLACE_WORDS,
        "atlas": words[-1] in lexicon.ATLAS,
        "given name": is_given_name(words[0]) and len(words) == 1,
        "full name": is_given_name(words[0]) and len(words) > 1,
        "everyday word": all(everyday) and len(words) == 1,
        "everyday words": all(everyday) and len(words) > 1,
        "rare words": not any(everyday) and len(words) > 1,
        "plural": words[-1].endswith("s") and not words[-1].endswith(("ss", "us", "is")),
        "surname": len(form.words) == 2 and not everyday[0] and not form.kind_by_words,
        "saint": words[0] in ("st", "saint"),
        "of": "of" in form.words,
        "brand": _BRAND.match(form.text),
        "adjective": lexicon.ADJECTIVE_ENDING.search(words[-1]),
        "toponym": _TOPONYM.search(words[-1]),
        "odd marks": _NO_NAMES_MARKS.search(bare(form.text)),
        "short": len(form.text) <= len("Arr"),
    }
    return (name for name, holds in found.items() if holds)
