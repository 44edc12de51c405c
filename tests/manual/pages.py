"""Find the project's Markdown pages and source files, and take a page apart."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMAND = os.environ.get("TACTUS_COMMAND", str(ROOT / "build/tactus"))
PAGES = sorted(page for pattern in ("*.md", "docs/*.md", "bench/*.md") for page in ROOT.glob(pattern))
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def sources(*folders: str) -> Iterator[Path]:
    """Yield the C, Python, JavaScript and Lua files in the folders and below."""
    for folder in folders:
        yield from (
            path for path in (ROOT / folder).rglob("*") if path.suffix in {".c", ".h", ".py", ".js", ".lua"}
        )


@dataclass
class Block:
    """A fenced block of a page."""

    page: Path
    line: int
    language: str
    text: str

    @property
    def place(self) -> str:
        return f"{self.page.name}:{self.line}"


def blocks(language: str | None = None) -> list[Block]:
    """Return the blocks of all pages, or only those in one language."""
    return [
        Block(page, found.string.count("\n", 0, found.start(2)) + 1, found[1], found[2])
        for page in PAGES
        for found in FENCED.finditer(read(page))
        if language in {None, found[1]}
    ]


def prose(page: Path) -> str:
    return FENCED.sub("", read(page))


def anchors(page: Path) -> set[str]:
    """Return the anchors that Markdown viewers make of a page's headings."""
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    """Yield the file and the anchor, which may be empty, of each link within the project."""
    for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor
