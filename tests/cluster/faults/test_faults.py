"""C1 to C4 under faults, with real nodes and a real Redis. The choices are seeded, but not the timing."""

import random
import urllib.error
import urllib.request

import mishaps
from auditor import audit
from local_cluster import wait_for
from rig import LONG_LEASE, carousel

NEVER = 100000


def health_of(node):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            node.url() + "healthz"
        ) as page:
            return page.status, page.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode()


def test_riders_survive_killed_frozen_and_stopped_nodes():
    with carousel() as rig:
        rig.add_players(2)
        mishaps.inflict(rig, random.Random(1), mishaps.NODE_MISHAPS * 2)
        assert rig.cluster.ask("audit")["ok"]
        totals = audit(rig)
        assert totals["handoffs"] > 20 and totals["mail_applied"] > 100 and totals["despawned"] > 10
        assert all(player.connections > 1 for player in rig.players)


def test_a_node_may_die_at_each_named_point():
    with carousel() as rig:
        rig.add_players(1)
        chance = random.Random(2)
        for point in mishaps.KILL_POINTS:
            mishaps.kill_at(rig, chance, point)
        audit(rig)


def test_either_side_or_both_are_restored_from_before_a_handoff():
    with carousel(riders=0, checkpoint_ticks=NEVER) as rig:
        rig.tell(0, "spawn 1 -8")
        rig.wait_for_rider(0, 1, -8)
        for victims, region, x in (([0], 1, -2), ([0], 0, -8), ([0, 1], 1, -2)):
            rig.tell(0, f"walk 1 {x}")
            rig.wait_for_rider(region, 1, x)
            holders = rig.holders()
            for victim in victims:
                holders[victim].kill()
            rig.top_up(4)
            rig.run(6)
        assert all(row["checkpoint"] == 0 for row in rig.cluster.regions())
        assert audit(rig, walkers=[1])["handoffs"] == 3


def test_nothing_acknowledged_is_lost_when_redis_dies_or_stalls():
    with carousel() as rig:
        rig.add_players(2)
        mishaps.inflict(rig, random.Random(3), [mishaps.kill_redis, mishaps.freeze_redis, mishaps.kill_redis])
        audit(rig)


def test_the_world_pauses_and_says_so_while_redis_is_down():
    with carousel(nodes=3) as rig:
        rig.run(1)
        rig.redis.process.kill()
        for node in rig.cluster.nodes:
            rig.wait("ill health", lambda node=node: "Redis" in health_of(node)[1])
            assert health_of(node)[0] == 503
        rig.redis.start()
        rig.wait("good health", lambda: all(health_of(node)[0] == 200 for node in rig.cluster.nodes))
        rig.run(6)
        assert not rig.sightings.repeats


def test_a_node_that_is_stopped_while_redis_is_down_fails_unless_it_was_a_standby():
    with carousel(nodes=3, lease=LONG_LEASE) as rig:
        rig.run(1)
        holders = rig.holders()
        rig.redis.process.kill()
        for node in rig.cluster.nodes:
            assert node.stop() == (1 if node in holders else 0)
            assert ("could not leave its region" in node.output()) == (node in holders)


def test_a_cut_append_only_file_rewinds_the_world_whole():
    with carousel() as rig:
        rig.run(30)
        mishaps.inflict(rig, random.Random(4), [mishaps.cut_redis_file] * 2)
        audit(rig)


def test_mail_chases_a_rider_there_and_back():
    with carousel(riders=0, nodes=3, lease=LONG_LEASE) as rig:
        rig.tell(1, "spawn 1 -3")
        rig.wait_for_rider(1, 1, -3)
        for _ in range(10):
            for region, x in ((0, -7), (1, -3)):
                rig.tell(1, f"walk 1 {x}")
                rig.wait_for_rider(region, 1, x)
            if rig.cluster.ask("audit")["mail_forwarded"] > 1:
                break
        assert audit(rig, walkers=[1])["mail_forwarded"] > 1


def test_one_of_two_regions_gets_an_id_that_both_spawn():
    with carousel(riders=0, nodes=3, lease=LONG_LEASE) as rig:
        rig.tell(0, "spawn 7 -50")
        rig.tell(2, "spawn 7 50")
        rig.run(12)
        assert rig.rider(0, 7) and not rig.rider(2, 7)
        verdict = rig.cluster.ask("audit")
        assert verdict["ok"] and verdict["entities"] == 1 and verdict["claims_refused"] == 1


def test_the_world_waits_while_redis_is_out_of_memory():
    with carousel(nodes=3) as rig:
        rig.add_players(1)
        rig.redis.command("CONFIG", "SET", "maxmemory", "1")
        rig.wait("the message", lambda: all("out of memory" in node.output() for node in rig.cluster.nodes))
        assert rig.cluster.ask("status")
        rig.redis.command("CONFIG", "SET", "maxmemory", "0")
        rig.run(6)
        audit(rig)


def test_the_world_waits_for_a_missing_replica_and_logs_each_cause_in_turn():
    with carousel(nodes=3) as rig:
        for replicas, memory, cause in (("1", "0", "fewer replicas"), ("0", "1", "out of memory")):
            rig.redis.command("CONFIG", "SET", "min-replicas-to-write", replicas, "maxmemory", memory)
            rig.wait(cause, lambda cause=cause: all(cause in node.output() for node in rig.cluster.nodes))
        rig.redis.command("CONFIG", "SET", "maxmemory", "0")
        rig.run(6)
        assert rig.verdict()["ok"]


def test_a_game_that_reads_the_clock_is_refused_at_replay():
    with carousel(nodes=3, options="clock", checkpoint_ticks=NEVER, lease=LONG_LEASE) as rig:
        rig.run(3)
        rig.holders()[0].kill()
        rig.redis.command("HSET", "tactus:{local}:regions", "0:deadline", "0")
        successor = rig.start_node()
        wait_for("the refusal", lambda: not successor.is_running())
        assert successor.child.returncode == 1 and "tick 1 " in successor.output(), successor.output()


def test_such_a_game_survives_with_a_checkpoint_in_every_commit():
    with carousel(options="clock", checkpoint_ticks=1) as rig:
        mishaps.inflict(rig, random.Random(6), [mishaps.kill_node] * 2)
        audit(rig)
