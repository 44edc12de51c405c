"""tidy.py checks a file once for each different text, and loses no finding."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from tidy import Compilation, distinct

TIDY = Path(__file__).with_name("tidy.py")
SETTINGS = "{Checks: '-*,readability-else-after-return', WarningsAsErrors: '*'}"
SOURCE = """
#ifdef UNTIDY
int sign(int x) { if (x < 0) return -1; else return 1; }
#endif
"""


def compilations(folder: str, *flags: str) -> list[Compilation]:
    """Write SOURCE, and return a compilation of it for each flag."""
    source = Path(folder, "sign.c")
    source.write_text(SOURCE, encoding="utf-8")
    return [
        {"directory": folder, "file": str(source), "command": f"cc {flag} -o sign.o -c {source}"}
        for flag in flags
    ]


def tidy(*flags: str) -> tuple[int, bool]:
    """Return how often SOURCE was found untidy, and whether all was well."""
    with tempfile.TemporaryDirectory() as folder:
        rows = compilations(folder, *flags)
        Path(folder, ".clang-tidy").write_text(SETTINGS, encoding="utf-8")
        Path(folder, "compile_commands.json").write_text(json.dumps(rows), encoding="utf-8")
        done = subprocess.run([sys.executable, TIDY, folder], capture_output=True, text=True, check=False)
    return done.stdout.count("[readability-else-after-return"), done.returncode == 0


class Variants(unittest.TestCase):
    def test_a_clean_file_passes(self) -> None:
        self.assertEqual(tidy("-DONE", "-DTWO"), (0, True))

    def test_a_finding_in_any_variant_fails(self) -> None:
        self.assertEqual(tidy("-DUNTIDY", "-DOTHER"), (1, False))
        self.assertEqual(tidy("-DOTHER", "-DUNTIDY"), (1, False))

    def test_variants_of_one_text_count_once(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            rows = compilations(folder, "-DONE", "-DUNTIDY", "-DTWO")
            self.assertEqual(len(distinct(rows)), 2)

    def test_no_files_is_a_failure(self) -> None:
        self.assertEqual(tidy(), (0, False))
