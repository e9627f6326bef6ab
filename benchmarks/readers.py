"""Whether any story reader slows down faster than its input grows, or crashes on fuzzed markup.

Usage: python benchmarks/readers.py [SECONDS [READER]...]    (how long to fuzz each reader; default 10, and all)
"""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.formats.loader import read_story
from storybible.routes.queries import Routes
from storybible.structure.findings import structure_findings

SMALL, TIMES_LARGER = 4000, 8
SUSPICIOUS_GROWTH = 2.5 * TIMES_LARGER
TOO_QUICK_TO_TELL = 0.02
MIXTURES = 150

COMMON = [
    *"[](){}<>\"'`|\\\n :,+*_$?#~/&=-.;!@^aA1é",
    *(
        "[[",
        "]]",
        "->",
        "<-",
        "][",
        "[[A]]",
        '"A"',
        "<!--",
        "-->",
        "<a ",
        '<a b="',
        "<a data-passage=",
        "''",
        "//",
    ),
    *("<script>", "</script>", "<style>", "\n\n", "word ", "http://", "](", "$a", "_a", "/*", "*/"),
]
HARLOWE = ["(if:", "(else:)", "(set:", "(link:", "(goto:", "(print:", "(link-goto:", "(click:", "(either:"]
HARLOWE += [" to ", "(if: $a)[", "[=", "|a>", "(a:", "(macro:", "(display:", "(undo:)", '(set: $a to "$a")']
SUGARCUBE = ["<<", ">>", "<<if ", "<<if $a>>", "<<else>>", "<</if>>", "<<link ", '<<link "a">>', "<<widget "]
SUGARCUBE += [
    "<<case ",
    "<<choice ",
    "<<textbox ",
    "<<say ",
    "<<script>>",
    "<</script>>",
    "[img[",
    "@@",
    "/%",
]
SUGARCUBE += ["<<set $a to ", "<<print ", "<<goto ", "<<character ", '"""', "{{{", '<<widget "a">>', "<<a>>"]
CHAPBOOK = [
    "\n--\n",
    "\n[if a]\n",
    "\n[else]\n",
    "\n[JavaScript]\n",
    "a: ",
    "a (",
    "{link to:",
    "{reveal link:",
]
CHAPBOOK += ["{a}", "{a", "{embed passage:", "{cycling link for:", "choices:", "write(", "config.a: ", "=>"]
SNOWMAN = [
    "<%",
    "%>",
    "<%=",
    "if (",
    "else",
    "s.a",
    "s.a = ",
    "print(",
    "story.show(",
    "<% if (a) { %>",
    "s['",
]
SCRIPT = ["function a", "Macro.add(", "Engine.play(", "State.variables.", "v = State.variables", "a.", "a("]
SCRIPT += [
    "Template.add(",
    "case 'a':",
    "Config.passages.start = ",
    "navigation.override",
    "return ",
    "a = (",
]
TWEE = ["\n::", "\n:: A", "\n:: StoryData\n", "\n:: StoryIncludes\n", " [", " {", "<1,", '"start":', "\\::"]
HTML = ["<tw-storydata ", "<tw-passagedata ", "<tw-passagedata>", "</tw-passagedata>", "</tw-storydata>"]
HTML += ['name="', "pid=1 ", "<div tiddler=", "</div>", "&#", "&amp", "<![", "<?", "</", "<!"]
JSON = ['{"name": "A", "text": "', '"}', '"tags": ', '"pid": ', "null", "]}", '"start": ', "\\u", "\\ud800"]
CHAPTERS = [
    "\n# ",
    "\n## A\n",
    "\n===\n",
    "---\n",
    "\nChapter 1",
    "\nChapter ",
    "title: ",
    "tags: ",
    "\n> ",
    "\t",
    *("%%", "![[", " ^a", "==a", "\n#a ", "> [!", "\n<<<<<<< a\n", "\n# Part 1\n"),
    *("\n\n1\n\n", "\n\nPART I\n\n", "\n\nContents\n\n", "\n\nChapter 1\n\nA\n\n", "\n* * *\n", "第一章"),
    *("[^a]", "\n[^a]: ", "\n[a]: b/c\n", "{.a", "\n:::", "a:: ", "\n- ", "|-|", "^[", "`= "),
]
INK = [
    "\n== a\n",
    "\n= b\n",
    "\n* ",
    "\n+ (c) ",
    "\n- ",
    "\n- (d)",
    "\n~ ",
    "->->",
    "-> a ->",
    "<>",
    "{a:",
    "{a:\n",
]
INK += [
    "\nVAR a = ",
    "\nLIST l = a,",
    "\n== function f(ref a)\n",
    "f(a)",
    "- else:",
    "{~",
    '{"',
    "\nINCLUDE ",
    "\n<- a\n",
]
INK += ["\n* [a] b\n- ", "{a|b}", "{a: -> a}", "\n* {a}\n"]
YARN = [
    "<<",
    ">>",
    "\n<<if $a>>",
    "\n<<else>>",
    "\n<<endif>>",
    "\n<<once>>",
    "\n-> a",
    "\n=> a",
    "\n    ",
    "{$a}",
]
YARN += [
    "\n<<jump A>>",
    "\n<<detour A>>",
    "<<set $a to ",
    "\n===\ntitle: A\n",
    "when: $a\n",
    "\n---\n",
    "[b]",
    "[select ",
]
YARN += ["\n===\ntitle: A\nwhen: $a\n---\na", "\n-> a\n", "\na <<once>>", "[nomarkup]", "\ntitle: "]
ALLPATHS = ["\n[PASSAGE: a]\n", "\n[PASSAGE: b]\n", "[PASSAGE: ", "[unselected]", "\nLength: 2 passages"]


def twee(format, header="Start"):
    return f":: StoryData\n{json.dumps({'format': format})}\n:: A\nOne.\n:: {header}\n"


# Each reader's file name, the text that gets a file to it, and the marks that mean something to it.
READERS = {
    "Harlowe": ("s.twee", twee("harlowe"), HARLOWE),
    "SugarCube": ("s.twee", twee("sugarcube"), SUGARCUBE),
    "Chapbook": ("s.twee", twee("chapbook"), CHAPBOOK),
    "Snowman": ("s.twee", twee("snowman"), SNOWMAN),
    "JavaScript": ("s.twee", twee("sugarcube", "Code [script]"), SCRIPT),
    "Twee": ("s.twee", ":: Start", TWEE),
    "HTML": ("s.html", '<tw-storydata name="A">', HTML),
    "JSON": ("s.json", '{"passages": [{"name": "Start", "text": "', JSON),
    "Chapters": ("s.md", "", CHAPTERS),
    "ink": ("s.ink", "Once.\n", INK),
    "Yarn": ("s.yarn", "title: Start\n---\n", YARN),
    "AllPaths": ("s.txt", "[PASSAGE: a]\n", ALLPATHS),
}
# Templates to put the marks in, so that the expression parsers are exercised too.
WRAPPERS = {
    "Harlowe": ["(set: $a to {})", "(print: {})", '(print: "{}")', "[[{}]]"],
    "SugarCube": ["<<set $a to {}>>", "<<print {}>>", "<<say {}>>", "<<goto {}>>", "<a {}>"],
    "Chapbook": ["a: {}\n--\n", "[if {}]", "{{link to: {}}}", "[JavaScript]\n{}", "{}\n--\n"],
    "ink": ["~ a = {}", "{{{}}}", "* [{}]"],
    "Yarn": ["<<if {}>>", "-> {}"],
    "Snowman": ["<% {} %>", "<%= {} %>"],
}


def seconds_to_read(file, text):
    file.write_text(text, encoding="utf-8")
    started = time.process_time()
    try:
        story = read_story([file])
        structure_findings(story, Routes(story))
        json.dumps([(p.name, p.sentences) for p in story.passages.values()], ensure_ascii=False).encode()
    except StoryBibleError:
        pass
    return time.process_time() - started


def growth(file, opening, wrapper, motif, small=SMALL):
    """Return how many times longer it takes to read eight times as much."""

    def seconds(size):
        return seconds_to_read(file, opening + wrapper.format(motif * (size // len(motif))))

    if seconds(small * TIMES_LARGER) < TOO_QUICK_TO_TELL:
        return 0
    return min(seconds(small * TIMES_LARGER) for _ in range(2)) / max(seconds(small), 1e-4)


def main():
    seconds, chance, faults = float(sys.argv[1]) if sys.argv[1:] else 10, random.Random(1), 0
    for reader in sys.argv[2:] or READERS:
        name, opening, marks = READERS[reader]
        pool = COMMON + marks * 3
        motifs = [*COMMON, *marks, *("".join(chance.choices(pool, k=3)) for _ in range(MIXTURES))]
        cases = [("{}", motif) for motif in motifs]
        cases += [(wrapper, motif) for wrapper in WRAPPERS.get(reader, ()) for motif in COMMON + marks]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, name)
            growths = {case: growth(file, opening, *case) for case in cases}
            for case in (case for case, times in growths.items() if times > SUSPICIOUS_GROWTH):
                # A busy machine can spoil one timing, and a limit on work may only begin to bite at this size.
                growths[case] = growth(file, opening, *case, small=SMALL * TIMES_LARGER)
                if growths[case] > SUSPICIOUS_GROWTH:
                    faults += 1
                    print(f"  {growths[case]:.0f} times slower: {case}")
            stop, tried = time.process_time() + seconds, 0
            while time.process_time() < stop:
                jumble = "".join(chance.choices(pool, k=chance.randint(1, 30)))
                text = opening + chance.choice(["{}", *WRAPPERS.get(reader, ())]).format(jumble)
                tried += 1
                try:
                    seconds_to_read(file, text)
                except Exception as error:  # noqa: BLE001 (any crash is what is looked for)
                    faults += 1
                    print(f"  {error!r}: {text!r}")
        print(
            f"{reader}: {len(cases)} repeated marks, at worst {max(growths.values()):.0f}x; {tried:,} jumbles"
        )
    sys.exit(f"{faults} faults" if faults else 0)


if __name__ == "__main__":
    main()
