"""The canon file's schema and loader. Its entries override whatever was found or extracted.

Class names, class docstrings and field descriptions here are published in the JSON Schema.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    StringConstraints,
    model_validator,
)

from storybible.cache.model import Deed, FactType
from storybible.files.documents import Document, KeyPath, read_yaml
from storybible.files.records import without_blanks
from storybible.files.yaml_loader import SectionsLoader
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.names.model import Kind
from storybible.routes.endings import EndingOverrides
from storybible.routes.queries import Routes
from storybible.story.model import Story
from storybible.text.normalisation import normalised
from storybible.text.words import folded, words

FORMAT_VERSION = 1
REMEDY = "The manual's page on the canon file shows each kind of entry."
_PUBLIC = "`yes` shows these words to readers, though they are about someone who is in a spoiler."

TypeName = Literal["identity", "relationship", "rule", "setting", "history", "event"]
FACT_TYPES: dict[TypeName, FactType] = {
    "identity": FactType.IDENTITY,
    "relationship": FactType.RELATIONSHIP,
    "rule": FactType.WORLD_RULE,
    "setting": FactType.SETTING,
    "history": FactType.HISTORY,
    "event": FactType.EVENT,
}


def _has_words(text: str) -> str:
    if not words(text):
        raise ValueError("give at least one word")
    return text


_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Words = Annotated[Text, AfterValidator(_has_words)]
Texts = Annotated[
    list[Text],
    BeforeValidator(lambda v: [v] if isinstance(v, str) else v, json_schema_input_type=str | list[str]),
]


class _CanonModel(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _forgive_case_and_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {} if data is None else data
        keys = [str(key).strip().lower().replace(" ", "_").replace("-", "_") for key in data]
        if len(set(keys)) < len(keys):
            raise ValueError("a key is given twice, in different letter case")
        return without_blanks(dict(zip(keys, data.values(), strict=True)), cls)


class NameEntry(_CanonModel):
    kind: Annotated[Kind, _AnyCase] | None = None
    aliases: Texts = Field(
        default=[], description="Other spellings. One that has a page of its own is merged into this one."
    )
    summary: Text | None = Field(default=None, description="Your own words for the top of the page.")
    public: bool = Field(default=False, description=_PUBLIC)


class Selector(_CanonModel):
    """Picks the facts that match everything given."""

    fact: Words | None = Field(default=None, description="Words from the statement.")
    quote: Words | None = Field(
        default=None,
        description="Words from the quote. These still match when a new extraction words the statement differently.",
    )
    about: Text | None = None

    @model_validator(mode="after")
    def _picks_something(self) -> "Selector":
        if not (self.fact or self.quote):
            raise ValueError("say which fact, with “fact” or “quote”")
        return self

    def matches(self, statements: Iterable[str], quotes: Iterable[str]) -> bool:
        """Compare the words alone, not `about`."""
        wanted = ((self.fact, statements), (self.quote, quotes))
        return all(any(folded(part) in folded(text) for text in texts) for part, texts in wanted if part)


class Correction(Selector):
    to: Text | None = Field(default=None, description="The statement as it should read.")
    move_to: Text | None = Field(default=None, description="Who or what it is really about.")
    type: Annotated[TypeName, _AnyCase] | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> "Correction":
        if not (self.to or self.move_to or self.type):
            raise ValueError("say what to change, with “to”, “move_to” or “type”")
        return self


class Addition(_CanonModel):
    fact: Words
    about: Text | None = None
    related: Text | None = Field(default=None, description="The other person in a relationship.")
    type: Annotated[TypeName, _AnyCase] | None = None
    quote: Words | None = None
    passage: Text | None = None
    alive: bool | None = Field(
        default=None, description="`no` where they die, and `yes` where they turn out to be alive."
    )
    gains: Words | None = Field(default=None, description="A thing that they have from here on.")
    loses: Words | None = None
    uses: Words | None = None
    destroys: Words | None = None
    learns: Words | None = Field(
        default=None, description="What they know from here on, such as “that the key is lost”."
    )
    public: bool = Field(default=False, description=_PUBLIC)

    @property
    def changes(self) -> dict[str, str]:
        """The state attributes that are given, such as `alive` or `gains`, with their values."""
        life = {} if self.alive is None else {"alive": "yes" if self.alive else "no"}
        return life | {deed.value: value for deed in Deed if (value := getattr(self, deed))}

    @model_validator(mode="after")
    def _places_its_change(self) -> "Addition":
        first, *others = self.changes or [""]
        if others:
            raise ValueError(f"“{first}” and “{others[0]}” each need an entry of their own")
        if first and not self.quote:
            raise ValueError(f"with “{first}”, give a “quote”: a few of the words where it happens")
        if first and first != Deed.DESTROYS and not self.about:
            raise ValueError(f"with “{first}”, say who, with “about”")
        return self


class Intended(_CanonModel):
    """A few words from each side of a conflict, or two spellings, that you mean to keep."""

    first: Words
    second: Words

    def covers(self, one: Iterable[str], other: Iterable[str]) -> bool:
        """Whether `first` and `second` match opposite sides of a finding, given every wording of each side."""
        sides = ["\n".join(map(_comparable, side)) for side in (one, other)]
        first, second = _comparable(self.first), _comparable(self.second)
        return any(first in a and second in b for a, b in (sides, sides[::-1]))


class Accepted(_CanonModel):
    """A finding that you have seen, and want to hear no more of."""

    finding: Annotated[Text, _AnyCase] = Field(description="Its code, such as “variable-never-read”.")
    passage: Text | None = None
    subject: Text | None = Field(
        default=None, description="The whole name of what it is about, such as a variable or a link's target."
    )
    about: Words | None = Field(default=None, description="Words from its message.")


def _comparable(text: str) -> str:
    return normalised(text).replace("“", '"').replace("”", '"').strip(' ."')


def _or_text(model: type[BaseModel]) -> BeforeValidator:
    return BeforeValidator(
        lambda value: {"fact": value} if isinstance(value, str) else value, json_schema_input_type=model | str
    )


class Canon(_CanonModel):
    """Your corrections and additions to the story bible."""

    version: int = FORMAT_VERSION
    names: dict[Text, NameEntry] = {}
    ignore: Texts = Field(default=[], description="Words that were taken for names and are not.")
    reject: list[Annotated[Selector, _or_text(Selector)]] = []
    correct: list[Correction] = []
    add: list[Annotated[Addition, _or_text(Addition)]] = []
    intended: list[Intended] = []
    accepted: list[Accepted] = []
    leave_out: Texts = Field(
        default=[],
        description="Folders and files that are not part of the story, such as “Notes” or “*.draft.md”.",
    )
    order: Texts = Field(
        default=[],
        description="Chapters, or their files, in reading order. One that is not listed stays after the one before it.",
    )
    starts: Texts = Field(default=[], description="More passages at which a reader can begin.")
    links: dict[Text, Texts] = Field(
        default={}, description="Links that only a script makes: a passage, and those it leads to."
    )
    endings: Texts = Field(default=[], description="Passages that are endings, though they lead on.")
    not_endings: Texts = Field(
        default=[], description="Passages that lead nowhere, or back to the start, and are not endings."
    )
    default_route: Texts = Field(
        default=[], description="Passages that a reader who makes no effort goes through."
    )
    routes: dict[Text, Texts] = Field(
        default={}, description="Routes to chart: a name, and passages that the route goes through."
    )
    tension: dict[Text, Annotated[float, Field(ge=0, le=10)]] = {}
    summaries: dict[Text, Text] = Field(default={}, description="A passage in one line of your own.")
    dates: dict[Text, Text] = Field(
        default={}, description="When a passage happens, such as “Day 3, 20:00” or “4 March 1850”."
    )
    flashbacks: Texts = Field(default=[], description="Passages that look back to an earlier time.")
    spoilers: Texts = Field(default=[], description="Passages to leave out of the reader edition.")

    _document: Document | None = PrivateAttr(None)

    @property
    def file(self) -> Path | None:
        return self._document.path if self._document else None

    def line_of(self, keys: KeyPath) -> int | None:
        return self._document.line_of(keys) if self._document else None

    def routes_of(self, story: Story, effort: int = 1) -> Routes:
        marks = EndingOverrides(self.endings, self.not_endings)
        return Routes(story, self.starts, self.links, self.default_route, marks=marks, effort=effort)

    def unmatched(self, keys: KeyPath, subject: str, problem: str, remedy: str = "") -> Finding:
        """Make the finding for an entry that matches nothing."""
        return kinds.CANON_UNMATCHED.finding(
            problem, None, self.file, self.line_of(keys), subjects=[subject], remedy=remedy
        )


def read_canon(path: Path) -> Canon:
    document = read_yaml(path, loader=SectionsLoader)
    document.check_version(FORMAT_VERSION, at=("version",))
    canon = document.validate(Canon, remedy=REMEDY)
    canon._document = document
    return canon
