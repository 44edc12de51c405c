"""Clients that remember what the nodes told them, which is what a fault may not take back."""

import contextlib
import json
import random
import struct
import threading
from collections.abc import Callable
from typing import Any

import wire
from local_cluster import Node

MESSAGE_INPUT = 2
MAX_WAITING_INPUTS = 32

Report = dict[str, Any]


class Sightings:
    """The carousel's broadcasts, as heard by one watcher on each node."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.ticks: set[tuple[int, int]] = set()
        self.repeats: list[tuple[int, int]] = []
        self.reports: dict[int, Report] = {}

    def watch(self, node: Node, done: threading.Event) -> None:
        while node.is_running() and not done.wait(0.1):
            if not (url := node.url()):
                continue
            with contextlib.suppress(OSError), contextlib.closing(wire.Connection(url)) as connection:
                self.listen(connection, url, done)

    def listen(self, connection: wire.Connection, url: str, done: threading.Event) -> None:
        """A node passes on the other regions' broadcasts too. Only its own count."""
        own_start = None
        while not done.is_set():
            for kind, fields in connection.records(0.5):
                if kind == wire.REGIONS:
                    _, _, _, region = struct.unpack_from("<BBdB", fields)
                    own_start = b'{"region":%d,' % region
                elif kind == wire.MESSAGE and own_start and fields.startswith(own_start):
                    self.note(json.loads(fields), url)

    def note(self, report: Report, url: str) -> None:
        moment = (report["region"], report["tick"])
        with self.lock:
            if moment in self.ticks:
                self.repeats.append(moment)
            self.ticks.add(moment)
            if "entities" in report:
                self.reports[report["region"]] = report | {"url": url}


class Player:
    """Rides the carousel and sends numbered inputs, following its rider from node to node."""

    def __init__(self, number: int, urls: Callable[[], list[str]]) -> None:
        self.number = number
        self.urls = urls
        self.identity = wire.NEW_PLAYER
        self.sent = self.acknowledged = self.connections = 0
        self.is_sending = True
        self.grievances: list[str] = []

    def play(self, done: threading.Event) -> None:
        wanted = 0
        while not done.wait(0.02):
            urls = self.urls()
            urls = [url for url in urls if wire.port_of(url) == wanted] or urls
            wanted = 0
            if not urls:
                continue
            with contextlib.suppress(OSError):
                connection = wire.Connection(
                    random.choice(urls), token=f"play {self.number}", player=self.identity
                )
                with contextlib.closing(connection):
                    wanted = self.converse(connection, done)

    def converse(self, connection: wire.Connection, done: threading.Event) -> int:
        """Return the port that the node sends it on to, or 0."""
        posted = None
        silences = 0
        while not done.is_set() and silences < 40:
            records = connection.records(0.05)
            silences = 0 if records else silences + 1
            for kind, fields in records:
                if kind == wire.ADMITTED:
                    self.identity = fields[:32]
                    self.connections += 1
                    posted = self.acknowledge(wire.read_var(fields, 32)[0])
                elif kind == wire.INPUT_ACK:
                    self.acknowledge(wire.read_var(fields, 0)[0])
                elif kind == wire.GOODBYE:
                    return self.take_leave(fields)
            if posted is not None:
                self.sent += self.is_sending and self.sent < self.acknowledged + MAX_WAITING_INPUTS
                for number in range(posted + 1, self.sent + 1):
                    payload = struct.pack("<II", MESSAGE_INPUT, number)
                    connection.send(wire.INPUT, wire.var(number) + bytes(8) + wire.sized(payload))
                posted = self.sent
        return 0

    def acknowledge(self, number: int) -> int:
        if number < self.acknowledged:
            self.grievances.append(f"input {self.acknowledged} was acknowledged, and later only {number}")
        self.acknowledged = number
        return number

    def take_leave(self, goodbye: bytes) -> int:
        size, start = wire.read_var(goodbye, 1)
        if goodbye[0] == wire.UNKNOWN_PLAYER:
            self.grievances.append("was forgotten")
        _, url_start = wire.read_var(goodbye, start + size)
        return wire.port_of(goodbye[url_start:].decode())
