"""Targets are marked, the search for a capacity ends in the right place, and the chart is to scale."""

import unittest
from xml.etree import ElementTree

from chart import Timing, draw
from compare import add_speed
from growth import largest_within
from report import Report
from timing import Result, Run


def result(tick_ms: float, peak_mb: float = 10, spike: float = 1) -> Result:
    return Result(tick_ms, peak_mb, Run(b"", 0), spike)


class Targets(unittest.TestCase):
    def test_each_number_of_threads_is_marked_against_the_scene_s_targets(self) -> None:
        report = Report(["jolt"], scale=1, echo=None)
        one = {"tactus": result(1, peak_mb=5), "jolt": result(4)}
        two = {"tactus": result(0.8, peak_mb=7, spike=2.5), "jolt": result(2)}
        add_speed(report, "trails", {1: one, 2: two})
        (table,) = report.tables.values()
        columns = dict(zip(table.header, zip(*table.rows, strict=True), strict=True))
        self.assertEqual(
            columns["times as fast"], ("4.00 (at least 3.5: met)", "2.50 (at least 3.5: MISSED)")
        )
        self.assertEqual(columns["speed-up"], ("", "1.25"))
        self.assertEqual(columns["p99 / median"], ("1.00 (at most 2: met)", "2.50 (at most 2: MISSED)"))
        self.assertEqual(columns["MB / Jolt's"], ("0.50 (at most 0.6: met)", "0.70 (at most 0.6: MISSED)"))
        self.assertEqual(report.failures, [])


class Capacity(unittest.TestCase):
    def test_the_search_finds_the_last_size_within_the_budget(self) -> None:
        self.assertEqual(largest_within(100, lambda size: 3 * size, first=10), 33)
        self.assertEqual(largest_within(100, lambda size: size * size, first=2), 10)
        self.assertEqual(largest_within(100, lambda size: 90 + size, first=40), 10)
        self.assertEqual(largest_within(100, lambda size: 200 * size, first=10), 0)


class Chart(unittest.TestCase):
    def test_a_bar_is_as_long_as_its_ratio(self) -> None:
        chart = ElementTree.fromstring(draw([Timing("pile", 1, 2, 12, 0, 0), Timing("pile", 2, 2, 6, 0, 0)]))
        *_, one, two = (float(bar.attrib["width"]) for bar in chart.findall("{*}rect"))
        self.assertAlmostEqual(one / two, 2)
