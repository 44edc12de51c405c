"""The audits must fail when a safeguard is taken away. If they did not, their passing would prove nothing."""

import contextlib
import random

import mishaps
from auditor import check_books
from local_cluster import BUILD
from rig import FAULTY, LONG_LEASE, NodeError, carousel

ATTEMPTS = 10


def wreck(rig, mishap, chance, attempts):
    """Return the breaches that `tactus cluster audit` finds. A wrecked world may well end its nodes."""
    for _ in range(attempts):
        with contextlib.suppress(NodeError):
            rig.run(20)
            mishap(rig, chance)
            rig.run(6)
        if breaches := rig.cluster.ask("audit")["breaches"]:
            return breaches
    return []


def expect_both_audits_to_fail(safeguard, mishap, worlds=1, **settings):
    chance = random.Random(7)
    for _ in range(worlds):
        with carousel(without=safeguard, checkpoint_ticks=60, **settings) as rig:
            if breaches := wreck(rig, mishap, chance, ATTEMPTS // worlds):
                findings, _ = check_books(rig)
                assert findings, "the game's books and the witnesses noticed nothing"
                print(breaches[0], findings[0], sep="\n")
                return
    raise AssertionError("tactus cluster audit noticed nothing")


def test_the_audits_fail_without_the_token_check():
    """Each attempt needs a new world: a thawed node renews its successor's lease, and never stands by."""
    expect_both_audits_to_fail("token", mishaps.freeze_node, worlds=ATTEMPTS)


def test_the_audits_fail_without_the_replay():
    expect_both_audits_to_fail("replay", mishaps.kill_node)


def test_the_audits_fail_if_an_error_is_not_a_crash():
    """With no standby, each node keeps its region, and its memory of the ticks that Redis has lost."""
    expect_both_audits_to_fail("crash", mishaps.cut_redis_file, nodes=3, lease=LONG_LEASE)


def test_the_product_has_no_kill_points():
    for word in (b"TACTUS_KILL_AT", b"TACTUS_WITHOUT"):
        assert word in FAULTY.read_bytes() and word not in (BUILD / "tactus").read_bytes()
