"""Stories of two chapters, made of real prose with contradictions planted in the second."""

from dataclasses import dataclass

from harness import corpus, data, fetched_story
from storybible.formats.loader import read_story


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
