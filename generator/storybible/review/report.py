"""One Markdown report of structure, world consistency and changes, fit for a pull request's comment."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote as url_quoted

from storybible.files.reports import REPORT_HEADING
from storybible.findings.model import Area, Finding, Quote, Severity
from storybible.project import Project
from storybible.review.annotations import path_in_repository
from storybible.review.diff import FACT, PASSAGE, Change, ProjectDiff
from storybible.review.findings import all_findings, faults, judging_models
from storybible.review.formatting import by_kind, tally, way_lines
from storybible.terminal import printable
from storybible.wording import counted, listed

# GitHub takes 65,536 characters. Counting bytes is safe in any alphabet, and the rest is room for a preface.
MOST_BYTES = 60_000
# Limits on the length of each list, tried in turn until the report fits.
LIST_LENGTHS = (50, 25, 12, 6, 3, 1, 0)
LONGEST_OPEN_LIST = 5
LONGEST_TEXT = 500
LONGEST_ROUTE = 2000
SHORT_COMMIT = 7

_MARKDOWN = str.maketrans(
    {mark: f"\\{mark}" for mark in "\\`*_[]#|~$"} | {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
)
_LIST_MARKER = re.compile(r"^(\d*)([-+=.)])")
# GitHub autolinks mentions, issue numbers, URLs and emoji after unescaping, so only a zero-width space stops it.
_AUTOLINK = re.compile(r"@|#(?=\w)|:(?=\S)|www(?=\.)|\bgh(?=-\d)", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "\u200b"
_OUR_COMMAND = re.compile(r"\\`(storybible [a-z -]+)\\`")


def inert(text: object, longest: int = LONGEST_TEXT) -> str:
    """Make any text one line of Markdown that reads as typed, and that links to and notifies nobody."""
    line = printable(" ".join(str(text).split()))
    line = line if len(line) <= longest else f"{line[: longest - 1]}…"
    escaped = _AUTOLINK.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", line).translate(_MARKDOWN)
    return _OUR_COMMAND.sub(r"`\1`", _LIST_MARKER.sub(r"\1\\\2", escaped))


@dataclass(frozen=True)
class _CollapsibleList:
    title: str
    total: int
    entries: list[str]
    is_urgent: bool = False

    def render(self, most: int) -> str:
        lines = self.entries[:most]
        if rest := self.total - len(lines):
            lines.append(f"- {rest:,} not shown here")
        body = "\n".join(lines)
        if self.is_urgent or self.total <= LONGEST_OPEN_LIST:
            return f"**{self.title} ({self.total:,})**\n\n{body}"
        return f"<details>\n<summary><b>{self.title} ({self.total:,})</b></summary>\n\n{body}\n\n</details>"


def markdown_report(
    project: Project,
    findings: Sequence[Finding],
    changes: ProjectDiff | str,
    *,
    files_url: str | None = None,
    most_bytes: int = MOST_BYTES,
) -> str:
    """Write the report, shortening its lists until it fits.

    Args:
        changes: From `changes_since`, or else a sentence that says why there is no comparison.
        files_url: Where the repository's files can be seen, such as https://github.com/o/r/blob/COMMIT.
    """
    earlier = faults(all_findings(changes.earlier.project)) if isinstance(changes, ProjectDiff) else None
    known = {finding.identity for finding in (findings if earlier is None else earlier)}
    writer = _ReportWriter(files_url, lambda finding: finding.identity not in known)
    consistency = [f for f in findings if f.kind.area in (Area.CONFLICT, Area.CONSISTENCY)]
    upkeep = [f for f in findings if f.kind.area.is_upkeep]
    structure = [f for f in findings if f.kind.area is Area.STRUCTURE]
    sound = "No problems found." if project.story else "Not checked, as no story could be read."
    blocks: list[str | _CollapsibleList] = [
        REPORT_HEADING,
        _headline(findings, earlier),
        *(f"Your {part} could not be read. {inert(error)}" for part, error in project.problems.items()),
        "### Structure",
        *writer.lists(structure),
        *([] if structure else [sound]),
        "### World consistency",
        *writer.lists(consistency),
        _coverage(project, consistency, upkeep),
        *(["### Keeping the bible up to date"] if upkeep else []),
        *writer.lists(upkeep),
        *writer.changes(changes),
    ]
    longest = max((block.total for block in blocks if isinstance(block, _CollapsibleList)), default=0)
    for most in LIST_LENGTHS:
        parts = [block if isinstance(block, str) else block.render(most) for block in blocks]
        parts += ["`storybible check` and `storybible diff` list everything."] if longest > most else []
        report = "\n\n".join(parts) + "\n"
        if len(report.encode()) <= most_bytes:
            break
    return report


def _headline(findings: Sequence[Finding], earlier: Sequence[Finding] | None) -> str:
    now, then = {f.identity for f in findings}, {f.identity for f in earlier or ()}
    new = 0 if earlier is None else sum(finding.identity not in then for finding in findings)
    remarks = [f"{new:,} {'is' if new == 1 else 'are'} new."] if new else []
    if gone := len(then - now):
        remarks.append(f"{counted(gone, 'earlier finding')} {'has' if gone == 1 else 'have'} gone.")
    return " ".join([f"**{tally(findings)}.**", *remarks])


def _coverage(project: Project, consistency: list[Finding], upkeep: list[Finding]) -> str:
    """Say which checks ran, so that "no findings" is not read as a promise."""
    remarks = [] if consistency else ["No contradictions or misspelt names found."]
    if models := judging_models(project):
        remarks.append(f"Checked by rules, and with the saved verdicts of {inert(listed(models))}.")
    else:
        remarks.append("Checked by rules alone; `storybible check --judge` finds subtler contradictions.")
    if behind := sum(finding.kind.area is Area.EXTRACTION for finding in upkeep):
        remarks.append(f"The facts of {counted(behind, 'passage')} are missing or out of date.")
    return " ".join(remarks)


@dataclass(frozen=True)
class _ReportWriter:
    files_url: str | None
    is_new: Callable[[Finding], bool]

    def lists(self, findings: Sequence[Finding]) -> list[_CollapsibleList]:
        lists = []
        for kind, group in by_kind(findings).items():
            shown = sorted(group, key=lambda finding: not self.is_new(finding))[: LIST_LENGTHS[0]]
            is_urgent = any(finding.severity is not Severity.MINOR for finding in group)
            lists.append(
                _CollapsibleList(kind.heading, len(group), list(map(self._finding, shown)), is_urgent)
            )
        return lists

    def changes(self, changes: ProjectDiff | str) -> Iterator[str | _CollapsibleList]:
        if isinstance(changes, str):
            yield from ("### Changes", f"Not compared. {inert(changes)}")
            return
        commit = changes.earlier.commit
        name = commit[:SHORT_COMMIT] if commit.startswith(changes.revision) else inert(changes.revision)
        yield from (f"### Changes since {name}", inert(changes.summary, 2 * LONGEST_TEXT))
        for title, group in changes.groups.items():
            yield _CollapsibleList(
                title, len(group), list(map(self._change, group[: LIST_LENGTHS[0]])), group is changes.cut_off
            )

    def _finding(self, finding: Finding) -> str:
        label = f"New, {finding.severity}" if self.is_new(finding) else finding.severity.capitalize()
        place = "" if finding.quotes else self._place(finding)
        lines = [f"- **{label}:** {inert(finding.message)}" + (f" ({place})" if place else "")]
        lines += map(self._quote, finding.quotes)
        lines += (f"  - {inert(line, LONGEST_ROUTE)}" for line in way_lines(finding))
        return "\n".join(lines)

    def _change(self, change: Change) -> str:
        kind = "" if change.kind in (FACT, PASSAGE) else f" ({change.kind})"
        details = f" *({inert('; '.join(change.details))})*" if change.details else ""
        quote = [self._quote(change.quote)] if change.quote else []
        return "\n".join([f"- {inert(change.text)}{kind}{details}", *quote])

    def _quote(self, quote: Quote) -> str:
        source = ", ".join(filter(None, (inert(quote.passage), self._place(quote))))
        return f"  - “{inert(quote.text)}”" + (f" ({source})" if source else "")

    def _place(self, where: Finding | Quote) -> str:
        if where.file is None:
            return ""
        path = path_in_repository(where.file)
        label = inert(path) + (f":{where.line}" if where.line else "")
        if self.files_url is None:
            return label
        # Without "plain", GitHub renders a Markdown chapter and cannot point at its line.
        line = f"?plain=1#L{where.line}" if where.line else ""
        return f"[{label}]({self.files_url}/{url_quoted(path, errors='surrogateescape')}{line})"
