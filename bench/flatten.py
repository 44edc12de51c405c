"""Turn a scene into the plain numbers that the peers' drivers read: see Scene in peers/harness.cpp.

It covers what the benchmark scenes use and refuses the rest, so that no peer silently runs an easier scene.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

from draft import Json, copies

BODIES = ["static", "kinematic", "dynamic"]
FORMS = ["ball", "capsule", "cuboid", "octahedron", "stella", "mesh", "heightfield"]
OPS = ["spawn", "despawn", "set_velocity", "set_drive", "add_joint", "raycasts"]
JOINTS = ["hinge", "ball"]
WORLD_KEYS = {"gravity", "tick_rate", "step_rate", "default_radius", "sleep"}
ENTITY_KEYS = {
    *("id", "body", "position", "rotation", "velocity", "angular_velocity", "shape", "shell", "sensor"),
    *("density", "friction", "restitution", "lock_rotation", "group", "mask", "drive", "repeat"),
}
JOINT_KEYS = {"tick", "op", "name", "type", "a", "b", "anchor", "axis", "limits", "swing_limit"}
VOLLEY_KEYS = {"tick", "op", "name", "origin", "repeat", "direction", "spread", "max_distance", "seed"}
FILTER_BITS = 0xFFFF
ZERO = (0, 0, 0)


def require(condition: bool, what: object) -> None:
    if not condition:
        raise ValueError(f"the peers' drivers do not support {what}")


def line(*values: object) -> str:
    return " ".join(map(str, values))


def drive(value: list[float | None] | None) -> str:
    """A bit for each driven axis, then the three components."""
    components = value or [None, None, None]
    axes = sum(1 << axis for axis, component in enumerate(components) if component is not None)
    return line(axes, *(component or 0 for component in components))


def counted(rows: Sequence[Sequence[float]]) -> str:
    """How many numbers there are, then the numbers."""
    return line(sum(map(len, rows)), *chain.from_iterable(rows))


def form_line(
    kind: str,
    size: Iterable[float],
    numbers: Sequence[Sequence[float]] = (),
    indices: Sequence[Sequence[int]] = (),
) -> str:
    return line(FORMS.index(kind), *size, counted(numbers), counted(indices))


def form(entity: Json, default_radius: float) -> str:
    shape = entity.get("shape", {"type": "ball", "radius": default_radius})
    require(shape["type"] in FORMS, f"the shape {shape['type']}")
    if shape["type"] == "mesh":
        return form_line("mesh", ZERO, shape["vertices"], shape["triangles"])
    if shape["type"] == "heightfield":
        (dx, dz), rows = shape["cell"], shape["heights"]
        require(dx == dz and len(rows) == len(rows[0]), "a heightfield that is not square")
        return form_line("heightfield", (dx, len(rows), 0), rows)
    size = shape.get("half_extents") or [shape["radius"], shape.get("half_height", 0), 0]
    if "shell" not in entity:
        return form_line(shape["type"], size)
    # From scale 3 up a shell holds its cuboid, so it can stand in for it.
    scale = entity["shell"].get("scale", 3)
    require(entity.get("sensor", False) and scale >= 3, "a shell that is solid or smaller than its cuboid")
    return form_line(entity["shell"]["type"], (half * scale for half in size))


class Tables:
    """The lines for forms, entities, joints and volleys of rays, which others refer to by index."""

    def __init__(self, default_radius: float) -> None:
        self.default_radius = default_radius
        self.forms: dict[str, int] = {}
        self.entities: list[str] = []
        self.indices: dict[str, int] = {}
        self.joints: dict[str, str] = {}  # by the id of `b`
        self.volleys: list[str] = []

    def add(self, entity: Json) -> range:
        """Append an entity or its copies, and return their indices."""
        require(entity.keys() <= ENTITY_KEYS, sorted(entity.keys() - ENTITY_KEYS))
        require(entity.get("group", 1) <= FILTER_BITS, "groups above 16 bits")
        all_but_position = line(
            *entity.get("rotation", (0, 0, 0, 1)),
            *entity.get("velocity", ZERO),
            *entity.get("angular_velocity", ZERO),
            self.forms.setdefault(form(entity, self.default_radius), len(self.forms)),
            BODIES.index(entity.get("body", "dynamic")),
            int(entity.get("sensor", False)),
            int(entity.get("lock_rotation", False)),
            entity.get("group", 1),
            entity.get("mask", FILTER_BITS) & FILTER_BITS,
            entity.get("density", 1000),
            entity.get("friction", 0.5),
            entity.get("restitution", 0),
            drive(entity.get("drive")),
        )
        first = len(self.entities)
        for name, position in copies(entity):
            self.indices[name] = len(self.entities)
            self.entities.append(line(*position, all_but_position))
        return range(first, len(self.entities))

    def add_joint(self, joint: Json) -> int:
        require(joint.keys() <= JOINT_KEYS, sorted(joint.keys() - JOINT_KEYS))
        require(joint["type"] in JOINTS and "limits" in joint, "joints other than limited hinges and balls")
        require(joint["type"] == "hinge" or "swing_limit" in joint, "a ball that swings freely")
        require(joint["b"] not in self.joints, "a body that is the `b` of two joints")
        self.joints[joint["b"]] = line(
            JOINTS.index(joint["type"]),
            *(self.indices[joint[end]] for end in "ab"),
            *joint["anchor"],
            *joint["axis"],
            *joint["limits"],
            joint.get("swing_limit", 0),
        )
        return len(self.joints) - 1

    def add_volley(self, volley: Json) -> int:
        require(volley.keys() == VOLLEY_KEYS, f"rays with other keys than {sorted(VOLLEY_KEYS)}")
        require(volley["name"].isidentifier(), "rays whose name is not one word")
        origins = line(*volley["origin"], *volley["repeat"]["count"], *volley["repeat"]["step"])
        aim = line(*volley["direction"], volley["spread"], volley["max_distance"], volley["seed"])
        self.volleys.append(line(volley["name"], origins, aim))
        return len(self.volleys) - 1

    def targets(self, action: Json) -> Sequence[int]:
        """Append what an action brings, and return the indices that it acts on."""
        match action["op"]:
            case "spawn":
                return self.add(action["entity"])
            case "add_joint":
                return [self.add_joint(action)]
            case "raycasts":
                return [self.add_volley(action)]
            case _:
                return [self.indices[action["id"]]]


def flatten(scene: Json) -> str:
    """The scene's actions must be in order of tick."""
    world = scene["world"]
    require(world.keys() <= WORLD_KEYS, sorted(world.keys() - WORLD_KEYS))
    require(world["tick_rate"] == world["step_rate"], "a tick that is not one step")

    tables = Tables(world.get("default_radius", 0.5))
    for entity in scene["entities"]:
        tables.add(entity)
    initial = len(tables.entities)

    actions = []
    for action in scene["actions"]:
        op = action["op"]
        require(op in OPS, f"the action {op}")
        targets = tables.targets(action)
        actions += [
            line(action["tick"], OPS.index(op), target, drive(action.get("value"))) for target in targets
        ]

    gravity, sleep = world.get("gravity", (0, -9.81, 0)), int(world.get("sleep", True))
    settings = line(scene["ticks"], world["step_rate"], *gravity, sleep)
    counts = line(
        len(tables.forms),
        len(tables.entities),
        initial,
        len(tables.joints),
        len(tables.volleys),
        len(actions),
    )
    rows = [*tables.forms, *tables.entities, *tables.joints.values(), *tables.volleys]
    return "\n".join([settings, counts, *rows, *actions, ""])
