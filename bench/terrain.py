"""The scenes on a heightfield: the crowd among buildings, and rays into that."""

from collections.abc import Callable
from itertools import product
from math import ceil, cos, hypot, sin, sqrt, tau

from draft import Draft, Json, add_crowd_member, add_walls, cells, grid
from vectors import turn

Outline = list[tuple[float, float]]

CELL = 1.5  # metres between the heightfield's samples
RELIEF = 3  # metres; the ground stays within this of y = 0
BUILDING_CORE = 3  # metres; each building fills a circle of this radius
BUILDING_LOT = 7  # metres; nothing else starts within this of a building's middle
CELLS_IN_A_LOT = 45  # of the crowd's, with some to spare
STOREYS = 4
STOREY_HEIGHT = 3.5  # metres


def add_heightfield(draft: Draft, half: float) -> Json:
    """Hills, knolls and bumps, with a mean slope of about 8 degrees."""
    waves = [(2.2, 90), (0.65, 31), (0.15, 9)]  # amplitude and wavelength, in metres
    phases = [(draft.angle(), draft.angle(), draft.angle()) for _ in waves]

    def height(x: float, z: float) -> float:
        total = 0.0
        for (amplitude, length), (yaw, first, second) in zip(waves, phases, strict=True):
            along, across = x * cos(yaw) + z * sin(yaw), z * cos(yaw) - x * sin(yaw)
            total += amplitude * sin(first + tau * along / length) * sin(second + tau * across / length)
        return total

    side = ceil((half + 1) / CELL)
    places = [CELL * i for i in range(-side, side + 1)]
    shape = {
        "type": "heightfield",
        "cell": [CELL, CELL],
        "heights": [[height(x, z) for x in places] for z in places],
    }
    draft.add("floor", shape, [places[0], 0, places[0]], body="static")
    return draft.entities[-1]


def height_at(floor: Json, x: float, z: float) -> float:
    """The height of a heightfield's triangles. Each cell is cut from its +x corner to its +z corner."""
    (left, base, back), (dx, dz) = floor["position"], floor["shape"]["cell"]
    (column, u), (row, v) = divmod((x - left) / dx, 1), divmod((z - back) / dz, 1)
    near, far = (floor["shape"]["heights"][int(row) + i][int(column) :][:2] for i in (0, 1))
    if u + v <= 1:
        return float(base + near[0] + u * (near[1] - near[0]) + v * (far[0] - near[0]))
    return float(base + far[1] + (1 - u) * (far[0] - far[1]) + (1 - v) * (near[1] - far[1]))


def outline(corners: int, radius: Callable[[float], float]) -> Outline:
    angles = (tau * i / corners for i in range(corners))
    return [(radius(angle) * sin(angle), radius(angle) * cos(angle)) for angle in angles]


def building(plan: Outline) -> Json:
    """Walls that rise from under the ground and step back at each storey, under a pointed roof."""
    rings = [
        (1 - 0.04 * storey, (storey + top) * STOREY_HEIGHT - RELIEF - 0.5)
        for storey, top in product(range(STOREYS), (0, 1))
    ]
    vertices = [(x * scale, y, z * scale) for scale, y in rings for x, z in plan]
    apex, corners = len(vertices), len(plan)
    vertices.append((0, rings[-1][1] + 2, 0))
    triangles = []
    for ring, corner in product(range(0, apex, corners), range(corners)):
        a, b = ring + corner, ring + (corner + 1) % corners
        if ring + corners < apex:
            triangles += [(a, b, b + corners), (a, b + corners, a + corners)]
        else:
            triangles.append((a, b, apex))
    return {"type": "mesh", "vertices": vertices, "triangles": triangles}


def add_buildings(draft: Draft, half: float, blocks: int) -> list[float]:
    """Four meshes of 360 or 480 triangles in each square block. Returns where they stand along x, and z."""
    plans = {
        "tower": outline(32, lambda _: 4.5),
        "hall": outline(24, lambda angle: 3.9 / max(abs(cos(angle)), abs(sin(angle)))),
        "fort": outline(24, lambda angle: 4.6 + 0.9 * cos(6 * angle)),
        "keep": outline(32, lambda angle: 5.5 if cos(4 * angle) > 0.5 else 3.8),
    }
    pitch = half / blocks
    places = [(i + 0.5) * pitch - half for i in range(2 * blocks)]
    repeat = grid([blocks, 1, blocks], [2 * pitch, 0, 2 * pitch])
    for (name, plan), (x, z) in zip(plans.items(), product(places[:2], repeat=2), strict=True):
        draft.add(name, building(plan), [x, 0, z], body="static", rotation=turn(draft.angle()), repeat=repeat)
    return places


def add_town(draft: Draft) -> float:
    """Returns its half width."""
    count, blocks = draft.scaled(14000), max(1, round(5 * sqrt(draft.scale)))
    half, spots = cells(count + 4 * blocks**2 * CELLS_IN_A_LOT, 2)
    floor = add_heightfield(draft, half)
    add_walls(draft, half, -RELIEF - 1, RELIEF + 3)
    places = add_buildings(draft, half, blocks)

    def from_buildings(value: float) -> float:
        return min(abs(value - place) for place in places)

    free = [(x, z) for x, z in spots if hypot(from_buildings(x), from_buildings(z)) > BUILDING_LOT]
    for i, (x, z) in enumerate(draft.rng.sample(free, count)):
        add_crowd_member(draft, i, x, z, height_at(floor, x, z))
    return half


def terrain(draft: Draft) -> None:
    """The crowd on a rolling heightfield, among 100 mesh buildings."""
    add_town(draft)


def rays(draft: Draft) -> None:
    """100,000 rays a tick into terrain, for 15 ticks: half from above, half nearly level."""
    draft.ticks = 15
    half = add_town(draft)

    def volley(tick: int, name: str, y: float, counts: tuple[int, int], **keys: object) -> None:
        """Rays from a level grid that covers the town."""
        nx, nz = (max(1, round(count * sqrt(draft.scale))) for count in counts)
        dx, dz = 2 * half / nx, 2 * half / nz
        origin = [draft.rng.uniform(0.1, 0.9) * dx - half, y, draft.rng.uniform(0.1, 0.9) * dz - half]
        repeat, seed = grid([nx, 1, nz], [dx, 0, dz]), draft.rng.getrandbits(32)
        draft.act(tick, "raycasts", name=name, origin=origin, repeat=repeat, seed=seed, **keys)

    for tick in range(1, draft.ticks + 1):
        volley(tick, "down", 20, (250, 200), direction=[0, -1, 0], spread=0.3, max_distance=40)
        # Shots start just above the highest ground, and on average dip to the crowd's heads after 50 m.
        for yaw in [draft.angle() for _ in range(4)]:
            aim = [sin(yaw), -0.03, cos(yaw)]
            volley(tick, "level", RELIEF + 0.2, (125, 100), direction=aim, spread=0.05, max_distance=200)
