"""A passage's prose as HTML, with its quotes marked and its names linked."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup

from storybible.site.highlights import anchor
from storybible.site.markup import text
from storybible.story.model import LinkKind, Passage
from storybible.text.words import NameMention, Span

UrlOf = Callable[[str], Markup | None]

MAX_INDENTS = 6

_RULE = '<hr class="sb-scene-break">'
_BREAK = re.compile(r"(\n\s*)")


def prose_html(
    passage: Passage,
    highlights: Sequence[Span],
    mentions: Sequence[NameMention],
    entity_url: UrlOf,
    passage_url: UrlOf,
    title: Callable[[str], str],
) -> Markup:
    # (offset, order, tag). So that tags nest, the order at one offset is: </a>, </mark>, empty elements, <mark>, <a>.
    tags: list[tuple[int, int, str]] = []
    for mention in mentions:
        if target := entity_url(mention.name):
            tags += [(mention.start, 4, f'<a href="{target}">'), (mention.end, 0, "</a>")]
    within_a_name = {offset for mention in mentions for offset in range(mention.start + 1, mention.end)}
    for end, name in _ends_of_choices(passage):
        if end not in within_a_name and (target := passage_url(name)):
            tags.append(
                (end, 2, f'<a class="sb-go" href="{target}" aria-label="Go to {text(title(name))}"></a>')
            )
    for span in highlights:
        tags += [(span[0], 3, f'<mark id="{anchor(span)}">'), (span[1], 1, "</mark>")]
    for block in passage.conditionals:
        if (
            block.condition
            and not block.is_choice
            and (shown := passage.prose[block.start : block.end].lstrip())
        ):
            label = f'<span class="sb-if" data-if="{text(block.condition)}"></span>'
            tags.append((block.end - len(shown), 2, label))

    opening, breaks = _paragraph_tags(passage), set(passage.scene_breaks)
    parts, done, depth = [opening(0)], 0, 0
    for offset, order, tag in [*sorted(tags), (len(passage.prose), 2, "</p>")]:
        for index, piece in enumerate(_BREAK.split(passage.prose[done:offset])):
            done += len(piece)
            if index % 2 == 0:
                parts.append(text(piece))
            elif piece.count("\n") == 1:
                parts.append(" <br>")
            else:
                parts.append(" <br><br>" if depth else f"</p>\n{_RULE * (done in breaks)}{opening(done)}")
        parts.append(tag)
        done, depth = offset, depth + (order > 2) - (order < 2)
    return Markup("".join(parts))


def quotes_html(passage: Passage, mentions: Sequence[NameMention], entity_url: UrlOf) -> Markup:
    """Show a passage that has been cut down to its quotes."""
    parts = []
    for start, end in passage.quoted_spans or ():
        quote = Passage(passage.name, "", passage.prose[start:end], passage.file, 0)
        named = [
            NameMention(m.name, m.start - start, m.end - start)
            for m in mentions
            if start <= m.start and m.end <= end
        ]
        html = prose_html(quote, (), named, entity_url, lambda _: None, str)
        parts.append(f'<blockquote class="sb-excerpt" id="{anchor((start, end))}">{html}</blockquote>')
    return Markup("\n".join(parts))


def _paragraph_tags(passage: Passage) -> Callable[[int], str]:
    """Return a function that gives the `<p>` tag for an offset, indented by the choices that enclose it."""
    choices = [block for block in passage.conditionals if block.is_choice]
    starts = sorted(_past_space(passage.prose, block.start, block.end) for block in choices)
    ends, firsts = sorted(block.end for block in choices), set(starts)
    bare = {_past_space(passage.prose, start, end) for start, end in passage.label_spans or () if end > start}

    def opening(offset: int) -> str:
        if not (depth := bisect_right(starts, offset) - bisect_right(ends, offset)):
            return "<p>"
        kind = " sb-option" * (offset in firsts) + " sb-label" * (offset in bare)
        return f'<p class="sb-chosen{kind}" style="--sb-depth: {min(depth, MAX_INDENTS)}">'

    return opening


def _past_space(prose: str, start: int, end: int) -> int:
    return end - len(prose[start:end].lstrip())


def _ends_of_choices(passage: Passage) -> Iterator[tuple[int, str]]:
    """Find where each choice's label ends in the prose. Links come in the order of their labels."""
    searched = 0
    for link in passage.links:
        if link.kind is not LinkKind.CHOICE or not link.label:
            continue
        line = bisect_left(passage.line_marks, link.line, key=lambda mark: mark[1])
        floor = max(searched, passage.line_marks[line][0]) if line < len(passage.line_marks) else searched
        ceiling = passage.prose.find("\n", floor)
        start = passage.prose.rfind(link.label, floor, None if ceiling < 0 else ceiling)
        if start >= 0 and passage.line_at(start) == link.line:
            searched = start + len(link.label)
            yield searched, link.target
