"""The benchmark scenes. All run at 60 Hz. The same scale and seed give the same scene."""

import json
from collections.abc import Callable
from itertools import pairwise, product
from math import ceil, cos, sin, sqrt, tau
from operator import itemgetter
from pathlib import Path
from random import Random

from draft import (
    RATE,
    TICKS,
    Draft,
    Json,
    add_crowd_member,
    add_ground,
    add_walker,
    add_wanderer,
    ball,
    capsule,
    cells,
    cuboid,
    grid,
)
from ragdolls import ragdolls
from terrain import rays, terrain
from vectors import Point, turn

PRISMS_IN_A_TRAIL = 400
PRISM_SPACING = 1.5  # metres
TRAIL_HEIGHTS = 10
TRAIL_HEIGHT_STEP = 20  # metres
TICKS_IN_A_LEG = 20  # between a skimmer's changes of course


def pyramid(draft: Draft) -> None:
    """3,000 boxes in ten walls 24 high, sleep off. They must stay standing."""
    draft.world["sleep"] = False
    half, spots = cells(draft.scaled(10), 30)
    add_ground(draft, half)
    for (wall, (x, z)), row in product(enumerate(spots), range(24)):
        first = [x - (23 - row) * 0.55, row + 0.5, z]
        draft.add(f"p{wall}r{row}", cuboid(0.5, 0.5, 0.5), first, repeat=grid([24 - row, 1, 1], [1.1, 0, 0]))


def pile(draft: Draft) -> None:
    """5,000 balls, capsules and cuboids dropped into a pit, sleep off."""
    rng = draft.rng
    draft.world["sleep"] = False
    half, spots = cells(draft.scaled(500), 1.4)
    add_ground(draft, half, wall=16)
    shapes = [ball(0.5), capsule(0.3, 0.3), cuboid(0.4, 0.3, 0.4)]
    for i, (layer, (x, z)) in enumerate(product(range(10), spots)):
        position = [x + rng.uniform(-0.05, 0.05), 1 + 1.4 * layer, z + rng.uniform(-0.05, 0.05)]
        shape = rng.choice(shapes)
        draft.add(f"b{i}", shape, position, rotation=turn(draft.angle(), draft.angle(), draft.angle()))


def crowd(draft: Draft) -> None:
    """10,000 upright driven capsules among 1,000 crates and 3,000 pickups."""
    half, spots = cells(draft.scaled(14000), 2)
    add_ground(draft, half, wall=3)
    draft.rng.shuffle(spots)
    for i, (x, z) in enumerate(spots):
        add_crowd_member(draft, i, x, z)


def add_trail(draft: Draft, name: str, half: float) -> list[Point]:
    """A winding trail that starts within `half` of the origin, repeated at each height. Returns its path."""
    rng = draft.rng
    prism = cuboid(rng.uniform(0.2, 0.5), rng.uniform(0.1, 0.25), rng.uniform(0.5, 0.7))
    x, y, z = rng.uniform(-half, half), rng.uniform(0, 20), rng.uniform(-half, half)
    yaw = draft.angle()
    curl = rng.choice((-1, 1)) * rng.uniform(0.01, 0.03)
    phase = draft.angle()
    path = []
    for i in range(PRISMS_IN_A_TRAIL):
        yaw = yaw + curl + 0.03 * sin(phase + i / 17)
        pitch = 0.4 * sin(phase + i / 23)
        x += PRISM_SPACING * sin(yaw) * cos(pitch)
        y -= PRISM_SPACING * sin(pitch)
        z += PRISM_SPACING * cos(yaw) * cos(pitch)
        path.append((x, y, z))
        keys: Json = {
            "rotation": turn(yaw, pitch, phase + i / 9),
            "repeat": grid([1, TRAIL_HEIGHTS, 1], [0, TRAIL_HEIGHT_STEP, 0]),
        }
        if shell := rng.choice(4 * ["octahedron"] + ["stella"] + 15 * [""]):
            keys["shell"] = {"type": shell, "scale": 3}
        draft.add(f"{name}p{i}", prism, path[-1], body="static", sensor=True, **keys)
    return path


def add_skimmer(draft: Draft, name: str, path: list[Point], lift: float) -> None:
    """A kinematic body that weaves along a path, `lift` metres above it, at 22 to 45 m/s."""
    rng = draft.rng
    first, stride = rng.randrange(200), rng.randint(5, 10)
    marks = [
        [value + rng.uniform(-1.2, 1.2) for value in (x, y + lift, z)]
        for x, y, z in path[first::stride][: TICKS // TICKS_IN_A_LEG + 1]
    ]
    shape = rng.choice([ball(1.5), cuboid(1.5, 0.4, 1), capsule(1.5, 0.6)])
    spin = [rng.uniform(-2, 2) for _ in range(3)]
    draft.add(name, shape, marks[0], body="kinematic", angular_velocity=spin)
    for leg, (start, end) in enumerate(pairwise(marks)):
        velocity = [(b - a) * RATE / TICKS_IN_A_LEG for a, b in zip(start, end, strict=True)]
        draft.act(1 + TICKS_IN_A_LEG * leg, "set_velocity", id=name, value=velocity)


def trails(draft: Draft) -> None:
    """200,000 static sensor prisms, a quarter with shells, and 500 kinematic skimmers."""
    draft.world["gravity"] = [0, 0, 0]
    count = draft.scaled(50)
    for trail in range(count):
        path = add_trail(draft, f"t{trail}", half=30 * sqrt(count))
        for height in range(TRAIL_HEIGHTS):
            add_skimmer(draft, f"t{trail}s{height}", path, TRAIL_HEIGHT_STEP * height)


def idle(draft: Draft) -> None:
    """50,000 bodies that fall asleep, and 200 walkers that pass between them."""
    rows = round(sqrt(draft.scaled(50000)))
    half = 1.5 * rows
    add_ground(draft, half)
    kinds = [(cuboid(0.5, 0.5, 0.5), 0.5, 0), (ball(0.5), 0.5, 0), (capsule(0.3, 0.3), 0.3, tau / 4)]
    for row in range(rows):
        shape, height, roll = kinds[row % 3]
        first = [1.5 - half, height, 1.5 - half + 3 * row]
        draft.add(f"r{row}", shape, first, rotation=turn(0, 0, roll), repeat=grid([rows, 1, 1], [3, 0, 0]))
    starts = list(product(range(0, 3 * rows - 20, 10), range(1, rows)))
    for i, (x, aisle) in enumerate(draft.rng.sample(starts, min(len(starts), draft.scaled(200)))):
        add_walker(draft, f"w{i}", x - half, 3 * aisle - half, [3, None, 0])


def churn(draft: Draft) -> None:
    """200 fast projectiles spawned and 200 despawned every tick, among 3,000 bodies."""
    rng = draft.rng
    draft.world["default_radius"] = 0.1
    half, spots = cells(draft.scaled(3000), 3)
    add_ground(draft, half, wall=4)
    for i, (x, z) in enumerate(spots):
        if rng.random() < 0.5:
            add_wanderer(draft, f"w{i}", x, z)
        else:
            rotation = turn(draft.angle())
            draft.add(f"crate{i}", cuboid(0.5, 0.5, 0.5), [x, 0.5, z], density=200, rotation=rotation)

    # Projectiles are fired from above head height at 30 m/s, miss each other, and live 12 ticks.
    for tick, i in product(range(1, TICKS + 1), range(draft.scaled(200))):
        yaw, dip = draft.angle(), rng.uniform(0.2, 0.6)
        position = [rng.uniform(1 - half, half - 1), 2.2, rng.uniform(1 - half, half - 1)]
        velocity = [30 * cos(dip) * sin(yaw), -30 * sin(dip), 30 * cos(dip) * cos(yaw)]
        projectile = {"id": f"s{tick}_{i}", "position": position, "velocity": velocity, "group": 2, "mask": 1}
        draft.act(tick, "spawn", entity=projectile)
        if tick > 12:
            draft.act(tick, "despawn", id=f"s{tick - 12}_{i}")


MAKERS: dict[str, Callable[[Draft], None]] = {
    maker.__name__: maker for maker in (pyramid, pile, crowd, trails, idle, churn, terrain, ragdolls, rays)
}


def rounded(value: object, digits: int = 3) -> object:
    """Millimetres keep the files small. Rotations keep more digits, to stay of unit length."""
    if isinstance(value, dict):
        return {key: rounded(item, 6 if key == "rotation" else digits) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item, digits) for item in value]
    return round(value, digits) + 0.0 if isinstance(value, float) else value  # adding 0.0 turns -0.0 into 0.0


def make(name: str, scale: float, seed: int) -> Json:
    """The scene of this name. `scale` multiplies each population and keeps its density."""
    draft = Draft(Random(f"{name} {seed}"), scale)
    MAKERS[name](draft)
    return finish(draft)


def statistic(name: str) -> str:
    """Which of its tick times stands for a scene. Most of the mean of `idle` is from before it sleeps."""
    return "p50" if name == "idle" else "mean"


def finish(draft: Draft) -> Json:
    return {
        "version": 1,
        "world": draft.world,
        "ticks": draft.ticks,
        "entities": rounded(draft.entities),
        "actions": rounded(sorted(draft.actions, key=itemgetter("tick"))),
    }


def with_far_prisms(scene: Json, times: int) -> Json:
    """`trails` with `times` the prisms. The copies lie in a row along z, a kilometre clear of each other."""
    depths = [entity["position"][2] for entity in scene["entities"]]
    repeat = grid([1, TRAIL_HEIGHTS, times], [0, TRAIL_HEIGHT_STEP, ceil(max(depths) - min(depths)) + 1000])
    entities = [entity | {"repeat": repeat} if "repeat" in entity else entity for entity in scene["entities"]]
    return scene | {"entities": entities}


def with_level_of_detail(scene: Json, radius: float) -> Json:
    """`trails` with its prisms cullable, and each skimmer a focus."""
    entities = [
        entity | {"cullable" if "sensor" in entity else "focus": True} for entity in scene["entities"]
    ]
    return scene | {"world": scene["world"] | {"lod_radius": radius}, "entities": entities}


def write(scene: Json, path: Path) -> Path:
    """Save a scene, with a line for each entity and action."""
    text = json.dumps(scene, separators=(",", ":")).replace("},{", "},\n{")
    path.write_text(text + "\n", encoding="utf-8")
    return path
