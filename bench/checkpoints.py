"""What `tactus serve --state` costs the thread that ticks, by the node's own metrics."""

import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

import scenes
from options import Options
from report import Report

SCENES = ("pyramid", "crowd", "idle")
SECONDS = 8
SETTLING_TICKS = 120


def read_metrics(url: str) -> dict[str, float]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{url}metrics", timeout=10) as page:
        lines = [
            line.rsplit(" ", 1) for line in page.read().decode().splitlines() if not line.startswith("#")
        ]
    return {name: float(value) for name, value in lines}


def serve(command: list[str | Path]) -> dict[str, float]:
    """Return the count of entities, and how much each other metric grew once the scene had settled."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as node:
        try:
            url = node.stdout.readline().strip() if node.stdout else ""
            if not url:
                raise subprocess.CalledProcessError(node.wait(), command)
            while (before := read_metrics(url))["tactus_tick"] < SETTLING_TICKS:
                time.sleep(0.2)
            time.sleep(SECONDS)
            after = read_metrics(url)
        finally:
            node.terminate()
    return {name: value - before[name] for name, value in after.items()} | {
        "entities": after["tactus_entities"]
    }


def mean_ms(metrics: dict[str, float], histogram: str) -> float:
    return 1000 * metrics[f"{histogram}_sum"] / metrics[f"{histogram}_count"]


def checkpoints(options: Options, report: Report) -> None:
    """What a checkpoint each second costs the tick thread of a node."""
    table = report.table(
        "Checkpoints",
        "scene",
        "entities",
        "file, MB",
        "tick, ms",
        "checkpoint, ms",
        "forked",
        "ticks dropped",
    )
    for name in SCENES:
        scene = scenes.write(
            scenes.make(name, options.scale, options.seed), options.scene_path(f"{name}.json")
        )
        with tempfile.TemporaryDirectory() as folder:
            state = Path(folder, "state")
            flags: list[str | Path] = ["--port", "0", "--state", state, "--checkpoint-seconds", "1"]
            metrics = serve([options.build / "tactus", "serve", scene, *flags])
            table.add(
                name,
                f"{metrics['entities']:,.0f}",
                f"{state.stat().st_size / 1e6:.1f}",
                f"{mean_ms(metrics, 'tactus_tick_seconds'):.2f}",
                f"{mean_ms(metrics, 'tactus_checkpoint_seconds'):.2f}",
                "yes" if metrics["tactus_checkpoints_forked_total"] else "no",
                f"{metrics['tactus_ticks_dropped_total']:.0f}",
            )
