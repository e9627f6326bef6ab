"""Grouping and formatting findings, for the terminal, the site and the report alike."""

from collections import Counter
from collections.abc import Iterable

from storybible.errors import has_paragraphs, shown_line, shown_path
from storybible.findings.model import Finding, FindingKind, Quote, Severity
from storybible.grouping import grouped
from storybible.wording import counted, listed

LONGEST_WHOLE_ROUTE = 14


def by_kind(findings: Iterable[Finding]) -> dict[FindingKind, list[Finding]]:
    """Group findings, with the group that holds the worst first, and those that are all doubtful last."""
    groups = grouped((finding.kind, finding) for finding in findings)
    order = sorted(
        groups, key=lambda kind: (min((-f.severity.rank, f.is_doubtful) for f in groups[kind]), kind.position)
    )
    return {kind: groups[kind] for kind in order}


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
