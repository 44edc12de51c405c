"""Points and rotations. A rotation is a unit quaternion, (x, y, z, w)."""

from math import cos, sin

Point = tuple[float, float, float]
Rotation = tuple[float, float, float, float]

IDENTITY: Rotation = (0, 0, 0, 1)


def plus(a: Point, b: Point, times: float = 1) -> Point:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def turn(yaw: float, pitch: float = 0, roll: float = 0) -> Rotation:
    """The quaternion that rolls about Z, then pitches about X, then yaws about Y."""
    (sy, cy), (sp, cp), (sr, cr) = ((sin(angle / 2), cos(angle / 2)) for angle in (yaw, pitch, roll))
    return (
        cy * sp * cr + sy * cp * sr,
        sy * cp * cr - cy * sp * sr,
        cy * cp * sr - sy * sp * cr,
        cy * cp * cr + sy * sp * sr,
    )


def inverse(q: Rotation) -> Rotation:
    return -q[0], -q[1], -q[2], q[3]


def compose(second: Rotation, first: Rotation) -> Rotation:
    u, v = second[:3], first[:3]
    return *plus(plus(cross(u, v), v, second[3]), u, first[3]), second[3] * first[3] - dot(u, v)


def rotate(q: Rotation, point: Point) -> Point:
    return plus(point, cross(q[:3], plus(cross(q[:3], point), point, q[3])), 2)
