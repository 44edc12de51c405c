"""Run Tactus and other engines side by side, and print their times, memory and quality.

The exit status is 1 if Tactus misses a quality bound, or if a program fails.
"""

import argparse
import os
import subprocess
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import quality
import scenes
from draft import Json
from flatten import flatten
from history import measure_history
from quality import Answer, Check
from report import Report
from timing import Command, Run, run_in_turn, run_once

ROOT = Path(__file__).resolve().parent.parent
PEERS_BUILD = ROOT / "build/peers"
PEERS = ("jolt", "ode")
JOLT_ONLY = ("terrain", "ragdolls", "rays")  # the other drivers have no triangles, joints or rays
LOD_RADIUS = 30  # metres
SCENES = {name: maker.__doc__ for name, maker in scenes.MAKERS.items()} | {
    "far": "trails against ten times the prisms, without and with level of detail. Tactus alone.",
    "history": "crowd with 30 ticks of history, and rays into that past. Tactus alone.",
    "living": "trails whose skimmers lay growing prisms and pop shells. Tactus alone.",
}


@dataclass
class Options:
    scenes: list[str] = field(default_factory=lambda: list(SCENES))
    peers: list[str] = field(default_factory=lambda: ["jolt"])
    rounds: int = 5
    scale: float = 1
    seed: int = 1
    simd: str | None = None
    build: Path = ROOT / "build"


def parse_options() -> Options:
    listing = "\n".join(f"  {name:8} {about}" for name, about in SCENES.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"scenes:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--scenes", nargs="+", choices=SCENES, metavar="NAME", help="default: all")
    parser.add_argument("--peers", nargs="+", choices=PEERS, help="Jolt, the reference, always runs")
    parser.add_argument("--rounds", type=int, metavar="N", help="take the median of N runs; default 5")
    parser.add_argument("--scale", type=float, metavar="K", help="multiply each population; default 1")
    parser.add_argument("--seed", type=int, metavar="S", help="default 1")
    parser.add_argument("--simd", metavar="NAME", help="force scalar, sse2, neon, avx2 or avx512")
    parser.add_argument("--build", type=Path, metavar="FOLDER", help="where Tactus is built; default build")
    options = parser.parse_args(namespace=Options())
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not 0 < options.scale <= 16:
        parser.error("--scale must be above 0 and at most 16")
    if options.seed < 0:
        parser.error("--seed must be at least 0")
    options.peers = [peer for peer in PEERS if peer == "jolt" or peer in options.peers]
    return options


def build_peers(peers: list[str]) -> None:
    if "ode" in peers:
        subprocess.run([ROOT / "scripts/install-packages", "ode"], check=True)
    subprocess.run([ROOT / "bench/peers/configure"], check=True)
    subprocess.run(
        ["cmake", "--build", PEERS_BUILD, "--target", *peers], stdout=subprocess.DEVNULL, check=True
    )


def scene_path(options: Options, name: str) -> Path:
    folder = options.build / "bench/scenes"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / name


def tactus_command(options: Options, name: str, scene: Json) -> Command:
    """Save the scene, and return the command that plays it."""
    path = scenes.write(scene, scene_path(options, f"{name}.json"))
    return [options.build / "tactus", "run", path, "--json", "--quiet"]


def mover_poses(scene: Json, run: Run) -> list[Json]:
    states = {record["id"]: record for record in run.records("state")}
    return [states[name] for name in quality.movers(scene)]


def tactus_answer(scene: Json, command: Command, run: Run) -> Answer:
    """Tactus is deterministic, so a run that is one tick shorter tells where things were before the last."""
    shorter = run_once([*command, "--ticks", str(scene["ticks"] - 1)])
    return Answer(
        mover_poses(scene, shorter), mover_poses(scene, run), run.summary["starts"], run.records("query")
    )


def peer_answer(run: Run) -> Answer:
    summary = run.summary
    return Answer(summary["before"], summary["after"], summary["starts"], run.records("query"))


def compare_with_peers(name: str, options: Options, report: Report) -> None:
    peers = ["jolt"] if name in JOLT_ONLY else options.peers
    for peer in sorted(set(options.peers) - set(peers)):
        print(f"{name}: skipping {peer}, whose driver cannot play this scene", file=sys.stderr)
    scene = scenes.make(name, options.scale, options.seed)
    flattened = scene_path(options, f"{name}.txt")
    flattened.write_text(flatten(scene), encoding="utf-8")
    commands: dict[str, Command] = {"tactus": [*tactus_command(options, name, scene), "--states"]}
    commands |= {peer: [PEERS_BUILD / peer, flattened] for peer in peers}

    # Most of the mean of `idle` is its first half second, when all are still awake.
    results = run_in_turn(name, commands, options.rounds, statistic="p50" if name == "idle" else "mean")
    report.add_speed(name, results)

    answers = {"tactus": tactus_answer(scene, commands["tactus"], results["tactus"].last)}
    answers |= {peer: peer_answer(results[peer].last) for peer in peers}
    qualities = {engine: quality.measure(scene, answer) for engine, answer in answers.items()}
    columns = [quality.checks(name, own, qualities["jolt"]) for own in qualities.values()]
    for row in zip(*columns, strict=True):
        report.add_check(name, **dict(zip(qualities, row, strict=True)))


def compare_with_far_prisms(options: Options, report: Report) -> None:
    trails = scenes.make("trails", options.scale, options.seed)
    for label, scene in ("off", trails), ("on", scenes.with_level_of_detail(trails, LOD_RADIUS)):
        variants = {"plain": scene, "larger": scenes.with_far_prisms(scene, times=10)}
        commands = {
            size: tactus_command(options, f"far-{label}-{size}", own) for size, own in variants.items()
        }
        title = f"far, level of detail {label}"
        plain, larger = run_in_turn(title, commands, options.rounds).values()
        report.add_growth(label, plain, larger)
        # The times compare only if the skimmers met the same prisms.
        difference = abs(larger.last.summary["starts"] - plain.last.summary["starts"])
        report.add_check(title, Check("difference in starts", difference, high=0, at_any_scale=True))


def time_living_trails(options: Options, report: Report) -> None:
    command: Command = [options.build / "bench/living", str(options.scale), str(options.seed)]
    report.add_living(run_in_turn("living", {"tactus": command}, options.rounds)["tactus"])


def time_history(options: Options, report: Report) -> None:
    crowd = scenes.make("crowd", options.scale, options.seed)
    report.add_history(measure_history(crowd, partial(tactus_command, options), options.rounds))


def run_all(options: Options) -> Report:
    if options.simd:
        os.environ["TACTUS_SIMD"] = options.simd
    subprocess.run([options.build / "tactus", "--version"], check=True)
    if any(name in scenes.MAKERS for name in options.scenes):
        build_peers(options.peers)

    report = Report(options.peers, options.scale)
    for name in options.scenes:
        if name == "far":
            compare_with_far_prisms(options, report)
        elif name == "history":
            time_history(options, report)
        elif name == "living":
            time_living_trails(options, report)
        else:
            compare_with_peers(name, options, report)
    return report


def main() -> None:
    options = parse_options()
    try:
        report = run_all(options)
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {' '.join(map(str, error.cmd))} ended with status {error.returncode}")
    except OSError as error:
        sys.exit(f"bench: {error}")

    print(f"\nOne thread, scale {options.scale:g}, seed {options.seed}, median of {options.rounds}.\n")
    print(report, flush=True)
    if report.failures:
        sys.exit(
            "\n".join(
                ["\nTactus missed these quality bounds, so its times there do not count:", *report.failures]
            )
        )


if __name__ == "__main__":
    main()
