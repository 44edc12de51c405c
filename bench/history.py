"""What lag compensation costs in `crowd`: keeping a history, and casting rays into it."""

from math import cos, sin, tau

import scenes
from draft import Json, grid
from options import Options
from quality import ratio
from report import Report
from timing import run_in_turn

HISTORY = 30  # ticks
AGOS = (0, 0.5, 1, 15.5, HISTORY - 0.5, HISTORY)
SHOOTING_TICKS = range(HISTORY + 11, HISTORY + 27)
TURN = tau / len(SHOOTING_TICKS)  # between volleys
MUZZLES_ON_A_SIDE = 250

# A tick that keeps a history, and a ray into it, are to take at most so many times as long as without.
TICK_TARGET = 1.15
PAST_RAY_TARGET = 3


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


def history(options: Options, report: Report) -> None:
    """`crowd` with 30 ticks of history, and rays into that past."""
    crowd = scenes.make("crowd", options.scale, options.seed)
    kept = with_history(crowd)
    short = kept | {"ticks": SHOOTING_TICKS[-1]}
    variants = {"plain": crowd, "kept": kept, "short": short}
    variants |= {f"ago-{ago}": with_shots(short, ago) for ago in AGOS}
    commands = {name: options.tactus_command(f"history-{name}", scene) for name, scene in variants.items()}
    results = run_in_turn("history", commands, options.rounds)

    table = report.table(f"Crowd with {HISTORY} ticks of history", "figure", "without", "with", "ratio")

    def add(figure: str, without: float, with_it: float, target: float | None = None) -> None:
        times = ratio(with_it, without)
        verdict = report.at_most(times, target) if target else f"{times:.2f}"
        table.add(figure, f"{without:.3f}", f"{with_it:.3f}", verdict)

    def ray_microseconds(ago: float) -> float:
        """What the volleys add to the same ticks without them."""
        rays_a_tick = len(SHOOTING_TICKS) * MUZZLES_ON_A_SIDE**2 / SHOOTING_TICKS[-1]
        return 1000 * (results[f"ago-{ago}"].tick_ms - results["short"].tick_ms) / rays_a_tick

    add("ms a tick", results["plain"].tick_ms, results["kept"].tick_ms, TICK_TARGET)
    add("peak MB", results["plain"].peak_mb, results["kept"].peak_mb)
    for ago in AGOS[1:]:
        add(f"µs a ray, ago {ago:g}", ray_microseconds(0), ray_microseconds(ago), PAST_RAY_TARGET)
