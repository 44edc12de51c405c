"""The ragdoll scene, and the doll: 1.8 m tall and 79 kg, facing +Z with its arms held out."""

from dataclasses import dataclass
from itertools import islice, product
from math import ceil, cos, sin, tau

from draft import Draft, Json, add_ground, capsule, cells, cuboid
from vectors import IDENTITY, Point, Rotation, compose, cross, plus, rotate, turn

LAYERS = 3
PITCH = 2.1  # metres between dolls; no part is farther than 1 m from the pelvis


@dataclass(frozen=True)
class Joint:
    """A hinge, or with a swing limit a ball. Angles are in radians."""

    parent: str
    anchor: Point
    axis: Point
    limits: tuple[float, float]
    swing_limit: float | None = None


@dataclass(frozen=True)
class Part:
    name: str
    shape: Json
    centre: Point
    joint: Joint | None = None
    rotation: Rotation = IDENTITY


def limbs(name: str, side: int) -> list[Part]:
    """An arm and a leg. Elbows bend forwards, and knees backwards."""
    arm, thigh, level = f"{name}_arm", f"{name}_thigh", turn(0, 0, tau / 4)
    shoulder = Joint("chest", (side * 0.2, 0.46, 0), (side, 0, 0), (-0.8, 0.8), swing_limit=1.4)
    elbow = Joint(arm, (side * 0.5, 0.46, 0), (0, -side, 0), (0, 2.4))
    hip = Joint("pelvis", (side * 0.09, -0.09, 0), (0, -1, 0), (-0.5, 0.5), swing_limit=1)
    knee = Joint(thigh, (side * 0.09, -0.53, 0), (1, 0, 0), (0, 2.3))
    return [
        Part(arm, capsule(0.1, 0.05), (side * 0.35, 0.46, 0), shoulder, level),
        Part(f"{name}_forearm", capsule(0.13, 0.045), (side * 0.67, 0.46, 0), elbow, level),
        Part(thigh, capsule(0.14, 0.075), (side * 0.09, -0.31, 0), hip),
        Part(f"{name}_shin", capsule(0.17, 0.055), (side * 0.09, -0.75, 0), knee),
    ]


WAIST = Joint("pelvis", (0, 0.1, 0), (0, 1, 0), (-0.5, 0.5), swing_limit=0.5)
NECK = Joint("chest", (0, 0.54, 0), (0, 1, 0), (-1, 1), swing_limit=0.7)
DOLL = [
    Part("pelvis", cuboid(0.16, 0.09, 0.1), (0, 0, 0)),
    Part("chest", cuboid(0.18, 0.2, 0.11), (0, 0.32, 0), WAIST),
    Part("head", capsule(0.03, 0.1), (0, 0.68, 0), NECK),
    *limbs("left", 1),
    *limbs("right", -1),
]


def add_doll(draft: Draft, name: str, place: Point) -> None:
    """A doll at any attitude, thrown sideways at up to 5 m/s and spinning as one."""
    rng = draft.rng
    attitude = turn(draft.angle(), draft.angle(), draft.angle())
    heading, speed = draft.angle(), rng.uniform(0, 5)
    throw = (speed * cos(heading), 0, speed * sin(heading))
    spin = (rng.uniform(-3, 3), rng.uniform(-3, 3), rng.uniform(-3, 3))
    for part in DOLL:
        own, offset = f"{name}_{part.name}", rotate(attitude, part.centre)
        motion = {"velocity": plus(throw, cross(spin, offset)), "angular_velocity": spin}
        draft.add(own, part.shape, plus(place, offset), rotation=compose(attitude, part.rotation), **motion)
        if joint := part.joint:
            kind: Json = (
                {"type": "ball", "swing_limit": joint.swing_limit} if joint.swing_limit else {"type": "hinge"}
            )
            frame = {
                "anchor": plus(place, rotate(attitude, joint.anchor)),
                "axis": rotate(attitude, joint.axis),
            }
            draft.act(
                1,
                "add_joint",
                name=own,
                a=f"{name}_{joint.parent}",
                b=own,
                limits=joint.limits,
                **kind,
                **frame,
            )


def ragdolls(draft: Draft) -> None:
    """500 ragdolls of 11 bodies, thrown onto a floor and each other, sleep off."""
    draft.world["sleep"] = False
    count = draft.scaled(500)
    half, spots = cells(ceil(count / LAYERS), PITCH)
    add_ground(draft, half + 2, wall=10)
    for i, (layer, (x, z)) in enumerate(islice(product(range(LAYERS), spots), count)):
        add_doll(draft, f"d{i}", (x, 1.2 + PITCH * layer, z))
