"""How cost grows with the population and with the number of worlds, and how large a crowd can be."""

from collections.abc import Callable

import scenes
from draft import RATE
from options import Options, on_threads
from quality import Check, ratio
from report import Report
from timing import Command, run_in_turn

# Ten times the population is to cost at most so many times as much.
TICK_TARGET = 15
MEMORY_TARGET = 11
LOADING_TARGET = 11

MATCHES = 1000
COST_TARGET = 2  # of an entity in a small world, against one in a large world
WORLD_KIB_TARGET = 256

WALKERS_AT_SCALE_1 = 10000
WALKER_STEP = 1000


def scale(options: Options, report: Report) -> None:
    """Each scene against ten times its population: tick, memory and loading."""
    table = report.table(
        "Ten times the population, on one thread",
        *("scene", "ms a tick", "tick grows", "peak MB", "memory grows", "ms to load", "loading grows"),
    )
    for name in options.scenes:
        commands = {
            size: options.tactus_command(
                f"{name}-{size}", scenes.make(name, times * options.scale, options.seed)
            )
            for size, times in (("plain", 1), ("larger", 10))
        }
        plain, larger = run_in_turn(name, commands, options.rounds, scenes.statistic(name)).values()
        loads: dict[str, Command] = {size: [*command, "--ticks", "0"] for size, command in commands.items()}
        plain_load, larger_load = run_in_turn(f"loading {name}", loads, options.rounds).values()
        table.add(
            name,
            f"{plain.tick_ms:.3f}, {larger.tick_ms:.3f}",
            report.at_most(ratio(larger.tick_ms, plain.tick_ms), TICK_TARGET),
            f"{plain.peak_mb:.1f}, {larger.peak_mb:.1f}",
            report.at_most(ratio(larger.peak_mb, plain.peak_mb), MEMORY_TARGET),
            f"{1000 * plain_load.seconds:.0f}, {1000 * larger_load.seconds:.0f}",
            report.at_most(ratio(larger_load.seconds, plain_load.seconds), LOADING_TARGET),
        )


def worlds(options: Options, report: Report) -> None:
    """1,000 matches of 20 players, in a world each and side by side in one."""
    matches = max(1, round(MATCHES * options.scale))
    commands: dict[str, Command] = {
        way: [options.build / "bench/worlds", str(matches), way] for way in ("together", "apart")
    }
    together, apart = run_in_turn("worlds", commands, options.rounds).values()
    table = report.table(
        f"{matches} matches of 20 players, on one thread",
        *("worlds", "ms a tick", "ns an entity", "peak MB", "against one world", "KiB a world"),
    )
    for result in together, apart:
        summary = result.last.summary
        cells = [f"{result.tick_ms:.3f}", f"{1e6 * result.tick_ms / summary['entities']:.0f}"]
        cells.append(f"{result.peak_mb:.1f}")
        if result is apart:
            cells.append(report.at_most(ratio(apart.tick_ms, together.tick_ms), COST_TARGET))
            cells.append(report.at_most(summary["bytes"] / matches / 1024, WORLD_KIB_TARGET))
        table.add(str(summary["worlds"]), *cells)
    starts = ratio(apart.last.summary["starts"], together.last.summary["starts"])
    report.add_check("worlds", Check("starts apart / together", starts, 0.95, 1.05))


def largest_within(budget: float, cost: Callable[[int], float], first: int) -> int:
    """The largest size that was seen to cost at most `budget` while the next did not; 0 if there is none.

    Cost is near linear in size, so each try aims for the budget from the last one."""
    holds, size = 0, first
    misses: int | None = None
    while True:
        spent = cost(size)
        if spent <= budget:
            holds = size
        else:
            misses = size
        if misses == holds + 1:
            return holds
        size = max(holds + 1, int(size * budget / spent))
        if misses is not None:
            size = min(size, misses - 1)


def capacity(options: Options, report: Report) -> None:
    """The largest `crowd`, to the thousand, that does 99 ticks in 100 within a 60th of a second."""
    threads = max(options.threads)
    table = report.table(f"Crowds on {threads} threads", "walkers", "mean ms", "p99 ms", "peak MB", "60 Hz")
    budget = 1000 / RATE

    def p99(steps: int) -> float:
        walkers = steps * WALKER_STEP
        scene = scenes.make("crowd", walkers / WALKERS_AT_SCALE_1, options.seed)
        command = on_threads(options.tactus_command("capacity", scene), threads)
        result = run_in_turn(f"{walkers} walkers", {"tactus": command}, options.rounds, "p99")["tactus"]
        mean, verdict = (
            result.last.summary["tick_ms"]["mean"],
            "held" if result.tick_ms <= budget else "missed",
        )
        table.add(str(walkers), f"{mean:.2f}", f"{result.tick_ms:.2f}", f"{result.peak_mb:.1f}", verdict)
        return result.tick_ms

    largest = WALKER_STEP * largest_within(budget, p99, first=WALKERS_AT_SCALE_1 // WALKER_STEP)
    report.table("The largest crowd that holds 60 Hz", "threads", "walkers").add(str(threads), str(largest))
