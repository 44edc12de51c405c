"""Run a cluster on loopback: a Redis with the right settings, and nodes of one world.

`make cluster` runs this file. The fault tests and the cluster's benchmark import it.
"""

import contextlib
import json
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("TACTUS_BUILD", ROOT / "build")).resolve()
WORLD = "local"

# Below those that the system hands out, so that nothing takes the port while Redis is restarted.
REDIS_PORTS = range(20000, 32000)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

T = TypeVar("T")


class ClusterError(Exception):
    """A process did not do what was waited for."""


def wait_for(what: str, probe: Callable[[], T | None], seconds: float = 60, pause: float = 0.05) -> T:
    """Return the first true value that `probe` gives."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        if time.monotonic() > deadline:
            raise ClusterError(f"waited {seconds:g} s for {what}")
        time.sleep(pause)
    return value


class Process:
    """A child whose output goes to a file. Its own session keeps a terminal's Ctrl-C from it."""

    def __init__(
        self, words: Sequence[str | Path], log: Path, environment: Mapping[str, str] | None = None
    ) -> None:
        self.log = log
        inherited = {name: value for name, value in os.environ.items() if name != "TACTUS_REDIS_PASSWORD"}
        with log.open("wb") as output:
            self.child = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=inherited | dict(environment or {}),
                start_new_session=True,
            )

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def is_running(self) -> bool:
        return self.child.poll() is None

    def freeze(self) -> None:
        self.child.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.child.send_signal(signal.SIGCONT)

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()

    def stop(self) -> int:
        """Ask it to end, and return its exit status."""
        self.child.terminate()
        return self.child.wait(60)


class Node(Process):
    def url(self) -> str | None:
        """The address that it has printed, if it has."""
        with self.log.open(errors="replace") as lines:
            return next(
                (line.strip() for line in lines if line.startswith("http://") and line.endswith("\n")), None
            )


def is_free(port: int) -> bool:
    with socket.socket() as probe, contextlib.suppress(OSError):
        probe.bind(("127.0.0.1", port))
        return True
    return False


class Redis:
    """A server that keeps its port and its files when it is started again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = next(port for port in random.sample(REDIS_PORTS, 100) if is_free(port))
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process: Process

    def last_append_file(self) -> Path | None:
        for manifest in self.folder.glob("appendonlydir/*.manifest"):
            names = [line.split()[1] for line in manifest.read_text().splitlines() if " type i" in line]
            return manifest.parent / names[-1]
        return None

    def start(self) -> None:
        """Cut off any torn write first, as each start of a real one must."""
        if (file := self.last_append_file()) and file.stat().st_size > 0:
            subprocess.run(["redis-check-aof", "--fix", file], input=b"y\n", capture_output=True, check=True)
        words = [
            "redis-server",
            str(ROOT / "examples/redis.conf"),
            "--port",
            str(self.port),
            "--dir",
            str(self.folder),
        ]
        process = self.process = Process(words, self.folder / "redis.log")
        try:
            wait_for("Redis", lambda: "Ready to accept" in process.output() or not process.is_running())
        finally:
            if "Ready to accept" not in process.output():
                process.kill()
        if not process.is_running():
            raise ClusterError(f"Redis did not start:\n{process.output()}")

    def client_words(self) -> list[str]:
        return ["redis-cli", "-h", "127.0.0.1", "-p", str(self.port)]

    def command(self, *words: str) -> str:
        return subprocess.check_output([*self.client_words(), *words], text=True, timeout=60).strip()


class Cluster:
    def __init__(self, folder: Path, serve_words: Sequence[str | Path]) -> None:
        self.folder = folder
        self.redis = Redis(folder)
        self.serve_words = list(serve_words)
        self.program = BUILD / "tactus"
        self.nodes: list[Node] = []
        self.start_count = 0

    def world_words(self) -> list[str]:
        return ["--cluster", self.redis.url, "--world", WORLD]

    def start_node(self, *words: str, environment: Mapping[str, str] | None = None) -> Node:
        command: list[str | Path] = [
            self.program,
            "serve",
            "--port",
            "0",
            *self.world_words(),
            *self.serve_words,
            *words,
        ]
        self.start_count += 1
        self.nodes.append(Node(command, self.folder / f"node-{self.start_count}.log", environment))
        return self.nodes[-1]

    def running_nodes(self) -> list[Node]:
        return [node for node in self.nodes if node.is_running()]

    def forget_ended_nodes(self) -> None:
        self.nodes = self.running_nodes()

    def ask(self, action: str) -> Any:  # noqa: ANN401
        """What `tactus cluster ACTION --json` prints, or None if it cannot reach the world."""
        command = [str(BUILD / "tactus"), "cluster", action, "--json", *self.world_words()]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout or "null")

    def regions(self) -> list[dict[str, Any]]:
        return list((self.ask("status") or {}).get("regions", []))

    def holders(self) -> list[Node] | None:
        """The node of each region, if each has a living one and has committed a tick."""
        by_url = {node.url(): node for node in self.running_nodes()}
        regions = self.regions()
        if regions and all(row["holder"] and row["holder"] in by_url and row["tick"] > 0 for row in regions):
            return [by_url[row["holder"]] for row in regions]
        return None


def interrupt_once(*_: object) -> None:
    """A second Ctrl-C must not cut the cleaning up short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextlib.contextmanager
def local_cluster(*serve_words: str | Path) -> Iterator[Cluster]:
    """Start Redis. On the way out, also by a signal, end every process and remove every file."""
    for number in STOP_SIGNALS:
        signal.signal(number, interrupt_once)
    with tempfile.TemporaryDirectory(prefix="tactus-cluster-") as folder:
        cluster = Cluster(Path(folder), serve_words)
        cluster.redis.start()
        try:
            yield cluster
        finally:
            for process in [*cluster.nodes, cluster.redis.process]:
                process.kill()


def holders_unless_failed(cluster: Cluster) -> list[Node] | None:
    for node in cluster.nodes:
        if not node.is_running():
            raise ClusterError(f"a node has ended:\n{node.output()}")
    return cluster.holders() if all(node.url() for node in cluster.nodes) else None


def demonstrate(words: Sequence[str]) -> None:
    with local_cluster("--regions", "2x1", "--region-size", "100", *words) as cluster:
        nodes = [cluster.start_node() for _ in range(3)]
        holders = wait_for("the nodes", lambda: holders_unless_failed(cluster))
        for node in nodes:
            part = f"region {holders.index(node)}" if node in holders else "standby "
            print(f"{part}  {node.url()}  process {node.child.pid}, log {node.log}")
        print(f"\nOpen {holders[0].url()} and kill a node to see the standby take over. To look inside:")
        print(" ", os.path.relpath(cluster.program), "cluster status", *cluster.world_words())
        print("Ctrl-C ends it all, and deletes the world.", flush=True)
        while cluster.running_nodes():
            time.sleep(0.5)


if __name__ == "__main__":
    try:
        demonstrate(sys.argv[1:])
    except ClusterError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass
