"""Worlds that earlier releases stored must open whole.

Each file in stored/ is a list of Redis commands. To add one for this release, run this file with a name.
"""

import gzip
import subprocess
import sys
from pathlib import Path

from auditor import audit
from rig import LONG_LEASE, carousel

STORED = Path(__file__).parent / "stored"


def expect_unfinished_business(rig):
    verdict = rig.verdict()
    assert verdict["ok"] and verdict["mail_waiting"] > 0, verdict
    assert (verdict["entities"], verdict["in_transit"], verdict["open_contacts"]) == (3, 1, 2), verdict


def test_a_stored_world_opens_with_its_handoff_its_mail_and_its_contacts():
    files = sorted(STORED.glob("*.redis.gz"))
    assert files
    for file in files:
        with carousel(riders=0, nodes=0) as rig:
            commands = gzip.decompress(file.read_bytes())
            subprocess.run(rig.redis.client_words(), input=commands, capture_output=True, check=True)
            rig.redis.command("HSET", "tactus:{local}:world", "version", "an earlier one")
            expect_unfinished_business(rig)
            rig.top_up(3)
            rig.wait_for_rider(1, 3, -2)
            audit(rig, walkers=[1, 2, 3])


def dump(redis):
    ways = {"hash": ("HSET", "HGETALL"), "set": ("SADD", "SMEMBERS"), "list": ("RPUSH", "LRANGE", "0", "-1")}
    for key in sorted(redis.command("KEYS", "*").split()):
        write, read, *span = ways[redis.command("TYPE", key)]
        listing = redis.command("--no-raw", read, key, *span)
        yield " ".join([write, key, *(line.split(") ", 1)[1] for line in listing.splitlines())]) + "\n"


def store_world(name):
    """The middle region stops first, so mail and rider 3 are left in its inbox."""
    with carousel(riders=0, nodes=3, lease=LONG_LEASE) as rig:
        for region, number, x in ((0, 1, -6.25), (1, 2, -3.75), (0, 3, -12)):
            rig.tell(region, f"spawn {number} {x}")
        rig.run(6)
        west, middle, east = rig.holders()
        assert middle.stop() == 0 and east.stop() == 0
        rig.tell(0, "walk 3 -2")
        rig.wait("the handoff", lambda: rig.verdict()["in_transit"])
        assert west.stop() == 0
        expect_unfinished_business(rig)
        (STORED / f"{name}.redis.gz").write_bytes(gzip.compress("".join(dump(rig.redis)).encode(), mtime=0))


if __name__ == "__main__":
    store_world(sys.argv[1])
