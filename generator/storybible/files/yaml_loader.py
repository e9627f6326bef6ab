"""Strict YAML loaders: no implicit dates or octals, no duplicate keys, and limits on nesting and aliases."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import yaml

from storybible.errors import StoryBibleError

MAX_DEPTH = 64
MAX_ALIASED_VALUES = 100_000

if TYPE_CHECKING:
    _SafeLoader = yaml.SafeLoader
else:
    _SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_TAG = "tag:yaml.org,2002:"
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_COLON = re.compile(r"\s*:")


class TextLoader(_SafeLoader):
    """Leaves every value as text, so that a character may be called No, or 007."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    # An explicit tag such as `!!timestamp` would bring back the types that we leave out.
    yaml_constructors: ClassVar[dict[Any, Any]] = {
        tag: constructor
        for tag, constructor in _SafeLoader.yaml_constructors.items()
        if tag is None or tag.removeprefix(_TAG) in ("null", "bool", "int", "float", "str", "seq", "map")
    }

    joins_at_commas = True

    def __init__(self, stream: str) -> None:
        super().__init__(stream)
        self._lines = _LINE_BREAK.split(stream)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        if self.joins_at_commas and isinstance(node, yaml.MappingNode) and node.flow_style:
            self._join_at_commas(node)
        seen: dict[str, int] = {}
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if not isinstance(key, yaml.ScalarNode) or key.tag == _TAG + "merge":
                continue
            if key.value in seen:
                problem = f"“{key.value}” is already given on line {seen[key.value]}; join the two entries"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen[key.value] = key.start_mark.line + 1
            key.tag = _TAG + "str"
        return super().construct_mapping(node, deep)

    def _join_at_commas(self, node: yaml.MappingNode) -> None:
        """Rejoin a value such as `{at: Day 5, 20:00}`, which YAML splits into a value and a key with no value."""
        entries: list[tuple[Any, Any]] = []
        for key, value in node.value:
            before = entries[-1][1] if entries else None
            if before and _is_plain_scalar(before) and before.value and self._is_stray_key(key, value):
                end, start = before.end_mark, key.start_mark
                comma = "," if (start.line, start.column) == (end.line, end.column + 1) else ", "
                text = before.value + comma + key.value
                joined = yaml.ScalarNode(_TAG + "str", text, before.start_mark, key.end_mark)
                entries[-1] = entries[-1][0], joined
            else:
                entries.append((key, value))
        node.value = entries

    def _is_stray_key(self, key: Any, value: Any) -> bool:
        has_colon = _COLON.match(self._lines[key.end_mark.line], key.end_mark.column)
        return _is_plain_scalar(key) and value.value == "" and not has_colon


def _is_plain_scalar(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


class SectionsLoader(TextLoader):
    """Merges the top-level keys that a file repeats, so that an entry can always be pasted at its end."""

    def get_single_node(self) -> yaml.Node | None:
        root = super().get_single_node()
        return _with_keys_merged(root, root.value) if isinstance(root, yaml.MappingNode) else root


def _with_keys_merged(like: yaml.MappingNode, entries: list[tuple[yaml.Node, yaml.Node]]) -> yaml.MappingNode:
    """Values that cannot be merged stay under duplicate keys, which the constructor reports."""
    kept: list[tuple[yaml.Node, yaml.Node]] = []
    places: dict[str, int] = {}
    for key, value in entries:
        place = places.setdefault(key.value, len(kept)) if isinstance(key, yaml.ScalarNode) else len(kept)
        if place < len(kept) and (both := _merged(kept[place][1], value)):
            kept[place] = kept[place][0], both
        else:
            kept.append((key, value))
    return yaml.MappingNode(like.tag, kept, like.start_mark, like.end_mark, like.flow_style)


def _merged(first: yaml.Node, second: yaml.Node) -> yaml.Node | None:
    if first.tag == _TAG + "null":
        return second
    if isinstance(first, yaml.MappingNode) and isinstance(second, yaml.MappingNode):
        return _with_keys_merged(first, [*first.value, *second.value])
    if isinstance(second, yaml.SequenceNode) and not isinstance(first, yaml.MappingNode):
        items = first.value if isinstance(first, yaml.SequenceNode) else [first]
        return yaml.SequenceNode(second.tag, [*items, *second.value], first.start_mark, second.end_mark)
    return None


class DataLoader(TextLoader):
    """Adds JSON's numbers and booleans, but not YAML 1.1's dates, clock times, octals or `no`."""


def _add_resolver(loader: type[TextLoader], kind: str, pattern: str) -> None:
    loader.add_implicit_resolver(_TAG + kind, re.compile(f"(?:{pattern})$"), None)


_add_resolver(TextLoader, "null", "~|null|")
_add_resolver(TextLoader, "merge", "<<")
DataLoader.yaml_implicit_resolvers = {None: list(TextLoader.yaml_implicit_resolvers[None])}
_add_resolver(DataLoader, "null", "Null|NULL")
_add_resolver(DataLoader, "bool", "(?i:true|false)")
_add_resolver(DataLoader, "int", r"[-+]?(?:0|[1-9]\d{0,17})")
_add_resolver(DataLoader, "float", r"[-+]?(?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][-+]?\d{1,2})?")


def load_yaml(text: str, path: Path, loader: type[TextLoader]) -> Any:
    try:
        _check_limits(text, path)
        return yaml.load(text, loader)
    except (yaml.YAMLError, ValueError, LookupError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise StoryBibleError(
            f"This cannot be read as YAML: {problem}.",
            remedy="Indent with spaces, not tabs, and put quotation marks round text that holds a colon.",
            file=path,
            line=mark.line + 1 if mark else None,
        ) from error


def _check_limits(text: str, path: Path) -> None:
    """Walk the flat event stream, because the loader recurses and an alias can double the data per line."""
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    values = aliased = 0
    for event in yaml.parse(text, _SafeLoader):
        values += 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            # An alias to a collection that is still open is a cycle, so it is sized to exceed the limit.
            sizes[event.anchor] = MAX_ALIASED_VALUES + 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 1)
            aliased += sizes.get(event.anchor, 1)
        if len(opened) > MAX_DEPTH or aliased > MAX_ALIASED_VALUES:
            raise StoryBibleError(
                f"This is past the limit of {MAX_DEPTH} levels of nesting, "
                f"or of {MAX_ALIASED_VALUES:,} values repeated through aliases.",
                remedy="Write the entries out in a flatter form.",
                file=path,
                line=event.start_mark.line + 1 if event.start_mark else None,
            )
