"""The quality figures mean what they say, and a missed bound is reported."""

import unittest
from dataclasses import replace

from quality import Quality, checks, measure
from report import Report
from scenes import Json, Point, cuboid, grid

SCENE: Json = {
    "world": {"step_rate": 60},
    "entities": [
        {"id": "floor", "body": "static", "shape": cuboid(11, 1, 11), "position": [0, -1, 0]},
        {"id": "box", "position": [0, 0.5, 0], "repeat": grid([1, 2, 1], [0, 1, 0])},
    ],
}
GOOD_PYRAMID = Quality(lost=0, top_sag=0.05, top_drift=0.01, mean_height=8, mean_speed=0, starts=1000)


def failures(quality: Quality, scale: float = 1) -> list[str]:
    report = Report([], scale)
    for check in checks("pyramid", quality, jolt=GOOD_PYRAMID):
        report.add_check("pyramid", check)
    return report.failures


class Figures(unittest.TestCase):
    def test_sag_and_drift_are_of_the_top_and_speed_is_of_the_last_tick(self) -> None:
        before: list[Point] = [(0.9, 0.5, 0), (0.3, 1.3, 0.4)]
        after: list[Point] = [(1, 0.5, 0), (0.3, 1.3, 0.4)]
        quality = measure(SCENE, before, after, starts=2)
        self.assertEqual(quality.lost, 0)
        self.assertAlmostEqual(quality.top_sag, 0.2)
        self.assertAlmostEqual(quality.top_drift, 0.5)
        self.assertAlmostEqual(quality.mean_height, 0.9)
        self.assertAlmostEqual(quality.mean_speed, 3)

    def test_a_body_under_the_floor_or_past_its_edge_is_lost(self) -> None:
        for place in (0, -0.1, 0), (10.5, 0.5, 0), (0, 0.5, -10.5):
            after: list[Point] = [place, (0, 1.5, 0)]
            quality = measure(SCENE, after, after, starts=0)
            self.assertEqual((quality.lost, quality.mean_height), (1, 1.5))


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
