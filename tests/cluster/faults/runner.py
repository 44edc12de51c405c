"""Run each function test_NAME of the given modules, or those of them named as MODULE.test_NAME.

The tests mostly wait, so several run at once, each in a process of its own. The lines are like cmocka's.
"""

import importlib
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

AT_ONCE = 5


def tests_of(word: str) -> list[tuple[str, str]]:
    module, _, start = word.partition(".")
    return [
        (module, name) for name in vars(importlib.import_module(module)) if name.startswith(start or "test_")
    ]


def passes(test: tuple[str, str]) -> bool:
    module, name = test
    started = time.monotonic()
    command = [sys.executable, "-B", "-c", f"import {module}; {module}.{name}()"]
    result = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True, check=False)
    mark = "[       OK ]" if result.returncode == 0 else "[  FAILED  ]"
    seconds = time.monotonic() - started
    print(
        f"[ RUN      ] {name}\n{result.stdout}{result.stderr}{mark} {name} ({seconds:.0f} s)\n",
        end="",
        flush=True,
    )
    return result.returncode == 0


if __name__ == "__main__":
    tests = [test for word in sys.argv[1:] for test in tests_of(word)]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        results = list(pool.map(passes, tests))
    sys.exit(0 if results and all(results) else 1)
