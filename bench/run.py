"""Measure Tactus, against other engines and alone, and print the results as tables.

The exit status is 1 if Tactus misses a quality bound or is not deterministic, or if a program fails.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

import scenes
from checkpoints import checkpoints
from compare import PEERS, compare
from growth import capacity, scale, worlds
from hashes import hashes
from history import history
from node_load import churn, load, most
from options import Options
from report import Report
from saving import rollback, snapshots
from trail_studies import far, living
from worst import worst

# A study adds its own tables to the report. Its docstring is its line in --help.
STUDIES: dict[str, Callable[[Options, Report], None]] = {
    "compare": compare,
    "hashes": hashes,
    "scale": scale,
    "worst": worst,
    "worlds": worlds,
    "capacity": capacity,
    "far": far,
    "living": living,
    "history": history,
    "rollback": rollback,
    "snapshots": snapshots,
    "checkpoints": checkpoints,
    "load": load,
    "most": most,
    "churn": churn,
}
MAX_SCALE = 16  # keeps every scene under the limit on entities
MAX_THREADS = 32  # Jolt's


def listing(title: str, functions: Mapping[str, object]) -> str:
    return "\n".join([f"{title}:", *(f"  {name:9} {own.__doc__}" for name, own in functions.items())])


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"{listing('studies', STUDIES)}\n\n{listing('scenes', scenes.MAKERS)}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--studies", nargs="+", choices=[*STUDIES, "all"], metavar="NAME", help="or all; default compare")
    add("--scenes", nargs="+", choices=scenes.MAKERS, metavar="NAME", help="default: all")
    add("--peers", nargs="+", choices=PEERS, help="Jolt, the reference, always runs")
    add("--threads", nargs="+", type=int, metavar="N", help="for compare and capacity; default 1 2")
    add("--rounds", type=int, metavar="N", help="take the median of N runs; default 3")
    add("--scale", type=float, metavar="K", help="multiply each population; default 1")
    add("--seed", type=int, metavar="S", help="default 1")
    add("--simd", metavar="NAME", help="force scalar, sse2, neon, avx2 or avx512")
    add("--build", type=Path, metavar="FOLDER", help="where Tactus is built; default build")
    add("--save", type=Path, metavar="FILE", help="write the times and memory of compare as JSON")
    add("--chart", type=Path, metavar="FILE", help="draw the ratios of compare as an SVG")
    return parser


def parse_options() -> Options:
    parser = make_parser()
    options = parser.parse_args(namespace=Options())
    options.studies = list(STUDIES) if "all" in options.studies else options.studies
    options.peers = [peer for peer in PEERS if peer == "jolt" or peer in options.peers]
    options.threads = sorted(set(options.threads))
    most_scale = MAX_SCALE / 10 if {"scale", "far"} & set(options.studies) else MAX_SCALE
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not 0 < options.scale <= most_scale:
        parser.error(f"--scale must be above 0 and, for these studies, at most {most_scale:g}")
    if options.seed < 0:
        parser.error("--seed must be at least 0")
    if options.threads[0] < 1 or options.threads[-1] > MAX_THREADS:
        parser.error(f"--threads must be from 1 to {MAX_THREADS}")
    for path in options.save, options.chart:
        if path and "compare" not in options.studies:
            parser.error("--save and --chart need the study compare")
        if path and not path.parent.is_dir():
            parser.error(f"{path.parent} is not a folder")
    return options


def run_studies(options: Options, report: Report) -> None:
    if options.simd:
        os.environ["TACTUS_SIMD"] = options.simd
    subprocess.run([options.build / "tactus", "--version"], check=True)
    for name in options.studies:
        STUDIES[name](options, report)


def main() -> None:
    options = parse_options()
    report = Report(options.peers, options.scale)
    try:
        run_studies(options, report)
    except subprocess.CalledProcessError as error:
        report.failures.append(f"{' '.join(map(str, error.cmd))} ended with status {error.returncode}")
    except OSError as error:
        report.failures.append(str(error))

    print(f"\nScale {options.scale:g}, seed {options.seed}, median of {options.rounds}.\n")
    print(report, flush=True)
    if report.failures:
        sys.exit(
            "\n".join(["\nThese failed, so the times that go with them do not count:", *report.failures])
        )


if __name__ == "__main__":
    main()
