"""The carousel on three regions, with witnesses, and the means to talk to it."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

import wire
from local_cluster import BUILD, Cluster, ClusterError, Node, local_cluster, wait_for
from witnesses import Player, Report, Sightings

REGIONS = range(3)
FIRST_PLAYER = 120
GAME = BUILD / "tests/cluster/carousel.so"
FAULTY = BUILD / "tests/cluster/tactus-faulty"

# A short lease keeps the tests quick. If a busy machine makes one run out, that is only one more fault.
SHORT_LEASE = 0.4
LONG_LEASE = 600.0

T = TypeVar("T")


class NodeError(ClusterError):
    """A node has ended by itself."""


class Rig:
    def __init__(self, cluster: Cluster, riders: int, lease: float) -> None:
        self.cluster = cluster
        self.redis = cluster.redis
        self.riders = riders
        self.lease = lease
        self.sightings = Sightings()
        self.players: list[Player] = []
        self.environment: dict[str, str] = {}
        self.may_have_rewound = False
        self.done = threading.Event()

    def in_background(self, work: Callable[[], None]) -> None:
        threading.Thread(target=work, daemon=True).start()

    def start_node(self, *words: str, environment: Mapping[str, str] | None = None) -> Node:
        """Only a node with something in its environment is of the build with kill points."""
        environment = self.environment | dict(environment or {})
        self.cluster.program = FAULTY if environment else BUILD / "tactus"
        node = self.cluster.start_node(*words, environment=environment)
        self.in_background(lambda: self.sightings.watch(node, self.done))
        return node

    def top_up(self, count: int) -> None:
        for _ in range(count - len(self.cluster.running_nodes())):
            self.start_node()

    def urls(self) -> list[str]:
        return [url for node in self.cluster.running_nodes() if (url := node.url())]

    def add_players(self, count: int) -> None:
        for number in range(FIRST_PLAYER, FIRST_PLAYER + count):
            self.players.append(player := Player(number, self.urls))
            threading.Thread(target=player.play, args=[self.done], daemon=True).start()
        self.wait("the players to join", lambda: all(player.acknowledged for player in self.players))

    def failed_nodes(self) -> list[Node]:
        return [node for node in self.cluster.nodes if node.child.poll() not in {None, 0, -9}]

    def wait(self, what: str, probe: Callable[[], T | None]) -> T:
        """As wait_for, but it gives up when a node ends by itself."""

        def guarded() -> T | None:
            for node in self.failed_nodes():
                raise NodeError(f"a node ended with status {node.child.returncode}:\n{node.output()[-3000:]}")
            return probe()

        return wait_for(what, guarded)

    def wait_for_starters(self) -> None:
        """A node that meets no Redis at its start ends, as it should."""
        self.wait("the nodes to start", lambda: all(node.url() for node in self.cluster.running_nodes()))

    def holders(self) -> list[Node]:
        return self.wait("a holder for every region", self.cluster.holders)

    def verdict(self) -> Report:
        """That of `tactus cluster audit`."""
        return self.wait("an audit", lambda: dict(self.cluster.ask("audit") or {}))

    def ticks(self) -> list[int]:
        return [row["tick"] for row in self.wait("the world's status", self.cluster.regions)]

    def run(self, ticks: int, regions: Sequence[int] = REGIONS) -> list[Report]:
        """Return these regions' reports from at least so many ticks on."""
        goals = [tick + ticks for tick in self.ticks()]
        with self.sightings.lock:
            self.sightings.reports.clear()

        def reports() -> list[Report] | None:
            latest = [self.sightings.reports.get(region, {"tick": -1}) for region in regions]
            return latest if all(row["tick"] >= goals[row.get("region", 0)] for row in latest) else None

        return self.wait(f"{ticks} more ticks", reports)

    def tell(self, region: int, command: str) -> None:
        """Return once the region has committed the command. After a failure it may obey twice."""

        def attempt() -> bool:
            url = self.wait("the world's status", self.cluster.regions)[region]["holder"]
            if url not in self.urls():
                return False
            with (
                contextlib.suppress(OSError),
                contextlib.closing(wire.Connection(url, token=command)) as line,
            ):
                for _ in range(100):
                    if goodbyes := [fields for kind, fields in line.records(0.1) if kind == wire.GOODBYE]:
                        return goodbyes[0][0] == wire.REFUSED
            return False

        self.wait(f'region {region} to take "{command}"', attempt)

    def rider(self, region: int, number: int) -> Report | None:
        """A rider that the region owned in its last report."""
        entities = self.sightings.reports.get(region, {}).get("entities", [])
        return next((row for row in entities if (row["role"], row["number"]) == ("rider", number)), None)

    def wait_for_rider(self, region: int, number: int, x: float) -> None:
        def is_there() -> bool:
            rider = self.rider(region, number)
            return rider is not None and abs(rider["x"] - x) < 0.05

        self.wait(f"rider {number} to stand at {x} in region {region}", is_there)


@contextlib.contextmanager
def carousel(
    *,
    riders: int = 24,
    nodes: int = 4,
    lease: float = SHORT_LEASE,
    checkpoint_ticks: int = 30,
    options: str = "",
    without: str = "",
) -> Iterator[Rig]:
    """A running world. If the test fails, the ends of the nodes' logs are printed."""
    words = (
        f"--regions 3x1 --region-size 10 --view-radius 1 --reconnect-seconds 3600 "
        f"--lease-ms {lease * 1000:.0f} --checkpoint-ticks {checkpoint_ticks} "
        f"--options riders={riders},{options}"
    )
    with local_cluster("--game", GAME, *words.split()) as cluster:
        rig = Rig(cluster, riders, lease)
        rig.environment = {"TACTUS_WITHOUT": without} if without else {}
        try:
            rig.top_up(nodes)
            if nodes >= len(REGIONS):
                rig.holders()
            yield rig
        except Exception:
            print("status:", cluster.regions(), file=sys.stderr)
            for node in cluster.nodes[-6:]:
                print(
                    f"--- {node.log.name}, status {node.child.poll()}",
                    *node.output().splitlines()[-12:],
                    sep="\n",
                    file=sys.stderr,
                )
            raise
        finally:
            rig.done.set()
