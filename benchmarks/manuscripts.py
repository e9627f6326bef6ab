"""Whether real novels split into their true chapters, and how the cost of reading each format grows.

It then garbles Word and Scrivener files, and fails if one is met with anything but a message.

    python benchmarks/manuscripts.py --fetched clones
"""

import argparse
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from novels import TUNING, Novel
from storybible.errors import StoryBibleError
from storybible.formats.loader import read_story

# In the order of TUNING. Daisy Miller has two parts, and The Invisible Man an epilogue.
TRUE_CHAPTERS = (37, 12, 38, 2, 55, 37, 48, 53, 24, 61, 17, 29, 18, 10)
GARBLED_FILES = 1500
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
FONT = '<w:rPr><w:rFonts w:ascii="Garamond"/><w:sz w:val="24"/><w:lang w:val="en-GB"/></w:rPr>'
# A child's peak memory counts that of its parent at the fork, so a small process has to start it.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1024:.0f} MB")
"""


def as_text(folder, chapters):
    text = "".join(f"Chapter {at}\n\n{prose}\n\n" for at, prose in enumerate(chapters, 1))
    (folder / "book.txt").write_text(text, encoding="utf-8")
    return folder / "book.txt"


def as_word(folder, chapters, garble=str):
    """Each sentence is a run with its own formatting, as in a document that has been edited."""

    def paragraph(text):
        runs = (
            f'<w:r w:rsidR="00A1">{FONT}<w:t>{escape(each)}</w:t></w:r>'
            for each in text.replace(". ", ". \n").split("\n")
        )
        return f"<w:p>{''.join(runs)}</w:p>"

    blocks = (
        each for at, prose in enumerate(chapters, 1) for each in (f"Chapter {at}", *prose.split("\n\n"))
    )
    body = garble("".join(map(paragraph, blocks)))
    with zipfile.ZipFile(folder / "book.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {W}><w:body>{body}</w:body></w:document>")
    return folder / "book.docx"


def as_scrivener(folder, chapters, garble=str):
    items = ""
    for at, prose in enumerate(chapters, 1):
        file = folder / "Files" / "Data" / str(at) / "content.rtf"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("{\\rtf1\\ansi " + garble(prose.replace("\n\n", "\\par ")) + "}", "cp1252", "replace")
        compiled = "<MetaData><IncludeInCompile>Yes</IncludeInCompile></MetaData>"
        items += f'<BinderItem UUID="{at}" Type="Text"><Title>Chapter {at}</Title>{compiled}</BinderItem>'
    binder = (
        f'<Binder><BinderItem Type="DraftFolder"><Children>{garble(items)}</Children></BinderItem></Binder>'
    )
    (folder / "book.scrivx").write_text(f"<ScrivenerProject>{binder}</ScrivenerProject>", encoding="utf-8")
    return folder / "book.scrivx"


def cost(*command):
    """Return a process's seconds of CPU, and its peak memory in MB."""
    launch = [sys.executable, "-c", LAUNCHER, sys.executable, *command]
    return subprocess.run(launch, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def fuzz(chapter):
    chance, refused = random.Random(1), 0
    marks = [
        "<",
        ">",
        "/",
        '"',
        "{",
        "}",
        "\\",
        "\\u",
        "\\'",
        "&",
        "<w:p>",
        "</w:p>",
        "<w:p/>",
        "<w:br/>",
        "9" * 12,
    ]

    def garble(text):
        for _ in range(chance.randrange(3)):
            at = chance.choice([chance.randrange(len(text)), text.find("<", chance.randrange(len(text)))])
            text = text[:at] + chance.choice(marks) + text[at + chance.choice([0, 0, 9]) :]
        return text

    for write in (as_word, as_scrivener) * GARBLED_FILES:
        with tempfile.TemporaryDirectory() as folder:
            try:
                read_story([write(Path(folder), [chapter, chapter], garble)])
            except StoryBibleError:
                refused += 1
    print(f"Garbled: {2 * GARBLED_FILES:,} files, {refused:,} refused with a message, and the rest read")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fetched", type=Path, required=True)
    fetched = parser.parse_args().fetched
    books = {name: read_story([Novel(name, fetched).file]).passages for name in TUNING}
    wrong = [name for name, count in zip(TUNING, TRUE_CHAPTERS, strict=True) if len(books[name]) != count]
    print(f"True chapters: {len(TUNING) - len(wrong)} of {len(TUNING)} novels", *wrong)
    emma = [passage.prose for passage in books["Emma"].values()]
    reading = "import sys, pathlib, storybible.formats.loader as l; l.read_story([pathlib.Path(sys.argv[1])])"
    for write in (as_text, as_word, as_scrivener):
        with tempfile.TemporaryDirectory() as folder:
            file = write(Path(folder), emma)
            whole, once = cost("-m", "storybible", "inspect", "--story", file), cost("-c", reading, file)
            # Each copy differs, so that none is served from the cache of parsed chapters.
            longer = [f"{prose} {copy}" for copy in range(10) for prose in emma]
            tenfold = cost("-c", reading, write(Path(folder), longer))
            print(
                f"{file.suffix}: inspect {whole}; reading alone {once}; ten times as much {tenfold}",
                flush=True,
            )
    fuzz(emma[0][:600])
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
