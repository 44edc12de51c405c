"""Variations on `trails` that time Tactus alone."""

import scenes
from options import Options
from quality import Check, ratio
from report import Report
from timing import Command, run_in_turn

LOD_RADIUS = 30  # metres
GROWTH_TARGET = 1.3  # times as long, for ten times the prisms


def far(options: Options, report: Report) -> None:
    """`trails` against ten times the prisms, without and with level of detail."""
    table = report.table(
        "Ten times the prisms, far from the skimmers",
        *("level of detail", "ms a tick", "ms with ten times", "ratio", "peak MB", "MB with ten times"),
    )
    trails = scenes.make("trails", options.scale, options.seed)
    for label, scene in ("off", trails), ("on", scenes.with_level_of_detail(trails, LOD_RADIUS)):
        variants = {"plain": scene, "larger": scenes.with_far_prisms(scene, times=10)}
        commands = {
            size: options.tactus_command(f"far-{label}-{size}", own) for size, own in variants.items()
        }
        title = f"far, level of detail {label}"
        plain, larger = run_in_turn(title, commands, options.rounds).values()
        table.add(
            *(label, f"{plain.tick_ms:.3f}", f"{larger.tick_ms:.3f}"),
            report.at_most(ratio(larger.tick_ms, plain.tick_ms), GROWTH_TARGET),
            *(f"{plain.peak_mb:.1f}", f"{larger.peak_mb:.1f}"),
        )
        # The times compare only if the skimmers met the same prisms.
        difference = abs(larger.last.summary["starts"] - plain.last.summary["starts"])
        report.add_check(title, Check("difference in starts", difference, high=0, at_any_scale=True))


def living(options: Options, report: Report) -> None:
    """`trails` whose skimmers lay growing prisms and pop shells."""
    command: Command = [options.build / "bench/living", str(options.scale), str(options.seed)]
    result = run_in_turn("living", {"tactus": command}, options.rounds)["tactus"]
    counts = (str(result.last.summary[key]) for key in ("entities", "starts", "laid", "popped"))
    header = ("ms a tick", "peak MB", "entities", "starts", "prisms laid", "shells popped")
    report.table("Living trails", *header).add(f"{result.tick_ms:.3f}", f"{result.peak_mb:.1f}", *counts)
