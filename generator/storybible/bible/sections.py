"""Groups facts into constants, characters and variables: the layout of story-bible.json and of the cache."""

from collections.abc import Callable, Collection
from typing import Any

from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon
from storybible.bible.model import Bible, Category, Fact
from storybible.cache.model import Cache, FactType
from storybible.names.model import Kind
from storybible.routes.queries import Routes
from storybible.story.model import Story

_CONSTANT_LISTS = {
    FactType.WORLD_RULE: "world_rules",
    FactType.HISTORY: "timeline",
    FactType.EVENT: "timeline",
}


def in_sections(
    bible: Bible, endings: Collection[str], describe: Callable[[Fact], dict[str, Any]]
) -> dict[str, Any]:
    """Put each fact in one list; a zero action state is listed again under its character."""
    constants: dict[str, list[Any]] = {"world_rules": [], "setting": [], "timeline": []}
    variables: dict[str, list[Any]] = {"events": [], "outcomes": []}
    characters: dict[str, dict[str, list[Any]]] = {
        name: {"identity": [], "zero_action_state": [], "variables": []}
        for name, entity in bible.entities.items()
        if entity.kind is Kind.CHARACTER
    }
    for fact in bible.facts:
        character = characters.get(fact.subject or "")
        if character and fact.zero_action:
            character["zero_action_state"].append(describe(fact))
        if fact.category is Category.VARIABLE:
            ends = any(passage in endings for passage in fact.passages)
            home = character["variables"] if character else variables["outcomes" if ends else "events"]
        elif character and fact.type not in _CONSTANT_LISTS:
            home = character["identity"]
        else:
            home = constants[_CONSTANT_LISTS.get(fact.type, "setting")]
        home.append(describe(fact))
    return {"constants": constants, "characters": characters, "variables": variables}


def outline(fact: Fact) -> dict[str, Any]:
    """Serialise a fact for the cache. Its entry has the quotes, and one edit would change every route count."""
    described = {
        "fact": fact.statement,
        "subject": fact.subject,
        "type": fact.type.value,
        "category": fact.category.value,
        "condition": fact.condition,
    }
    return {key: value for key, value in described.items() if value is not None}


def categorized_facts(story: Story, routes: Routes, cache: Cache) -> dict[str, Any]:
    """Make the cache's `categorized_facts`. The canon file is not applied: that happens at each build."""
    view = in_sections(assemble(story, routes, cache, Canon()), set(routes.endings), outline)
    return view | {"conflicts": cache.categorized_facts.get("conflicts", [])}
