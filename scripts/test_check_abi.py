"""The ABI check refuses what would break a program, and passes what only adds, on a copy of the headers."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from check_abi import ROOT, breaks, describe

LIBRARY = "struct secret { int a; }; int tac_one(struct secret *s) { return s->a; } void tac_two(void) {}"

# A header, some of its text, and what takes its place.
Edit = tuple[str, str, str]

GROWN: Edit = ("entity.h", "} tac_entity_def;", "tac_vec3 scale; uint32_t layer;\n} tac_entity_def;")

ADDITIONS: list[Edit] = [
    GROWN,
    ("entity.h", "uint8_t reserved[3];", "bool hidden; uint8_t reserved[2];"),
    ("queries.h", "} tac_hit;", "double depth;\n} tac_hit;"),
    ("events.h", "} tac_event;", "uint64_t tick;\n} tac_event;"),
    ("game.h", "} tac_game;", "void (*on_pause)(void *user);\n} tac_game;"),
    ("events.h", "TAC_PART_SHELL }", "TAC_PART_SHELL, TAC_PART_AURA }"),
    ("world.h", "#endif", "#define TAC_MAX_NEW 1\nTAC_API void tac_world_new(tac_world *world);\n#endif"),
    ("base.h", "#define TAC_VERSION_MINOR ", "#define TAC_VERSION_MINOR 1 + "),
]

# What the report must name, and the edits.
BREAKS: list[tuple[str, list[Edit]]] = [
    ("tac_node_stop", [("node.h", "TAC_API void tac_node_stop(tac_node *node);", "")]),
    ("tac_character_jump", [("character.h", "float speed);", "double speed);")]),
    (
        "tac_shape_ball",
        [("shape.h", "tac_shape_ball(float radius)", "tac_shape_ball(float radius, int more)")],
    ),
    ("on_leave", [("game.h", "tac_tick *tick, tac_id player);", "tac_tick *tick, const tac_id *player);")]),
    ("mask", [("collider.h", "uint32_t group, mask;", "uint32_t mask, group;")]),
    ("tag", [GROWN, ("entity.h", "uint32_t tag; ", "float tag; ")]),
    ("mass", [("queries.h", "float mass;", "float weight;")]),
    ("velocity", [("entity.h", "    tac_vec3 velocity;", "uint64_t inserted; tac_vec3 velocity;")]),
    ("tac_shell_form", [("shell.h", "} tac_shell_form;", "float more;\n} tac_shell_form;")]),
    ("tac_find", [("queries.h", "typedef uint32_t tac_find;", "typedef int32_t tac_find;")]),
    ("TAC_PART_SHELL = 1", [("events.h", "TAC_PART_BODY, ", "TAC_PART_BODY, TAC_PART_AURA, ")]),
    ("TAC_MAX_RATE = 10000", [("limits.h", "TAC_MAX_RATE 10000", "TAC_MAX_RATE 1000")]),
]


class AbiCheck(unittest.TestCase):
    baseline: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.baseline = cls.described([])

    @classmethod
    def described(cls, edits: list[Edit], source: str = LIBRARY, soname: str = "libtactus.so.1") -> Path:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "include", folder / "include")
        for name, old, new in edits:
            header = folder / "include/tactus" / name
            assert old in header.read_text(), f"{name} no longer has {old}"
            header.write_text(header.read_text().replace(old, new, 1))
        compiler = f"gcc -g -shared -fPIC -nostdlib -Wl,-soname,{soname} -x c - -o library.so"
        subprocess.run(compiler.split(), input=source, text=True, cwd=folder, check=True)
        describe(folder / "include", folder / "library.so", folder)
        return folder

    def test_additions_and_private_changes_pass(self) -> None:
        source = LIBRARY.replace("int a;", "char b; short a;") + "void tac_three(void) {}"
        self.assertEqual(breaks(self.baseline, self.described(ADDITIONS, source)), [])

    def test_each_break_in_a_header_is_named(self) -> None:
        for words, edits in BREAKS:
            with self.subTest(words):
                self.assertIn(words, "".join(breaks(self.baseline, self.described(edits))))

    def test_a_symbol_that_the_library_has_lost_is_named(self) -> None:
        present = self.described([], LIBRARY.replace("void tac_two", "static void tac_two"))
        self.assertIn("tac_two", "".join(breaks(self.baseline, present)))

    def test_another_soname_is_named(self) -> None:
        self.assertIn(
            "libtactus.so.2", "".join(breaks(self.baseline, self.described([], soname="libtactus.so.2")))
        )

    def test_a_struct_may_not_end_in_padding(self) -> None:
        with self.assertRaises(subprocess.CalledProcessError) as caught:
            self.described([("entity.h", "} tac_entity_def;", "bool more;\n} tac_entity_def;")])
        self.assertIn("padded", caught.exception.stderr)
