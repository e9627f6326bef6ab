"""Stripping Yarn's markup from a line."""

import re

_MARK = re.compile(
    r"\\(?P<plain>.)"
    r"|\[nomarkup\](?P<raw>.{0,2000}?)\[/(?:nomarkup)?\]"
    r"|\[(?P<chooser>select|plural|ordinal)\b(?P<forms>[^\[\]]*+)\]"
    r"|\[character\s++name=\"(?P<speaker>[^\"\[\]]*+)\"[^\[\]]*+\](?:(?P=speaker):\s*+)?"
    r"|\[(?:/\s*+[\w-]*+\s*+|[\w-]++(?:\s*+=[^\[\]]*+|\s[^\[\]=]*+=[^\[\]]*+|\s*+/)?)\]"
    r"|</?[a-zA-Z][^<>]{0,200}>|<\\?#[0-9A-Fa-f]{3,8}>"
)
_FORM = re.compile(r'\b(?!value\b)\w{1,30}\s*+=\s*+(?:"([^"]*+)"|([^\s/"]++))')


def without_markup(text: str) -> str:
    """For `[select]`, `[plural]` and `[ordinal]`, which choose at run time, every form is kept."""

    def shown(mark: re.Match[str]) -> str:
        if mark["chooser"]:
            forms = (quoted or bare for quoted, bare in _FORM.findall(mark["forms"]))
            return " / ".join(dict.fromkeys(form.replace("%", "…") for form in forms))
        return mark["plain"] or mark["raw"] or (f"{mark['speaker']}: " if mark["speaker"] else "")

    return _MARK.sub(shown, text)
