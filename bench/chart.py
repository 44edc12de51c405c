"""Draw how many times as fast as Jolt each scene ran, as an SVG.

python3 bench/chart.py SAVED.json > CHART.svg
"""

import json
import sys
from dataclasses import dataclass
from math import ceil
from pathlib import Path

# Mid-tones, since the page behind may be white or nearly black. Each has a contrast of over 3 on both.
INK = "#747c87"
BAR_COLOURS = ("#2f81f7", "#cf7a1b", "#2a9d63", "#a371f7")

WIDTH = 720
LEFT, RIGHT, TOP, BOTTOM = 80, 130, 62, 26  # the margins around the bars
BAR, BAR_GAP, SCENE_GAP = 12, 2, 12
MOST_GRID_LINES = 8


@dataclass(frozen=True)
class Timing:
    scene: str
    threads: int
    tactus_ms: float
    jolt_ms: float
    tactus_mb: float
    jolt_mb: float

    @property
    def speed(self) -> float:
        return self.jolt_ms / self.tactus_ms


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style and " "}{style}>{words}</text>'


def bar(x: float, y: float, length: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{length:.1f}" height="{BAR}" rx="2" fill="{colour}"/>'


def upright(x: float, bottom: float, style: str) -> str:
    return f'<path d="M{x:.0f}.5 {TOP - 6}V{bottom:.0f}" stroke="{INK}" {style}/>'


def heading(colours: dict[int, str]) -> list[str]:
    parts = [text(LEFT, 18, "Times as fast as Jolt on as many threads", 'font-size="15" font-weight="600"')]
    for place, (threads, colour) in enumerate(colours.items()):
        x, label = LEFT + 96 * place, "1 thread" if threads == 1 else f"{threads} threads"
        parts += [bar(x, 30, BAR, colour), text(x + BAR + 6, 40, label)]
    return parts


def draw(timings: list[Timing]) -> str:
    counts = sorted({timing.threads for timing in timings})
    colours = {threads: BAR_COLOURS[place % len(BAR_COLOURS)] for place, threads in enumerate(counts)}
    most = max(2, *(timing.speed for timing in timings))
    unit = (WIDTH - LEFT - RIGHT) / most

    bars, y = [], TOP
    for scene in dict.fromkeys(timing.scene for timing in timings):
        own = [timing for timing in timings if timing.scene == scene]
        middle = y + (len(own) * (BAR + BAR_GAP) - BAR_GAP) / 2
        bars.append(text(LEFT - 8, middle + 4, scene, 'text-anchor="end" font-size="13"'))
        for timing in own:
            length = timing.speed * unit
            label = f'<tspan font-weight="600">{timing.speed:.1f}&#215;</tspan> ({timing.tactus_ms:.3g} ms)'
            bars += [bar(LEFT, y, length, colours[timing.threads]), text(LEFT + length + 6, y + 10, label)]
            y += BAR + BAR_GAP
        y += SCENE_GAP

    bottom, step = y - SCENE_GAP + 4, max(2, ceil(most / MOST_GRID_LINES))
    marks = {speed: str(speed) for speed in range(0, int(most) + 1, step)}
    grid = [upright(LEFT + speed * unit, bottom, 'opacity="0.2"') for speed in marks]
    grid += [
        text(LEFT + speed * unit, bottom + 16, label, 'text-anchor="middle"')
        for speed, label in (marks | {1: "Jolt"}).items()
    ]
    size = f'width="{WIDTH}" height="{bottom + BOTTOM}" viewBox="0 0 {WIDTH} {bottom + BOTTOM}"'
    font = f'font-family="system-ui, sans-serif" font-size="12" fill="{INK}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} role="img">',
            "<title>How many times as fast as Jolt Tactus runs each scene</title>",
            *heading(colours),
            *grid,
            *bars,
            upright(LEFT + unit, bottom, 'stroke-dasharray="3 3"'),
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.stdout.write(draw([Timing(**saved) for saved in json.loads(Path(sys.argv[1]).read_bytes())]))
