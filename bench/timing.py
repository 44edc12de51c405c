"""Run engines in turn, and take the median of their times and peak memory."""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from draft import Json

Command = list[str | Path]


@dataclass(frozen=True)
class Run:
    """One run of a program that prints JSON Lines, the last of which is its summary."""

    output: bytes
    peak_mb: float
    seconds: float = 0

    def records(self, kind: str) -> list[Json]:
        return [record for record in map(json.loads, self.output.splitlines()) if record["type"] == kind]

    @property
    def summary(self) -> Json:
        summary: Json = json.loads(self.output.rstrip().rpartition(b"\n")[2])
        return summary

    @property
    def spike(self) -> float:
        times = self.summary["tick_ms"]
        return float(times["p99"] / times["p50"]) if times["p50"] else 1


@dataclass(frozen=True)
class Result:
    """The medians of several runs, and the last of those."""

    tick_ms: float
    peak_mb: float
    last: Run
    spike: float = 1  # the 99th percentile of a run's ticks, over their median
    seconds: float = 0  # of the whole process
    runs: tuple[Run, ...] = ()


def run_once(command: Command) -> Run:
    """GNU time starts the program, because a child of this process would inherit its peak resident size."""
    with tempfile.NamedTemporaryFile("r") as peak:
        timed: Command = ["time", "--format=%M", f"--output={peak.name}", *command]
        begin = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - begin
        if done.returncode != 0:
            raise subprocess.CalledProcessError(done.returncode, command)
        return Run(done.stdout, int(peak.read()) / 1024, seconds)


def run_in_turn(
    title: str, commands: dict[str, Command], rounds: int, statistic: str = "mean"
) -> dict[str, Result]:
    """Each round runs every command once, so that a slow minute on the machine falls on all of them."""
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for number in range(1, rounds + 1):
        if sys.stderr.isatty():
            print(f"{title}: round {number} of {rounds}", end="\r", file=sys.stderr, flush=True)
        for name, command in commands.items():
            runs[name].append(run_once(command))
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)
    return {
        name: Result(
            tick_ms=median(run.summary["tick_ms"][statistic] for run in own),
            peak_mb=median(run.peak_mb for run in own),
            last=own[-1],
            spike=median(run.spike for run in own),
            seconds=median(run.seconds for run in own),
            runs=tuple(own),
        )
        for name, own in runs.items()
    }
