"""A reader who says how far they are, in a real Chromium."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

import small_story
from served import LOOKS, THEME, assert_accessible, open_folds, search, served, tab
from small_story import fact

CHAPTERS = 4


def coined(dice):
    return "".join(dice.choice("bdgkmnprtvz") + dice.choice("aeiou") for _ in range(4))


def write_novel(site, dice):
    """Each chapter has words of its own: in its title, a newcomer, a place, an alias, a trait and an event."""
    own, facts, aliases = [], [], []
    for number in range(1, CHAPTERS + 1):
        title, person, place, alias, surname = (coined(dice).title() for _ in range(5))
        trait, deed, gist = (coined(dice) for _ in range(3))
        own.append([title, person, place, alias, trait, deed, gist, *[surname] * (number == 3)])
        name = f"Wenna {surname}" if number == 3 else "Wenna"
        site.write(
            f"story/{number}.md",
            f'# {title}\n\n"Come in," said {name}. "I will, {deed}," said {person}. {person} was Wenna\'s brother.\n\n'
            f"They walked to {place}, and slept in {place}. Everyone called her {alias}. Wenna was a {trait} keeper. "
            f"Wenna had a goat. Wenna sold the {deed}.\n" + f"\n{person} died.\n" * (number == 2),
        )
        aliases += [alias, *[name] * (number == 3)]
        tie = {"related": "Wenna", "attribute": "brother of", "value": "Wenna"}
        facts += [
            fact(
                f"Wenna keeps {trait}.",
                f"a {trait} keeper",
                title,
                "Wenna",
                "character_identity",
                attribute="job",
                value=trait,
            ),
            fact(
                f"{person} is a brother to Wenna.",
                f"{person} was Wenna's brother",
                title,
                person,
                "relationship",
                **tie,
            ),
            fact(f"Wenna sells the {deed}.", f"Wenna sold the {deed}", title, "Wenna"),
            fact(f"{place} has beds.", f"slept in {place}", title, place, "setting"),
            fact(
                f"Wenna has a {trait if number == 3 else ''} goat.",
                "Wenna had a goat",
                title,
                "Wenna",
                "character_identity",
            ),
        ]
    site.write("story-bible-cache.json", small_story.cache(facts))
    full = aliases.pop(3)
    names = {full: {"aliases": ["Wenna", *aliases]}} | {words[2]: {"kind": "place"} for words in own}
    site.write("canon.yml", {"names": names, "summaries": {words[0]: f"All is {words[6]}." for words in own}})
    site.write(
        "docs/index.md",
        f"# Home\n\n![card](bible:{own[2][1]})\n\n![card](bible:Wenna)\n\n![chart](bible:relationships)\n",
    )
    return own


def built(site, theme=THEME):
    return site.build(audience=None, full_text=True, mkdocs={"theme": theme, "site_url": site.url})


def on_screen(page, address):
    page.goto(address)
    open_folds(page)
    return f"{page.title()} {page.locator('body').inner_text()}".lower()


@pytest.mark.parametrize(("seed", "read", "look"), [(1, 1, LOOKS[0]), (2, 2, LOOKS[1])])
def test_nothing_from_a_later_chapter_is_on_screen_or_in_search(browser, site, seed, read, look):
    own = write_novel(site, random.Random(seed))
    known, later = ([word.lower() for words in part for word in words] for part in (own[:read], own[read:]))
    with served(site), tab(browser, site, *look) as page:
        addresses = sorted(
            f"./{p.parent.relative_to(site.out)}/" for p in built(site).out.rglob("index.html")
        )
        everything = " ".join(on_screen(page, address) for address in addresses)
        assert [word for word in (*known, *later) if word not in everything] == []

        page.goto("bible/read-up-to/")
        page.get_by_role("combobox").select_option(label=str(read))
        expect(page.get_by_role("status")).to_contain_text(own[read - 1][0])
        assert_accessible(page)
        screens = {address: on_screen(page, address) for address in addresses}
        assert [(address, word) for address, text in screens.items() for word in later if word in text] == []
        wenna = "./bible/characters/wenna/"
        assert [address for address in addresses if own[2][-1].lower() in address] == []
        assert [word for word in known if word not in " ".join(screens.values())] == []
        assert own[0][4] in screens[wenna]
        page.goto(wenna)
        assert_accessible(page)

        for word in later:
            expect(search(page, word)).to_have_count(0)
            page.reload()
        found = search(page, "Wenna")
        expect(found.first).to_contain_text("Wenna")
        assert [word for word in later if word in " ".join(found.all_inner_texts()).lower()] == []


def test_a_page_that_is_further_on_opens_once_it_has_been_read(browser, site):
    own = write_novel(site, random.Random(3))
    with served(site), tab(browser, site) as page:
        built(site)
        page.goto(f"bible/passages/{own[0][0].lower()}/")
        page.get_by_role("button", name="I have read this far").click()
        expect(page.locator(".sb-reminder")).to_contain_text("part 1 of 4")
        page.locator(".sb-passage").get_by_role("link", name="Wenna").first.click()
        expect(page.locator("h1")).not_to_contain_text(own[2][-1])
        expect(page.locator(".sb-box")).to_be_visible()
        page.goto(f"bible/passages/{own[1][0].lower()}/")
        expect(page.locator("h1")).to_have_text("Further on")
        page.get_by_role("button", name="I have read this far").click()
        expect(page.locator("h1")).to_have_text(own[1][0])


def test_the_author_sees_the_bible_as_of_a_book(browser, site):
    site.write("story/Book 1/Chapter 1.md", "“Go,” said Odo.")
    site.write("story/Book 2/Chapter 1.md", "“Stay,” said Edda. “No,” said Odo.")
    with served(site), tab(browser, site) as page:
        site.build()
        assert "edda" in on_screen(page, "bible/characters/")
        expect(page.locator(".sb-reminder")).to_have_count(0)
        page.goto("bible/read-up-to/")
        page.get_by_role("combobox").select_option(label="Book 1, Chapter 1 (the end of that book)")
        assert_accessible(page)
        shown = on_screen(page, "bible/characters/")
        assert ("odo" in shown, "edda" in shown) == (True, False)
        expect(page.locator(".sb-reminder")).to_contain_text("by the end of “Book 1, Chapter 1”")


FORKED = """\
:: Start
"Which way?" said Wenna.
[[Left->Wood]] [[Right->Shore]]

:: Wood
"Stop," said Gorlas. Wenna stopped.
[[On->Lost]]

:: Shore
"Row," said Jenifry. Wenna rowed.
[[On->Home]]

:: Lost
Nobody ever found the path again. Wenna died in the night.

:: Home
The lamps were lit all along the quay. Wenna slept in the night.
"""


@pytest.mark.parametrize("look", LOOKS)
def test_a_reader_names_an_ending_by_its_last_words_and_sees_only_the_way_to_it(browser, site, look):
    site.write("story/main.twee", FORKED)
    with served(site), tab(browser, site, *look) as page:
        built(site)
        assert not re.search("lost|lamps", on_screen(page, "bible/read-up-to/"))
        page.get_by_label("type a few of its last words").fill("in the night")
        expect(page.get_by_role("status")).to_contain_text("Several endings")
        expect(page.locator(".sb-reached li:visible")).to_have_count(0)
        page.get_by_label("type a few of its last words").fill("along the quay")
        page.get_by_role("checkbox", name="lamps").check()
        expect(page.get_by_role("status")).to_contain_text("your ending")
        assert_accessible(page)
        text = " ".join(
            on_screen(page, f"bible/{path}/")
            for path in ("characters", "characters/wenna", "endings", "passages", "map")
        )
        assert all(word in text for word in ("jenifry", "wenna slept", "shore"))
        assert not re.search("gorlas|died|dead|lost|wood", text)


def test_the_other_ways_to_an_ending_are_shown_only_when_asked_for(browser, site):
    site.write("story/main.twee", FORKED.replace("[[On->Lost]]", "[[On->Lost]] [[Turn back->Home]]"))
    with served(site), tab(browser, site) as page:
        built(site)
        for box in ("lamps", "every way"):
            assert ("gorlas" in on_screen(page, "bible/characters/")) == (box == "lamps")
            page.goto("bible/read-up-to/")
            page.get_by_label("type a few of its last words").fill("along the quay")
            page.get_by_role("checkbox", name=box).check()
        assert "gorlas" in on_screen(page, "bible/characters/")


def test_the_main_characters_are_those_of_what_has_been_read(browser, site):
    crowd = ["Annis", "Bryok", "Cador", "Denzel", "Elowen", "Gorlas", "Hedra", "Jenifry", "Kenver"]
    # Each chapter gives its people one line fewer than the one before them.
    for number, people in enumerate([crowd, crowd[::-1], crowd[:1:-1], crowd[:1]], 1):
        lines = [f'"Yes," said {name}.' for at, name in enumerate(people) for _ in range(len(people) - at)]
        site.write(f"story/{number}.md", "\n\n".join(lines))

    def shown(page, address, selector):
        page.goto(address)
        return [text.split()[0] for text in page.locator(f"{selector}:visible").all_inner_texts()]

    with served(site), tab(browser, site) as page:
        built(site)
        overall = shown(page, "bible/", ".sb-card-name")
        assert (len(overall), "Annis" in overall) == (6, False)
        page.goto("bible/read-up-to/")
        page.get_by_role("combobox").select_option(label="1")
        assert shown(page, "bible/", ".sb-card-name") == crowd[:6]
        assert shown(page, "bible/characters/", ".sb-card-name") == crowd
        assert shown(page, "bible/characters/kenver/", "li[data-places]") == crowd[:8]


def test_it_holds_in_the_default_theme_too(browser, site):
    own = write_novel(site, random.Random(4))
    with served(site), tab(browser, site) as page:
        built(site, {"name": "mkdocs", "highlightjs": False})
        page.goto("bible/read-up-to/")
        page.get_by_role("combobox").select_option(label="1")
        text = on_screen(page, "bible/characters/")
        assert own[0][1].lower() in text
        assert own[1][1].lower() not in text
    index = (site.out / "search/search_index.json").read_text()
    assert own[0][1] in index
    assert [word for word in own[-1] if word in index] == []
    assert own[2][1] not in next(e["text"] for e in json.loads(index)["docs"] if e["location"] == "")


def test_without_scripts_the_pages_read_and_the_form_says_why_it_cannot(browser, site):
    site.write("story/main.twee", FORKED)
    with served(site), tab(browser, site, java_script_enabled=False) as page:
        built(site)
        page.goto("bible/read-up-to/")
        expect(page.get_by_text("This needs JavaScript")).to_be_visible()
        page.goto("bible/characters/wenna/")
        expect(page.get_by_text("Wenna died")).to_be_hidden()
        page.get_by_text("Show what the endings tell").click()
        expect(page.get_by_text("Wenna died")).to_be_visible()
