"""Special passages, which Twine formats know by name or by tag."""

from storybible.formats.raw import RawPassage
from storybible.story.model import Role
from storybible.text.lexicon import word_set

SETUP_NAMES = {"StoryInit", "PassageReady", "PassageDone"}

_INTERFACE_NAMES = word_set("""
    PassageHeader PassageFooter StoryInterface StoryCaption StoryMenu StoryBanner StorySubtitle StoryAuthor
    StoryDisplayTitle StoryShare MenuOptions MenuShare MenuStory""")
_FORMATS_BY_TAG = {
    "header": ("harlowe", "snowman"),
    "footer": ("harlowe", "snowman"),
    "startup": ("harlowe",),
    "init": ("sugarcube",),
    "widget": ("sugarcube",),
}
_IGNORED_NAMES = {"StorySettings", "StoryIncludes"}
_IGNORED_TAGS = {"annotation", "twee2", "debug-startup", "debug-header", "debug-footer"}


def _tags(passage: RawPassage) -> set[str]:
    return set(map(str.casefold, passage.tags))


def is_script(passage: RawPassage) -> bool:
    return "script" in _tags(passage)


def is_passage(passage: RawPassage) -> bool:
    return passage.name not in ("StoryTitle", "StoryData") and not _tags(passage) & {"script", "stylesheet"}


def is_ignored(passage: RawPassage) -> bool:
    """Notes, pictures and settings, in which a link or a name means nothing."""
    return passage.name in _IGNORED_NAMES or any(
        t in _IGNORED_TAGS or t.startswith("twine.") for t in _tags(passage)
    )


def role_of(passage: RawPassage, format: str | None) -> Role:
    """In a story of no known format, every format's tags count."""
    special = {
        tag for tag in _tags(passage) & _FORMATS_BY_TAG.keys() if format in (*_FORMATS_BY_TAG[tag], None)
    }
    if (
        special - {"header", "footer"}
        or passage.name in SETUP_NAMES
        or is_ignored(passage)
        or is_script(passage)
    ):
        return Role.CODE
    return Role.INTERFACE if special or passage.name in _INTERFACE_NAMES else Role.STORY
