"""Lenient models of unversioned caches, which accept every variant that has been seen."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from storybible.cache.model import StoredEvidence

SUMMARY_KEY = "(summary of an older cache)"
"""The key of the entry for facts that a legacy cache held only in its aggregate views."""


def _evidence_list(value: Any) -> Any:
    """Evidence is nothing, a string, a list of strings, or a list of objects."""
    items = [] if value is None else [value] if isinstance(value, str | dict) else value
    return [_evidence(item) for item in items if item] if isinstance(items, list) else items


def _evidence(item: Any) -> Any:
    if isinstance(item, dict):
        return {"passage": item.get("passage") or item.get("passage_id"), "quote": item.get("quote") or ""}
    return {"quote": item} if isinstance(item, str) else item


def _string_as(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


class _OldModel(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class OldFact(_OldModel):
    fact: str
    type: str = ""
    category: str = ""
    subject: str | None = None
    condition: str | None = None
    confidence: str | None = None
    evidence: Annotated[list[StoredEvidence], BeforeValidator(_evidence_list)] = []


OldFacts = list[Annotated[OldFact, _string_as("fact")]]


class OldEntity(_OldModel):
    name: str
    title: str | None = None
    mentions: list[Any] = []
    facts: OldFacts = Field([], validation_alias=AliasChoices("facts", "facts:"))


class OldEntry(_OldModel):
    content_hash: str | None = None
    extracted_at: str | None = None
    passage_name: str | None = None
    facts: OldFacts = []
    entities: dict[str, list[Annotated[OldEntity, _string_as("name")]]] = {}


class OldCharacter(_OldModel):
    identity: OldFacts = []
    zero_action_state: OldFacts = []
    variables: OldFacts = []


class Aggregate(_OldModel):
    """`categorized_facts` or `summarized_facts`."""

    constants: dict[str, OldFacts] = {}
    variables: dict[str, OldFacts] = {}
    characters: dict[str, OldCharacter] = {}
    conflicts: list[dict[str, Any]] = []

    def facts(self) -> Iterator[tuple[str, str | None, OldFact]]:
        """Yield each fact with the list that holds it and, if it is a character's, the character."""
        for name, character in self.characters.items():
            for section in ("identity", "zero_action_state", "variables"):
                yield from ((section, name, fact) for fact in getattr(character, section))
        for section, facts in self.constants.items():
            yield from ((section, None, fact) for fact in facts)
        for facts in self.variables.values():
            yield from (("variables", None, fact) for fact in facts)


class OldCache(_OldModel):
    meta: dict[str, Any] = {}
    passage_extractions: dict[str, OldEntry] = {}
    categorized_facts: Aggregate | None = None
    summarized_facts: Aggregate | None = None
