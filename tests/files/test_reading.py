import codecs
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json, read_json, read_yaml
from storybible.files.guard import save, unchanged
from storybible.files.text import MAX_FILE_BYTES, read_text
from storybible.files.yaml_loader import DataLoader, load_yaml
from storybible.settings import expand_patterns, read_options, read_settings
from storybible.terminal import printable

WESTERN = "Zoë said, “The café isn’t open.”\nSo Renée left.\n"
POLISH = "Wieczorem stary przewoźnik wrócił do domu i długo patrzył na rzekę. Żona już spała.\n"
PORTUGUESE = "À noite, o barqueiro não voltou. A irmã pôs o pão na mesa e ficou à espera.\n"
RUSSIAN = "Вечером старый лодочник вернулся домой и долго сидел у окна, глядя на тёмную реку.\n" * 3


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (WESTERN, e)
            for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        (WESTERN, "mac-roman"),
        (RUSSIAN, "cp1251"),
        (POLISH, "cp1250"),
        (PORTUGUESE, "cp1252"),
        ("夕方、年老いた船頭は家に帰った。\n", "cp932"),
        ("OTTO opens like a font file.\n", "ascii"),
        ('<meta charset="windows-1251">Zoë\n', "utf-8"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(site, text, encoding, newline):
    assert read_text(site.write("a.txt", text.replace("\n", newline).encode(encoding))) == text


@pytest.mark.parametrize(
    ("content", "words"),
    [("é\nok\ncut off in “".encode()[:-1], "line 3"), (codecs.BOM_UTF8 + b"a\0b", "not a text file")],
)
def test_damaged_text_is_refused_rather_than_garbled(site, content, words):
    with pytest.raises(StoryBibleError, match=words):
        read_text(site.write("a.txt", content))


def test_no_old_version_of_a_file_stays_in_memory(site):
    """`extract` reads the cache again each time that it saves a passage, and never evicts."""
    tracemalloc.start()
    for version in range(20):
        read_text(site.write("a.json", f"{version} {'x' * 1_000_000}"))
    retained, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert retained < 5_000_000


def test_an_oversized_file_is_refused(site):
    with Path("big").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(StoryBibleError, match="limit of 100 MB"):
        read_text(Path("big"))


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    "text", ["[" * 70 + "]" * 70, ALIAS_BOMB, "a: &a [*a]"], ids=["deep", "bomb", "cycle"]
)
def test_yaml_past_a_limit_is_refused(site, text):
    with pytest.raises(StoryBibleError, match="past the limit"):
        read_yaml(site.write("a.yml", text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[" * 100_000, "limit"),
        ("[" * 70 + "]" * 70, "limit"),
        ('{"a": 1,\n"a": 2}', "line 2: “a” is given twice"),
        ("[\nNaN]", "line 2: NaN"),
        ("9" * 5000, "too long"),
    ],
    ids=["unclosed", "deep", "twice", "nan", "long"],
)
def test_json_that_would_lose_or_break_something_is_refused(site, text, words):
    with pytest.raises(StoryBibleError, match=words):
        read_json(site.write("a.json", text), remedy="Mend it.")


def test_half_an_emoji_becomes_printable():
    assert parse_json('["a\\ud83d"]', Path("a"), remedy="").data == ["a\ufffd"]


def test_yaml_keeps_words_that_look_like_other_things(site):
    data = read_yaml(site.write("a.yml", "No: [no, 007, 12:30, 2025-01-02, 1.5, 3, true]")).data
    assert data == {"No": ["no", "007", "12:30", "2025-01-02", 1.5, 3, True]}


@given(
    st.lists(
        st.sampled_from([*"ab1:-[]{}&*!?|>'\"#,\n\t ", "<<", "!!int ", "!!bool ", "!!timestamp ", "---"])
    )
)
def test_any_yaml_is_plain_data_or_a_message(pieces):
    try:
        data = load_yaml("".join(pieces), Path("a.yml"), DataLoader)
    except StoryBibleError as error:
        data = str(error)
    assert json.loads(json.dumps(data)) == data


def test_a_failed_write_leaves_the_old_file(site, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = site.write("a.json", "old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StoryBibleError, match="No space left"):
        save(path, "new", unchanged(b"old"))
    assert [file.read_text() for file in site.root.iterdir()] == ["old"]


def test_settings_are_read_without_running_anything(site):
    site.write("base.yml", "plugins:\n  story-bible:\n    cache: Facts.JSON\n    story: '*.twee'\n")
    site.write(
        "mkdocs.yml",
        "INHERIT: base.yml\nhooks: [hook.py]\nx: !!python/object/apply:os.mkdir [ran]\n"
        "plugins:\n  story-bible:\n    audience: !ENV [NO_SUCH_VARIABLE, reader]\n",
    )
    for name in ("facts.json", "a.twee", "B.TWEE", "notes/c.twee"):
        site.write(name, "")
    settings = read_settings(site.root / "notes")
    assert settings.options.audience == "reader"
    assert [path.name for path in (settings.cache, *expand_patterns(settings.story))] == [
        "facts.json",
        "a.twee",
        "B.TWEE",
    ]
    assert not (site.root / "ran").exists()


def test_story_text_cannot_steer_a_terminal_or_a_runner():
    assert printable("a\x1b[2J\n  ::error::x ##[group]") == "a\\x1b[2J\n  : :error::x ## [group]"


def test_yaml_pasted_from_a_web_page_reads_like_typed_yaml(site):
    pasted = site.write("a.yml", "names:\n\xa0\xa0Wenna:\xa0[a\xa0b]\nignore:\n-\xa0Hush")
    assert read_yaml(pasted).data == {"names": {"Wenna": ["a\xa0b"]}, "ignore": ["Hush"]}


def test_a_settings_choices_may_be_in_any_letter_case(site):
    site.configure(audience="Reader", format="SugarCube", genre="Relationship drama")
    options = read_settings(site.root).options
    assert (options.audience, options.format, options.genre) == ("reader", "sugarcube", "relationship_drama")


def test_someone_elses_settings_reach_neither_the_environment_nor_other_folders(site, monkeypatch):
    monkeypatch.setenv("STORY", "from-outside")
    config = site.write("theirs/mkdocs.yml", "plugins:\n- story-bible:\n    story: !ENV [STORY, tale]")
    assert read_options(config).story == "from-outside"
    assert read_options(config, within=config.parent).story == "tale"
    site.write("base.yml", "plugins: [story-bible]")
    site.write("theirs/mkdocs.yml", "INHERIT: ../base.yml")
    assert read_options(config)
    with pytest.raises(StoryBibleError, match="outside the repository"):
        read_options(config, within=config.parent)
