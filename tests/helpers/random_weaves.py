"""Random ink that uses weaves, labels, read counts, sequences, tunnels, threads, lists and functions."""

import random

KNOTS = ("hall", "yard", "cellar", "tower")
HEAD = """
VAR gold = 1
LIST bag = (lamp), rope, key
-> hall
=== function add(ref total, amount)
~ total = MIN(total + amount, 4)
=== function has_both(a, b)
~ return bag ? (a + b)
"""


def random_weave(seed):
    chance = random.Random(seed)
    numbers = iter(range(10**6))
    places = [*KNOTS, *(f"{knot}.back" for knot in KNOTS), "aside", "offers"]
    labels = []

    def test():
        place = chance.choice(places + labels)
        return chance.choice(
            [
                *(place, f"not {place}", f"{place} > 1", f"{place} == 1", f"TURNS_SINCE(-> {place}) == 1"),
                *("gold > 2", "gold / 2 == 1", "bag ? rope", "bag hasnt lamp", "LIST_COUNT(bag) > 1"),
                *("has_both(lamp, key)", "CHOICE_COUNT() < 2", "gold % 2 == 0 and bag"),
            ]
        )

    def word():
        return f"Word{next(numbers)}x"

    def label(flow):
        if chance.random() < 0.6:
            return ""
        labels.append(f"{flow}.{(name := f'mark{next(numbers)}')}")
        return f"({name})"

    def line(flow):
        calls = ["-> aside ->", "<- offers(gold)"] if flow not in ("aside", "offers") else []
        return chance.choice(
            [
                *(
                    f"{word()}.",
                    f"{{{test()}: {word()}|{word()}}}",
                    f"{{{chance.choice('$&!')}{word()}|{word()}}}",
                ),
                *(
                    "~ add(gold, 1)",
                    "~ gold = 0",
                    "~ bag += rope",
                    "~ bag -= lamp",
                    "~ bag += LIST_MAX(bag) + 1",
                ),
                *calls,
            ]
        )

    def weave(flow, depth, onward):
        lines = []
        for _ in range(chance.randint(1, 3)):
            gate = f"{{{test()}}}" * (chance.random() < 0.4)
            shown = chance.choice(
                [f"[{word()}]", f"{word()}[.] more", f"Pay {{gold}} {word()}", f"[Go {{&a|b}} {word()}]"]
            )
            lines += [f"{chance.choice('**+') * depth} {label(flow)} {gate} {shown}", line(flow)]
            if depth < 3 and chance.random() < 0.25:
                lines += weave(flow, depth + 1, onward)
            elif chance.random() < 0.4:
                lines.append(onward())
        if chance.random() < 0.4:
            lines += ["+" * depth + " ->", f"{word()}."]
        if depth == 1 or chance.random() < 0.6:
            lines += [f"{'- ' * depth}{label(flow)} {word()}.", line(flow)]
        return lines

    def anywhere():
        return f"-> {chance.choice([*places[:-2], 'END'])}"

    lines = [HEAD, "=== aside", *weave("aside", 1, lambda: "->->"), "->->"]
    lines += ["=== offers(price)", f"+ {{price > 1}} [{word()}]", "~ gold = price", anywhere()]
    for knot in KNOTS:
        lines += [f"=== {knot}", line(knot), *weave(knot, 1, anywhere), f"-> {knot}.back"]
        lines += [
            "= back",
            *weave(f"{knot}.back", 1, anywhere),
            f"{{{test()}: {anywhere()}}}",
            "+ [On]",
            anywhere(),
        ]
    return "\n".join(lines)
