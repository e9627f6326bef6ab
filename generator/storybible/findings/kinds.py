"""Every kind of finding. Groups of equal severity are shown in the order of this file.

Authors name a code under `accepted` in their canon files, so a released code never changes.
"""

from storybible.findings.model import Area, CanonList, FindingKind, Severity

IF_SCRIPTED = "If a script leads there, say so under `links:` or `starts:` in the canon file."
_CHANGE_ONE = "Change one, or list the pair under “intended” in the canon file."
_EXTRACT = "Run `storybible extract`."

CONFLICT = FindingKind(
    "conflict",
    Severity.MAJOR,
    "Contradictions",
    _CHANGE_ONE,
    Area.CONFLICT,
    explanation="The story says both of these things, and they cannot both be true.",
)
TIME_RUNS_BACKWARDS = FindingKind(
    "time-runs-backwards",
    Severity.MAJOR,
    "Time that runs backwards",
    "Correct a date or, if it looks back on purpose, tag it “flashback”, or list it under “flashbacks” in the "
    "canon file.",
    Area.CONSISTENCY,
    settled_by=CanonList("flashbacks", "If it looks back"),
)
MERGE_CONFLICT = FindingKind(
    "merge-conflict",
    Severity.MAJOR,
    "Two versions left by Git",
    "Keep the one that you want, and delete the lines of marks.",
)
BAD_SOURCE = FindingKind("bad-source", Severity.MAJOR, "Lines that cannot be read", "Correct this line.")
MISSING_START = FindingKind(
    "missing-start",
    Severity.MINOR,
    "Where the story starts",
    "Name a passage “Start”, or list the right one under `starts:` in the canon file.",
    settled_by=CanonList("starts", "If the story starts here"),
)
BROKEN_LINK = FindingKind("broken-link", Severity.MAJOR, "Broken links", "Write it, or change the link.")
UNFINISHED_LINK = FindingKind("unfinished-link", Severity.MAJOR, "Unfinished links", "End it with ]].")
STUCK = FindingKind(
    "stuck",
    Severity.MAJOR,
    "Places where a reader can be stuck",
    "Add a link for those readers, or tag the passage `ending` if their story ends there.",
    settled_by=CanonList("endings", "If the story ends here for those readers"),
)
UNCLOSED_MACRO = FindingKind(
    "unclosed-macro", Severity.MAJOR, "Macros that are never closed", "Add its closing tag."
)
UNCLOSED_COMMENT = FindingKind(
    "unclosed-comment", Severity.MINOR, "Comments that are never closed", "Close it where it ends."
)
UNKNOWN_MACRO = FindingKind(
    "unknown-macro",
    Severity.MINOR,
    "Macros that do not exist",
    "Check the spelling, or add the script that defines them under `story:`, so that what they do can be followed.",
)
UNKNOWN_PASSAGE = FindingKind(
    "unknown-passage",
    Severity.MINOR,
    "Conditions on passages that do not exist",
    "Write it, or change the name.",
)
VARIABLE_TYPO = FindingKind(
    "variable-typo", Severity.MAJOR, "Variables that may be misspelt", "Check its spelling."
)
IMPOSSIBLE_VALUE = FindingKind(
    "impossible-value",
    Severity.MINOR,
    "Tests for values that never occur",
    "Give it that value somewhere, or change the test.",
)
DUPLICATE_PASSAGE = FindingKind(
    "duplicate-passage", Severity.MAJOR, "Passages with the same name", "Rename one of them."
)
NAME_TYPO = FindingKind(
    "name-typo",
    Severity.MINOR,
    "Names that may be misspelt",
    "Correct it, or, if both are right, list them under “intended” in the canon file.",
    Area.CONSISTENCY,
)
SAME_PERSON = FindingKind(
    "same-person",
    Severity.MINOR,
    "Names that may be one person",
    "If they are one person, list one under the other's “aliases” in the canon file.",
    Area.CONSISTENCY,
)
DIFFERS_BY_BRANCH = FindingKind(
    "differs-by-branch",
    Severity.MINOR,
    "Differences between branches",
    _CHANGE_ONE,
    Area.CONFLICT,
    explanation="No reader meets both sides in one reading, but one who comes back for another ending may.",
)
RECORDED_CONFLICT = FindingKind(
    "recorded-conflict",
    Severity.MINOR,
    "Conflicts recorded by an older tool",
    "To be rid of it, list it under “intended” in the canon file.",
    Area.CONFLICT,
    explanation="These came with the cache, and have not been checked again.",
)
UNREACHABLE = FindingKind(
    "unreachable",
    Severity.MINOR,
    "Passages that no reader can reach",
    f"Link to it. {IF_SCRIPTED}",
    settled_by=CanonList("starts", "If a reader can begin here, or a script brings them"),
)
NEVER_SHOWN = FindingKind(
    "never-shown",
    Severity.MINOR,
    "Text and choices that no reader sees",
    "Give the reader a way to meet it, or change it.",
)
NO_WAY_OUT = FindingKind(
    "no-way-out",
    Severity.MINOR,
    "Loops with no way out",
    "Add a way out, or tag the last passage `ending`.",
    settled_by=CanonList("endings", "If the story ends here"),
)
BAD_HEADER = FindingKind(
    "bad-header",
    Severity.MAJOR,
    "Passage headers that cannot be read",
    "The order is: name, [tags], {position}.",
)
MISSPELT_KEY = FindingKind(
    "misspelt-key", Severity.MINOR, "Keys that may be misspelt", "If not, give it a less similar name."
)
BAD_FRONT_MATTER = FindingKind(
    "bad-front-matter",
    Severity.MINOR,
    "Properties that may be misread",
    'Each property was read on its own. Put quotation marks round a link or a colon, as in "[[Mara]]".',
)
STRAY_TEXT = FindingKind(
    "stray-text", Severity.MINOR, "Text outside any passage", "Put a line such as “:: Its name” above it."
)
UNREAD_FILE = FindingKind("unread-file", Severity.MINOR, "Files that were not read", "Add it under `story:`.")
LEFT_OUT = FindingKind(
    "left-out",
    Severity.MINOR,
    "Files that may be chapters",
    "In the canon file, list a chapter under `order:`, and anything else under `leave_out:`.",
)
NOT_FOLLOWED = FindingKind(
    "not-followed", Severity.MINOR, "What only the game knows", "There is nothing to mend."
)
OTHER_STORY = FindingKind(
    "other-story",
    Severity.MINOR,
    "Other stories in the same place",
    "A bible is for one story: keep each in a file or folder of its own.",
)
VARIABLE_NEVER_SET = FindingKind(
    "variable-never-set", Severity.MAJOR, "Variables that are never set", "Set it, or check its spelling."
)
VARIABLE_NEVER_READ = FindingKind(
    "variable-never-read", Severity.MINOR, "Variables that are never read", "Use it, or remove it."
)
NAME_BEFORE_INTRODUCTION = FindingKind(
    "name-before-introduction",
    Severity.MINOR,
    "Names used before they are introduced",
    "Say who this is, or list the two quotes under “intended” in the canon file.",
    Area.CONSISTENCY,
)
UNREAD_DATE = FindingKind(
    "unread-date",
    Severity.MINOR,
    "Dates that cannot be put in order",
    "Write it like “Day 3”, “Day 3, 20:00”, “1850-03-04” or “4 March 1850”.",
)
STALE_PASSAGE = FindingKind(
    "stale-passage", Severity.MINOR, "Passages changed since their facts were read", _EXTRACT, Area.EXTRACTION
)
UNREAD_PASSAGE = FindingKind(
    "unread-passage", Severity.MINOR, "Passages whose facts have not been read", _EXTRACT, Area.EXTRACTION
)
CANON_UNMATCHED = FindingKind(
    "canon-unmatched",
    Severity.MINOR,
    "Canon entries that match nothing",
    "Change this entry in the canon file, or remove it.",
    Area.CANON,
)
NOT_CHECKED = FindingKind(
    "not-checked", Severity.MINOR, "Not checked", "Run `storybible check --judge` again.", Area.CONSISTENCY
)
BAD_STORY_DATA = FindingKind(
    "bad-story-data",
    Severity.MAJOR,
    "Story data that cannot be read",
    "Mend StoryData; a missing or extra comma is the usual cause.",
)
UNCLOSED_MARKUP = FindingKind(
    "unclosed-markup", Severity.MINOR, "Markup that is never closed", "Close it where it ends."
)
LINK_SPACING = FindingKind("link-spacing", Severity.MINOR, "Links with stray spaces", "Make them the same.")
DEFAULT_OFF_ROUTE = FindingKind(
    "default-off-route",
    Severity.MINOR,
    "Passages tagged default that are off the default route",
    "Remove the tag from one branch.",
)
MISSING_NAMES = FindingKind(
    "missing-names", Severity.MINOR, "Passages without their names", "Put it beside this folder."
)
BAD_TENSION_TAG = FindingKind(
    "bad-tension-tag",
    Severity.MINOR,
    "Tension tags that cannot be read",
    "Give a passage one number from 0 to 10, with no space, as in tension:7.",
)
