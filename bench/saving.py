"""What a rollback and a snapshot cost, beside the ticks of the same scene without them."""

from statistics import median

import scenes
from options import Options
from quality import ratio
from report import Report
from timing import Command, Result, run_in_turn

# A save and a restore together are to take at most so many ticks.
TARGETS = {"crowd": 1, "trails": 2, "living trails": 2}
SCENES = ("crowd", "trails", "idle")


def figure(result: Result, name: str) -> float:
    return float(median(run.summary[name] for run in result.runs))


def measure(name: str, plain: Command, saving: Command, options: Options, report: Report) -> list[Result]:
    results = run_in_turn(name, {"plain": plain, "saving": saving}, options.rounds)
    if len({run.summary["hash"] for result in results.values() for run in result.runs}) != 1:
        report.fail(f"{name}: restoring changes the hash")
    return [results["plain"], results["saving"]]


def commands(name: str, mode: str, options: Options) -> tuple[Command, Command]:
    plain = options.tactus_command(name, scenes.make(name, options.scale, options.seed))
    return plain, [options.build / "bench/saving", options.scene_path(f"{name}.json"), mode]


def rollback(options: Options, report: Report) -> None:
    """Saving every tick of `crowd`, `trails` and `idle`, and going back."""
    ways = {name: commands(name, "rollback", options) for name in SCENES}
    living: Command = [options.build / "bench/living", str(options.scale), str(options.seed)]
    ways["living trails"] = (living, [*living, "rollback"])
    table = report.table(
        "Rollback, 8 saves deep",
        *("scene", "ms a tick", "save", "restore", "both, in ticks", "restore 8 back", "first save"),
        *("ms a tick between them", "peak MB", "without"),
    )
    for name, way in ways.items():
        plain, saving = measure(name, *way, options, report)
        save, restore = figure(saving, "save_ms"), figure(saving, "restore_ms")
        ticks = ratio(save + restore, plain.tick_ms)
        table.add(
            *(name, f"{plain.tick_ms:.3f}", f"{save:.3f}", f"{restore:.3f}"),
            report.at_most(ticks, TARGETS[name]) if name in TARGETS else f"{ticks:.2f}",
            *(f"{figure(saving, 'deep_restore_ms'):.3f}", f"{figure(saving, 'first_save_ms'):.1f}"),
            *(f"{saving.tick_ms:.3f}", f"{saving.peak_mb:.1f}", f"{plain.peak_mb:.1f}"),
        )


def snapshots(options: Options, report: Report) -> None:
    """Snapshots of `crowd`, `trails` and `idle`, to memory and back."""
    table = report.table("Snapshots", "scene", "MB", "ms to save", "ms to restore")
    for name in SCENES:
        _, saving = measure(name, *commands(name, "snapshot", options), options, report)
        megabytes = figure(saving, "bytes") / 2**20
        times = (f"{figure(saving, key):.1f}" for key in ("save_ms", "restore_ms"))
        table.add(name, f"{megabytes:.1f}", *times)
