"""Stashing a page's finished HTML, so that it bypasses the Markdown parser.

Python-Markdown passes HTML blocks through unchanged, but only after parsing them twice.
"""

import re
from dataclasses import dataclass

_OPENING = re.compile(
    r"^<(blockquote|details|div|dl|figure|ol|p|section|table|ul)[ >]|^(?:```|~~~)", re.MULTILINE
)
_ASKS_FOR_MARKDOWN = re.compile(r" markdown[=>]")
_PLACEHOLDER = re.compile(r"<p>storybibleblock(\d+)</p>")
_ID = re.compile(r' id="([^"]*)"')


@dataclass(frozen=True)
class StashedHtml:
    """`markdown` has a placeholder paragraph in place of each of the `blocks`."""

    markdown: str
    blocks: list[str]

    def restore(self, html: str) -> str:
        return _PLACEHOLDER.sub(lambda match: self.blocks[int(match[1])], html)

    @property
    def anchors(self) -> set[str]:
        return {anchor for block in self.blocks for anchor in _ID.findall(block)}


def stash_html(markdown: str) -> StashedHtml:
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
    return StashedHtml("".join(parts) + markdown[done:], blocks)


def end_of(tag: str, text: str, start: int) -> int | None:
    """Return the offset just past the closing tag of the element that opens at `start`."""
    depth = 0
    for match in re.compile(f"<(/?){tag}[ >]").finditer(text, start):
        depth += -1 if match[1] else 1
        if not depth:
            return match.end()
    return None
