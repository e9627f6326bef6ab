"""Published stories and archives from Twine 2, and published stories from Twine 1."""

import codecs
import re
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.files.text import tidied
from storybible.formats.raw import RawPassage, RawStory, trimmed

HTML_SUFFIXES = (".html", ".htm", ".xhtml")

_SIGN_OF_A_STORY = re.compile(r"<tw-storydata\b|\btiddler=", re.I)
_TIDDLER_ESCAPE = re.compile(r"\\([nts])")
_TIDDLER_CHARACTERS = {"n": "\n", "t": "\t", "s": "\\"}
_ROT13 = re.compile(r"^obfuscate\s*:\s*rot13", re.M | re.I)
_EXPORT_AGAIN = "Publish or export the story from Twine again."


def read_twine_html(text: str, file: Path) -> list[RawStory]:
    """Return every story in the file; a web page that is no story has none."""
    if not _SIGN_OF_A_STORY.search(text):
        return []
    parser = _StoryDataParser(file)

    def damaged(problem: str) -> StoryBibleError:
        return StoryBibleError(problem, remedy=_EXPORT_AGAIN, file=file, line=parser.getpos()[0])

    try:
        # `parser.close()` is left out: it can take quadratic time, over leftovers that hold no story.
        parser.feed(text)
    except (AssertionError, ValueError) as error:
        raise damaged("The HTML here is damaged.") from error
    if parser.story or parser.element:
        raise damaged("The file stops in the middle of the story.")
    return parser.stories or ([_twine1_story(parser.tiddlers, file)] if parser.tiddlers else [])


class _StoryDataParser(HTMLParser):
    def __init__(self, file: Path) -> None:
        super().__init__()
        self.stories: list[RawStory] = []
        self.tiddlers: list[RawPassage] = []
        self.story: RawStory | None = None
        self.element: str | None = None
        self._file = file
        self._start_id = ""
        self._attributes: dict[str, str] = {}
        self._pieces: list[str] = []
        self._line = self._text_line = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {key: tidied(value or "") for key, value in attrs}
        if self.element:
            self._pieces.append(self.get_starttag_text() or "")
        elif tag == "tw-storydata":
            title, format, ifid = (attributes.get(key) for key in ("name", "format", "ifid"))
            self.story = RawStory(self._file, title, None, format, ifid)
            self._start_id = attributes.get("startnode", "")
        elif tag in ("tw-passagedata", "script") if self.story else "tiddler" in attributes:
            self.element, self._attributes, self._pieces = tag, attributes, []
            self._line = self.getpos()[0]
            self._text_line = self._line + (self.get_starttag_text() or "").count("\n")

    def handle_data(self, data: str) -> None:
        if self.element:
            self._pieces.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.element:
            self._finish_passage()
            self.element = None
        elif self.element:
            self._pieces.append(f"</{tag}>")
        elif tag == "tw-storydata" and self.story:
            self.stories.append(self.story)
            self.story = None

    def _finish_passage(self) -> None:
        attributes = self._attributes
        text, text_line = trimmed(tidied("".join(self._pieces)), self._text_line)
        name = attributes.get("name") or attributes.get("tiddler") or f"Untitled (line {self._line})"
        tags = tuple(attributes.get("tags", "").split())
        if self.element == "script":
            name, tags = "Story JavaScript", ("script",)
        passage = RawPassage(name, text, self._file, self._line, text_line, tags)
        if self.story is None:
            self.tiddlers.append(passage)
            return
        self.story.passages.append(passage)
        if attributes.get("pid") == self._start_id:
            self.story.start = name


def _twine1_story(tiddlers: list[RawPassage], file: Path) -> RawStory:
    texts = [_TIDDLER_ESCAPE.sub(lambda m: _TIDDLER_CHARACTERS[m[1]], p.text).strip() for p in tiddlers]
    passages = [replace(p, text=text, text_line=None) for p, text in zip(tiddlers, texts, strict=True)]
    if any(p.name == "StorySettings" and _ROT13.search(p.text) for p in passages):
        passages = [
            p if p.name == "StorySettings" or "Twine.image" in p.tags else _rot13(p) for p in passages
        ]
    title = next((p.text for p in passages if p.name == "StoryTitle"), None)
    return RawStory(file, title, format="sugarcube", passages=[p for p in passages if p.name != "StoryTitle"])


def _rot13(passage: RawPassage) -> RawPassage:
    name, text, *tags = (codecs.decode(part, "rot13") for part in (passage.name, passage.text, *passage.tags))
    return replace(passage, name=name, text=text, tags=tuple(tags))
