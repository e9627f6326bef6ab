"""The Project Dialogism Novel Corpus, labelled by Krishnapriya Vishnubhotla, Adam Hammond and Graeme Hirst."""

import ast
import csv
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property

from harness import fetched_story

CORPUS = {"repository": "Priya22/project-dialogism-novel-corpus", "commit": "6fda0a78", "story": "data"}
TUNING = [
    "APassageToIndia",
    "AlicesAdventuresInWonderland",
    "AnneOfGreenGables",
    "DaisyMiller",
    "Emma",
    "HardTimes",
    "MansfieldPark",
    "OliverTwist",
    "Persuasion",
    "PrideAndPrejudice",
    "TheGambler",
    "TheInvisibleMan",
    "TheSportOfTheGods",
    "WinnieThePooh",
]
SEALED = [
    "ARoomWithAView",
    "NightAndDay",
    "SenseAndSensibility",
    "TheAwakening",
    "TheSignOfTheFour",
    "TheSunAlsoRises",
]

# In letters, and then in quotations.
UNMISTAKABLE, FURTHEST, SKIPPED = 25, 60_000, 6


def plain(spelling):
    return " ".join(re.findall(r"\w+", spelling.lower())).removeprefix("the ")


def letters(text):
    return re.sub(r"[\W_]+", "", text.lower())


class Novel:
    def __init__(self, name, fetched):
        self.name, self.folder = name, fetched_story(CORPUS, fetched) / name
        self.file = self.folder / "novel_text.txt"
        people = self._rows("character_info.csv")
        self.main = [
            row["Main Name"] for row in people if row["Category"] != "minor" and row["Main Name"][0] != "_"
        ]
        self.owners = {}
        for row in people:
            for spelling in (row["Main Name"], *ast.literal_eval(row["Aliases"])):
                self.owners.setdefault(plain(spelling), set()).add(row["Main Name"])
        self.quotations = self._rows("quotation_info.csv")
        # A few speakers are labelled by another of their spellings.
        for row in self.quotations:
            owners = self.owners.get(plain(row["speaker"]), ())
            row["speaker"] = next(iter(owners)) if len(owners) == 1 else row["speaker"]

    def people_called(self, spellings):
        """Spellings that the labels give to two people are left out."""
        owners = (self.owners.get(plain(spelling), ()) for spelling in spellings)
        return {person for found in owners if len(found) == 1 for person in found}

    def align(self, spoken):
        """Return the labelled quotation in which each of some speeches starts, or None. They are in reading order."""
        text, starts, spans = self._index
        found, anchor, done = [], 0, 0
        for words in map(letters, spoken):
            if len(words) >= UNMISTAKABLE:
                at = text.find(words, anchor, anchor + FURTHEST)
                anchor = at + len(words) if at >= 0 else anchor
            else:
                # A short speech is also found in the narration, or inside a longer one, so it must start a quotation.
                first = bisect_left(starts, done)
                at = next(
                    (at for at in starts[first : first + SKIPPED] if words and text.startswith(words, at)), -1
                )
            index = bisect_right(starts, at) - 1
            found.append(spans[index][2] if at >= 0 and index >= 0 and at < spans[index][1] else None)
            done = at + len(words) if at >= 0 else done
        return found

    @cached_property
    def _index(self):
        text = self.file.read_text(encoding="utf-8")
        counts = [0]
        for character in text:
            counts.append(
                counts[-1] + len(letters(character))
                if not character.isascii()
                else counts[-1] + character.isalnum()
            )
        spans = sorted(
            (counts[start], counts[end], number)
            for number, row in enumerate(self.quotations)
            for start, end in ast.literal_eval(row["quoteByteSpans"])
        )
        return letters(text), [start for start, _, _ in spans], spans

    def _rows(self, name):
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def judge_cast(self, pages):
        """Class each main character. `pages` has each page's kind and spellings."""
        people = [(kind, self.people_called(spellings)) for kind, spellings in pages]
        verdicts = {}
        for person in self.main:
            own = [(kind, found) for kind, found in people if person in found]
            if any(len(found) > 1 for _, found in own):
                verdicts[person] = "merged"
            elif len(own) == 1:
                verdicts[person] = "right" if own[0][0] == "character" else "not a character"
            else:
                verdicts[person] = "split" if own else "missing"
        return verdicts

    def judge_speakers(self, lines):
        """Count the quotations by type and verdict. `lines` has each speech, with its speaker's spellings."""
        given = {}
        for number, (_, spellings) in zip(self.align([text for text, _ in lines]), lines, strict=True):
            if number is not None and spellings:
                given.setdefault(number, spellings)
        verdicts = Counter()
        for number, row in enumerate(self.quotations):
            named = (self.owners.get(plain(spelling), ()) for spelling in given.get(number, ()))
            verdict = (
                "none"
                if number not in given
                else "right"
                if any(row["speaker"] in each for each in named)
                else "wrong"
            )
            verdicts[row["quoteType"], verdict] += 1
        return verdicts
