"""C3: one start and one stop for a pair that touches while it crosses a border.

The border between regions 0 and 1 is at x = -5, and a rider is handed over a metre past it. These riders
touch within 3 m of each other. Rider 1 has the smaller id, so it keeps the pair.
"""

from auditor import audit
from rig import LONG_LEASE, carousel

WEST, EAST = -6.25, -3.75


def count(reports, name):
    return sum(report[name][0] for report in reports)


def expect_events(rig, starts, stops):
    rig.wait(
        "the events",
        lambda: all(count(rig.run(1), name) >= n for name, n in (("starts", starts), ("stops", stops))),
    )
    reports = rig.run(6)
    assert (count(reports, "starts"), count(reports, "stops")) == (starts, stops), reports
    return reports


def spawn_pair(rig, first, second):
    for number, x in ((1, first), (2, second)):
        rig.tell(int(x > -5), f"spawn {number} {x}")
        rig.wait_for_rider(int(x > -5), number, x)


def walk(rig, number, x):
    rig.tell(0, f"walk {number} {x}")
    rig.wait_for_rider(int(x > -5), number, x)


def test_a_touching_pair_crosses_in_each_order_and_back():
    with carousel(riders=0, nodes=3, lease=LONG_LEASE) as rig:
        spawn_pair(rig, WEST, WEST - 0.25)
        for order in ((1, 2), (2, 1)):
            for x in (EAST, WEST):
                for number in order:
                    walk(rig, number, x)
        expect_events(rig, starts=1, stops=0)
        walk(rig, 2, 0)
        assert sum(report["separated"] for report in expect_events(rig, starts=1, stops=1)) == 1
        assert audit(rig, walkers=[1, 2])["handoffs"] == 9


def test_a_despawn_in_transit_stops_the_pair_once():
    for traveller, victim in ((1, 1), (1, 2), (2, 1), (2, 2)):
        with carousel(riders=0, nodes=3, lease=LONG_LEASE) as rig:
            spawn_pair(rig, WEST, WEST - 0.25)
            expect_events(rig, starts=1, stops=0)
            destination = rig.holders()[1]
            destination.freeze()
            rig.tell(0, f"walk {traveller} {EAST}")
            rig.wait("the handoff", lambda: rig.cluster.regions()[0]["entities"] == 1)
            rig.tell(0, f"despawn {victim}")
            destination.thaw()
            assert sum(report["despawned"] for report in expect_events(rig, starts=1, stops=1)) == 1
            assert audit(rig, walkers=[3 - victim])["starts"] == 1


def test_a_pair_stays_open_while_either_node_is_dead():
    with carousel(riders=0, nodes=3) as rig:
        spawn_pair(rig, WEST, EAST)
        expect_events(rig, starts=1, stops=0)
        for dead in (1, 0):
            rig.holders()[dead].kill()
            rig.run(75, regions=[1 - dead])
            rig.top_up(3)
            expect_events(rig, starts=1, stops=0)
        walk(rig, 2, 0)
        expect_events(rig, starts=1, stops=1)
        assert audit(rig, walkers=[1, 2])["starts"] == 1
