"""Each C block of the manual compiles, each program among them runs, and each JSON block is a scene."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import COMMAND, ROOT, blocks

LIBRARY = os.environ.get("TACTUS_LIBRARY", str(ROOT / "build/libtactus.a"))
STRICTLY = ["-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Werror"]
COMPILE = [os.environ.get("CC", "cc"), *STRICTLY, f"-I{ROOT / 'include'}", "-x", "c", "-", "-x", "none"]


class Examples(unittest.TestCase):
    def output_of(self, *words, text=""):
        done = subprocess.run(words, input=text, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stderr)
        return done.stdout

    def test_each_block_of_c_compiles(self):
        self.assertTrue(blocks("c"))
        for block in blocks("c"):
            with self.subTest(block.place):
                source = f'#line {block.line} "{block.page}"\n{block.text}'
                self.output_of(*COMPILE, "-fsyntax-only", "-include", "tactus/tactus.h", text=source)

    def test_each_program_runs_and_prints_what_is_shown_after_it(self):
        programs = [block for block in blocks("c") if "int main(" in block.text]
        self.assertTrue(programs)
        for block in programs:
            with self.subTest(block.place), tempfile.TemporaryDirectory() as folder:
                program = Path(folder, "program")
                self.output_of(*COMPILE, LIBRARY, "-lm", "-pthread", "-o", program, text=block.text)
                printed = self.output_of(program)
                later = [other for other in blocks() if other.page == block.page and other.line > block.line]
                if later and later[0].language == "text":
                    self.assertEqual(printed, later[0].text)

    def test_each_scene_runs_without_a_warning(self):
        self.assertTrue(blocks("json"))
        for block in blocks("json"):
            with self.subTest(block.place):
                self.assertIn('"start"', self.output_of(COMMAND, "run", "-", "--json", text=block.text))

    def test_the_scene_in_the_help_runs(self):
        scene = re.search(r"\{.*\}", self.output_of(COMMAND, "run", "--help"), re.DOTALL)[0]
        self.assertIn('"start"', self.output_of(COMMAND, "run", "-", "--json", text=scene))


if __name__ == "__main__":
    unittest.main()
