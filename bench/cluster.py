"""Measure a cluster on loopback: what it adds to a tick, how soon it fails over, and what it asks of Redis.

The world is the `crowd` scene at 20 ticks a second, steered by wander.c. CPU times come from Linux's /proc.
"""

import argparse
import contextlib
import os
import re
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import scenes
from local_cluster import BUILD, Cluster, Node, holders_unless_failed, local_cluster, wait_for

TICK_RATE = 20
CROWD = 10_000
GAME = BUILD / "bench/wander.so"
WARM_UP_TICKS = 60

# Past this share of its one thread, Redis's queues would show in the commits' latency.
USABLE_SHARE_OF_REDIS = 0.7


@dataclass
class Load:
    """Means over the nodes. Redis's figures are for one node and one second."""

    tick_ms: float
    tick_rate: float
    kilobytes_in: float = 0
    kilobytes_out: float = 0
    redis_share: float = 0
    handoffs: float = 0


def write_crowd(folder: Path, scale: float) -> Path:
    scene = scenes.make("crowd", scale, seed=1)
    for entity in scene["entities"]:
        if entity.pop("drive", None):
            entity["tag"] = 1
        if entity["id"].startswith(("floor", "wall")):
            entity["scenery"] = True
    scene |= {"world": {"tick_rate": TICK_RATE, "step_rate": 60}, "actions": []}
    return scenes.write(scene, folder / f"crowd-{scale}.json")


def cpu_seconds(node: Node) -> float:
    """Of all its threads."""
    fields = Path(f"/proc/{node.child.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def tick_of(node: Node) -> int:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{wait_for('a URL', node.url)}metrics", timeout=10) as page:
        return int(re.findall(r"^tactus_tick (\d+)", page.read().decode(), re.MULTILINE)[0])


def warm_up(nodes: Sequence[Node]) -> None:
    wait_for("the warm-up", lambda: min(map(tick_of, nodes)) >= WARM_UP_TICKS, pause=0.25)


def measure_ticks(nodes: Sequence[Node], seconds: float) -> Load:
    """The seconds are the world's, so that a slow machine measures the same stretch of the crowd's walk."""
    started = time.monotonic()
    before = [(cpu_seconds(node), tick_of(node)) for node in nodes]
    goal = min(tick for _, tick in before) + seconds * TICK_RATE
    time.sleep(seconds)
    wait_for("the ticks", lambda: min(map(tick_of, nodes)) >= goal, seconds=20 * seconds, pause=0.25)
    took = time.monotonic() - started
    spent = [
        (cpu_seconds(node) - cpu, tick_of(node) - tick)
        for node, (cpu, tick) in zip(nodes, before, strict=True)
    ]
    return Load(mean(1000 * cpu / ticks for cpu, ticks in spent), mean(ticks / took for _, ticks in spent))


def read_redis(cluster: Cluster) -> list[float]:
    info = dict(re.findall(r"^(\w+):([\d.]+)", cluster.redis.command("INFO"), re.MULTILINE))
    return [
        float(info["total_net_input_bytes"]) / 1000,
        float(info["total_net_output_bytes"]) / 1000,
        float(info["used_cpu_sys_main_thread"]) + float(info["used_cpu_user_main_thread"]),
        float(cluster.redis.command("HGET", "tactus:{local}:world", "handoffs") or 0),
    ]


def measure_cluster(cluster: Cluster, seconds: float) -> Load:
    """Redis's figures are scaled to the full tick rate, in case the machine cannot keep it."""
    nodes = cluster.running_nodes()
    started = time.monotonic()
    before = read_redis(cluster)
    load = measure_ticks(nodes, seconds)
    node_seconds = len(nodes) * (time.monotonic() - started) * load.tick_rate / TICK_RATE
    rates = [(new - old) / node_seconds for old, new in zip(before, read_redis(cluster), strict=True)]
    return Load(load.tick_ms, load.tick_rate, *rates)


@contextlib.contextmanager
def crowd_cluster(scene: Path, columns: int, rows: int, size: float) -> Iterator[Cluster]:
    grid = ["--regions", f"{columns}x{rows}", "--region-size", f"{size:.0f}"]
    with local_cluster(scene, "--game", GAME, *grid) as cluster:
        for _ in range(columns * rows):
            cluster.start_node()
        warm_up(wait_for("the nodes", lambda: holders_unless_failed(cluster), pause=0.25))
        yield cluster
        if not (verdict := cluster.ask("audit"))["ok"]:
            raise SystemExit(f"The audit failed: {verdict}")


def measure_alone(scene: Path, count: int, seconds: float) -> Load:
    """As many lone nodes at once as the cluster has, so that they share the processor's caches alike."""
    nodes = []
    try:
        for number in range(count):
            words = [str(BUILD / "tactus"), "serve", str(scene), "--game", str(GAME), "--port", "0"]
            nodes.append(Node(words, scene.with_name(f"alone-{number}.log")))
        warm_up(nodes)
        return measure_ticks(nodes, seconds)
    finally:
        for node in nodes:
            node.kill()


def time_failover(cluster: Cluster, share: float) -> tuple[float, int]:
    """Kill a node so far between checkpoints. Return the seconds to the next tick, and the ticks replayed."""
    standby = cluster.start_node()
    wait_for("the standby", standby.url)
    victim = wait_for("the holders", cluster.holders)[0]

    def checkpoint_after(tick: int) -> int:
        return wait_for(
            "a checkpoint", lambda: (now := int(cluster.regions()[0]["checkpoint"])) > tick and now
        )

    first = checkpoint_after(cluster.regions()[0]["checkpoint"])
    second = checkpoint_after(first)
    wait_for("the moment", lambda: int(cluster.regions()[0]["tick"]) >= second + share * (second - first))
    started = time.monotonic()
    victim.kill()
    last = cluster.regions()[0]

    def is_served() -> bool:
        region = cluster.regions()[0]
        return bool(region["holder"] == standby.url() and region["tick"] > last["tick"] + 1)

    wait_for("the failover", is_served)
    return time.monotonic() - started, last["tick"] - last["checkpoint"]


def study_nodes(folder: Path, seconds: float) -> None:
    print(f"Two nodes with {CROWD:,} walkers each: alone, and as the halves of one crowd.\n")
    alone = measure_alone(write_crowd(folder, 1), 2, seconds)
    with crowd_cluster(write_crowd(folder, 2), 2, 1, 1000) as cluster:
        load = measure_cluster(cluster, seconds)
        added = load.tick_ms / alone.tick_ms - 1
        print(f"- CPU time per tick: {alone.tick_ms:.2f} ms alone, {load.tick_ms:.2f} ms clustered")
        print(f"- Added: {added:+.0%} (under +25%: {'met' if added < 0.25 else 'MISSED'})")
        print(f"- Ticks a second: {alone.tick_rate:.1f} alone, {load.tick_rate:.1f} clustered")
        print(f"- A node's traffic: {load.kilobytes_in:,.0f} KB/s to Redis, {load.kilobytes_out:,.0f} back")
        print(f"- A node's share of Redis's thread: {load.redis_share:.1%}")
        print(f"- ESTIMATE: one Redis would serve {USABLE_SHARE_OF_REDIS / load.redis_share:.0f} such nodes")
        for share in (0.2, 0.95):
            took, length = time_failover(cluster, share)
            verdict = f"within 3 s: {'met' if took <= 3 else 'MISSED'}"
            print(f"- Served again after kill -9, with {length} ticks to replay: {took:.2f} s ({verdict})")


def study_traffic(folder: Path, seconds: float) -> None:
    scene = write_crowd(folder, 1)
    width = 2 * scenes.make("crowd", 1, seed=1)["entities"][0]["shape"]["half_extents"][0]
    print(f"\nOne crowd of {CROWD:,} walkers, {width:.0f} m wide. Each figure is for one node.\n")
    print(
        "| Regions | Ticks/s | CPU/tick | Handoffs/s | To Redis | From Redis | Redis CPU | ESTIMATE: nodes |"
    )
    print("|---|---|---|---|---|---|---|---|")
    alone = measure_alone(scene, 1, seconds)
    print(f"| no cluster | {alone.tick_rate:.1f} | {alone.tick_ms:.2f} ms | | | | | |")
    for columns, rows in ((1, 1), (2, 1), (2, 2), (3, 3)):
        with crowd_cluster(scene, columns, rows, width / columns) as cluster:
            load = measure_cluster(cluster, seconds)
        print(
            f"| {columns * rows} | {load.tick_rate:.1f} | {load.tick_ms:.2f} ms | {load.handoffs:.0f} "
            f"| {load.kilobytes_in:,.0f} KB/s | {load.kilobytes_out:,.0f} KB/s | {load.redis_share:.1%} "
            f"| {USABLE_SHARE_OF_REDIS / load.redis_share:.0f} |",
            flush=True,
        )


def main() -> None:
    studies = {"nodes": study_nodes, "traffic": study_traffic}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", nargs="+", choices=studies, default=list(studies))
    parser.add_argument(
        "--seconds", type=int, choices=(5, 10, 20, 60), default=10, help="of each measurement"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="tactus-bench-") as folder:
        for name in arguments.studies:
            studies[name](Path(folder), arguments.seconds)


if __name__ == "__main__":
    main()
