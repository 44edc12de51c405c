"""What the scenes are made of: shapes, the ground, walkers, and the draft that collects them."""

from collections.abc import Iterable
from itertools import product
from math import ceil, cos, sin, sqrt, tau
from random import Random
from typing import Any

from vectors import Point, turn

Json = dict[str, Any]

TICKS = 300
RATE = 60


class Draft:
    """A scene that is being made."""

    def __init__(self, rng: Random, scale: float) -> None:
        self.rng = rng
        self.scale = scale
        self.ticks = TICKS
        self.world: Json = {"tick_rate": RATE, "step_rate": RATE}
        self.entities: list[Json] = []
        self.actions: list[Json] = []

    def scaled(self, population: int) -> int:
        return max(1, round(population * self.scale))

    def angle(self) -> float:
        return self.rng.uniform(0, tau)

    def add(self, name: str, shape: Json, position: Iterable[float], **keys: object) -> None:
        self.entities.append({"id": name, "shape": shape, "position": list(position), **keys})

    def act(self, tick: int, op: str, **keys: object) -> None:
        self.actions.append({"tick": tick, "op": op, **keys})


def ball(radius: float) -> Json:
    return {"type": "ball", "radius": radius}


def capsule(half_height: float, radius: float) -> Json:
    return {"type": "capsule", "half_height": half_height, "radius": radius}


def cuboid(*half_extents: float) -> Json:
    return {"type": "cuboid", "half_extents": half_extents}


def grid(count: list[int], step: list[float]) -> Json:
    return {"count": count, "step": step}


def cells(count: int, pitch: float) -> tuple[float, list[tuple[float, float]]]:
    """The half width of a square about the origin, and the centres of `count` cells in it."""
    side = ceil(sqrt(count))
    middle = (side - 1) / 2
    centres = [((i % side - middle) * pitch, (i // side - middle) * pitch) for i in range(count)]
    return side * pitch / 2, centres


def add_walls(draft: Draft, half: float, bottom: float, top: float) -> None:
    """Four walls, a metre thick, around a square."""
    middle, half_height = (top + bottom) / 2, (top - bottom) / 2
    for side in -1, 1:
        edge = side * (half + 0.5)
        draft.add(f"wall_x{side}", cuboid(0.5, half_height, half + 1), [edge, middle, 0], body="static")
        draft.add(f"wall_z{side}", cuboid(half, half_height, 0.5), [0, middle, edge], body="static")


def add_ground(draft: Draft, half: float, wall: float = 0) -> None:
    """A square floor with its top at y = 0, and walls of the given height around it."""
    draft.add("floor", cuboid(half + 1, 1, half + 1), [0, -1, 0], body="static")
    if wall:
        add_walls(draft, half, 0, wall)


def add_walker(
    draft: Draft, name: str, x: float, z: float, drive: list[float | None], ground: float = 0
) -> None:
    draft.add(name, capsule(0.5, 0.4), [x, ground + 0.9, z], lock_rotation=True, drive=drive)


def add_wanderer(draft: Draft, name: str, x: float, z: float, ground: float = 0) -> None:
    """A walker that picks a new heading every two seconds."""

    def heading() -> list[float | None]:
        angle, speed = draft.angle(), draft.rng.uniform(2, 5)
        return [speed * cos(angle), None, speed * sin(angle)]

    for tick in range(draft.rng.randint(2, 121), draft.ticks + 1, 2 * RATE):
        draft.act(tick, "set_drive", id=name, value=heading())
    add_walker(draft, name, x, z, heading(), ground)


def add_crowd_member(draft: Draft, number: int, x: float, z: float, ground: float = 0) -> None:
    """Of each 14, ten are wanderers, three are pickups and one is a crate."""
    if number % 14 < 10:
        add_wanderer(draft, f"w{number}", x, z, ground)
    elif number % 14 < 13:
        draft.add(f"pickup{number}", ball(0.4), [x, ground + 0.8, z], body="static", sensor=True)
    else:
        position, rotation = [x, ground + 0.6, z], turn(draft.angle())
        draft.add(f"crate{number}", cuboid(0.6, 0.6, 0.6), position, body="static", rotation=rotation)


def copies(entity: Json) -> list[tuple[str, Point]]:
    """The id and position of an entity, or of each of its copies if it has `repeat`."""
    x, y, z = entity.get("position", (0, 0, 0))
    if "repeat" not in entity:
        return [(entity["id"], (x, y, z))]
    (nx, ny, nz), (dx, dy, dz) = entity["repeat"]["count"], entity["repeat"]["step"]
    places = product(range(nz), range(ny), range(nx))
    return [
        (f"{entity['id']}/{n}", (x + i * dx, y + j * dy, z + k * dz)) for n, (k, j, i) in enumerate(places)
    ]
