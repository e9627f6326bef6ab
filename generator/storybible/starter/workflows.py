"""The GitHub workflows and their requirements file, made so that the first push publishes with no editing."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from storybible.errors import shown_path
from storybible.files.git import repository_root
from storybible.files.text import read_text
from storybible.site.templates import BUNDLED
from storybible.starter import requirement

REQUIREMENTS, OWN_REQUIREMENTS = "requirements.txt", "requirements-story-bible.txt"
WORKFLOWS = ".github/workflows"


@dataclass
class Publishing:
    """`files` are keyed by path from the site's folder. The `renewable` ones are wholly ours, and may be replaced."""

    files: dict[str, str | bytes] = field(default_factory=dict)
    renewable: set[str] = field(default_factory=set)
    advice: list[str] = field(default_factory=list)


def publishing(folder: Path, *, has_site: bool, copy: bool) -> Publishing:
    """With `copy`, a wheel of the plugin goes in the repository even if it could be installed from a URL."""
    plan, top = Publishing(), repository_root(folder) or folder
    requirements = _add_requirements(plan, folder, top, has_site=has_site, copy=copy)
    site = folder.relative_to(top).as_posix()
    setting = "" if top == folder else f"working-directory: {json.dumps(site, ensure_ascii=False)}"
    differing = []
    for template in sorted((BUNDLED / "workflows").iterdir()):
        workflow = template.read_text(encoding="utf-8").replace(REQUIREMENTS, requirements)
        if setting:
            workflow = workflow.replace("    steps:\n      - uses: actions/checkout", _in_folder(setting))
        file = top / WORKFLOWS / template.name
        plan.files[Path(os.path.relpath(file, folder)).as_posix()] = workflow
        theirs = read_text(file) if file.is_file() else workflow
        is_for_this_site = setting in theirs if setting else "working-directory:" not in theirs
        if not (is_for_this_site and f"-r {requirements}" in theirs):
            differing.append(template.name)
    if differing:
        plan.advice.append(
            f"The workflows in {shown_path(top / WORKFLOWS)} may not build this folder with {requirements}. To have "
            f"ones that do, delete {', '.join(differing)} and run `storybible init` again."
        )
    if top != folder and any((folder / WORKFLOWS).glob("story-bible-*")):
        plan.advice.append(
            f"Delete the story-bible files in {shown_path(folder / WORKFLOWS)}: GitHub reads only those at the top."
        )
    return plan


def _in_folder(setting: str) -> str:
    return f"    defaults:\n      run:\n        {setting}\n    steps:\n      - uses: actions/checkout"


def _add_requirements(plan: Publishing, folder: Path, top: Path, *, has_site: bool, copy: bool) -> str:
    """Return the name of the file that the workflows install from. One of the author's is never changed."""

    def text_of(name: str) -> str | None:
        return read_text(folder / name) if (folder / name).is_file() else None

    def installs_the_plugin(requirements: str) -> bool:
        return requirement.is_installable_on_github(requirement.plugin_requirement(requirements), folder, top)

    usual = text_of(REQUIREMENTS)
    is_taken = usual is not None and not (installs_the_plugin(usual) or usual.startswith(requirement.HEADER))
    name = OWN_REQUIREMENTS if is_taken else REQUIREMENTS
    existing = text_of(name)
    is_renewable = existing is not None and requirement.is_unedited(existing)
    if existing is not None and not (is_renewable or copy) and installs_the_plugin(existing):
        plan.files[name] = existing
        return name
    source = None if copy else requirement.remote_requirement()
    if source:
        plan.advice.append(
            "GitHub will fetch this plugin from the address that you installed it from. If that is a private one, "
            f"delete {name} and run `storybible init --copy`."
        )
    else:
        path, plan.files[path] = requirement.build_wheel()
        plan.renewable.add(path)
        source = f"./{path}"
    # A site that was there before may need a theme or plugins of its own.
    needs_theirs = f"-r {REQUIREMENTS}\n" in existing if existing else is_taken and has_site
    plan.files[name] = requirement.HEADER + f"-r {REQUIREMENTS}\n" * needs_theirs + f"{source}\n"
    if needs_theirs and (line := requirement.plugin_requirement(usual or "")):
        plan.advice.append(
            f"Before you publish, delete this line from {REQUIREMENTS}, as GitHub cannot install from it:\n   {line}"
        )
    if is_renewable:
        plan.renewable.add(name)
    elif existing is not None and source not in existing:
        plan.advice.append(
            f"Before you publish on GitHub, make this the plugin's line in {name}:\n   {source}"
        )
    return name
