"""A public function or field that takes a pointer or a real number is in pointers.c or numbers.c."""

import re
from pathlib import Path

HERE = Path(__file__).parent
HEADERS = re.sub(
    r"/\*.*?\*/",
    "",
    "".join(path.read_text(encoding="utf-8") for path in sorted(HERE.parents[1].glob("include/tactus/*.h"))),
    flags=re.DOTALL,
)
FUNCTIONS = re.findall(r"^(TAC_API|static inline) [^(]*?(\w+)\(([^)]*)\)", HEADERS, re.MULTILINE)
STRUCTS = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADERS, re.DOTALL))
VECTORS = ("float", "double", "tac_vec3", "tac_position", "tac_quat")

# It hands its definition to tac_physics_create.
TAKE_NO_NUMBERS = ("tac_setup_add_physics",)


def fields_of(struct):
    """Yield the type and the name of each field that is not a pointer."""
    for kind, names in re.findall(r"^\s*(\w+) ([\w\s,]+);", STRUCTS.get(struct, ""), re.MULTILINE):
        yield from ((kind, name) for name in re.findall(r"\w+", names))


def numbers_in(kind):
    """Return the paths of a type's real numbers and vectors, each with a point before it."""
    if kind in VECTORS:
        return [""]
    return [f".{name}{path}" for inner, name in fields_of(kind) for path in numbers_in(inner)]


def inputs_of(parameters):
    """Return the types of the parameters that are passed by value or by a pointer to const."""
    words = (parameter.replace("*", " * ").split() for parameter in parameters.split(","))
    return [parts[parts[0] == "const"] for parts in words if parts[0] == "const" or "*" not in parts]


def number_takers():
    """Yield each function that takes real numbers, with the types that hold them."""
    for linkage, name, parameters in FUNCTIONS:
        kinds = [kind for kind in inputs_of(parameters) if numbers_in(kind)]
        if kinds and linkage == "TAC_API" and not name.endswith(TAKE_NO_NUMBERS):
            yield name, kinds


def missing_from(file, patterns):
    text = (HERE / file).read_text(encoding="utf-8")
    assert len(patterns) > 30, "the headers were not understood"
    return sorted(pattern for pattern in patterns if not re.search(pattern, text))


def test_each_function_with_a_pointer_is_given_null():
    names = {name for _, name, parameters in FUNCTIONS if "*" in parameters}
    assert not (missing := missing_from("pointers.c", {rf"\b{name}\(" for name in names})), missing


def test_each_function_with_a_real_number_is_given_bad_ones():
    assert not (missing := missing_from("numbers.c", {rf"\b{name}\(" for name, _ in number_takers()})), (
        missing
    )


def test_each_real_number_in_a_definition_is_given_bad_ones():
    """`joint.motor.speed` stands for a field of tac_joint_def. Shapes and rays are probed by a macro each."""
    patterns = set()
    for kind in {kind for _, kinds in number_takers() for kind in kinds if kind not in VECTORS}:
        argument = {"tac_shape": r"\w+", "tac_shell_form": "form"}.get(kind) or kind.split("_")[1]
        for path in numbers_in(kind):
            field = re.sub(r"\.(shape|ray)\.\w+$", r".\1", path)
            patterns.add(rf"\b{argument}(\.\w+)?{re.escape(field)},")
    assert not (missing := missing_from("numbers.c", patterns)), missing


if __name__ == "__main__":
    test_each_function_with_a_pointer_is_given_null()
    test_each_function_with_a_real_number_is_given_bad_ones()
    test_each_real_number_in_a_definition_is_given_bad_ones()
