"""A beat sheet as (label, text) lines, shared by its page, its Markdown download and the prose prompt."""

import re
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
    return _non_empty(
        ("Setting", sheet.setting),
        ("Time", sheet.time_span),
        ("Genre", "" if sheet.genre == "default" else sheet.genre.replace("_", " ").capitalize()),
        ("Theme", sheet.theme and f"{theme_name(sheet.theme)}. {sheet.trajectory}".strip()),
    )


def member_lines(member: CastMember) -> Lines:
    return _non_empty(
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
    return _non_empty(
        ("What changes", " ".join(beat.changes)),
        ("The reader knows", beat.irony),
        ("Feelings", " ".join(f"{listed(names)}: {feeling}." for feeling, names in alike.items())),
    )


def unnamed_cast(sheet: BeatSheet, beat: Beat) -> Lines:
    """List a beat's cast, unless its description already names them all."""
    names = [sheet.name_of(who) for who in beat.cast]
    is_plain = all(any(word in beat.description for word in name.split()) for name in names)
    return [] if is_plain else [("Who", listed(names))]


def advice_lines(sheet: BeatSheet, beat: Beat) -> Lines:
    return _non_empty(
        ("Point of view", sheet.name_of(beat.point_of_view)), ("Tone", beat.tone), ("Pace", beat.pacing)
    )


def staging_lines(sheet: BeatSheet, beat: Beat) -> Lines:
    return _non_empty(
        ("Said", beat.dialogue and f"“{beat.dialogue}”"),
        ("Where", beat.place),
        ("Who", listed(map(sheet.name_of, beat.cast))),
        ("Tension", "" if beat.tension is None else tension_word(beat.tension)),
    )


def all_beat_lines(sheet: BeatSheet, beat: Beat) -> Lines:
    return [*staging_lines(sheet, beat), *beat_lines(sheet, beat), *advice_lines(sheet, beat)]


def as_markdown(sheet: BeatSheet) -> str:
    def bullets(lines: Lines) -> str:
        return "\n".join(f"- {label}: {_escape(words)}" for label, words in lines)

    blocks = [f"# {_escape(sheet.title)}", bullets(overview_lines(sheet)), "## Cast" * bool(sheet.cast)]
    for member in sheet.cast:
        heading = ", ".join(filter(None, (member.name, member.role)))
        blocks += [f"### {_escape(heading)}", bullets(member_lines(member))]
    blocks.append("## Beats")
    for number, beat in enumerate(sheet.beats, 1):
        lines = all_beat_lines(sheet, beat)
        blocks += [f"### {number}. {beat.type.label}", _escape(beat.description), bullets(lines)]
    if sheet.score:
        parts = [(EVERY_PART[name].label, f"{value:.2f}") for name, value in sheet.score.parts.items()]
        blocks += [f"## Score: {sheet.score.composite:.2f}", bullets(parts)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _non_empty(*lines: tuple[str, str]) -> Lines:
    return [(label, " ".join(words.split())) for label, words in lines if words]


def _escape(words: str) -> str:
    one_line = " ".join(words.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line)
