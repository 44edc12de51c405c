"""The layer rule catches what it is there to catch, on a small tree made for each test."""

import tempfile
import unittest
from pathlib import Path

from check_layers import violations

CLEAN_TREE = {
    "include/tactus/base.h": "#include <stdint.h>",
    "include/tactus/world.h": "#include <tactus/base.h>",
    "include/tactus/core.h": "#include <tactus/base.h>\n#include <tactus/world.h>",
    "include/tactus/shape.h": "#include <tactus/base.h>",
    "include/tactus/physics.h": "#include <tactus/world.h>\n#include <tactus/shape.h>",
    "src/support/error.h": "#include <tactus/base.h>",
    "src/core/store.h": '#include <tactus/world.h>\n#include "support/error.h"',
    "src/core/table.h": '#include "core/store.h"',
    "src/physics/math/vector.h": "#include <tactus/base.h>",
    "src/physics/geometry/gap.h": '#include <tactus/shape.h>\n#include "physics/math/vector.h"',
    "src/physics/step.h": '#include "core/store.h"\n#include "physics/geometry/gap.h"',
    "src/scene/scene.h": "#include <jansson.h>\n#include <tactus/physics.h>",
    "src/cli/run.h": '#include "scene/scene.h"\n#include "support/error.h"',
}

# A file, what it includes, and the path that the message names.
VIOLATIONS = [
    ("include/tactus/world.h", "<tactus/physics.h>", "include/tactus/physics.h"),
    ("include/tactus/physics.h", '"support/error.h"', "src/support/error.h"),
    ("src/support/bad.c", '"core/store.h"', "src/core/store.h"),
    ("src/core/bad.c", "<tactus/shape.h>", "include/tactus/shape.h"),
    ("src/core/bad.c", '"physics/step.h"', "src/physics/step.h"),
    ("src/core/bad.c", "<physics/step.h>", "src/physics/step.h"),
    ("src/core/bad.c", '"../physics/step.h"', "src/physics/step.h"),
    ("src/physics/bad.c", '"core/table.h"', "src/core/table.h"),
    ("src/physics/bad.c", '"scene/scene.h"', "src/scene/scene.h"),
    ("src/physics/math/bad.h", "<tactus/world.h>", "include/tactus/world.h"),
    ("src/physics/geometry/bad.c", '"physics/step.h"', "src/physics/step.h"),
    ("src/scene/bad.c", '"core/store.h"', "src/core/store.h"),
    ("src/scene/bad.c", '"cli/run.h"', "src/cli/run.h"),
    ("src/cli/bad.c", '"physics/math/vector.h"', "src/physics/math/vector.h"),
]


def check(files: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (CLEAN_TREE | files).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return list(violations(Path(folder)))


class LayerRule(unittest.TestCase):
    def test_a_tree_that_keeps_the_rule_passes(self) -> None:
        self.assertEqual(check({}), [])

    def test_a_forbidden_include_is_named_with_its_line(self) -> None:
        for file, written, path in VIOLATIONS:
            with self.subTest(file=file, includes=written):
                found = check({file: f"#include <math.h>\n#include {written}"})
                self.assertEqual(found, [f"{file}:2: this layer may not include {path}"])

    def test_a_new_folder_needs_a_rule(self) -> None:
        (message,) = check({"src/audio/mixer.c": ""})
        self.assertIn("src/audio/mixer.c: is in no layer", message)
