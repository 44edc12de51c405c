"""The faults. Each is over when its function returns, and has replaced any node that it ended."""

import os
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence

from rig import Rig

NODE_COUNT = 4

# Each with the most visits that a node may survive there.
KILL_POINTS = {
    "before_commit": 20,
    "before_reply": 20,
    "before_import": 6,
    "during_upload": 2,
    "during_replay": 1,
}

# Longer than a node waits for an answer, which is its lease but at least a second.
PAST_THE_TIMEOUT = 1.5

Mishap = Callable[[Rig, random.Random], None]


def kill_node(rig: Rig, chance: random.Random) -> None:
    chance.choice(rig.holders()).kill()
    rig.top_up(NODE_COUNT)


def kill_two_nodes(rig: Rig, chance: random.Random) -> None:
    for node in chance.sample(rig.holders(), 2):
        node.kill()
    rig.top_up(NODE_COUNT)


def stop_node(rig: Rig, chance: random.Random) -> None:
    assert chance.choice(rig.holders()).stop() == 0
    rig.top_up(NODE_COUNT)


def freeze_node(rig: Rig, chance: random.Random) -> None:
    """It wakes only when another node has its region."""
    node = chance.choice(rig.holders())
    node.freeze()
    rig.wait("a takeover", lambda: node not in (rig.cluster.holders() or [node]))
    time.sleep(chance.uniform(0, 0.2))
    node.thaw()


def dies_at(rig: Rig, chance: random.Random, point: str) -> bool:
    """A node that will die at the point is left as the only one to take a killed node's region."""
    holders = rig.holders()
    for node in [chance.choice(holders), *(n for n in rig.cluster.running_nodes() if n not in holders)]:
        node.kill()
    doomed = rig.start_node(
        environment={"TACTUS_KILL_AT": f"{point}:{chance.randint(1, KILL_POINTS[point])}"}
    )

    def had_nothing_to_replay() -> bool:
        reports = list(rig.sightings.reports.values())
        return point == "during_replay" and any(report["url"] == doomed.url() for report in reports)

    rig.wait(point, lambda: not doomed.is_running() or had_nothing_to_replay())
    has_died = not doomed.is_running()
    doomed.kill()
    rig.top_up(NODE_COUNT)
    return has_died


def kill_at(rig: Rig, chance: random.Random, point: str) -> None:
    assert any(dies_at(rig, chance, point) for _ in range(20)), f"no node reached {point}"


def kill_at_any_point(rig: Rig, chance: random.Random) -> None:
    kill_at(rig, chance, chance.choice(list(KILL_POINTS)))


def kill_redis(rig: Rig, chance: random.Random) -> None:
    rig.wait_for_starters()
    rig.redis.process.kill()
    time.sleep(chance.uniform(0, 0.3))
    rig.redis.start()


def freeze_redis(rig: Rig, chance: random.Random) -> None:
    """The commits that it was sent meanwhile land when nobody waits for their answers any more."""
    rig.wait_for_starters()
    rig.redis.process.freeze()
    time.sleep(PAST_THE_TIMEOUT + chance.uniform(0, 0.3))
    rig.redis.process.thaw()


def cut_redis_file(rig: Rig, chance: random.Random) -> None:
    """As a power cut would, if the disk had not written all that it was told to."""
    rig.wait_for_starters()
    rig.may_have_rewound = True
    rig.redis.process.kill()
    file = rig.redis.last_append_file()
    assert file
    size = file.stat().st_size
    os.truncate(file, size - chance.randint(size // 20, size // 2) % 1_000_000)
    rig.redis.start()
    # A torn write that the repair had missed would show only at the second start.
    rig.run(3)
    rig.redis.process.kill()
    rig.redis.start()


NODE_MISHAPS = (kill_node, freeze_node, kill_two_nodes, stop_node)
LOSSLESS_MISHAPS = (*NODE_MISHAPS, kill_node, freeze_node, *[kill_at_any_point] * 3, kill_redis, freeze_redis)


def inflict(rig: Rig, chance: random.Random, mishaps: Sequence[Mishap]) -> Counter[str]:
    """Some follow at once on the takeover from the last, and some after every region has run again."""
    for mishap in mishaps:
        if chance.random() < 0.7:
            rig.run(chance.randint(1, 20))
        time.sleep(chance.uniform(0, 0.05))
        mishap(rig, chance)
    return Counter(mishap.__name__ for mishap in mishaps)
