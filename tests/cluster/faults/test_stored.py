"""Worlds that earlier releases stored must open whole.

Each stored/*.redis is a list of Redis commands. To add one for this release, run this file with its name.
"""

import subprocess
import sys
from pathlib import Path

from local_cluster import holders_unless_failed, local_cluster, wait_for

STORED = Path(__file__).parent / "stored"
SERVE = (STORED / "scene.json", "--regions", "2x1", "--region-size", "100")


def start_nodes(cluster):
    cluster.start_node()
    cluster.start_node()
    return wait_for("the nodes", lambda: holders_unless_failed(cluster))


def summary(cluster):
    verdict = cluster.ask("audit")
    assert verdict["ok"], verdict
    return [verdict[name] for name in ("entities", "in_transit", "mail_waiting", "open_contacts")]


def open_world(file):
    with local_cluster(*SERVE) as cluster, file.open() as commands:
        subprocess.run(cluster.redis.client_words(), stdin=commands, capture_output=True, check=True)
        cluster.redis.command("HSET", "tactus:{local}:world", "version", "an earlier one")
        assert summary(cluster) == [3, 1, 1, 1]
        start_nodes(cluster)
        wait_for("the letters", lambda: holders_unless_failed(cluster) and summary(cluster) == [2, 0, 0, 0])
        assert [region["entities"] for region in cluster.regions()] == [1, 1]


def test_a_stored_world_opens_with_its_handoff_its_command_and_its_contact():
    files = sorted(STORED.glob("*.redis"))
    assert files
    for file in files:
        open_world(file)


def dump(redis):
    for key in sorted(redis.command("KEYS", "*").split()):
        is_hash = redis.command("TYPE", key) == "hash"
        listing = redis.command("--no-raw", *(["HGETALL", key] if is_hash else ["LRANGE", key, "0", "-1"]))
        items = [line.split(") ", 1)[1] for line in listing.splitlines()]
        yield " ".join(["HSET" if is_hash else "RPUSH", key, *items]) + "\n"


def store_world(name):
    """The east stops first, so a despawn and the traveller are left in its inbox."""
    with local_cluster(*SERVE) as cluster:
        west, east = start_nodes(cluster)
        wait_for("the contact", lambda: summary(cluster) == [3, 0, 0, 1])
        assert east.stop() == 0
        wait_for("the handoff", lambda: summary(cluster) == [3, 1, 1, 1])
        assert west.stop() == 0
        (STORED / f"{name}.redis").write_text("".join(dump(cluster.redis)))


if __name__ == "__main__":
    store_world(sys.argv[1])
