"""Real prose with contradictions planted in it: drafts of two short chapters, and whole works."""

import re
from dataclasses import dataclass

from harness import corpus, data, fetched_story
from storybible.formats.loader import read_story
from storybible.grouping import grouped


@dataclass(frozen=True)
class Plant:
    kind: str
    sentence: str
    against: list[str]


@dataclass(frozen=True)
class Draft:
    name: str
    first: list[str]
    second: list[str]
    plants: list[Plant]

    def write(self, folder):
        (folder / "story").mkdir(parents=True)
        for name, chapter in (("1.txt", self.first), ("2.txt", self.second)):
            (folder / "story" / name).write_text(" ".join(chapter), encoding="utf-8")


def drafts(half, fetched):
    """Yield two drafts of each story. Every contradiction is in one, and its clean twin is in the other."""
    for case in data(f"planted/{half}.yml"):
        real = sentences(case, fetched)
        for turn in (0, 1):
            is_wrong = [number % 2 == turn for number in range(len(case["plants"]))]
            plants = list(zip(case["plants"], is_wrong, strict=True))
            added = [plant["wrong" if wrong else "right"] for plant, wrong in plants]
            yield Draft(
                f"{case.get('litbank') or case['repository'].partition('/')[2]}-{turn}",
                real[slice(*case["first"])],
                [*interleaved(real[slice(*case["second"])], added), case["fine"]],
                [
                    Plant(p["kind"], p["wrong"], [real[n] for n in p["against"]])
                    for p, wrong in plants
                    if wrong
                ],
            )


def interleaved(one, other):
    placed = ((n / len(side), text) for side in (one, other) for n, text in enumerate(side))
    return [text for _, text in sorted(placed, key=lambda item: item[0])]


def sentences(case, fetched):
    if "litbank" in case:
        file = next((corpus() / "litbank").glob(f"{case['litbank']}_*.txt"))
        return file.read_text(encoding="utf-8").splitlines()
    passages = read_story([fetched_story(case, fetched)]).passages
    return [" ".join(text.split()) for name in case["passages"] for text in passages[name].sentences]


class Book:
    """A whole work, as it is and with contradictions planted far from what they contradict."""

    def __init__(self, half, fetched):
        self._case = case = data(f"planted/whole-{half}.yml")
        lines = fetched_story(case, fetched).read_text(encoding="utf-8").splitlines(keepends=True)
        self._chapters = ["".join(lines[start:end]) for start, end in case["chapters"]]
        self.plants = [Plant(p["kind"], p["sentence"], p["against"]) for p in case["plants"]]

    def write(self, folder, *, is_planted):
        (folder / "chapters").mkdir(parents=True, exist_ok=True)
        added = [each for plant in self._case["plants"] for each in (plant.get("setup"), plant) if each]
        by_place = grouped((each["after"], each["sentence"]) for each in added) if is_planted else {}
        for number, text in enumerate(self._chapters, 1):
            for place, sentences in by_place.items():
                pattern = r"\s+".join(map(re.escape, place.split()))
                if found := re.search(pattern, text):
                    text = " ".join((text[: found.end()], *sentences)) + text[found.end() :]
            (folder / "chapters" / f"part-{number}.txt").write_text(text, encoding="utf-8")
