"""How findings are grouped and named, wherever they are shown."""

from collections import Counter
from collections.abc import Iterable

from storybible.errors import has_paragraphs, shown_line, shown_path
from storybible.findings import Finding, Quote, Severity
from storybible.grouping import grouped
from storybible.wording import counted, listed

CONFLICT_CODES = ("conflict", "differs-by-branch", "recorded-conflict")
CONSISTENCY_CODES = (
    *CONFLICT_CODES,
    "time-runs-backwards",
    "name-typo",
    "name-before-introduction",
    "not-checked",
)
UPKEEP_CODES = ("stale-passage", "unread-passage", "canon-unmatched")
LONGEST_WHOLE_ROUTE = 14

HEADINGS = {
    "conflict": "Contradictions",
    "time-runs-backwards": "Time that runs backwards",
    "merge-conflict": "Two versions left by Git",
    "bad-source": "Lines that cannot be read",
    "missing-start": "Where the story starts",
    "broken-link": "Broken links",
    "unfinished-link": "Unfinished links",
    "stuck": "Places where a reader can be stuck",
    "unclosed-macro": "Macros that are never closed",
    "unclosed-comment": "Comments that are never closed",
    "unknown-macro": "Macros that do not exist",
    "unknown-passage": "Conditions on passages that do not exist",
    "variable-typo": "Variables that may be misspelt",
    "impossible-value": "Tests for values that never occur",
    "duplicate-passage": "Passages with the same name",
    "name-typo": "Names that may be misspelt",
    "differs-by-branch": "Differences between branches",
    "recorded-conflict": "Conflicts recorded by an older tool",
    "unreachable": "Passages that no reader can reach",
    "never-shown": "Text and choices that no reader sees",
    "no-way-out": "Loops with no way out",
    "bad-header": "Passage headers that cannot be read",
    "misspelt-key": "Keys that may be misspelt",
    "stray-text": "Text outside any passage",
    "unread-file": "Files that were not read",
    "left-out": "Files that may be chapters",
    "not-followed": "What only the game knows",
    "other-story": "Other stories in the same place",
    "variable-never-set": "Variables that are never set",
    "variable-never-read": "Variables that are never read",
    "name-before-introduction": "Names used before they are introduced",
    "unread-date": "Dates that cannot be put in order",
    "stale-passage": "Passages changed since their facts were read",
    "unread-passage": "Passages whose facts have not been read",
    "canon-unmatched": "Canon entries that match nothing",
    "not-checked": "Not checked",
}


def heading(code: str) -> str:
    return HEADINGS.get(code) or code.replace("-", " ").capitalize()


def by_code(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    """Group findings, with the group that holds the worst first."""
    groups = {code: list[Finding]() for code in HEADINGS} | grouped((f.code, f) for f in findings)
    filled = [(code, group) for code, group in groups.items() if group]
    return dict(sorted(filled, key=lambda item: -max(finding.severity.rank for finding in item[1])))


def tally(findings: Iterable[Finding]) -> str:
    """Count findings in a phrase such as "3 findings: 1 major and 2 minor"."""
    counts = Counter(finding.severity for finding in findings)
    parts = listed(f"{counts[severity]:,} {severity}" for severity in reversed(Severity) if counts[severity])
    return f"{counted(counts.total(), 'finding')}: {parts}" if counts else "No findings"


def shortened(route: tuple[str, ...], keep: Iterable[str], ends: int = 2) -> list[str | None]:
    """Cut a long route down to its ends and the steps into the passages that matter. None marks a gap."""
    marked = set(keep)
    shown = {n for n, name in enumerate(route) if name in marked or n < ends or n >= len(route) - ends}
    shown |= {n + step for n in shown if route[n] in marked for step in (-1, 1)}
    steps: list[str | None] = []
    for index, name in enumerate(route):
        if len(route) <= LONGEST_WHOLE_ROUTE or index in shown:
            steps.append(name)
        elif steps[-1] is not None:
            steps.append(None)
    return steps


def way_lines(finding: Finding) -> list[str]:
    """Say how a reader meets a finding. Beside quotes, the route and its choices get a line each."""
    choices = [f"“{choice}”" for _, choice in finding.walkthrough if choice]
    if choices and not finding.quotes:
        played = (f"{name} (“{choice}”)" if choice else name for name, choice in finding.walkthrough)
        return [f"Route: {' → '.join(played)}"]
    steps = shortened(finding.route, (quote.passage for quote in finding.quotes))
    lines = [f"Route: {' → '.join(step or '…' for step in steps)}"] if steps else []
    return lines + ([f"Choices: {', '.join(choices)}"] if choices else [])


def place(where: Finding | Quote) -> str:
    """Write file and line in the form that editors and terminals make into a link."""
    if where.file is None:
        return ""
    if has_paragraphs(where.file) and where.line:
        return f"{shown_path(where.file)}, {shown_line(where.file, where.line)}"
    return shown_path(where.file) + (f":{where.line}" if where.line else "")


def quoted(quote: Quote) -> str:
    source = ", ".join(filter(None, (quote.passage, place(quote))))
    return f"“{' '.join(quote.text.split())}”" + (f" ({source})" if source else "")
