"""`mkdocs serve` does only what an edit needs, and what it serves is always what a clean build makes."""

import json
import random
import re
import time

import pytest
import yaml

import small_story
from live import serving
from small_story import FACTS, fact

TWEE = f"""{small_story.TWEE}
:: Cellar [tension:4]
(set: $lamp to "lit")Down here Piran had grey eyes, and the smell of apples.
(if: $lamp is "lti")[Nobody reads this.]
(prnit: $lamp) [[Loft]] [[Back up->Morning]]
""".replace("[[Bar the door->Door]]", "[[Bar the door->Door]] [[Hide->Cellar]]")
LATER = """:: Loft [tension:8]
"Quiet," said Tamsin. Piran had brown eyes. (if: $lamp is "out")[It was dark.]
[[Fall]] [[Morning]]

:: Fall [tension:9 spoiler]
Tamsin died. The End
"""
INK = """VAR lamp = "lit"
-> Start
== Start
Everyone said that Wenna was a beekeeper. Piran had grey eyes.
* [Fetch the axe] -> Axe
* [Hide] -> Cellar
== Axe
In the dark Piran killed the wolf with one blow. -> Morning
== Cellar
{lamp == "lti": Nobody reads this.}
Piran had brown eyes.
* {lamp == "out"} [Climb] -> Morning
== Morning
At last Wenna opened the gate. -> END
"""
SENTENCES = (
    "It rained.",
    "Wenna had green eyes.",
    "Piran died.",
    "Wenna had blue eyes.",
    "Then Wenan laughed.",
)


class Author:
    """Each edit gives a file's name and its new text."""

    def __init__(self, site, chance, story):
        self.site, self.chance, self.story = site, chance, story
        self.is_ink = story[0].endswith(".ink")

    def read(self, name):
        return (self.site.root / name).read_text(encoding="utf-8")

    def headers(self, text):
        return list(re.finditer(r"^(?:::|==) (?!StoryTitle)(\w+).*\n", text, re.M))

    def passages(self):
        return [header[1] for name in self.story for header in self.headers(self.read(name))]

    def add(self, words, *, at_the_end=False):
        text = self.read(name := self.chance.choice(self.story))
        at = len(text) if at_the_end else self.chance.choice(self.headers(text)).end()
        return name, f"{text[:at]}{words}\n{text[at:]}"

    def prose(self):
        return self.add(self.chance.choice(SENTENCES) + "\n" * self.chance.randrange(3))

    def link(self):
        target = self.chance.choice([*self.passages(), "Barn"])
        return self.add(f'{{lamp == "lit"}}\n* [Go] -> {target}\n- ' if self.is_ink else f"[[Go->{target}]]")

    def name(self):
        name = self.chance.choice(["Odo Marsh", "Brannoch", "Ilse"])
        return self.add(f'"Stay," said {name}. Later {name} went to Skerrow Bay.')

    def new_passage(self):
        name = "Barn" if "Barn" not in self.passages() else f"Barn{len(self.passages())}"
        return self.add(f"== {name}\nHay. -> END" if self.is_ink else f":: {name}\nHay.", at_the_end=True)

    def rename(self):
        text = self.read(name := self.chance.choice(self.story))
        old = self.chance.choice([header[1] for header in self.headers(text) if header[1] != "Start"])
        return name, re.sub(rf"\b{old}\b", f"{old}way", text)

    def canon(self):
        canon = {
            "names": {"Wenna": {"summary": f"Keeper of {self.chance.randrange(99)} hives"}},
            "ignore": self.chance.sample(["Ilse", "Tamsin", "Piran"], 1),
            "endings": self.chance.sample(self.passages(), 1),
        }
        return "canon.yml", yaml.safe_dump(dict(self.chance.sample(sorted(canon.items()), 2)))

    def cache(self):
        eyes = fact(
            f"Piran has {self.chance.randrange(99)} hens.", "Piran", "Axe", "Piran", "character_identity"
        )
        return "story-bible-cache.json", json.dumps(small_story.cache([*self.chance.sample(FACTS, 3), eyes]))

    def settings(self):
        config = yaml.safe_load(self.read("mkdocs.yml"))
        config["plugins"][1]["story-bible"]["constant_share"] = self.chance.randrange(1, 100) / 100
        return "mkdocs.yml", yaml.safe_dump(config | {"use_directory_urls": self.chance.random() < 0.7})

    def template(self):
        name = self.chance.choice(["parts/card.html", "bible/passages.md", "css/mine.css"])
        return f"mine/{name}", f"<p>Copy {self.chance.random()}</p>\n\n[The barn](barn/index.md)"

    def own_page(self):
        title = self.chance.choice(["Notes", "Notes", "Notes", "Jottings"])
        return (
            "docs/notes.md",
            f"# {title}\n\n{self.chance.random()} [hay](bible:Barn)\n\n![card](bible:Wenna)",
        )

    def edits(self):
        kinds = [self.link, self.name, self.new_passage, self.rename, self.canon, self.cache, self.template]
        kinds = [*kinds, self.own_page] * 2 + [self.settings] + [self.prose] * 6
        return self.chance.sample(kinds, len(kinds))


@pytest.fixture
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("serving")


@pytest.mark.parametrize(
    ("seed", "story", "audience"),
    [
        (1, {"story/main.twee": TWEE, "story/later.twee": LATER}, "author"),
        (2, {"story/main.twee": TWEE, "story/later.twee": LATER}, "reader"),
        (3, {"story/main.ink": INK}, "author"),
    ],
    ids=["twine", "twine for readers", "ink"],
)
def test_after_any_edit_the_served_files_are_a_clean_builds(site, scratch, seed, story, audience):
    chance = random.Random(seed)
    author = Author(site, chance, list(story))
    for name, text in [*story.items(), author.cache(), author.own_page(), ("docs/index.md", "# Home")]:
        site.write(name, text)
    site.configure(templates="mine", audience=audience)
    with serving(site, scratch) as live:
        assert live.stale(chance) == []
        for edit in (edits := author.edits()):
            live.save(*edit())
            if chance.random() < 0.3:  # This one comes while the first is still being dealt with.
                live.save(*author.prose())
            assert live.stale(chance) == [], edit.__name__
        assert live.log.count("Cleaning site directory") < len(edits) / 2
        assert "Traceback" not in live.log


@pytest.mark.parametrize("program", ["mkdocs", "properdocs"])
def test_an_edit_rewrites_only_the_pages_that_it_changes(site, scratch, program):
    small_story.write(site).configure()
    with serving(site, scratch, program) as live:
        before = {page: page.stat().st_mtime_ns for page in live.folder.rglob("*.html")}
        live.save("story/main.twee", small_story.TWEE.replace("eaten the honey", "eaten the damsons"))
        assert b"damsons" in live.get("search/search_index.json")
        written = [page for page, stamp in before.items() if page.stat().st_mtime_ns != stamp]
        assert live.folder / "bible/passages/dawn/index.html" in written
        assert all("damsons" in page.read_text(encoding="utf-8") for page in written)


def test_another_plugin_sees_every_page_of_every_build(site, scratch):
    hook = "def on_page_content(html, page, files, **_):\n    return f'{html}<p>Of {len(files)} files</p>'"
    site.write("hook.py", hook)
    small_story.write(site).configure({"hooks": ["hook.py"]})
    with serving(site, scratch) as live:
        live.save("story/more.twee", ":: Barn\nHay.")
        assert live.stale(random.Random(1)) == []


def test_a_broken_template_is_reported_and_its_repair_is_served(site, scratch):
    small_story.write(site).configure(templates="mine")
    with serving(site, scratch) as live:
        live.put("mine/bible/entity.md", "\n{{ entity.nmae }}")
        for _ in range(600):
            if "mine/bible/entity.md, line 2" in live.log:
                break
            time.sleep(0.1)
        assert "mine/bible/entity.md, line 2" in live.log
        live.put("mine/bible/entity.md", "All about {{ entity.name }}")
        assert b"All about Wenna" in live.get("bible/characters/wenna/")
        assert live.stale(random.Random(1)) == []


def test_an_input_is_noticed_when_it_appears_or_goes(site, scratch):
    site.write("story/main.twee", small_story.TWEE)
    site.configure()
    with serving(site, scratch) as live:
        for name, content, page, words in [
            ("story-bible-cache.json", json.dumps(small_story.cache()), "characters/wenna", "is a beekeeper"),
            ("canon.yml", "names:\n  Wenna:\n    summary: Hive keeper", "characters/wenna", "Hive keeper"),
            ("simulations/run.json", "{", "runs", "run.json"),
            ("story/main.ink", "INCLUDE ../parts/well.ink\n-> well", "review", "different story"),
            ("story/main.twee", None, "passages/well", "Dry"),
            ("parts/well.ink", "== well\nFull. -> END", "passages/well", "Full"),
        ]:
            if name == "story/main.ink":
                site.write("parts/well.ink", "== well\nDry. -> END")
            live.save(name, content)
            assert words.encode() in live.get(f"bible/{page}/"), name
