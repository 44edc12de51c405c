"""Scenes that are built to defeat a tree, a list or a table. Their cost must stay near linear."""

from collections.abc import Callable
from math import sqrt
from random import Random
from uuid import UUID

import scenes
from draft import Draft, Json, add_ground, ball, cells, copies, cuboid, grid
from options import Options
from quality import ratio
from report import Report
from timing import Command, run_in_turn

TICKS = 20
GROWTH_TARGET = 2  # of the cost of a body or a pair, when there are ten times as many


def carpet(draft: Draft, population: int, y: float) -> Json:
    """A square of balls that do not touch, about the origin. They stand a metre apart."""
    side = side_of(draft, population)
    first = [0.5 - side / 2, y, 0.5 - side / 2]
    return {"id": "b", "shape": ball(0.4), "position": first, "repeat": grid([side, 1, side], [1, 0, 1])}


def side_of(draft: Draft, population: int) -> int:
    return round(sqrt(draft.scaled(population)))


def line(draft: Draft) -> None:
    """100,000 balls in a line, each touching the next"""
    draft.world |= {"gravity": [0, 0, 0], "sleep": False}
    count = draft.scaled(100000)
    draft.add(
        "b", ball(0.251), [-count / 4, 0, 0], velocity=[0, 0, 3], repeat=grid([count, 1, 1], [0.5, 0, 0])
    )


def growing_line(draft: Draft) -> None:
    """A line of 100,000 that is laid in order, over 20 ticks"""
    draft.world |= {"gravity": [0, 0, 0]}
    count = draft.scaled(100000 // TICKS)
    for tick in range(1, TICKS + 1):
        first, repeat = [0.5 * count * tick, 0, 0], grid([count, 1, 1], [0.5, 0, 0])
        draft.act(
            tick,
            "spawn",
            entity={"id": f"b{tick}", "shape": ball(0.251), "position": first, "repeat": repeat},
        )


def sensor(draft: Draft) -> None:
    """One sensor that moves over 100,000 bodies, then is despawned"""
    half = side_of(draft, 100000) / 2
    add_ground(draft, half)
    draft.entities.append(carpet(draft, 100000, 0.4))
    draft.add(
        "zone", cuboid(half + 9, 2, half + 9), [0, 1, 0], body="kinematic", sensor=True, velocity=[3, 0, 0]
    )
    draft.act(TICKS, "despawn", id="zone")


def raft(draft: Draft) -> None:
    """One dynamic body that bears 10,000, then is despawned"""
    half = side_of(draft, 10000) / 2
    draft.world["sleep"] = False
    add_ground(draft, half)
    draft.add("raft", cuboid(half, 0.5, half), [0, 0.5, 0])
    draft.entities.append(carpet(draft, 10000, 1.4))
    draft.act(TICKS, "despawn", id="raft")


def spawns(draft: Draft) -> None:
    """100,000 spawns onto a floor in one tick"""
    add_ground(draft, side_of(draft, 100000) / 2)
    draft.ticks = 1
    draft.act(1, "spawn", entity=carpet(draft, 100000, 0.4))


def despawns(draft: Draft) -> None:
    """100,000 despawns off a floor in one tick, in random order, after a tick of starts"""
    add_ground(draft, side_of(draft, 100000) / 2)
    draft.ticks = 2
    draft.entities.append(carpet(draft, 100000, 0.4))
    names = [name for name, _ in copies(draft.entities[-1])]
    draft.rng.shuffle(names)
    for name in names:
        draft.act(2, "despawn", id=name)


def similar_ids(draft: Draft) -> None:
    """100,000 spawns, then despawns, of ids that each differ from others in one byte"""
    half, spots = cells(draft.scaled(100000), 1)
    add_ground(draft, half)
    draft.ticks = 2
    for number, (x, z) in enumerate(spots):
        # Fourteen counters in the same id, each of three bytes and each starting one byte further on.
        value, place = divmod(number, 14)
        name = str(UUID(int=(value << 8 | 0x80 + place) << 8 * place))
        draft.act(1, "spawn", entity={"id": name, "shape": ball(0.4), "position": [x, 0.4, z]})
        draft.act(2, "despawn", id=name)


CASES: list[Callable[[Draft], None]] = [line, growing_line, sensor, raft, spawns, despawns, similar_ids]


def command_for(case: Callable[[Draft], None], size: str, scale: float, options: Options) -> Command:
    draft = Draft(Random(options.seed), scale * options.scale)
    draft.ticks = TICKS
    case(draft)
    return [*options.tactus_command(f"{case.__name__}-{size}", scenes.finish(draft)), "--profile"]


def worst(options: Options, report: Report) -> None:
    """Worst cases, each against a tenth of its size: a line, a huge sensor, mass spawns and more."""
    table = report.table(
        "Worst cases, at a tenth of the size and in full",
        *("case", "most pairs", "ms a tick", "µs a pair", "cost of a pair grows", "peak MB"),
    )
    for case in CASES:
        commands = {
            size: command_for(case, size, scale, options) for size, scale in (("tenth", 0.1), ("full", 1))
        }
        results = run_in_turn(case.__name__, commands, options.rounds).values()
        pairs = [result.last.records("profile")[0]["counters"]["pairs"]["max"] for result in results]
        costs = [ratio(1000 * result.tick_ms, count) for result, count in zip(results, pairs, strict=True)]
        table.add(
            str(case.__doc__),
            ", ".join(f"{count:.0f}" for count in pairs),
            ", ".join(f"{result.tick_ms:.2f}" for result in results),
            ", ".join(f"{cost:.2f}" for cost in costs),
            report.at_most(ratio(costs[1], costs[0]), GROWTH_TARGET),
            ", ".join(f"{result.peak_mb:.1f}" for result in results),
        )
