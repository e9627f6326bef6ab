"""Every kind of finding. Groups of equal severity are shown in the order of this file.

Authors name a code under `accepted` in their canon files, so a released code never changes.
"""

from storybible.findings.model import Area, CanonList, Kind, Severity

IF_SCRIPTED = "If a script leads there, say so under `links:` or `starts:` in the canon file."
_CHANGE_ONE = "Change one, or list the pair under “intended” in the canon file."
_EXTRACT = "Run `storybible extract`."

CONFLICT = Kind(
    "conflict",
    Severity.MAJOR,
    "Contradictions",
    _CHANGE_ONE,
    Area.CONFLICT,
    explanation="The story says both of these things, and they cannot both be true.",
)
TIME_RUNS_BACKWARDS = Kind(
    "time-runs-backwards",
    Severity.MAJOR,
    "Time that runs backwards",
    "Correct a date or, if it looks back on purpose, tag it “flashback”, or list it under “flashbacks” in the "
    "canon file.",
    Area.CONSISTENCY,
    settled_by=CanonList("flashbacks", "If it looks back"),
)
MERGE_CONFLICT = Kind(
    "merge-conflict",
    Severity.MAJOR,
    "Two versions left by Git",
    "Keep the one that you want, and delete the lines of marks.",
)
BAD_SOURCE = Kind("bad-source", Severity.MAJOR, "Lines that cannot be read", "Correct this line.")
MISSING_START = Kind(
    "missing-start",
    Severity.MINOR,
    "Where the story starts",
    "Name a passage “Start”, or list the right one under `starts:` in the canon file.",
    settled_by=CanonList("starts", "If the story starts here"),
)
BROKEN_LINK = Kind("broken-link", Severity.MAJOR, "Broken links", "Write it, or change the link.")
UNFINISHED_LINK = Kind("unfinished-link", Severity.MAJOR, "Unfinished links", "End it with ]].")
STUCK = Kind(
    "stuck",
    Severity.MAJOR,
    "Places where a reader can be stuck",
    "Add a link for those readers, or tag the passage `ending` if their story ends there.",
    settled_by=CanonList("endings", "If the story ends here for those readers"),
)
UNCLOSED_MACRO = Kind(
    "unclosed-macro", Severity.MAJOR, "Macros that are never closed", "Add its closing tag."
)
UNCLOSED_COMMENT = Kind(
    "unclosed-comment", Severity.MINOR, "Comments that are never closed", "Close it where it ends."
)
UNKNOWN_MACRO = Kind(
    "unknown-macro",
    Severity.MINOR,
    "Macros that do not exist",
    "Check the spelling, or add the script that defines them under `story:`, so that what they do can be followed.",
)
UNKNOWN_PASSAGE = Kind(
    "unknown-passage",
    Severity.MINOR,
    "Conditions on passages that do not exist",
    "Write it, or change the name.",
)
VARIABLE_TYPO = Kind("variable-typo", Severity.MAJOR, "Variables that may be misspelt", "Check its spelling.")
IMPOSSIBLE_VALUE = Kind(
    "impossible-value",
    Severity.MINOR,
    "Tests for values that never occur",
    "Give it that value somewhere, or change the test.",
)
DUPLICATE_PASSAGE = Kind(
    "duplicate-passage", Severity.MAJOR, "Passages with the same name", "Rename one of them."
)
NAME_TYPO = Kind(
    "name-typo",
    Severity.MINOR,
    "Names that may be misspelt",
    "Correct it, or, if both are right, list them under “intended” in the canon file.",
    Area.CONSISTENCY,
)
DIFFERS_BY_BRANCH = Kind(
    "differs-by-branch",
    Severity.MINOR,
    "Differences between branches",
    _CHANGE_ONE,
    Area.CONFLICT,
    explanation="No reader meets both sides in one reading, but one who comes back for another ending may.",
)
RECORDED_CONFLICT = Kind(
    "recorded-conflict",
    Severity.MINOR,
    "Conflicts recorded by an older tool",
    "To be rid of it, list it under “intended” in the canon file.",
    Area.CONFLICT,
    explanation="These came with the cache, and have not been checked again.",
)
UNREACHABLE = Kind(
    "unreachable",
    Severity.MINOR,
    "Passages that no reader can reach",
    f"Link to it. {IF_SCRIPTED}",
    settled_by=CanonList("starts", "If a reader can begin here, or a script brings them"),
)
NEVER_SHOWN = Kind(
    "never-shown",
    Severity.MINOR,
    "Text and choices that no reader sees",
    "Give the reader a way to meet it, or change it.",
)
NO_WAY_OUT = Kind(
    "no-way-out",
    Severity.MINOR,
    "Loops with no way out",
    "Add a way out, or tag the last passage `ending`.",
    settled_by=CanonList("endings", "If the story ends here"),
)
BAD_HEADER = Kind(
    "bad-header",
    Severity.MAJOR,
    "Passage headers that cannot be read",
    "The order is: name, [tags], {position}.",
)
MISSPELT_KEY = Kind(
    "misspelt-key", Severity.MINOR, "Keys that may be misspelt", "If not, give it a less similar name."
)
STRAY_TEXT = Kind(
    "stray-text", Severity.MINOR, "Text outside any passage", "Put a line such as “:: Its name” above it."
)
UNREAD_FILE = Kind("unread-file", Severity.MINOR, "Files that were not read", "Add it under `story:`.")
LEFT_OUT = Kind(
    "left-out",
    Severity.MINOR,
    "Files that may be chapters",
    "In the canon file, list a chapter under `order:`, and anything else under `leave_out:`.",
)
NOT_FOLLOWED = Kind("not-followed", Severity.MINOR, "What only the game knows", "There is nothing to mend.")
OTHER_STORY = Kind(
    "other-story",
    Severity.MINOR,
    "Other stories in the same place",
    "A bible is for one story: keep each in a file or folder of its own.",
)
VARIABLE_NEVER_SET = Kind(
    "variable-never-set", Severity.MAJOR, "Variables that are never set", "Set it, or check its spelling."
)
VARIABLE_NEVER_READ = Kind(
    "variable-never-read", Severity.MINOR, "Variables that are never read", "Use it, or remove it."
)
NAME_BEFORE_INTRODUCTION = Kind(
    "name-before-introduction",
    Severity.MINOR,
    "Names used before they are introduced",
    "Say who this is, or list the two quotes under “intended” in the canon file.",
    Area.CONSISTENCY,
)
UNREAD_DATE = Kind(
    "unread-date",
    Severity.MINOR,
    "Dates that cannot be put in order",
    "Write it like “Day 3”, “Day 3, 20:00”, “1850-03-04” or “4 March 1850”.",
)
STALE_PASSAGE = Kind(
    "stale-passage", Severity.MINOR, "Passages changed since their facts were read", _EXTRACT, Area.EXTRACTION
)
UNREAD_PASSAGE = Kind(
    "unread-passage", Severity.MINOR, "Passages whose facts have not been read", _EXTRACT, Area.EXTRACTION
)
CANON_UNMATCHED = Kind(
    "canon-unmatched",
    Severity.MINOR,
    "Canon entries that match nothing",
    "Change this entry in the canon file, or remove it.",
    Area.CANON,
)
NOT_CHECKED = Kind(
    "not-checked", Severity.MINOR, "Not checked", "Run `storybible check --judge` again.", Area.CONSISTENCY
)
BAD_STORY_DATA = Kind(
    "bad-story-data",
    Severity.MAJOR,
    "Story data that cannot be read",
    "Mend StoryData; a missing or extra comma is the usual cause.",
)
UNCLOSED_MARKUP = Kind(
    "unclosed-markup", Severity.MINOR, "Markup that is never closed", "Close it where it ends."
)
LINK_SPACING = Kind("link-spacing", Severity.MINOR, "Links with stray spaces", "Make them the same.")
DEFAULT_OFF_ROUTE = Kind(
    "default-off-route",
    Severity.MINOR,
    "Passages tagged default that are off the default route",
    "Remove the tag from one branch.",
)
MISSING_NAMES = Kind(
    "missing-names", Severity.MINOR, "Passages without their names", "Put it beside this folder."
)
BAD_TENSION_TAG = Kind(
    "bad-tension-tag",
    Severity.MINOR,
    "Tension tags that cannot be read",
    "Give a passage one number from 0 to 10, with no space, as in tension:7.",
)
