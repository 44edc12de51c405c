"""What was asked for, and where the programs and scene files of a run are."""

from dataclasses import dataclass, field
from pathlib import Path

import scenes
from draft import Json
from timing import Command

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Options:
    studies: list[str] = field(default_factory=lambda: ["compare"])
    scenes: list[str] = field(default_factory=lambda: list(scenes.MAKERS))
    peers: list[str] = field(default_factory=lambda: ["jolt"])
    threads: list[int] = field(default_factory=lambda: [1, 2])
    rounds: int = 3
    scale: float = 1
    seed: int = 1
    simd: str | None = None
    build: Path = ROOT / "build"
    save: Path | None = None
    chart: Path | None = None

    def scene_path(self, name: str) -> Path:
        folder = self.build / "bench/scenes"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / name

    def tactus_command(self, name: str, scene: Json) -> Command:
        """Save the scene, and return the command that plays it on one thread."""
        path = scenes.write(scene, self.scene_path(f"{name}.json"))
        return [self.build / "tactus", "run", path, "--json", "--quiet", "--threads", "1"]


def on_threads(command: Command, threads: int) -> Command:
    at = command.index("--threads") if "--threads" in command else len(command)
    return [*command[:at], "--threads", str(threads), *command[at + 2 :]]
