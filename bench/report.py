"""The benchmark's results, as Markdown tables."""

import sys
from math import isinf
from typing import TextIO

from quality import Check


class Table:
    def __init__(self, title: str, header: tuple[str, ...], echo: TextIO | None) -> None:
        self.title = title
        self.header = header
        self.echo = echo
        self.rows: list[tuple[str, ...]] = []

    def add(self, *cells: str) -> None:
        """Cells that are left out at the end are empty."""
        self.rows.append(cells + ("",) * (len(self.header) - len(cells)))
        if self.echo:
            named = (f"{name}: {cell}" for name, cell in zip(self.header, cells, strict=False) if cell)
            print("; ".join(named), file=self.echo, flush=True)

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        rule = tuple("-" * width for width in widths)
        lines = (
            "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
            for row in (self.header, rule, *self.rows)
        )
        return "\n".join([self.title, "", *lines])


def describe_bounds(check: Check) -> str:
    if isinf(check.low):
        return f"at most {check.high:.4g}"
    if isinf(check.high):
        return f"at least {check.low:g}"
    return f"{check.low:g} to {check.high:g}"


class Report:
    """Collects results, and shows each on `echo` as it comes. `failures` names each check that failed."""

    def __init__(self, peers: list[str], scale: float, echo: TextIO | None = sys.stderr) -> None:
        self.peers = peers
        self.scale = scale
        self.echo = echo
        self.failures: list[str] = []
        self.tables: dict[str, Table] = {}
        self.quality = Table("Quality", ("scene", "figure", "bounds", "verdict", "tactus", *peers), None)

    def table(self, title: str, *header: str) -> Table:
        """The table of this title, which the first call starts."""
        return self.tables.setdefault(title, Table(title, header, self.echo))

    def mark(self, target: str, met: bool) -> str:
        """Times vary with the machine, so a missed target is marked but is no failure."""
        if self.scale != 1:
            return f"{target}: scale 1 only"
        return f"{target}: {'met' if met else 'MISSED'}"

    def at_least(self, value: float, target: float) -> str:
        return f"{value:.2f} ({self.mark(f'at least {target:g}', value >= target)})"

    def at_most(self, value: float, target: float) -> str:
        return f"{value:.2f} ({self.mark(f'at most {target:g}', value <= target)})"

    def fail(self, why: str) -> None:
        self.failures.append(why)
        if self.echo:
            print(f"FAILED: {why}", file=self.echo, flush=True)

    def add_check(self, scene: str, tactus: Check, **peers: Check) -> None:
        """Only Tactus is judged. The peers' figures are there to compare with."""
        if self.scale != 1 and not tactus.at_any_scale:
            verdict = "scale 1 only"
        elif tactus.holds:
            verdict = "ok"
        else:
            verdict = "FAILED"
            self.fail(f"{scene}: {tactus.name} is {tactus.value:.4g}, not {describe_bounds(tactus)}")
        others = [f"{peers[peer].value:.4g}" if peer in peers else "" for peer in self.peers]
        self.quality.add(scene, tactus.name, describe_bounds(tactus), verdict, f"{tactus.value:.4g}", *others)

    def __str__(self) -> str:
        return "\n\n".join(str(table) for table in (*self.tables.values(), self.quality) if table.rows)
