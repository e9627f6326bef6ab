"""Random stories with flags and counters: written out in each format, and played by brute force."""

import operator
import random
from dataclasses import dataclass

TWINE_FORMATS = ("sugarcube", "harlowe", "chapbook", "snowman")
FORMATS = (*TWINE_FORMATS, "ink", "yarn")
FLAGS, COUNTERS = ("lamp", "rope", "key"), ("gold", "luck")
HIGHEST_TESTED = 3
COMPARISONS = {"<": operator.lt, ">": operator.gt, ">=": operator.ge, "is": operator.eq}


@dataclass(frozen=True)
class Scene:
    """`changes` has (test, variable, step or flag). `chains` has lists of (test, word, target); None is `else`."""

    changes: tuple
    chains: tuple


def random_story(seed, *, loops=True, size=7):
    """Gold only grows, without limit. Luck goes both ways, between 0 and 3."""
    chance = random.Random(seed)
    names = ["Start", *(f"Room{number}" for number in range(1, size))]
    words = (f"Word{number}x" for number in range(10**6))

    def test(depth=2):
        kind = chance.choice(["flag", "flag", "counter", "counter", *["not", "and", "or"] * bool(depth)])
        if kind == "flag":
            return ("flag", chance.choice(FLAGS))
        if kind == "counter":
            return (
                chance.choice(list(COMPARISONS)),
                chance.choice(COUNTERS),
                chance.randint(1, HIGHEST_TESTED),
            )
        return (kind, *(test(depth - 1) for _ in range(1 + (kind != "not"))))

    def change():
        guard = test(1) if chance.random() < 0.3 else None
        return chance.choice(
            [
                (guard, chance.choice(FLAGS), chance.random() < 0.8),
                (guard, chance.choice(FLAGS), True),
                (guard, "gold", chance.randint(1, 2)),
                (("<", "luck", HIGHEST_TESTED), "luck", 1),
                ((">", "luck", 0), "luck", -1),
            ]
        )

    def scene(index):
        targets = [name for name in (names[1:] if loops else names[index + 1 :]) if name != names[index]]
        targets = chance.sample(targets, len(targets)) if index < size - 1 else []
        chains = []
        for _ in range(chance.randint(1, 3)):
            tests = chance.choice([[None], [None], [test()], [test(), None], [test(), test(), None]])
            chains.append(
                [
                    (t, next(words), targets.pop() if targets and chance.random() < 0.8 else None)
                    for t in tests
                ]
            )
        return Scene(tuple(change() for _ in range(chance.randint(0, 3))), tuple(chains))

    return {name: scene(index) for index, name in enumerate(names)}


def passes(test, state):
    kind, *parts = test
    if kind == "flag":
        return state[parts[0]]
    if kind in COMPARISONS:
        return COMPARISONS[kind](state[parts[0]], parts[1])
    results = [passes(part, state) for part in parts]
    return not results[0] if kind == "not" else all(results) if kind == "and" else any(results)


def visit(story, name, before=None):
    """Return the variables after a passage, and the words and targets that it shows."""
    state = dict(before or {**dict.fromkeys(FLAGS, False), **dict.fromkeys(COUNTERS, 0)})
    for guard, variable, change in story[name].changes:
        if guard is None or passes(guard, state):
            state[variable] = (
                change if variable in FLAGS else min(state[variable] + change, HIGHEST_TESTED + 1)
            )
    shown = [
        next((b for b in chain if b[0] is None or passes(b[0], state)), None) for chain in story[name].chains
    ]
    shown = [branch for branch in shown if branch]
    return tuple(state.items()), [word for _, word, _ in shown], [target for *_, target in shown if target]


def every_page(story, without=()):
    """List (passage, variables on arriving, words, targets) for every state that a reader can be in."""
    pending = [("Start", None)] if "Start" not in without else []
    seen, pages = set(pending), []
    for name, before in pending:
        after, words, targets = visit(story, name, before)
        pages.append((name, before, words, targets))
        pending += [(t, after) for t in targets if (t, after) not in seen and t not in without]
        seen.update((target, after) for target in targets)
    return pages


def every_route(story, name="Start", before=None):
    """For a story without loops, yield the passages and words of each route."""
    after, words, targets = visit(story, name, before)
    rests = [rest for target in targets for rest in every_route(story, target, after)]
    return [(name, *words, *rest) for rest in rests or [()]]


def condition(test, format):
    kind, *parts = test
    sigil = {"chapbook": "", "snowman": "s.", "ink": ""}.get(format, "$")
    spelling = {"and": "&&", "or": "||", "not": "!", "is": "==="} if sigil != "$" else {}
    spelling = {"is": "=="} if format == "ink" else spelling
    if kind == "flag":
        return sigil + parts[0]
    if kind in COMPARISONS:
        return f"{sigil}{parts[0]} {spelling.get(kind, kind)} {parts[1]}"
    inner = [f"({condition(part, format)})" for part in parts]
    word = spelling.get(kind, kind)
    return f"{word} {inner[0]}" if kind == "not" else f" {word} ".join(inner)


def written(story, format):
    """Return a file's name and its text."""
    if format in ("ink", "yarn"):
        return f"story.{format}", _ink(story) if format == "ink" else _yarn(story)
    return "story.twee", twee(story, format)


def _ink(story):
    """A link is a choice within its branch, and a scene with none is an end."""
    lines = [
        *(f"VAR {flag} = false" for flag in FLAGS),
        *(f"VAR {name} = 0" for name in COUNTERS),
        "-> Start",
    ]
    for name, scene in story.items():
        lines += [f"=== {name} ===", "A room."]
        for guard, variable, change in scene.changes:
            step = (
                f"~ {variable} += {change}"
                if variable in COUNTERS
                else f"~ {variable} = {str(change).lower()}"
            )
            lines += [f"{{ {condition(guard, 'ink')}:", step, "}"] if guard else [step]
        for chain in scene.chains:
            lines.append("{")
            for test, word, target in chain:
                lines += [
                    f"- {condition(test, 'ink') if test else 'else' if chain[1:] else 'true'}:",
                    f"{word}.",
                ]
                lines += [f"+ [Try {target}] -> {target}"] if target else []
            lines.append("}")
        lines += [] if any(target for chain in scene.chains for *_, target in chain) else ["-> END"]
    return "\n".join(lines)


def _yarn(story):
    """Options stand together after the lines. Start names every node, or the game would be taken to begin some."""
    lines = []
    for name, scene in story.items():
        lines += [f"title: {name}", "---", "A room."]
        if name == "Start":
            lines += [
                *(f"<<declare ${f} = false>>" for f in FLAGS),
                *(f"<<declare ${c} = 0>>" for c in COUNTERS),
            ]
            lines += [f"<<set ${flag} to false>>" for flag in FLAGS] + [
                f"<<set ${c} to 0>>" for c in COUNTERS
            ]
            lines += [f"<<if false>> <<jump {other}>> <<endif>>" for other in story if other != name]
        for guard, variable, change in scene.changes:
            step = f"<<set ${variable} {f'+= {change}' if variable in COUNTERS else f'to {change}'.lower()}>>"
            lines += [f"<<if {condition(guard, 'yarn')}>>", step, "<<endif>>"] if guard else [step]
        options = []
        for chain in scene.chains:
            denied = []
            for test, word, target in chain:
                own = [f"({condition(test, 'yarn')})"] if test else []
                gate = f" <<if {' and '.join(denied + own)}>>" if denied + own else ""
                lines.append(f"{word}.{gate}")
                options += [f"-> Try {target}{gate}", f"    <<jump {target}>>"] if target else []
                denied += [f"not {each}" for each in own]
        lines += [*options, "==="]
    return "\n".join(lines)


def twee(story, format):
    parts = [f':: StoryData\n{{"format": "{format}", "start": "Start"}}']
    for name, scene in story.items():
        first = [(None, flag, False) for flag in FLAGS] + [(None, counter, 0) for counter in COUNTERS]
        changes = [_change(*change, format) for change in (*first * (name == "Start"), *scene.changes)]
        opening = "\n".join([*changes, "--"] if changes and format == "chapbook" else changes)
        parts.append(
            "\n".join([f":: {name}", opening, "A room.", *(_chain(c, format) for c in scene.chains)])
        )
    return "\n\n".join(parts).replace("\n\nA room.", "\nA room.")


def _change(guard, variable, change, format):
    name = condition(("flag", variable), format)
    is_step = variable in COUNTERS and change
    value = f"{name} {'+' if change > 0 else '-'} {abs(change)}" if is_step else str(change).lower()
    test = guard and condition(guard, format)
    if format == "chapbook":
        return f"{name} ({test}): {value}" if test else f"{name}: {value}"
    plain, guarded = {
        "sugarcube": (f"<<set {name} to {value}>>", "<<if {}>>{}<</if>>"),
        "harlowe": (f"(set: {name} to {value})", "(if: {})[{}]"),
        "snowman": (f"<% {name} = {value}; %>", "<% if ({}) {{ %>{}<% }} %>"),
    }[format]
    return guarded.format(test, plain) if test else plain


def _chain(chain, format):
    def body(word, target):
        return f" {word}. " + (f"[[Try {target}->{target}]] " if target else "")

    if chain[0][0] is None:
        return body(*chain[0][1:]).strip()
    if format == "chapbook":
        lines, earlier = [], []
        for test, *shown in chain:
            whole = " && ".join(
                [*(f"!({each})" for each in earlier), *[f"({test and condition(test, format)})"] * bool(test)]
            )
            lines += ["[else]" if not test and len(chain) == 2 else f"[if {whole}]", body(*shown).strip()]
            earlier += [condition(test, format)] if test else []
        return "\n".join([*lines, "[continue]"])
    first, later, last, end = {
        "sugarcube": ("<<if {0}>>{1}", "<<elseif {0}>>{1}", "<<else>>{1}", "<</if>>"),
        "harlowe": ("(if: {0})[{1}]", "(else-if: {0})[{1}]", "(else:)[{1}]", ""),
        "snowman": ("<% if ({0}) {{ %>{1}", "<% }} else if ({0}) {{ %>{1}", "<% }} else {{ %>{1}", "<% } %>"),
    }[format]
    forms = [first if not index else later if test else last for index, (test, *_) in enumerate(chain)]
    branches = zip(forms, chain, strict=True)
    return (
        "".join(
            form.format(test and condition(test, format), body(*shown)) for form, (test, *shown) in branches
        )
        + end
    )
