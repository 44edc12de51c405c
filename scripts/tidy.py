"""Run clang-tidy on all that some build folders compile: tidy.py BUILD_FOLDER...

Many files are compiled more than once, with and without physics for example. Each is checked once for each
different text that the preprocessor makes of it.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# A row of compile_commands.json: its directory, command and file.
Compilation = dict[str, str]

TALLY = re.compile(r"^\d+ warnings? generated\.\n", re.MULTILINE)


def compilations_by_file(folders: Iterable[Path]) -> dict[str, list[Compilation]]:
    files: dict[str, list[Compilation]] = {}
    for folder in folders:
        for compilation in json.loads((folder / "compile_commands.json").read_bytes()):
            files.setdefault(compilation["file"], []).append(compilation)
    return files


def digest_of_text(compilation: Compilation) -> bytes:
    words = shlex.split(compilation["command"])
    words[words.index("-o") + 1] = "-"
    text = subprocess.check_output([*words, "-E", "-P"], cwd=compilation["directory"])
    return hashlib.sha256(text).digest()


def distinct(compilations: list[Compilation]) -> list[Compilation]:
    if len(compilations) == 1:
        return compilations
    return list({digest_of_text(compilation): compilation for compilation in compilations}.values())


def is_clean(compilations: list[Compilation]) -> bool:
    """Check one file, and print what is found."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps(distinct(compilations)), encoding="utf-8")
        command = ["clang-tidy", "--quiet", "-p", folder, compilations[0]["file"]]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    print(done.stdout + TALLY.sub("", done.stderr), end="", flush=True)
    return done.returncode == 0


def main(folders: list[str]) -> bool:
    files = compilations_by_file(map(Path, folders))
    with ThreadPoolExecutor(int(os.environ.get("JOBS", "0")) or os.cpu_count()) as pool:
        clean = list(pool.map(is_clean, files.values()))
    print(f"{sum(clean)} of {len(clean)} files are clean.")
    return bool(clean) and all(clean)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
