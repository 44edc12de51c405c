"""How far a scene's joints have come apart, and gone past their limits, judged from poses alone."""

from math import atan2, dist, hypot, pi, remainder

from draft import Json
from vectors import IDENTITY, Point, Rotation, compose, cross, dot, inverse, plus, rotate


def turned(start: Json, end: Json) -> Rotation:
    return compose(end["rotation"], inverse(start.get("rotation", IDENTITY)))


def carried(point: Point, start: Json, end: Json) -> Point:
    """Where a point that is fixed in a body has got to."""
    return plus(end["position"], rotate(turned(start, end), plus(point, start["position"], -1)))


def angle_past_limits(joint: Json, b_against_a: Rotation) -> float:
    """In radians. A hinge may not swing at all."""
    axis, vector, w = joint["axis"], b_against_a[:3], b_against_a[3]
    along, across = dot(vector, axis) / hypot(*axis), hypot(*cross(vector, axis)) / hypot(*axis)
    twist, swing = 2 * atan2(along, w), 2 * atan2(across, hypot(along, w))
    low, high = joint["limits"]
    from_middle = abs(remainder(twist - (low + high) / 2, 2 * pi))
    return float(max(0, from_middle - (high - low) / 2, swing - joint.get("swing_limit", 0)))


def worst_joint_errors(scene: Json, poses: dict[str, Json]) -> tuple[float, float]:
    """The widest gap in metres and the greatest angle past a limit, of joints added at the start."""
    starts = {entity["id"]: entity for entity in scene["entities"]}
    gap = angle = 0.0
    for joint in (action for action in scene["actions"] if action["op"] == "add_joint"):
        a, b = ((starts[joint[end]], poses[joint[end]]) for end in "ab")
        gap = max(gap, dist(carried(joint["anchor"], *a), carried(joint["anchor"], *b)))
        angle = max(angle, angle_past_limits(joint, compose(inverse(turned(*a)), turned(*b))))
    return gap, angle
