"""The benchmark's results, as Markdown tables."""

from math import isinf

from quality import Check, ratio
from timing import Result


class Table:
    def __init__(self, title: str, *header: str) -> None:
        self.title = title
        self.header = header
        self.rows: list[tuple[str, ...]] = []

    def add(self, *cells: str) -> None:
        self.rows.append(cells)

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
        return f"at most {check.high:g}"
    if isinf(check.high):
        return f"at least {check.low:g}"
    return f"{check.low:g} to {check.high:g}"


class Report:
    """Collects results. `failures` names each bound that Tactus missed."""

    def __init__(self, peers: list[str], scale: float) -> None:
        self.peers = peers
        self.scale = scale
        self.failures: list[str] = []
        self.speed = Table(
            "Time and memory", "scene", "engine", "ms a tick", "speed / Jolt's", "peak MB", "MB / Jolt's"
        )
        self.growth = Table(
            "Ten times the prisms, far from the skimmers",
            *("level of detail", "ms a tick", "ms with ten times", "ratio", "peak MB", "MB with ten times"),
        )
        self.living = Table(
            "Living trails", "ms a tick", "peak MB", "entities", "starts", "prisms laid", "shells popped"
        )
        self.quality = Table("Quality", "scene", "figure", "bounds", "verdict", "tactus", *peers)

    def add_speed(self, scene: str, results: dict[str, Result]) -> None:
        jolt = results["jolt"]
        for engine, result in results.items():
            speed, memory = ratio(jolt.tick_ms, result.tick_ms), ratio(result.peak_mb, jolt.peak_mb)
            self.speed.add(
                scene,
                engine,
                f"{result.tick_ms:.3f}",
                f"{speed:.2f}",
                f"{result.peak_mb:.1f}",
                f"{memory:.2f}",
            )

    def add_growth(self, level_of_detail: str, plain: Result, larger: Result) -> None:
        times = (plain.tick_ms, larger.tick_ms, ratio(larger.tick_ms, plain.tick_ms))
        memory = (plain.peak_mb, larger.peak_mb)
        self.growth.add(level_of_detail, *(f"{time:.3f}" for time in times), *(f"{mb:.1f}" for mb in memory))

    def add_living(self, result: Result) -> None:
        counts = (str(result.last.summary[key]) for key in ("entities", "starts", "laid", "popped"))
        self.living.add(f"{result.tick_ms:.3f}", f"{result.peak_mb:.1f}", *counts)

    def add_check(self, scene: str, tactus: Check, *peers: Check) -> None:
        """Only Tactus is judged. The peers' figures are there to compare with."""
        if self.scale != 1 and not tactus.at_any_scale:
            verdict = "scale 1 only"
        elif tactus.holds:
            verdict = "ok"
        else:
            verdict = "FAILED"
            self.failures.append(
                f"{scene}: {tactus.name} is {tactus.value:.4g}, not {describe_bounds(tactus)}"
            )
        others = [f"{check.value:.4g}" for check in peers] or [""] * len(self.peers)
        self.quality.add(scene, tactus.name, describe_bounds(tactus), verdict, f"{tactus.value:.4g}", *others)

    def __str__(self) -> str:
        tables = (self.speed, self.growth, self.living, self.quality)
        return "\n\n".join(str(table) for table in tables if table.rows)
