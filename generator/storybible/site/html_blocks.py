"""Taking a page's finished HTML past the Markdown parser.

Markdown hands blocks of HTML on unchanged, but only after parsing them twice, which is a third of a build.
"""

import re
from dataclasses import dataclass

_OPENING = re.compile(
    r"^<(blockquote|details|div|dl|figure|ol|p|section|table|ul)[ >]|^(?:```|~~~)", re.MULTILINE
)
_ASKS_FOR_MARKDOWN = re.compile(r" markdown[=>]")
_STAND_IN = re.compile(r"<p>storybibleblock(\d+)</p>")
_ID = re.compile(r' id="([^"]*)"')


@dataclass(frozen=True)
class HeldBackHtml:
    """`markdown` has a one-word paragraph in place of each of the `blocks`."""

    markdown: str
    blocks: list[str]

    def restore(self, html: str) -> str:
        return _STAND_IN.sub(lambda match: self.blocks[int(match[1])], html)

    @property
    def anchors(self) -> set[str]:
        return {anchor for block in self.blocks for anchor in _ID.findall(block)}


def hold_back_html(markdown: str) -> HeldBackHtml:
    """Stop at whatever only the parser can judge: a code fence, a comment, or a tag that is never closed."""
    parts: list[str] = []
    blocks: list[str] = []
    done = 0
    while (opening := _OPENING.search(markdown, done)) and opening[1]:
        end = end_of(opening[1], markdown, opening.start())
        between, block = markdown[done : opening.start()], markdown[opening.start() : end]
        if end is None or "<" in between or _ASKS_FOR_MARKDOWN.search(block):
            break
        if blocks and not between.strip():
            blocks[-1] += f"\n{block}"
        else:
            parts.append(f"{between}\n\nstorybibleblock{len(blocks)}\n\n")
            blocks.append(block)
        done = end
    return HeldBackHtml("".join(parts) + markdown[done:], blocks)


def end_of(tag: str, text: str, start: int) -> int | None:
    """Return the offset just past the closing tag of the element that opens at `start`."""
    depth = 0
    for match in re.compile(f"<(/?){tag}[ >]").finditer(text, start):
        depth += -1 if match[1] else 1
        if not depth:
            return match.end()
    return None
