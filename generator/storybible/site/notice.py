"""The line in a build's log that says which edition was made, and what it leaves out."""

from storybible.project import Project
from storybible.site.build import Site
from storybible.story.model import Role
from storybible.wording import counted, listed


def edition_notice(project: Project, site: Site) -> str:
    """Give counts and no names, as a public repository's build logs are public too."""
    if not site.context.for_readers:
        return "This is the author's edition, with your whole text, spoilers and review pages. Mind who can open it."
    shown, given = site.context.project, project.simulations
    told = [p.name for p in project.story.passages.values() if p.role is Role.STORY] if project.story else []
    missing = {
        "passage": sum(name not in site.context.passages for name in told),
        "simulation": len(given.runs)
        + len(given.worlds)
        - len(shown.simulations.runs)
        - len(shown.simulations.worlds),
    }
    text = "the whole text" if project.settings.options.full_text else "quotes and not the whole text"
    left = listed(counted(count, noun) for noun, count in missing.items() if count)
    why = f" It leaves out {left}, for spoilers, drafts or having no way in." if left else ""
    return f"This is the readers' edition, with {text}.{why}"
