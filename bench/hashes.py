"""Determinism on the benchmark scenes, which are far larger than those of the tests."""

import os
import subprocess

import scenes
from options import Options, on_threads
from report import Report
from timing import run_once

INSTRUCTION_SETS = ("scalar", "sse2", "neon", "avx2", "avx512")  # from narrow to wide
THREADS = (1, 2, 8)


def is_available(options: Options, simd: str) -> bool:
    environment = os.environ | {"TACTUS_SIMD": simd}
    command = [str(options.build / "tactus"), "--version"]
    return subprocess.run(command, env=environment, capture_output=True, check=False).returncode == 0


def hashes(options: Options, report: Report) -> None:
    """Each scene must give one hash and one set of answers, on 1, 2 and 8 threads and at every SIMD width."""
    *narrower, widest = (simd for simd in INSTRUCTION_SETS if is_available(options, simd))
    ways = [(widest, threads) for threads in THREADS] + [(simd, 2) for simd in narrower]
    labels = [f"{simd} on {threads}" for simd, threads in ways]
    table = report.table("Hashes, by instruction set and threads asked for", "scene", *labels)
    for name in options.scenes:
        command = options.tactus_command(name, scenes.make(name, options.scale, options.seed))
        runs = [run_once(["env", f"TACTUS_SIMD={simd}", *on_threads(command, n)]) for simd, n in ways]
        first, *others = [(run.summary | {"tick_ms": None}, run.records("query")) for run in runs]
        table.add(name, runs[0].summary["hash"], *("same" if own == first else "DIFFERS" for own in others))
        for label, own in zip(labels[1:], others, strict=True):
            if own != first:
                report.fail(f"{name}: {label} differs from {labels[0]}")
