"""Names in scripts that have no capitals, known only by the words next to them."""

import re
from collections import Counter

from storybible.text import lexicon

REPEATED = 2

_HAN = "\u3400-\u9fff"
_KATAKANA = "\u30a1-\u30fc"
_HANGUL = "\uac00-\ud7a3"
_UNCASED = f"\u05d0-\u05ea\u0620-\u065f\u0671-\u06d3\u0900-\u0963\u0980-\u0eff\u3041-\u3096{_KATAKANA}{_HAN}{_HANGUL}"

# These are compiled on first use, which takes longer than finding all the names of an English story.
_AMID_ENGLISH = (
    rf"(?<![{_UNCASED}])(?<![{_UNCASED}] )([{_UNCASED}]{{2,12}}(?: [{_UNCASED}]{{2,12}})?)"
    rf"(?![{_UNCASED}]| [{_UNCASED}])(['’]s\b| [a-z]+)?"
)
_HONOURED = (
    rf"(?<![{_HAN}{_KATAKANA}おご])([{_HAN}]{{2,4}}|[{_KATAKANA}]{{2,12}})(?:さん|くん|ちゃん|さま)"
    rf"|(?<![{_HANGUL}])([{_HANGUL}]{{2,3}}) 씨"
)
_SPEAKING = (
    rf"(?<![{_HAN}])([{_HAN}]{{2,3}}?)(?:笑着|低声|大声)?(?:说道|說道|问道|問道|回答|说|說|问|問)[：:，,。]"
    rf"|(?<![{_HAN}{_KATAKANA}])([{_HAN}]{{2,4}}|[{_KATAKANA}]{{2,12}})[はが](?:言|答え|尋ね|叫|笑)"
    rf"|(?<![{_HANGUL}])([{_HANGUL}]{{2,3}}?)[이가은는] (?:말했|물었|대답했)"
)
_ANY_UNCASED = re.compile(f"[{_UNCASED}]")
_PRONOUN = re.compile("[他她它我你您们們彼私僕俺这這那]|有人|大家|^그")


def uncased_names(texts: list[str], *, is_english: bool) -> list[str]:
    """Return those that act in an English sentence, or that speak or bear an honorific in their own language."""
    evidence: Counter[str] = Counter()
    for text in filter(_ANY_UNCASED.search, texts):
        for match in re.finditer(_AMID_ENGLISH, text) if is_english else ():
            after = (match[2] or "").strip()
            evidence[match[1]] += REPEATED if after in ("'s", "’s") or lexicon.is_verb(after) else 1
        for match in (*re.finditer(_HONOURED, text), *re.finditer(_SPEAKING, text)):
            name = next(filter(None, match.groups()))
            if not _PRONOUN.search(name):
                evidence[name] += REPEATED
    return [name for name, weight in evidence.items() if weight >= REPEATED]
