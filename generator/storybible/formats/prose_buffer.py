"""A buffer for a passage's prose, which normalises white space and maps offsets to source lines."""

import re
from collections.abc import Callable

_FOLLOWS_A_WORD = (",", ";", ":", "!", "?", ".", ")", "—", "”")
_RUN = re.compile(r"\n|[^\S\n]+|\S+(?: \S+)*+")


class ProseBuffer:
    def __init__(self, line: Callable[[int], int]) -> None:
        """`line` gives the line in the file for an offset in the passage's source."""
        self.pieces: list[str] = []
        self.line_marks: list[tuple[int, int]] = []
        self.length = 0
        self._line = line
        self._gap = ""
        self._is_apart = False
        self._label_end = 0

    def write(self, text: str, at: int, newline: str) -> None:
        """White space is deferred until words follow, so that recorded offsets never move."""
        for run in _RUN.finditer(text):
            if run[0].isspace():
                self.space(newline if run[0] == "\n" else " ")
                continue
            if self._is_apart and not run[0].startswith(_FOLLOWS_A_WORD):
                self.space()
            gap, self._is_apart = self._gap if self.length else "", False
            line = self._line(at + run.start())
            if not self.line_marks or self.line_marks[-1][1] != line:
                self.line_marks.append((self.length + len(gap), line))
            self.pieces.append(gap + run[0])
            self.length += len(gap) + len(run[0])
            self._gap = ""

    @property
    def is_in_a_line(self) -> bool:
        return self.length > 0 and "\n" not in self._gap

    def span_since(self, piece: int) -> tuple[int, int]:
        """Return the offsets of the text from index `piece` of `pieces` onward."""
        return self.length - len("".join(self.pieces[piece:]).lstrip()), self.length

    def since(self, piece: int) -> str:
        """Return, on one line, the text from index `piece` of `pieces` onward."""
        return " ".join("".join(self.pieces[piece:]).split())

    def space(self, gap: str = " ") -> None:
        self._gap = (self._gap.strip(" ") + gap)[:2] if "\n" in gap else self._gap or gap

    def new_line(self) -> None:
        self._gap = self._gap.strip(" ") or "\n"

    def glue(self) -> None:
        """Cancel a pending line break."""
        if "\n" in self._gap:
            self._gap, self._is_apart = "", True

    def separate(self) -> None:
        """Keep the text of two branches, which no reader sees side by side, from running into one word."""
        self._is_apart = bool(self.pieces) and not self.pieces[-1].endswith(("“", "‘", "("))

    def begin_label(self) -> None:
        """Keep a link apart from one that comes straight before it."""
        if self.length == self._label_end:
            self.separate()

    def end_label(self) -> None:
        self._label_end = self.length
