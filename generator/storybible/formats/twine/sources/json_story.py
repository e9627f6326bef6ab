"""Twine 2's JSON, and the variants of it that Twison and AllPaths write."""

from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from storybible.files.documents import Document
from storybible.files.text import tidied
from storybible.formats.raw import RawPassage, RawStory

_TEXT_KEYS = ("text", "content", "source")


class _JsonPassage(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    text: str = Field(validation_alias=AliasChoices(*_TEXT_KEYS))
    tags: list[str] | str | None = None
    pid: str | None = Field(None, validation_alias=AliasChoices("pid", "id"))


class _JsonStory(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    passages: list[_JsonPassage]
    name: str | None = None
    start: str | None = Field(None, validation_alias=AliasChoices("start", "startnode"))
    format: str | None = None
    ifid: str | None = None
    script: str | None = None


def looks_like_twine_json(data: Any) -> bool:
    passages = data.get("passages") if isinstance(data, dict) else None
    return isinstance(passages, list) and any(
        isinstance(passage, dict) and not passage.keys().isdisjoint(_TEXT_KEYS) for passage in passages
    )


def read_twine_json(document: Document) -> RawStory:
    data = document.validate(_JsonStory, remedy="Export the story from Twine again, as JSON, Twee or HTML.")
    story = RawStory(document.path, data.name, None, data.format, data.ifid)
    for index, passage in enumerate(data.passages):
        tags = passage.tags.split() if isinstance(passage.tags, str) else passage.tags or ()
        line = document.line_of(("passages", index, "text"))
        text = tidied(passage.text).strip()
        story.passages.append(RawPassage(tidied(passage.name), text, document.path, line, None, tuple(tags)))
    if data.start:
        by_id = {p.pid or str(number): p.name for number, p in enumerate(data.passages, 1)}
        by_name = {p.name: p.name for p in data.passages}
        known = by_name | by_id if "startnode" in document.data else by_id | by_name
        story.start = tidied(known.get(data.start, data.start))
    if data.script:
        line = document.line_of(["script"])
        story.passages.append(
            RawPassage("Story JavaScript", data.script, document.path, line, None, ("script",))
        )
    return story
