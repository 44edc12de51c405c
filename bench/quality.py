"""How good an engine's answer was, and the bounds within which its time counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import degrees, dist, hypot, inf
from statistics import fmean

from draft import Json, copies
from joint_errors import worst_joint_errors
from terrain import BUILDING_CORE, height_at
from vectors import Point


@dataclass(frozen=True)
class Answer:
    """What an engine made of a scene."""

    before: Sequence[Json]  # the movers' positions and rotations before the last tick
    after: Sequence[Json]
    starts: int
    volleys: Sequence[Json] = ()  # the answer to each `raycasts`


@dataclass(frozen=True)
class Rays:
    """The totals of all volleys of one name."""

    hits: int
    mean_distance: float


@dataclass(frozen=True)
class Quality:
    """Figures over the moving bodies that were there from the start, in metres and seconds."""

    lost: int  # bodies that fell through the floor, left it or entered a building; the means leave them out
    top_sag: float  # the worst among the bodies that began highest
    top_drift: float
    mean_height: float  # above the floor
    mean_speed: float  # over the last tick
    starts: int
    least_height: float = 0
    joint_gap: float = 0
    past_limit: float = 0  # radians
    rays: dict[str, Rays] = field(default_factory=dict)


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


class Level:
    """A scene's floor, which is a square about the origin, and its buildings."""

    def __init__(self, scene: Json) -> None:
        entities = scene["entities"]
        self.floor = next((entity for entity in entities if entity["id"] == "floor"), None)
        meshes = (entity for entity in entities if entity.get("shape", {}).get("type") == "mesh")
        self.buildings = [(x, z) for mesh in meshes for _, (x, _, z) in copies(mesh)]

    def height(self, position: Point) -> float | None:
        """How far a body is above the floor, or None if it is lost."""
        x, y, z = position
        if self.floor is None:
            return y
        rolling = self.floor["shape"]["type"] == "heightfield"
        half = -self.floor["position"][0] if rolling else self.floor["shape"]["half_extents"][0]
        reach = half - 1  # the walls stand on the last metre
        if not (abs(x) < reach and abs(z) < reach):
            return None
        if any(dist((x, z), building) < BUILDING_CORE for building in self.buildings):
            return None
        height = y - height_at(self.floor, x, z) if rolling else y
        return height if height > 0 else None


def total_rays(volleys: Sequence[Json]) -> dict[str, Rays]:
    totals = {}
    for name in dict.fromkeys(volley["name"] for volley in volleys):
        own = [volley for volley in volleys if volley["name"] == name and volley["hit_count"]]
        hits = sum(volley["hit_count"] for volley in own)
        totals[name] = Rays(hits, sum(volley["mean_distance"] * volley["hit_count"] / hits for volley in own))
    return totals


def measure(scene: Json, answer: Answer) -> Quality:
    level, origins = Level(scene), movers(scene)
    before, after = ([pose["position"] for pose in poses] for poses in (answer.before, answer.after))
    top = max(y for _, y, _ in origins.values())
    top_moves = [(old, new) for old, new in zip(origins.values(), after, strict=True) if old[1] == top]
    last_moves = [(level.height(new), dist(old, new)) for old, new in zip(before, after, strict=True)]
    heights = [height for height, _ in last_moves if height is not None]
    travels = [travel for height, travel in last_moves if height is not None]
    joint_gap, past_limit = worst_joint_errors(scene, dict(zip(origins, answer.after, strict=True)))
    return Quality(
        lost=len(after) - len(heights),
        top_sag=max(0, *(old[1] - new[1] for old, new in top_moves)),
        top_drift=max(hypot(new[0] - old[0], new[2] - old[2]) for old, new in top_moves),
        mean_height=fmean(heights or [0]),
        mean_speed=fmean(travels or [0]) * scene["world"]["step_rate"],
        starts=answer.starts,
        least_height=min(heights, default=0),
        joint_gap=joint_gap,
        past_limit=past_limit,
        rays=total_rays(answer.volleys),
    )


def ratio(value: float, reference: float) -> float:
    if reference == 0:
        return 1 if value == 0 else inf
    return value / reference


def walker_checks(quality: Quality, jolt: Quality) -> list[Check]:
    """At rest a walker's centre is 0.9 m up, and 0.93 m on the steepest slope. It hops where the ground falls
    away. None may sink much past the 2 cm that Jolt allows itself."""
    return [
        Check("mean height, m", quality.mean_height, 0.89, 0.94),
        Check("least height, m", quality.least_height, low=0.85),
        Check("mean speed / Jolt's", ratio(quality.mean_speed, jolt.mean_speed), 0.9, 1.1),
    ]


def ragdoll_checks(quality: Quality, jolt: Quality) -> list[Check]:
    """An error is to be too small to see on a limb 10 cm thick, or else no greater than Jolt's. The heaps are
    low, so the 2 cm that Jolt lets bodies sink are a large part of their height."""

    def error(name: str, figure: Callable[[Quality], float], unseen: float) -> Check:
        return Check(name, figure(quality), high=max(unseen, figure(jolt)))

    return [
        error("widest joint gap, cm", lambda own: 100 * own.joint_gap, unseen=2),
        error("most past a limit, degrees", lambda own: degrees(own.past_limit), unseen=5),
        error("mean speed, cm/s", lambda own: 100 * own.mean_speed, unseen=2),
        Check("mean height / Jolt's", ratio(quality.mean_height, jolt.mean_height), 0.8, 1.25),
    ]


def ray_checks(quality: Quality, jolt: Quality) -> list[Check]:
    """The rays and the level are the same. Only the walkers, of the same number and size, drift apart."""
    result = []
    for name, reference in jolt.rays.items():
        own = quality.rays.get(name, Rays(0, 0))
        distance = ratio(own.mean_distance, reference.mean_distance)
        result += [
            Check(f"{name}: hits / Jolt's", ratio(own.hits, reference.hits), 0.995, 1.005),
            Check(f"{name}: mean distance / Jolt's", distance, 0.99, 1.01),
        ]
    return result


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
        "terrain": [*walker_checks(quality, jolt), similar_starts],
        "ragdolls": [*ragdoll_checks(quality, jolt), similar_starts],
        "rays": ray_checks(quality, jolt),
    }
    return [Check("bodies lost", quality.lost, high=0, at_any_scale=True), *by_scene[scene_name]]
