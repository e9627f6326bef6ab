"""Who is who and who speaks in whole novels, by `storybible inspect` and `storybible lines`, beside BookNLP.

BookNLP's output is that published with Vishnubhotla et al., "Improving Automatic Quotation Attribution in Literary
Novels" (ACL 2023). Each of its clusters counts as a page, with the proper names that it has for spellings.

    python benchmarks/cast.py --fetched clones [--tuning] [--errors]
"""

import argparse
import csv
import tempfile
from collections import Counter
from pathlib import Path

from harness import fetched_story, storybible
from novels import SEALED, TUNING, Novel
from storybible.grouping import grouped

BOOKNLP = {
    "repository": "Priya22/speaker-attribution-acl2023",
    "commit": "7a179332",
    "story": "booknlpen/pdnc_output",
}
FOLDERS = {"TheSignOfTheFour": "SignOfFour", "AlicesAdventuresInWonderland": "AliceInWonderland"}


def ours(novel, _fetched):
    """Return each page's kind and spellings, and each speech with its speaker's spellings."""
    with tempfile.TemporaryDirectory() as folder:
        names = storybible(folder, "inspect", "--story", novel.file)["names"]
        lines = storybible(folder, "lines", "--story", novel.file)["lines"]
    spellings = {name["name"]: [name["name"], *name["aliases"]] for name in names}
    pages = [(name["kind"], spellings[name["name"]]) for name in names]
    return pages, [(line["text"], spellings.get(line["speaker"])) for line in lines]


def booknlp(novel, fetched):
    name = FOLDERS.get(novel.name, novel.name)
    folder = fetched_story(BOOKNLP, fetched) / name
    if not folder.exists():
        return None

    def rows(ending):
        with (folder / f"{name}.{ending}").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    people = [row for row in rows("entities") if row["cat"] == "PER" and row["prop"] == "PROP"]
    spellings = grouped((row["COREF"], row["text"]) for row in people)
    # A cluster may hold several people, so a speaker is taken to be the one whom it names most.
    usual = {cluster: [Counter(texts).most_common(1)[0][0]] for cluster, texts in spellings.items()}
    pages = [("character", set(texts)) for texts in spellings.values()]
    return pages, [(row["quote"], usual.get(row["char_id"])) for row in rows("quotes")]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fetched", type=Path, required=True)
    parser.add_argument(
        "--tuning", action="store_true", help="score the novels that the weights were fitted on"
    )
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    novels = [Novel(name, arguments.fetched) for name in (TUNING if arguments.tuning else SEALED)]
    for method in (ours, booknlp):
        cast, speakers = Counter(), Counter()
        for novel in novels:
            if found := method(novel, arguments.fetched):
                verdicts = novel.judge_cast(found[0])
                said = Counter(verdict for _, verdict in novel.judge_speakers(found[1]).elements())
                wrong = {name: verdict for name, verdict in verdicts.items() if verdict != "right"}
                print(
                    f"  {novel.name}: {report(Counter(verdicts.values()), said)}",
                    wrong if arguments.errors else "",
                )
                cast.update(verdicts.values())
                speakers += said
        print(f"{method.__name__}: {report(cast, speakers)}")


def report(cast, speakers):
    given = speakers["right"] + speakers["wrong"]
    return (
        f"of {cast.total()} main characters, {cast['right']} ({cast['right'] / cast.total():.0%}) are right and "
        f"{cast['merged']} ({cast['merged'] / cast.total():.0%}) merged; {given / speakers.total():.0%} of "
        f"{speakers.total():,} quotations get a speaker, and {speakers['right'] / given:.0%} of those are right"
    )


if __name__ == "__main__":
    main()
