"""A beat sheet as text: labelled lines that the page, the Markdown file and the prose prompt all share."""

import re
from collections.abc import Callable
from itertools import takewhile

from storybible.arcs.score import EVERY_PART
from storybible.arcs.sheets.guidance import tension_word
from storybible.arcs.sheets.model import Beat, BeatSheet, CastMember
from storybible.grouping import grouped
from storybible.wording import listed

Lines = list[tuple[str, str]]

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]{}#|~]")


def theme_name(axis: str) -> str:
    return listed(axis.split("_")).capitalize()


def overview_lines(sheet: BeatSheet) -> Lines:
    return _given(
        ("Setting", sheet.setting),
        ("Time", sheet.time_span),
        ("Genre", "" if sheet.genre == "default" else sheet.genre.replace("_", " ").capitalize()),
        ("Theme", sheet.theme and f"{theme_name(sheet.theme)}. {sheet.trajectory}".strip()),
    )


def member_lines(member: CastMember) -> Lines:
    return _given(
        ("Wants", member.goal),
        ("Flaw", member.flaw),
        ("Secret", member.secret),
        ("Starts", member.starts),
        ("Ends", member.ends),
    )


def beat_lines(sheet: BeatSheet, beat: Beat) -> Lines:
    """Give what a beat changes, what the reader knows in it, and the feelings that are new in it."""
    earlier = takewhile(lambda other: other is not beat, sheet.beats)
    known = {who: feeling for other in earlier for who, feeling in other.emotions.items()}
    alike = grouped((now, sheet.name_of(who)) for who, now in beat.emotions.items() if now != known.get(who))
    return _given(
        ("What changes", " ".join(beat.changes)),
        ("The reader knows", beat.irony),
        ("Feelings", " ".join(f"{listed(names)}: {feeling}." for feeling, names in alike.items())),
    )


def unnamed_cast(sheet: BeatSheet, beat: Beat) -> Lines:
    """Say who is in a beat, unless its description has named them all."""
    names = [sheet.name_of(who) for who in beat.cast]
    is_plain = all(any(word in beat.description for word in name.split()) for name in names)
    return [] if is_plain else [("Who", listed(names))]


def advice_lines(sheet: BeatSheet, beat: Beat) -> Lines:
    return _given(
        ("Point of view", sheet.name_of(beat.point_of_view)), ("Tone", beat.tone), ("Pace", beat.pacing)
    )


def staging_lines(sheet: BeatSheet, beat: Beat) -> Lines:
    return _given(
        ("Said", beat.dialogue and f"“{beat.dialogue}”"),
        ("Where", beat.place),
        ("Who", listed(map(sheet.name_of, beat.cast))),
        ("Tension", "" if beat.tension is None else tension_word(beat.tension)),
    )


def as_markdown(sheet: BeatSheet, escape: Callable[[str], str] | None = None) -> str:
    """Write the whole sheet. Its text is escaped for a Markdown reader, unless `escape` says otherwise."""
    plain = escape or _escaped

    def bullets(lines: Lines) -> str:
        return "\n".join(f"- {label}: {plain(words)}" for label, words in lines)

    blocks = [f"# {plain(sheet.title)}", bullets(overview_lines(sheet)), "## Cast" * bool(sheet.cast)]
    for member in sheet.cast:
        heading = ", ".join(filter(None, (member.name, member.role)))
        blocks += [f"### {plain(heading)}", bullets(member_lines(member))]
    blocks.append("## Beats")
    for number, beat in enumerate(sheet.beats, 1):
        lines = [*staging_lines(sheet, beat), *beat_lines(sheet, beat), *advice_lines(sheet, beat)]
        blocks += [f"### {number}. {beat.type.label}", plain(beat.description), bullets(lines)]
    if sheet.score:
        parts = [(EVERY_PART[name].label, f"{value:.2f}") for name, value in sheet.score.parts.items()]
        blocks += [f"## Score: {sheet.score.composite:.2f}", bullets(parts)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _given(*lines: tuple[str, str]) -> Lines:
    return [(label, " ".join(words.split())) for label, words in lines if words]


def _escaped(words: str) -> str:
    one_line = " ".join(words.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line)
