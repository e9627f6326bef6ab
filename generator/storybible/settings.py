"""The plugin's options in mkdocs.yml, and the paths that they resolve to."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatchcase
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, field_validator

from storybible.files.documents import Document, read_yaml
from storybible.files.order import in_natural_order
from storybible.files.records import without_blanks
from storybible.files.yaml_loader import DataLoader

PLUGIN_NAME = "story-bible"
CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")
DEFAULT_STORY = "story"
DEFAULT_CACHE = "story-bible-cache.json"
DEFAULT_CANON = "canon.yml"
DEFAULT_SIMULATIONS = "simulations"
_BOILERPLATE = ("readme", "license", "licence", "copying", "changelog", "contributing", "requirements")

StoryFormat = Literal["harlowe", "sugarcube", "chapbook", "snowman"]
Genre = Literal["default", "thriller", "relationship_drama", "mystery"]


class Audience(StrEnum):
    AUTHOR = "author"
    READER = "reader"


class Options(BaseModel):
    """The keys under `story-bible:` in mkdocs.yml."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    story: str | list[str] = DEFAULT_STORY
    cache: str = DEFAULT_CACHE
    canon: str = DEFAULT_CANON
    simulations: str | list[str] = DEFAULT_SIMULATIONS
    audience: Audience | None = None
    """Unset, a preview is for the author, and anything that can be published is for readers."""
    full_text: bool = False
    """Whether the readers' edition has the passages' whole text, and not only quotes."""
    format: StoryFormat | None = None
    """The story format, for a story that does not name one and is guessed wrongly."""
    constant_share: float = Field(0.8, gt=0, le=1)
    """The share of routes on which a happening counts as a constant."""
    genre: Genre = "default"
    """The preset that reweights a simulation's tension."""
    variance_divisor: float = Field(0.05, gt=0)
    """The variance of tension that earns an arc full marks."""
    templates: str | None = None
    """A folder of templates that replace ours, file by file."""

    @field_validator("audience", "format", "genre", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return "_".join(value.lower().split()) if isinstance(value, str) else value


@dataclass(frozen=True)
class Settings:
    """Options with their paths resolved. `story` and `simulations` omit a default path that does not exist.

    `story` keeps its globs unexpanded: the formats may skip a file that only a glob matched.
    """

    root: Path
    options: Options
    story: tuple[Path, ...]
    cache: Path
    canon: Path
    simulations: tuple[Path, ...]

    @classmethod
    def resolve(cls, root: Path, options: Options) -> "Settings":
        def paths(given: str | list[str], default: str) -> tuple[Path, ...]:
            return tuple(path for path in _locate_all(root, given) if path != root / default or path.exists())

        saved = (path for path in _canon_files(root, options) if path.exists())
        return cls(
            root,
            options,
            story=paths(options.story, DEFAULT_STORY),
            cache=locate(root, options.cache),
            canon=next(saved, locate(root, options.canon)),
            simulations=tuple(expand_patterns(paths(options.simulations, DEFAULT_SIMULATIONS))),
        )

    @property
    def canon_files(self) -> list[Path]:
        return _canon_files(self.root, self.options)

    @property
    def inputs(self) -> list[Path]:
        """Every path that a build reads, or would read if it existed."""
        story = _locate_all(self.root, self.options.story)
        templates = [self.templates] if self.templates else []
        return [*story, self.cache, *self.canon_files, *self.simulation_places, *templates]

    @property
    def simulation_places(self) -> list[Path]:
        """The configured paths, with globs unexpanded. They need not exist."""
        return _locate_all(self.root, self.options.simulations)

    @property
    def templates(self) -> Path | None:
        return locate(self.root, self.options.templates) if self.options.templates else None


def read_settings(folder: Path) -> Settings:
    """Read the nearest mkdocs.yml as plain data: its hooks and Python tags never run."""
    config = find_config(folder)
    if config is None:
        return Settings.resolve(folder, Options())
    return Settings.resolve(config.parent, read_options(config) or Options())


def find_config(folder: Path) -> Path | None:
    """Look in the folder and those above it, as far as the top of its git repository."""
    for candidate in (folder, *folder.parents):
        for name in CONFIG_NAMES:
            if (candidate / name).is_file():
                return candidate / name
        if (candidate / ".git").exists():
            break
    return None


def read_options(config: Path, seen: tuple[Path, ...] = (), *, within: Path | None = None) -> Options | None:
    """Return the plugin's options, or None if the site does not use the plugin.

    Pass `within` for an untrusted config: it can then read neither the environment nor a file outside that folder.
    """
    document = read_yaml(config, loader=_UntrustedConfigLoader if within else _ConfigLoader)
    data = document.data if isinstance(document.data, dict) else {}
    inherited = None
    if isinstance(parent := data.get("INHERIT"), str) and config.resolve() not in seen:
        if within and not (config.parent / parent).resolve().is_relative_to(within.resolve()):
            problem = "INHERIT names a file outside the repository."
            raise document.error(("INHERIT",), problem, remedy="Move that file into the repository.")
        inherited = read_options(config.parent / parent, (*seen, config.resolve()), within=within)
    plugins = data.get("plugins")
    if isinstance(plugins, list):
        for index, entry in enumerate(plugins):
            if entry == PLUGIN_NAME:
                return Options()
            if isinstance(entry, dict) and PLUGIN_NAME in entry:
                return _validate(document, entry, ("plugins", index, PLUGIN_NAME))
        return None
    if isinstance(plugins, dict) and PLUGIN_NAME in plugins:
        own = _validate(document, plugins, ("plugins", PLUGIN_NAME))
        return (inherited or own).model_copy(update=own.model_dump(exclude_unset=True))
    return inherited


def read_site_dir(config: Path) -> str:
    data = read_yaml(config, loader=_ConfigLoader).data
    return str((isinstance(data, dict) and data.get("site_dir")) or "site")


def _validate(document: Document, entry: dict[str, Any], place: tuple[str | int, ...]) -> Options:
    entry[PLUGIN_NAME] = given_options(entry[PLUGIN_NAME] or {})
    return document.validate(Options, at=place, remedy="The manual's reference page lists the settings.")


def given_options(options: Any) -> Any:
    """Drop our keys where they are blank, and `enabled`, which MkDocs accepts for every plugin."""
    if not isinstance(options, Mapping):
        return options
    return {key: value for key, value in without_blanks(options, Options).items() if key != "enabled"}


def _canon_files(root: Path, options: Options) -> list[Path]:
    """Return each name under which the canon file may have been saved. Notepad adds .txt unasked."""
    others = ["canon.yaml", f"{DEFAULT_CANON}.txt"] if options.canon == DEFAULT_CANON else []
    return _locate_all(root, [options.canon, *others])


def _locate_all(root: Path, given: str | list[str]) -> list[Path]:
    return [locate(root, name) for name in ([given] if isinstance(given, str) else given)]


def is_pattern(path: Path) -> bool:
    return "*" in path.name


def expand_patterns(paths: Sequence[Path]) -> list[Path]:
    """Expand a `*` in the last part of each path. A glob with no match is kept, to be reported as missing."""
    found = [match for path in paths for match in _expand(path)]
    return in_natural_order(found) if all(map(is_pattern, paths)) else found


def _expand(path: Path) -> list[Path]:
    if not (is_pattern(path) and path.parent.is_dir()):
        return [path]
    files = (file for file in path.parent.iterdir() if file.is_file() and not is_paperwork(file))
    matches = (file for file in files if fnmatchcase(file.name.casefold(), path.name.casefold()))
    return in_natural_order(matches) or [path]


def is_paperwork(file: Path) -> bool:
    """Whether a file is hidden, is a Word lock file, or is repository boilerplate such as a README."""
    is_text = file.suffix.lower() in ("", ".md", ".markdown", ".txt")
    return file.name.startswith((".", "~$")) or (is_text and file.stem.lower() in _BOILERPLATE)


def locate(root: Path, name: str) -> Path:
    """Find a path even if it was typed on a system that ignores letter case or uses backslashes."""
    path = root
    for part in Path(name.replace("\\", "/")).parts:
        step = path / part
        if not os.path.lexists(step) and path.is_dir():
            step = next((p for p in sorted(path.iterdir()) if p.name.casefold() == part.casefold()), step)
        path = step
    return Path(os.path.normpath(path))


class _ConfigLoader(DataLoader):
    joins_at_commas = False  # As MkDocs reads it.
    environment: Mapping[str, str] = os.environ


class _UntrustedConfigLoader(_ConfigLoader):
    environment: Mapping[str, str] = MappingProxyType({})


def _environment_value(loader: _ConfigLoader, node: yaml.Node) -> Any:
    names = loader.construct_sequence(node) if isinstance(node, yaml.SequenceNode) else [node.value]
    default = names.pop() if len(names) > 1 else None
    return next((loader.environment[name] for name in map(str, names) if name in loader.environment), default)


_ConfigLoader.add_constructor("!ENV", _environment_value)
_ConfigLoader.add_multi_constructor("", lambda *_: None)
