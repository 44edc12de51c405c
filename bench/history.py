"""What lag compensation costs in `crowd`: keeping a history, and casting rays into it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, sin, tau

from draft import Json, grid
from timing import Command, Result, run_in_turn

HISTORY = 30  # ticks
AGOS = (0, 0.5, 1, 15.5, HISTORY - 0.5, HISTORY)
SHOOTING_TICKS = range(HISTORY + 11, HISTORY + 27)
TURN = tau / len(SHOOTING_TICKS)  # between volleys
MUZZLES_ON_A_SIDE = 250


@dataclass(frozen=True)
class HistoryCosts:
    plain: Result
    kept: Result
    ray_microseconds: dict[float, float]  # by `ago`


def with_history(crowd: Json) -> Json:
    return crowd | {"world": crowd["world"] | {"history": HISTORY}}


def with_shots(crowd: Json, ago: float) -> Json:
    """Each shooting tick has a nearly level volley from all over the field, in a new direction."""
    half = max(abs(entity["position"][0]) for entity in crowd["entities"]) - 2
    step = 2 * half / (MUZZLES_ON_A_SIDE - 1)
    volleys = [
        {
            "tick": tick,
            "op": "raycasts",
            "name": f"volley{tick}",
            "origin": [-half, 1.4, -half],
            "repeat": grid([MUZZLES_ON_A_SIDE, 1, MUZZLES_ON_A_SIDE], [step, 0, step]),
            "direction": [cos(TURN * number), 0, sin(TURN * number)],
            "spread": 0.05,
            "seed": tick,
            "max_distance": 100,
            "ago": ago,
        }
        for number, tick in enumerate(SHOOTING_TICKS)
    ]
    return crowd | {"actions": crowd["actions"] + volleys}


def measure_history(crowd: Json, command_for: Callable[[str, Json], Command], rounds: int) -> HistoryCosts:
    """A ray's time is what the volleys add to the same ticks without them."""
    kept = with_history(crowd)
    short = kept | {"ticks": SHOOTING_TICKS[-1]}
    variants = {"plain": crowd, "kept": kept, "short": short}
    variants |= {f"ago-{ago}": with_shots(short, ago) for ago in AGOS}
    commands = {name: command_for(f"history-{name}", scene) for name, scene in variants.items()}
    results = run_in_turn("history", commands, rounds)

    rays_a_tick = len(SHOOTING_TICKS) * MUZZLES_ON_A_SIDE**2 / SHOOTING_TICKS[-1]
    added_ms = {ago: results[f"ago-{ago}"].tick_ms - results["short"].tick_ms for ago in AGOS}
    return HistoryCosts(
        results["plain"], results["kept"], {ago: 1000 * ms / rays_a_tick for ago, ms in added_ms.items()}
    )
