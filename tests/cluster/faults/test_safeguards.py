"""The audits must fail when a safeguard is taken away. If they did not, their passing would prove nothing."""

import contextlib
import random

import mishaps
from auditor import check_books
from local_cluster import BUILD
from rig import FAULTY, LONG_LEASE, NodeError, carousel

ATTEMPTS = 10


def wreck(rig, mishap):
    """Return the breaches that `tactus cluster audit` finds. A wrecked world may well end its nodes."""
    chance = random.Random(7)
    for _ in range(ATTEMPTS):
        with contextlib.suppress(NodeError):
            rig.run(20)
            mishap(rig, chance)
            rig.run(6)
        if breaches := rig.cluster.ask("audit")["breaches"]:
            return breaches
    return []


def expect_both_audits_to_fail(safeguard, mishap, **settings):
    with carousel(without=safeguard, checkpoint_ticks=60, **settings) as rig:
        breaches = wreck(rig, mishap)
        assert breaches, "tactus cluster audit noticed nothing"
        findings, _ = check_books(rig)
        assert findings, "the game's books and the witnesses noticed nothing"
        print(breaches[0], findings[0], sep="\n")


def test_the_audits_fail_without_the_token_check():
    expect_both_audits_to_fail("token", mishaps.freeze_node)


def test_the_audits_fail_without_the_replay():
    expect_both_audits_to_fail("replay", mishaps.kill_node)


def test_the_audits_fail_if_an_error_is_not_a_crash():
    """With no standby, each node keeps its region, and its memory of the ticks that Redis has lost."""
    expect_both_audits_to_fail("crash", mishaps.cut_redis_file, nodes=3, lease=LONG_LEASE)


def test_the_product_has_no_kill_points():
    for word in (b"TACTUS_KILL_AT", b"TACTUS_WITHOUT"):
        assert word in FAULTY.read_bytes() and word not in (BUILD / "tactus").read_bytes()
