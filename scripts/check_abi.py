"""Holds the public interface to the baseline in abi/, to which it may only add.

Types and signatures come from a probe that is compiled from the headers alone. So the baseline has no private
type and does have the inline functions and the node's, and the library needs no debugging information. The
library itself gives its soname and symbols. Constants, which abidiff cannot see, are lines of text.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
TYPES, SYMBOLS, CONSTANTS = "types.abi", "symbols.abi", "constants.txt"

FUNCTION = re.compile(r"^(?:TAC_API|static inline)[^(]*?(tac_\w+)\(", re.MULTILINE)
TYPE = re.compile(r"^(?:}|typedef [^{\n]*?) (tac_\w+)[;(]", re.MULTILINE)
FINAL_STRUCT = re.compile(r"Final\.\s+\*/\ntypedef struct (\w+)")
NOT_CONSTANT = re.compile(r"TAC_(API|LINKAGE|MODULE_VERSION|VERSION.*)")

# Nothing of the machine, and ids that stay as they are when a type is added.
ABIDW = (
    "abidw --no-architecture --no-corpus-path --no-comp-dir-path --no-elf-needed --no-show-locs "
    "--type-id-style hash"
)


def run(command: str, *paths: Path, folder: Path) -> str:
    return subprocess.run(
        [*command.split(), *paths], cwd=folder, check=True, capture_output=True, text=True
    ).stdout


def describe(include: Path, library: Path, folder: Path) -> None:
    """Writes the three files of a baseline into the folder."""
    headers = sorted(include.glob("tactus/*.h"))
    text = "".join(header.read_text() for header in headers)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        shutil.copytree(include / "tactus", work / "tactus")
        (work / "all.h").write_text("".join(f"#include <tactus/{header.name}>\n" for header in headers))
        (folder / TYPES).write_text(describe_types(text, work))
        facts = list_constants(work) + [f"{struct} is final" for struct in FINAL_STRUCT.findall(text)]
        (folder / CONSTANTS).write_text("".join(f"{fact}\n" for fact in sorted(facts)))
        run("strip --strip-debug -o library.so", library.resolve(), folder=work)
        (folder / SYMBOLS).write_text(run(f"{ABIDW} library.so", folder=work))


def describe_types(text: str, work: Path) -> str:
    names = sorted(FUNCTION.findall(text) + TYPE.findall(text))
    pointers = "".join(f"__typeof__({name}) *has_{name};\n" for name in names)
    (work / "probe.c").write_text(f'#include "all.h"\n{pointers}')
    # A field that is added where there was padding would not change a struct's size, by which it is known.
    run("gcc -I. -g -Werror=padded -shared -fPIC -nostdlib probe.c -o probe.so", folder=work)
    return run(f"{ABIDW} probe.so", folder=work)


def list_constants(work: Path) -> list[str]:
    """The value of each enumerator and macro, and the parameters of a macro that has some."""
    source = run("gcc -I. -E -dM all.h", folder=work)
    macros = re.findall(r"#define (TAC_\w+) ", source)
    enumerators = re.findall(r"\bTAC_\w+", run("gcc -I. -E -P all.h", folder=work))
    names = [name for name in {*macros, *enumerators} if not NOT_CONSTANT.fullmatch(name)]
    prints = "".join(f'printf("{name} = %.10g\\n", (double){name});\n' for name in names)
    (work / "constants.c").write_text(
        f'#include <stdio.h>\n#include "all.h"\nint main(void) {{\n{prints}}}\n'
    )
    run("gcc -I. constants.c -o constants", folder=work)
    return run("./constants", folder=work).splitlines() + re.findall(r"#define (TAC_\w+\(.*?\))", source)


def structs_in(tree: ElementTree.ElementTree) -> dict[str, ElementTree.Element]:
    return {
        struct.attrib["name"]: struct for struct in tree.iter("class-decl") if "size-in-bits" in struct.attrib
    }


def fields_of(struct: ElementTree.Element) -> dict[str, ElementTree.Element]:
    return {field[0].attrib["name"]: field for field in struct}


def offset_of(field: ElementTree.Element) -> int:
    return int(field.attrib["layout-offset-in-bits"])


def take_back_growth(old: ElementTree.Element, new: ElementTree.Element) -> None:
    """Leaves out the reserved bytes, and the new fields that lie in them or past the old end."""
    old_size, old_fields = int(old.attrib["size-in-bits"]), fields_of(old)
    room = range(0)
    if (reserved := old_fields.pop("reserved", None)) is not None:
        ends = [offset for offset in map(offset_of, old_fields.values()) if offset > offset_of(reserved)]
        room = range(offset_of(reserved), min(ends, default=old_size))
        old.remove(reserved)
    for name, field in fields_of(new).items():
        if name not in old_fields and (offset_of(field) in room or offset_of(field) >= old_size):
            new.remove(field)
    new.set("size-in-bits", str(min(old_size, int(new.attrib["size-in-bits"]))))


def abidiff(old: Path, new: Path) -> list[str]:
    # A field's new name is "harmless" to a binary, but not to its source.
    command = ["abidiff", "--no-default-suppression", "--no-added-syms", "--harmless", str(old), str(new)]
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    return [result.stdout + result.stderr] if result.returncode else []


def compare_types(baseline: Path, present: Path, facts: list[str]) -> list[str]:
    """Takes back the growth that is allowed, so that any change which abidiff then finds is a break."""
    old, new = ElementTree.parse(baseline), ElementTree.parse(present)
    new_structs = structs_in(new)
    for name, struct in structs_in(old).items():
        if name in new_structs and f"{name} is final" not in facts:
            take_back_growth(struct, new_structs[name])
    with tempfile.TemporaryDirectory() as folder:
        old.write(Path(folder, "old.abi"))
        new.write(Path(folder, "new.abi"))
        return abidiff(Path(folder, "old.abi"), Path(folder, "new.abi"))


def breaks(baseline: Path, present: Path) -> list[str]:
    """What a program that was built for the baseline would miss."""
    facts, present_facts = ((folder / CONSTANTS).read_text().splitlines() for folder in (baseline, present))
    return (
        abidiff(baseline / SYMBOLS, present / SYMBOLS)
        + compare_types(baseline / TYPES, present / TYPES, facts)
        + [f"No longer so: {fact}" for fact in facts if fact not in present_facts]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="the shared library, such as build/libtactus.so")
    parser.add_argument("--renew", action="store_true", help="write the baseline anew")
    arguments = parser.parse_args()
    baseline = ROOT / "abi"
    with tempfile.TemporaryDirectory() as folder:
        try:
            describe(ROOT / "include", arguments.library, Path(folder))
        except subprocess.CalledProcessError as error:
            sys.exit(f"{error.cmd[0]} failed:\n{error.stderr}")
        if arguments.renew:
            for name in (TYPES, SYMBOLS, CONSTANTS):
                shutil.copyfile(Path(folder, name), baseline / name)
        elif found := breaks(baseline, Path(folder)):
            sys.exit("\n".join([*found, "This breaks programs that were built for the baseline in abi/."]))
    print("The baseline is renewed." if arguments.renew else "All that the baseline promises is there.")


if __name__ == "__main__":
    main()
