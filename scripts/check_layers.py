"""Check that each file in src/ and include/ includes only what its layer may see.

    core  <-  physics  <-  scene  <-  cli
      ^                                |
      +------  node  <-  cluster  <----+

src/support is a private base for them all. Core's public headers are those that tactus/core.h lists.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]')
PUBLIC = "include/tactus/"
SUPPORT = "src/support/"
PURE = ("src/physics/math/", "src/physics/geometry/")
PURE_PUBLIC = tuple(PUBLIC + name for name in ("base.h", "shape.h", "shell.h", "limits.h"))
CORE_PRIVATE = tuple(
    f"src/core/{name}.h" for name in ("store", "simulation", "transfer", "sharing", "inventory", "host")
)

# Each of these is a file, or a folder with its final slash.
Places = tuple[str, ...]


def includes(root: Path, file: str) -> Iterator[tuple[int, str]]:
    """Yield the line and the path from the root of each project file that `file` includes."""
    for number, line in enumerate((root / file).read_text(encoding="utf-8").splitlines(), start=1):
        if match := INCLUDE.match(line):
            folders = (str(Path(file).parent), "src", "include")
            candidates = (os.path.normpath(f"{folder}/{match[1]}") for folder in folders)
            if found := next((path for path in candidates if (root / path).is_file()), None):
                yield number, found


def rules(root: Path) -> list[tuple[Places, Places]]:
    """Pair the places where a file can be with what it may include there. The first match counts."""
    core_header = PUBLIC + "core.h"
    listed = (path for _, path in includes(root, core_header) if path.startswith(PUBLIC))
    core_public = (core_header, *listed)
    node = ("src/node/", PUBLIC + "node.h", PUBLIC + "module.h", SUPPORT, *core_public, *CORE_PRIVATE)
    return [
        (core_public, core_public),
        ((PUBLIC,), (PUBLIC,)),
        ((SUPPORT,), (SUPPORT, *core_public)),
        (("src/core/",), ("src/core/", SUPPORT, *core_public)),
        (PURE, (*PURE, SUPPORT, *PURE_PUBLIC)),
        (("src/physics/",), ("src/physics/", SUPPORT, PUBLIC, *CORE_PRIVATE)),
        (("src/scene/",), ("src/scene/", SUPPORT, PUBLIC, "src/core/newcomers.h")),
        (("src/node/",), node),
        (("src/cluster/",), ("src/cluster/", PUBLIC + "cluster.h", *node)),
        (
            ("src/cli/",),
            ("src/cli/", "src/scene/", "src/node/", "src/cluster/", SUPPORT, PUBLIC, *CORE_PRIVATE),
        ),
    ]


def violations(root: Path) -> Iterator[str]:
    """Yield a message for each include that breaks the rule, and for each file that is in no layer."""
    layers = rules(root)
    for path in sorted([*root.glob("src/**/*"), *root.glob("include/**/*")]):
        if path.suffix not in {".c", ".h", ".inc"}:
            continue
        file = path.relative_to(root).as_posix()
        allowed = next((visible for places, visible in layers if file.startswith(places)), None)
        if allowed is None:
            yield f"{file}: is in no layer; give its folder a rule in scripts/check_layers.py"
            continue
        for number, included in includes(root, file):
            if not included.startswith(allowed):
                yield f"{file}:{number}: this layer may not include {included}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(__file__).resolve().parent.parent)) or None)
