"""The benchmark's results, as Markdown tables."""

from math import isinf

from history import HISTORY, HistoryCosts
from quality import Check, ratio
from timing import Result

# The targets, at scale 1. Against Jolt, Tactus is to be at least so many times as fast, in at most so many
# times the memory. Ten times the prisms are to take less than GROWTH_TARGET times as long.
SPEED_TARGETS = {"pyramid": 2.5, "pile": 1.75, "crowd": 1.5, "idle": 1.2, "churn": 1.3}
USUAL_SPEED_TARGET = 1
MEMORY_TARGETS = {"trails": 1}
USUAL_MEMORY_TARGET = 1.5
GROWTH_TARGET = 1.3
# A tick that keeps a history, and a ray into it, are to take less than so many times as long as without.
HISTORY_TICK_TARGET = 1.15
PAST_RAY_TARGET = 3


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
        return f"at most {check.high:.4g}"
    if isinf(check.high):
        return f"at least {check.low:g}"
    return f"{check.low:g} to {check.high:g}"


class Report:
    """Collects results. `failures` names each quality bound that Tactus missed."""

    def __init__(self, peers: list[str], scale: float) -> None:
        self.peers = peers
        self.scale = scale
        self.failures: list[str] = []
        self.speed = Table(
            "Time and memory",
            *("scene", "engine", "ms a tick", "speed / Jolt's", "target", "peak MB", "MB / Jolt's", "target"),
        )
        self.growth = Table(
            "Ten times the prisms, far from the skimmers",
            *(
                "level of detail",
                "ms a tick",
                "ms with ten times",
                "ratio",
                "target",
                "peak MB",
                "MB with ten times",
            ),
        )
        self.living = Table(
            "Living trails", "ms a tick", "peak MB", "entities", "starts", "prisms laid", "shells popped"
        )
        self.history = Table(
            f"Crowd with {HISTORY} ticks of history", "figure", "without", "with", "ratio", "target"
        )
        self.quality = Table("Quality", "scene", "figure", "bounds", "verdict", "tactus", *peers)

    def mark(self, target: str, met: bool) -> str:
        """Times vary with the machine, so a missed target is marked but is no failure."""
        if self.scale != 1:
            return f"{target}: scale 1 only"
        return f"{target}: {'met' if met else 'MISSED'}"

    def add_speed(self, scene: str, results: dict[str, Result]) -> None:
        jolt = results["jolt"]
        least_speed = SPEED_TARGETS.get(scene, USUAL_SPEED_TARGET)
        most_memory = MEMORY_TARGETS.get(scene, USUAL_MEMORY_TARGET)
        for engine, result in results.items():
            speed, memory = ratio(jolt.tick_ms, result.tick_ms), ratio(result.peak_mb, jolt.peak_mb)
            self.speed.add(
                scene,
                engine,
                f"{result.tick_ms:.3f}",
                f"{speed:.2f}",
                self.mark(f"at least {least_speed:g}", speed >= least_speed) if engine == "tactus" else "",
                f"{result.peak_mb:.1f}",
                f"{memory:.2f}",
                self.mark(f"at most {most_memory:g}", memory <= most_memory) if engine == "tactus" else "",
            )
        for peer in self.peers:
            if peer not in results:
                self.speed.add(scene, peer, "skipped", *[""] * 5)

    def add_growth(self, level_of_detail: str, plain: Result, larger: Result) -> None:
        growth = ratio(larger.tick_ms, plain.tick_ms)
        self.growth.add(
            level_of_detail,
            *(f"{time:.3f}" for time in (plain.tick_ms, larger.tick_ms, growth)),
            self.mark(f"under {GROWTH_TARGET:g}", growth < GROWTH_TARGET),
            *(f"{mb:.1f}" for mb in (plain.peak_mb, larger.peak_mb)),
        )

    def add_living(self, result: Result) -> None:
        counts = (str(result.last.summary[key]) for key in ("entities", "starts", "laid", "popped"))
        self.living.add(f"{result.tick_ms:.3f}", f"{result.peak_mb:.1f}", *counts)

    def add_history(self, costs: HistoryCosts) -> None:
        def add(figure: str, without: float, with_history: float, target: float | None = None) -> None:
            times = ratio(with_history, without)
            verdict = self.mark(f"under {target:g}", times < target) if target else ""
            self.history.add(figure, f"{without:.3f}", f"{with_history:.3f}", f"{times:.2f}", verdict)

        add("ms a tick", costs.plain.tick_ms, costs.kept.tick_ms, HISTORY_TICK_TARGET)
        add("peak MB", costs.plain.peak_mb, costs.kept.peak_mb)
        for ago, time in costs.ray_microseconds.items():
            if ago > 0:
                add(f"µs a ray, ago {ago:g}", costs.ray_microseconds[0], time, PAST_RAY_TARGET)

    def add_check(self, scene: str, tactus: Check, **peers: Check) -> None:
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
        others = [f"{peers[peer].value:.4g}" if peer in peers else "" for peer in self.peers]
        self.quality.add(scene, tactus.name, describe_bounds(tactus), verdict, f"{tactus.value:.4g}", *others)

    def __str__(self) -> str:
        tables = (self.speed, self.growth, self.living, self.history, self.quality)
        return "\n\n".join(str(table) for table in tables if table.rows)
