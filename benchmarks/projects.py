"""Authors' folders to time: made-up stories of any size, and the real one."""

import json
import random
import shutil

FACTS_PER_PASSAGE = 5
PASSAGES_PER_CHARACTER = 10
WORDS_PER_CHAPTER, WORDS_PER_CHARACTER, WORDS_PER_FACT = 4000, 2000, 33
THEME = "site_name: Benchmark\ntheme: {name: material, font: false}\n"
VERBS = ("carried", "mended", "hid", "sold", "found", "painted", "buried", "weighed")
NOUNS = ("kettle", "ladder", "saddle", "ledger", "fiddle", "anchor", "basket", "mirror", "blanket", "compass")
FILLER = "The road went on between wet hedges, and for a long while nobody had anything to say about it. "


def made_up_word(chance):
    return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(4))


def branches_that_rejoin(number):
    return (number + 1, number + 2) if number % 3 == 0 else (number + 3 - number % 3,)


def chain_with_endings(number):
    """Every other passage is an ending, and the rest lead to one and to the next."""
    return () if number % 2 else (number + 1, number + 2)


def write_made_up(folder, passages, following=branches_that_rejoin):
    """Write a story of about 150 words a passage, with a cache for it."""
    chance = random.Random(1)
    names = [made_up_word(chance).title() for _ in range(passages // PASSAGES_PER_CHARACTER)]
    twee, entries = [':: StoryData\n{"start": "P0", "format": "Harlowe"}'], {}
    for number in range(passages):
        facts = []
        for index in range(FACTS_PER_PASSAGE):
            name = chance.choice(names)
            words = f"{name} {chance.choice(VERBS)} the {made_up_word(chance)} {chance.choice(NOUNS)}"
            kind = "event" if index % 2 else "character_identity"
            evidence = [{"passage": f"P{number}", "quote": words}]
            facts.append({"fact": f"{words}.", "subject": name, "type": kind, "evidence": evidence})
        links = " ".join(f"[[Go on to {n}->P{n}]]" for n in following(number) if n < passages)
        prose = "\n\n".join(f"{FILLER}Later that day {fact['fact']}" for fact in facts)
        twee.append(f":: P{number} [tension:{chance.randrange(11)}]\n{prose}\n{links}")
        entries[f"P{number}"] = {"model": "none", "facts": facts}
    (folder / "docs").mkdir(parents=True)
    (folder / "story.twee").write_text("\n\n".join(twee))
    cache = {"meta": {"format_version": 1}, "passage_extractions": entries}
    (folder / "story-bible-cache.json").write_text(json.dumps(cache))
    (folder / "mkdocs.yml").write_text(
        THEME + "plugins: [search, {story-bible: {story: story.twee, audience: author}}]\n"
    )


def write_real(folder, corpus):
    (folder / "docs").mkdir(parents=True)
    shutil.copytree(corpus / "nanowrimo/story", folder / "story", copy_function=shutil.copyfile)
    shutil.copyfile(corpus / "nanowrimo/caches/I.json", folder / "story-bible-cache.json")
    (folder / "mkdocs.yml").write_text(
        THEME + "plugins: [search, {story-bible: {story: story, audience: author}}]\n"
    )


def write_book(folder, words):
    """Write a novel, and a cache with as many facts and set-aside notes for its length as a model gives."""
    chance = random.Random(1)
    names = [made_up_word(chance).title() for _ in range(words // WORDS_PER_CHARACTER)]
    entries = {}
    for name in ("docs", "story"):
        (folder / name).mkdir(parents=True)
    for number in range(words // WORDS_PER_CHAPTER):
        title, paragraphs, facts, set_aside = f"Chapter {number + 1}", [], [], []
        for index in range(WORDS_PER_CHAPTER // WORDS_PER_FACT):
            name = chance.choice(names[: chance.choice((10, len(names)))])
            told = f"{name} {chance.choice(VERBS)} the {made_up_word(chance)} {chance.choice(NOUNS)}"
            paragraphs.append(f"{FILLER}Later that day {told}, as was only to be expected.")
            evidence = [{"passage": title, "quote": paragraphs[-1].removeprefix(FILLER)}]
            kind = "character_identity" if index % 4 else "event"
            facts.append({"fact": f"{told}.", "subject": name, "type": kind, "evidence": evidence})
            set_aside.append(
                {"fact": f"{name} looks at {made_up_word(chance)}.", "reason": "It is a passing detail"}
            )
        (folder / f"story/{number:04}.md").write_text("\n\n".join((f"# {title}", *paragraphs)))
        entries[title] = {"model": "none", "prompt_version": 4, "facts": facts, "set_aside": set_aside}
    cache = {"meta": {"format_version": 3}, "passage_extractions": entries}
    (folder / "story-bible-cache.json").write_text(json.dumps(cache))
    (folder / "mkdocs.yml").write_text(
        THEME + "plugins: [search, {story-bible: {story: story, audience: author}}]\n"
    )
