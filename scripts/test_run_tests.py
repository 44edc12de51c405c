"""run-tests counts single tests, and loses no failure. Each test has CTest run small shell programs."""

import subprocess
import tempfile
import unittest
from pathlib import Path

RUN_TESTS = Path(__file__).with_name("run-tests")
BEGIN = "echo '[ RUN      ] a_test'; "
PASS = BEGIN + "echo '[       OK ] a_test'; "
FAIL = BEGIN + "echo '[  FAILED  ] a_test'; "


def run(*programs: str, more: str = "") -> tuple[str, bool]:
    """Return the last line printed, and whether the exit status was zero."""
    tests = "".join(f'add_test(t{i} sh -c "{program}")\n' for i, program in enumerate(programs))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "CTestTestfile.cmake").write_text(tests + more, encoding="utf-8")
        done = subprocess.run([RUN_TESTS, folder], capture_output=True, text=True, check=False)
    return done.stdout.splitlines()[-1], done.returncode == 0


class Counting(unittest.TestCase):
    def test_each_test_counts_and_so_does_a_plain_program(self) -> None:
        self.assertEqual(run(PASS * 3, "true"), ("4 passed, 0 failed", True))

    def test_each_failed_test_counts_once(self) -> None:
        self.assertEqual(run(PASS + FAIL * 2 + "exit 1", "false"), ("1 passed, 3 failed", False))

    def test_a_crash_fails_the_test_that_was_running(self) -> None:
        self.assertEqual(run(PASS + BEGIN + "kill -KILL $$"), ("1 passed, 1 failed", False))

    def test_a_bad_exit_after_the_last_test_is_a_failure(self) -> None:
        self.assertEqual(run(PASS * 2 + "exit 1"), ("2 passed, 1 failed", False))

    def test_a_missing_program_is_a_failure(self) -> None:
        self.assertEqual(run(PASS, more="add_test(gone ./not-built)"), ("1 passed, 1 failed", False))

    def test_no_tests_is_a_failure(self) -> None:
        self.assertEqual(run(), ("0 passed, 1 failed", False))
