"""Small stories with two things to compare, and caches of facts about them."""

from storybible.files.git import git

ONE_ROUTE = ":: Start\n[[First]]\n\n:: First\n{}\n\n[[on->Second]]\n\n:: Second\n{}\n"
TWO_BRANCHES = ":: Start\n[[First]]\n[[Second]]\n\n:: First\n{}\n\n:: Second\n{}\n"
CACHE = "story-bible-cache.json"
COMPARISONS = ("conflict", "differs-by-branch")


def tell(site, first, second, shape=ONE_ROUTE, types=None, subject=None):
    """Write the story. With `types`, also cache each passage as one fact of its type."""
    site.write("story/story.twee", shape.format(first, second))
    if types:
        entries = {
            name: {
                "model": "test",
                "facts": [{"fact": text, "subject": subject, "type": kind, "evidence": [{"quote": text}]}],
            }
            for name, text, kind in zip(("First", "Second"), (first, second), types, strict=True)
        }
        site.write(CACHE, {"meta": {"format_version": 1}, "passage_extractions": entries})


def findings(site, *codes, options=()):
    return [finding for finding in site.json("check", *options)["findings"] if finding["code"] in codes]


def quotes(finding):
    return [quote["quote"] for quote in finding["quotes"]]


def commit(site):
    """Commit everything in the author's folder, which becomes a repository if it is not one."""
    author = ("-c", "user.name=Author", "-c", "user.email=author@example.org", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "-A"], [*author, "commit", "-m", "Write"]):
        git(site.root, *arguments)
