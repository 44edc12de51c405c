"""How good an engine's answer was, and the bounds within which its time counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, hypot, inf
from statistics import fmean

from scenes import Json, Point, copies


@dataclass(frozen=True)
class Quality:
    """Figures over the moving bodies that were there from the start, in metres and seconds."""

    lost: int  # bodies that fell through the floor or left it; the means leave them out
    top_sag: float  # the worst among the bodies that began highest
    top_drift: float
    mean_height: float
    mean_speed: float  # over the last tick
    starts: int


@dataclass(frozen=True)
class Check:
    """A figure and its bounds, ends included."""

    name: str
    value: float
    low: float = -inf
    high: float = inf
    at_any_scale: bool = False

    @property
    def holds(self) -> bool:
        return self.low <= self.value <= self.high


def movers(scene: Json) -> dict[str, Point]:
    """Where the scene's own moving bodies begin, by id, in the scene's order."""
    moving = (entity for entity in scene["entities"] if entity.get("body") != "static")
    return {name: position for entity in moving for name, position in copies(entity)}


def is_on_the_floor(position: Point, floor: Json | None) -> bool:
    if floor is None:
        return True
    x, y, z = position
    reach = floor["shape"]["half_extents"][0] - 1  # the walls stand on the last metre
    return bool(y > 0 and abs(x) < reach and abs(z) < reach)


def measure(scene: Json, before: Sequence[Point], after: Sequence[Point], starts: int) -> Quality:
    """`before` and `after` say where the movers were on each side of the last tick."""
    floor = next((entity for entity in scene["entities"] if entity["id"] == "floor"), None)
    origins = list(movers(scene).values())
    top = max(y for _, y, _ in origins)
    top_moves = [(old, new) for old, new in zip(origins, after, strict=True) if old[1] == top]
    last_moves = [(old, new) for old, new in zip(before, after, strict=True) if is_on_the_floor(new, floor)]
    return Quality(
        lost=len(after) - len(last_moves),
        top_sag=max(0, *(old[1] - new[1] for old, new in top_moves)),
        top_drift=max(hypot(new[0] - old[0], new[2] - old[2]) for old, new in top_moves),
        mean_height=fmean([new[1] for _, new in last_moves] or [0]),
        mean_speed=fmean([dist(old, new) for old, new in last_moves] or [0]) * scene["world"]["step_rate"],
        starts=starts,
    )


def ratio(value: float, reference: float) -> float:
    if reference == 0:
        return 1 if value == 0 else inf
    return value / reference


def checks(scene_name: str, quality: Quality, jolt: Quality) -> list[Check]:
    """All but the first are for scale 1."""
    starts = ratio(quality.starts, jolt.starts)
    enough_starts = Check("starts / Jolt's", starts, low=0.95)
    similar_starts = Check("starts / Jolt's", starts, 0.7, 1.5)
    by_scene = {
        "pyramid": [
            Check("top sag, cm", 100 * quality.top_sag, high=6),
            Check("top drift, cm", 100 * quality.top_drift, high=2),
            enough_starts,
        ],
        "pile": [
            Check("mean height, m", quality.mean_height, 1.65, 1.95),
            Check("mean speed, cm/s", 100 * quality.mean_speed, high=2),
            similar_starts,
        ],
        "crowd": [
            Check("mean height, m", quality.mean_height, 0.89, 0.91),
            Check("mean speed / Jolt's", ratio(quality.mean_speed, jolt.mean_speed), 0.9, 1.1),
            similar_starts,
        ],
        "trails": [enough_starts],
        "idle": [enough_starts],
        "churn": [similar_starts],
    }
    return [Check("bodies lost", quality.lost, high=0, at_any_scale=True), *by_scene[scene_name]]
