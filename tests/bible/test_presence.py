"""Someone is there only if they speak, are spoken to or act in the scene."""

import pytest

EARLIER = '"Good day," said Edith. Edith sat. "Good day," said Oliver. Oliver sat.'
FILLER = "The town was small, and the days were long. " * 80


def is_there(site, text):
    site.write("story/1.md", EARLIER)
    site.write("story/2.md", text)
    return "Oliver is there in 2 passages" in site.build().text("characters/oliver")


@pytest.mark.parametrize(
    "text",
    [
        '"Wait," said Oliver.',
        '"Sit down, Oliver," said Edith.',
        "Oliver opened the gate.",
        "Oliver and Edith crossed the yard.",
        "Oliver was standing by the gate.",
        "Oliver waited, and said that he would row.",
        "When the bell had rung, Oliver opened the gate.",
        f'{FILLER}\n\nOliver pointed to a chair.\n\n"Sit down."',
    ],
    ids=lambda text: text[-50:],
)
def test_speaking_being_spoken_to_and_acting_show_it(site, text):
    assert is_there(site, text)


@pytest.mark.parametrize(
    "text",
    [
        "Edith found Oliver's hat.",
        "Edith missed Oliver.",
        "Oliver had tied his scarf round it.",
        "Oliver died before the war.",
        "Oliver built the mill forty years ago.",
        "Edith remembered the day when Oliver opened the gate.",
        '"Oliver opened the gate," said Edith.',
        '"We must find this man, Oliver, at once," said Edith.',
        '"Wait," Oliver had said.',
        '"Oliver," Edith read, "twelve pounds."',
        '"Well, Oliver," said Edith.\n\n"That is not my name," said Tom.',
        f"Oliver kept a shop. {FILLER}",
    ],
    ids=lambda text: text[:50],
)
def test_a_mention_does_not(site, text):
    assert not is_there(site, text)


def test_a_narrator_is_there_wherever_they_tell(site):
    site.write(
        "story/1.md", 'I sat in my chair.\n\n"Come here, Watkin," said Edith.\n\n"No," I said.\n\n' * 3
    )
    site.write("story/2.md", "My work was done.")
    assert "There at the end" in site.build().text("characters/watkin")


def test_a_beats_cast_is_those_who_are_there(site):
    story = f":: Start [tension:2]\n{EARLIER}\n[[End]]\n:: End [tension:8]\nEdith wept. Oliver had drowned."
    site.write("story/a.twee", story)
    sheet = site.build().text("pacing/end")
    assert ("Edith in 2 of 2 beats" in sheet, "Oliver in 1 of 2 beats" in sheet) == (True, True)


def test_in_a_book_with_no_chapters_people_meet_only_if_they_are_seen_together(site):
    ending = '"Good night," said Edith. "Good night," said Mabel.'
    site.write("story/book.md", f"{EARLIER}\n\n{FILLER * 5}\n\n{ending}")
    built = site.build()
    oliver, mabel = (built.text(f"characters/{name}") for name in ("oliver", "mabel"))
    assert ("most often with Edith." in oliver, "Last seen" in oliver) == (True, True)
    assert ("most often with Edith." in mabel, "There at the end" in mabel) == (True, True)


def test_a_page_does_not_claim_that_someone_never_speaks(site):
    site.write("story/1.md", 'Edith missed Mr. Ashby. "Wait," said the clown.')
    assert "No scene was found in which they speak or act under this name" in site.build().text(
        "characters/mr-ashby"
    )
