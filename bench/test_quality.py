"""The quality figures mean what they say, and a missed bound is reported."""

import unittest
from dataclasses import replace

from draft import Json, cuboid, grid
from joint_errors import worst_joint_errors
from quality import Answer, Quality, Rays, checks, measure, total_rays
from report import Report
from vectors import IDENTITY, Point, Rotation, compose, plus, rotate, turn

SCENE: Json = {
    "world": {"step_rate": 60},
    "entities": [
        {"id": "floor", "body": "static", "shape": cuboid(11, 1, 11), "position": [0, -1, 0]},
        {"id": "box", "position": [0, 0.5, 0], "repeat": grid([1, 2, 1], [0, 1, 0])},
    ],
    "actions": [],
}
# Flat at y = 1, but for one sample 2 m higher at (10, 10). A building stands at (-10, 0).
HILL: Json = SCENE | {
    "entities": [
        {
            "id": "floor",
            "body": "static",
            "position": [-20, 1, -20],
            "shape": {
                "type": "heightfield",
                "cell": [10, 10],
                "heights": [[2 * (row == column == 3) for column in range(5)] for row in range(5)],
            },
        },
        {"id": "hall", "body": "static", "position": [-10, 0, 0], "shape": {"type": "mesh"}},
        {"id": "walker", "position": [0, 2, 0]},
    ]
}
GOOD_PYRAMID = Quality(lost=0, top_sag=0.05, top_drift=0.01, mean_height=8, mean_speed=0, starts=1000)


def failures(
    quality: Quality, scale: float = 1, scene: str = "pyramid", jolt: Quality = GOOD_PYRAMID
) -> list[str]:
    report = Report([], scale, echo=None)
    for check in checks(scene, quality, jolt):
        report.add_check(scene, check)
    return report.failures


def measure_moves(scene: Json, before: list[Point], after: list[Point]) -> Quality:
    old, new = ([{"position": place} for place in places] for places in (before, after))
    return measure(scene, Answer(old, new, starts=0))


def joint_errors(bend: Rotation, slip: Point = (0, 0, 0), **keys: object) -> tuple[float, float]:
    """Bends and slips `b` at a joint about Y, limited to -0.2 to 1, then moves the two as one."""
    anchor: Point = (1, 2, 0)
    a: Json = {"id": "a", "position": (0, 2, 0), "rotation": turn(1, 2, 3)}
    b: Json = {"id": "b", "position": (2, 2, 0), "rotation": turn(3, 1, 2)}
    joint = {"op": "add_joint", "a": "a", "b": "b", "anchor": anchor, "axis": (0, 2, 0), "limits": (-0.2, 1)}
    bent = {
        "position": plus(plus(anchor, slip), rotate(bend, (1, 0, 0))),
        "rotation": compose(bend, b["rotation"]),
    }
    both = turn(2, -1, 0.5)
    poses: dict[str, Json] = {
        name: {
            "position": plus(rotate(both, pose["position"]), (5, 6, 7)),
            "rotation": compose(both, pose["rotation"]),
        }
        for name, pose in {"a": a, "b": bent}.items()
    }
    gap, angle = worst_joint_errors({"entities": [a, b], "actions": [joint | keys]}, poses)
    return round(gap, 6), round(angle, 6)


class Figures(unittest.TestCase):
    def test_sag_and_drift_are_of_the_top_and_speed_is_of_the_last_tick(self) -> None:
        before: list[Point] = [(0.9, 0.5, 0), (0.3, 1.3, 0.4)]
        after: list[Point] = [(1, 0.5, 0), (0.3, 1.3, 0.4)]
        quality = measure_moves(SCENE, before, after)
        self.assertEqual(quality.lost, 0)
        self.assertAlmostEqual(quality.top_sag, 0.2)
        self.assertAlmostEqual(quality.top_drift, 0.5)
        self.assertAlmostEqual(quality.mean_height, 0.9)
        self.assertAlmostEqual(quality.mean_speed, 3)

    def test_a_body_under_the_floor_or_past_its_edge_is_lost(self) -> None:
        for place in (0, -0.1, 0), (10.5, 0.5, 0), (0, 0.5, -10.5):
            after: list[Point] = [place, (0, 1.5, 0)]
            quality = measure_moves(SCENE, after, after)
            self.assertEqual((quality.lost, quality.mean_height), (1, 1.5))

    def test_height_on_a_heightfield_is_above_the_triangle_underfoot(self) -> None:
        for x, z, ground in (2, 3, 1), (8, 7, 2), (10, 10, 3), (12, 13, 2), (18, 17, 1):
            after: list[Point] = [(x, ground + 0.9, z)]
            quality = measure_moves(HILL, after, after)
            self.assertAlmostEqual(quality.mean_height, 0.9)
            self.assertAlmostEqual(quality.least_height, 0.9)

    def test_a_body_in_a_hill_or_a_building_or_off_the_heightfield_is_lost(self) -> None:
        for place in (10, 2.9, 10), (-9, 2, 1), (25, 2, 0), (0, 2, -25):
            self.assertEqual(measure_moves(HILL, [place], [place]).lost, 1)

    def test_a_joint_within_its_limits_has_no_error(self) -> None:
        self.assertEqual(joint_errors(turn(0.9)), (0, 0))
        self.assertEqual(joint_errors(compose(turn(0, 0.4), turn(0.9)), swing_limit=0.5), (0, 0))

    def test_a_joint_s_gap_is_between_its_two_anchors(self) -> None:
        self.assertEqual(joint_errors(IDENTITY, slip=(0.03, 0, 0.04)), (0.05, 0))

    def test_twist_past_either_limit_and_swing_past_the_cone_count(self) -> None:
        self.assertEqual(joint_errors(turn(1.3)), (0, 0.3))
        self.assertEqual(joint_errors(turn(-0.3)), (0, 0.1))
        self.assertEqual(joint_errors(turn(0, 0.2)), (0, 0.2))
        self.assertEqual(joint_errors(compose(turn(0, 0.7), turn(0.9)), swing_limit=0.5), (0, 0.2))

    def test_rays_are_totalled_by_name_and_distances_weighed_by_hits(self) -> None:
        volleys = [("down", 3, 10), ("level", 0, None), ("down", 1, 2)]
        answers: list[Json] = [
            {"name": name, "hit_count": hits, "mean_distance": mean} for name, hits, mean in volleys
        ]
        self.assertEqual(total_rays(answers), {"down": Rays(4, 8), "level": Rays(0, 0)})


class Bounds(unittest.TestCase):
    def test_a_good_answer_passes(self) -> None:
        self.assertEqual(failures(GOOD_PYRAMID), [])

    def test_each_missed_bound_is_named(self) -> None:
        self.assertEqual(
            failures(replace(GOOD_PYRAMID, top_sag=0.07, starts=900)),
            [
                "pyramid: top sag, cm is 7, not at most 6",
                "pyramid: starts / Jolt's is 0.9, not at least 0.95",
            ],
        )

    def test_at_other_scales_only_lost_bodies_fail(self) -> None:
        bad = replace(GOOD_PYRAMID, top_sag=0.07, lost=1)
        self.assertEqual(failures(bad, scale=0.1), ["pyramid: bodies lost is 1, not at most 0"])

    def test_one_sunken_walker_fails(self) -> None:
        good = replace(GOOD_PYRAMID, mean_height=0.91, least_height=0.89)
        self.assertEqual(
            failures(replace(good, least_height=0.8), scene="terrain", jolt=good),
            ["terrain: least height, m is 0.8, not at least 0.85"],
        )

    def test_a_joint_fails_if_its_gap_shows_and_is_wider_than_jolt_s(self) -> None:
        def verdict(gap: float, jolt_gap: float) -> list[str]:
            own, jolt = (replace(GOOD_PYRAMID, joint_gap=value) for value in (gap, jolt_gap))
            return failures(own, scene="ragdolls", jolt=jolt)

        self.assertEqual(verdict(0.015, 0.001), [])
        self.assertEqual(verdict(0.03, 0.04), [])
        self.assertEqual(verdict(0.05, 0.04), ["ragdolls: widest joint gap, cm is 5, not at most 4"])

    def test_rays_fail_if_they_miss_or_go_unanswered(self) -> None:
        jolt = replace(GOOD_PYRAMID, rays={"down": Rays(1000, 10)})
        self.assertEqual(
            failures(replace(jolt, rays={"down": Rays(990, 10)}), scene="rays", jolt=jolt),
            ["rays: down: hits / Jolt's is 0.99, not 0.995 to 1.005"],
        )
        self.assertEqual(len(failures(GOOD_PYRAMID, scene="rays", jolt=jolt)), 2)
