"""Tactus against other engines: time, memory and quality, and the targets for the first two."""

import json
import subprocess
from dataclasses import asdict

import chart
import quality
import scenes
from chart import Timing
from draft import Json
from flatten import flatten
from options import ROOT, Options, on_threads
from quality import Answer, ratio
from report import Report
from timing import Command, Result, Run, run_in_turn, run_once

PEERS_BUILD = ROOT / "build/peers"
PEERS = ("jolt", "ode")
JOLT_ONLY = ("terrain", "ragdolls", "rays")  # the other drivers have no triangles, joints or rays

# At scale 1, Tactus is to be at least so many times as fast as Jolt, in at most so many times the memory.
SPEED_TARGETS = {
    "pyramid": 6,
    "pile": 5,
    "crowd": 6,
    "trails": 3.5,
    "idle": 4,
    "churn": 4,
    "terrain": 4,
    "ragdolls": 3,
    "rays": 2,
}
MEMORY_TARGETS = {"trails": 0.6, "idle": 0.6}
USUAL_MEMORY_TARGET = 1
SPIKE_TARGETS = {"crowd": 2, "trails": 2, "churn": 2}  # p99 over the median

Results = dict[int, dict[str, Result]]  # by number of threads, then by engine


def build_peers(peers: list[str]) -> None:
    if "ode" in peers:
        subprocess.run([ROOT / "scripts/install-packages", "ode"], check=True)
    subprocess.run([ROOT / "bench/peers/configure"], check=True)
    subprocess.run(
        ["cmake", "--build", PEERS_BUILD, "--target", *peers], stdout=subprocess.DEVNULL, check=True
    )


def time_engines(name: str, commands: dict[str, Command], options: Options) -> Results:
    """A tick of `idle` is too short to share, and ODE's driver has no threads."""
    counts = [1] if name == "idle" else options.threads
    entries = {
        f"{engine} {threads}": (threads, engine)
        for threads in counts
        for engine in commands
        if threads == 1 or engine != "ode"
    }
    threaded = {
        key: commands[engine] if engine == "ode" else on_threads(commands[engine], threads)
        for key, (threads, engine) in entries.items()
    }
    results: Results = {threads: {} for threads in counts}
    for key, result in run_in_turn(name, threaded, options.rounds, scenes.statistic(name)).items():
        threads, engine = entries[key]
        results[threads][engine] = result
    return results


def add_speed(report: Report, scene: str, results: Results) -> None:
    table = report.table(
        "Time and memory",
        *("scene", "threads", "ms a tick", "Jolt's", "times as fast", "speed-up", "Jolt's speed-up"),
        *("p99 / median", "peak MB", "Jolt's MB", "MB / Jolt's"),
    )
    for threads, engines in results.items():
        own, jolt = engines["tactus"], engines["jolt"]
        speed_ups = [
            f"{ratio(results[1][engine].tick_ms, engines[engine].tick_ms):.2f}"
            if threads > 1 and 1 in results
            else ""
            for engine in ("tactus", "jolt")
        ]
        table.add(
            *(scene, str(threads), f"{own.tick_ms:.3f}", f"{jolt.tick_ms:.3f}"),
            report.at_least(ratio(jolt.tick_ms, own.tick_ms), SPEED_TARGETS[scene]),
            *speed_ups,
            report.at_most(own.spike, SPIKE_TARGETS[scene]) if scene in SPIKE_TARGETS else f"{own.spike:.2f}",
            *(f"{own.peak_mb:.1f}", f"{jolt.peak_mb:.1f}"),
            report.at_most(ratio(own.peak_mb, jolt.peak_mb), MEMORY_TARGETS.get(scene, USUAL_MEMORY_TARGET)),
        )
        if ode := engines.get("ode"):
            report.table("ODE, on one thread", "scene", "ms a tick", "times Tactus's", "peak MB").add(
                scene, f"{ode.tick_ms:.3f}", f"{ratio(ode.tick_ms, own.tick_ms):.2f}", f"{ode.peak_mb:.1f}"
            )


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


def add_quality(report: Report, name: str, scene: Json, command: Command, results: Results) -> None:
    """Judges the run on the fewest threads. One hash shows that the others gave the same answer."""
    if len({engines["tactus"].last.summary["hash"] for engines in results.values()}) > 1:
        report.fail(f"{name}: the hash depends on the number of threads")
    runs = {engine: result.last for engine, result in results[min(results)].items()}
    answers = {"tactus": tactus_answer(scene, command, runs.pop("tactus"))}
    answers |= {peer: peer_answer(run) for peer, run in runs.items()}
    qualities = {engine: quality.measure(scene, answer) for engine, answer in answers.items()}
    columns = [quality.checks(name, own, qualities["jolt"]) for own in qualities.values()]
    for row in zip(*columns, strict=True):
        report.add_check(name, **dict(zip(qualities, row, strict=True)))


def compare_scene(name: str, options: Options, report: Report) -> Results:
    scene = scenes.make(name, options.scale, options.seed)
    flattened = options.scene_path(f"{name}.txt")
    flattened.write_text(flatten(scene), encoding="utf-8")
    commands: dict[str, Command] = {"tactus": [*options.tactus_command(name, scene), "--states"]}
    commands |= {peer: [PEERS_BUILD / peer, flattened] for peer in options.peers}
    if name in JOLT_ONLY:
        commands.pop("ode", None)
    results = time_engines(name, commands, options)
    add_speed(report, name, results)
    add_quality(report, name, scene, commands["tactus"], results)
    return results


def compare(options: Options, report: Report) -> None:
    """Each scene on Tactus and on Jolt, on one thread and on two: time, memory and quality."""
    build_peers(options.peers)
    timings: list[Timing] = []
    for name in options.scenes:
        for threads, engines in compare_scene(name, options, report).items():
            own, jolt = engines["tactus"], engines["jolt"]
            timings.append(Timing(name, threads, own.tick_ms, jolt.tick_ms, own.peak_mb, jolt.peak_mb))
    if options.save:
        options.save.write_text(json.dumps(list(map(asdict, timings)), indent=1) + "\n", encoding="utf-8")
    if options.chart:
        options.chart.write_text(chart.draw(timings), encoding="utf-8")
