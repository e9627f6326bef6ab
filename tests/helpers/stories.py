"""Small stories for tests, made from a table of links."""

from pathlib import Path

from storybible.story.model import Link, LinkKind, Passage, Story


def story_of(links, start="Start"):
    """Make a story from {passage: targets}; a target that begins with + is included."""

    def link(target):
        kind = LinkKind.INCLUDE if target.startswith("+") else LinkKind.CHOICE
        return Link(target.lstrip("+"), kind, f"to {target}", 1)

    passages = {
        name: Passage(name, "Words.", "Words.", Path("story.twee"), 1, links=tuple(map(link, targets)))
        for name, targets in links.items()
    }
    return Story("Test", start, None, passages)


def rejoining_choices(count, tags=lambda step: ""):
    """Twee for a story of two-way choices that join again straight away."""
    parts = [":: Start\nThe road begins. [[Fork 0]]\n"]
    for step in range(count):
        onward = f"Fork {step + 1}" if step + 1 < count else "End"
        parts.append(f":: Fork {step} [{tags(step)}]\nThe road divides. [[Left {step}]] [[Right {step}]]\n")
        parts += [f":: {side} {step}\nYou walk on. [[{onward}]]\n" for side in ("Left", "Right")]
    return "\n".join([*parts, ":: End\nYou are home.\n"])


def line_of(*tensions):
    """Twee for a story with one route, through Start, P1, P2 and so on. None leaves a passage unrated."""
    parts = []
    for step, tension in enumerate(tensions):
        tag = "" if tension is None else f"tension:{tension}"
        link = f"[[P{step + 1}]]" if step + 1 < len(tensions) else ""
        parts.append(f":: {f'P{step}' if step else 'Start'} [{tag}]\nThe rain falls for hour {step}.\n{link}")
    return "\n".join(parts)
